"""From a file's bytes to clean text, however it was packed and encoded."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Callable
from typing import IO

from game.errors import LifewakeError
from game.life import limits

Notify = Callable[[str], None]  # tells the user something that does not stop the reading

_GZIP_MAGIC = b"\x1f\x8b"
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")
# What web pages and editors slip in: odd spaces, zero-width marks and the DOS end-of-file byte.
_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff\x1a]")


class LineError(LifewakeError):
    """A fault at one line of a text. Whoever opened the file adds its name."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def read_text(stream: IO[bytes]) -> str:
    """A stream's text, with LF line ends."""
    data = _read_within_limit(stream.read)
    if data.startswith(_GZIP_MAGIC):
        try:
            data = _read_within_limit(gzip.GzipFile(fileobj=io.BytesIO(data)).read)
        except (OSError, EOFError, zlib.error):
            raise LifewakeError("the gzip data is damaged or cut short") from None
    text = _decode(data).rstrip("\0")
    if _CONTROL_CHARACTER.search(text):
        raise LifewakeError("this is binary data, not text")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return _INVISIBLE.sub("", _SPACES.sub(" ", text))


def line_number(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _read_within_limit(read: Callable[[int], bytes]) -> bytes:
    data = bytearray()
    while block := read(2**20):
        data += block
        if len(data) > limits.MAX_TEXT_BYTES:
            raise LifewakeError(
                f"it holds more than the limit of {limits.MAX_TEXT_BYTES // 2**20} MiB of text"
            )
    return bytes(data)


def _decode(data: bytes) -> str:
    if wide_encoding := _wide_encoding(data):
        try:
            return data.decode(wide_encoding)
        except UnicodeDecodeError:
            raise LifewakeError("this is binary data, or UTF-16 text that is cut short") from None
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("latin-1")


def _wide_encoding(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # With no byte order mark, ASCII shows by a zero in every other byte.
    if len(data) >= 4 and data[1] == data[3] == 0:
        return "utf-16-le"
    if len(data) >= 4 and data[0] == data[2] == 0:
        return "utf-16-be"
    return None
