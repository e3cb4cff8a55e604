"""From a file's bytes to clean text, however it was packed and encoded."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO

from game.errors import LifewakeError
from game.life import limits

Notify = Callable[[str], None]  # tells the user something that does not stop the reading

_BLOCK = 2**20
_GZIP_MAGIC, _ZIP_MAGIC = b"\x1f\x8b", b"PK\x03\x04"
_CONTROL_CHARACTERS = [chr(code) for code in (*range(0x09), *range(0x0E, 0x1A))]
# What web pages and editors slip in: odd spaces and line ends, zero-width marks, and DOS's end-of-file byte.
_REPLACEMENTS = {
    "\r\r\n": "\n",
    "\r\n": "\n",
    **dict.fromkeys("\r\u2028\u2029", "\n"),
    **dict.fromkeys([*"\v\f\u00a0\u202f\u3000", *map(chr, range(0x2000, 0x200B))], " "),
    **dict.fromkeys("\u00ad\u200b\u2060\ufeff\x1a", ""),
}
_BLANKS = re.compile(r"[ \t\n]*")


class LineError(LifewakeError):
    """A fault at an offset in a text, told by its line. Whoever opened the file adds its name."""

    def __init__(self, text: str, offset: int, cause: str) -> None:
        line = text.count("\n", 0, offset) + 1
        super().__init__(f"line {line}: {cause}")


def read_text(stream: IO[bytes]) -> str:
    """A stream's text, with LF line ends."""
    if stream.seekable():
        start = stream.tell()
        _check_size(stream.seek(0, io.SEEK_END) - start)
        stream.seek(start)
    text = _decode(_unpacked(_gathered(_blocks(stream.read)))).rstrip("\0")
    # One search for each character is many times faster than a regular expression for all.
    if any(character in text for character in _CONTROL_CHARACTERS):
        raise LifewakeError("this is binary data, not text")
    for odd, plain in _REPLACEMENTS.items():
        if odd[0] in text:
            text = text.replace(odd, plain)
    return text


def skip_blanks(text: str, offset: int) -> int:
    """Where the next visible character is, or else the text's end."""
    blanks = _BLANKS.match(text, offset)
    return blanks.end() if blanks else offset


def line_end(text: str, offset: int) -> int:
    end = text.find("\n", offset)
    return len(text) if end < 0 else end


def quoted(text: str, offset: int) -> str:
    """The rest of a line, short enough for a message."""
    return repr(text[offset : min(line_end(text, offset), offset + 60)].strip())


def _blocks(read: Callable[[int], bytes]) -> Iterator[bytes]:
    size = 0
    for block in iter(partial(read, _BLOCK), b""):
        size += len(block)
        _check_size(size)
        yield block


def _gathered(blocks: Iterator[bytes]) -> bytearray:
    data = bytearray()
    for block in blocks:
        data += block
    return data


def _unpacked(data: bytearray) -> bytearray:
    if data.startswith(_ZIP_MAGIC):
        raise LifewakeError("this is a zip archive; unpack it, and open a file from inside")
    if not data.startswith(_GZIP_MAGIC):
        return data
    archive = gzip.GzipFile(fileobj=io.BytesIO(data))
    try:
        # Measured first and kept only the second time, a bomb costs no memory.
        for _ in _blocks(archive.read):
            pass
        archive.rewind()
        return _gathered(_blocks(archive.read))
    except (OSError, EOFError, zlib.error):
        raise LifewakeError("the gzip data is damaged or cut short") from None


def _check_size(size: int) -> None:
    if size > limits.MAX_TEXT_BYTES:
        raise LifewakeError(f"it holds more than the limit of {limits.MAX_TEXT_BYTES // 2**20} MiB of text")


def _decode(data: bytearray) -> str:
    if wide_encoding := _wide_encoding(data):
        try:
            return data.decode(wide_encoding)
        except UnicodeDecodeError:
            raise LifewakeError("this is binary data, or UTF-16 text that is cut short") from None
    if data.startswith(codecs.BOM_UTF8):
        del data[: len(codecs.BOM_UTF8)]
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("latin-1")


def _wide_encoding(data: bytearray) -> str | None:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # With no byte order mark, ASCII shows by a zero in every other byte.
    if len(data) >= 4 and data[1] == data[3] == 0:
        return "utf-16-le"
    if len(data) >= 4 and data[0] == data[2] == 0:
        return "utf-16-be"
    return None
