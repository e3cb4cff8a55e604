"""Turns a player's file into clean text: unpacks gzip, decodes it, and normalizes spaces and line ends."""

import gzip
import io
import zlib
from typing import IO

from game.errors import LifewakeError
from game.life import limits

_BLOCK_SIZE = 2**20
_GZIP_MAGIC = b"\x1f\x8b"
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_PADDING = b"\0\x1a"  # Old systems filled a file's last block with these.
_NOT_TEXT = "this is binary data, not text"
_CONTROL_CHARACTERS = [chr(code) for code in (*range(0x09), *range(0x0E, 0x1A))]
# What web pages and editors slip in: odd spaces and line ends, zero-width marks, and DOS's end-of-file byte.
_REPLACEMENTS = {
    "\r\r\n": "\n",
    "\r\n": "\n",
    **dict.fromkeys("\r\u2028\u2029", "\n"),
    **dict.fromkeys([*"\v\f\u00a0\u202f\u3000", *map(chr, range(0x2000, 0x200B))], " "),
    **dict.fromkeys("\u00ad\u200b\u2060\ufeff\x1a", ""),
}


def read_text(stream: IO[bytes]) -> str:
    """Reads a stream as text with LF line ends. Raises if it is binary data, or past the size limit."""
    return as_text(read_bytes(stream))


def as_text(data: bytes) -> str:
    return clean_text(_decode(_unpacked(data)))


def clean_text(text: str) -> str:
    """Normalizes spaces and line ends. Raises for control characters, or past the size limit."""
    check_size(len(text))
    text = text.rstrip("\0")
    # One search for each character is many times faster than a regular expression for all.
    if any(character in text for character in _CONTROL_CHARACTERS):
        raise LifewakeError(_NOT_TEXT)
    for odd, plain in _REPLACEMENTS.items():
        if odd[0] in text:
            text = text.replace(odd, plain)
    return text


def read_bytes(stream: IO[bytes]) -> bytes:
    if stream.seekable():
        start = stream.tell()
        check_size(stream.seek(0, io.SEEK_END) - start)
        stream.seek(start)
    buffer = io.BytesIO()
    while buffer.write(stream.read(_BLOCK_SIZE)):
        check_size(buffer.tell())
    return buffer.getvalue()


def _unpacked(data: bytes) -> bytes:
    if not data.startswith(_GZIP_MAGIC):
        return data
    archive = gzip.GzipFile(fileobj=io.BytesIO(data))
    try:
        # Seeking measures the content without keeping it, so a gzip bomb costs no memory.
        check_size(size := archive.seek(limits.MAX_TEXT_BYTES + 1))
        archive.rewind()
        return archive.read(size)
    except (OSError, EOFError, zlib.error):
        raise LifewakeError("the gzip data is damaged or cut short") from None


def _decode(data: bytes) -> str:
    import chardet  # It is slow to load, and the game's own files do not need it.

    found = chardet.detect(
        data.rstrip(_PADDING), include_encodings=_ENCODINGS, max_bytes=limits.MAX_TEXT_BYTES
    )
    if found["encoding"] is None:
        raise LifewakeError(_NOT_TEXT)
    return data.decode(found["encoding"], errors="replace")


def check_size(size: int) -> None:
    if size > limits.MAX_TEXT_BYTES:
        raise LifewakeError(f"it holds more than the limit of {limits.MAX_TEXT_BYTES // 2**20} MiB of text")
