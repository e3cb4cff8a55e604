"""Finds the pattern in a zip archive, without unpacking anything to disk."""

import io
import re
import zipfile
import zlib
from collections.abc import Collection
from pathlib import PurePosixPath

from game.errors import LifewakeError
from game.formats.parsing import Notify
from game.formats.text import check_size

MAGIC = b"PK\x03\x04"
_PLAIN_TEXT = (".txt", ".csv", ".tsv")  # likelier to be a note than a pattern
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # The others unpack without limit.


def natural_order(name: str) -> list[str | int]:
    """A key that sorts `p2` before `p1000`."""
    return [
        int(part) if index % 2 else part
        for index, part in enumerate(re.split("([0-9]{1,99})", name.casefold()))
    ]


def unzipped(data: bytes, wanted: str | None, suffixes: Collection[str], notify: Notify) -> bytes:
    """The content of the member that is named, or else of the first pattern."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            member = archive.getinfo(wanted or _first_pattern(archive.namelist(), tuple(suffixes), notify))
            check_size(member.file_size)
            if member.flag_bits & 1 or member.compress_type not in _BOUNDED_METHODS:
                how = "has a password" if member.flag_bits & 1 else "is packed in an unusual way"
                raise LifewakeError(f"the zip archive {how}; unpack it, and open a file from inside")
            with archive.open(member) as file:
                return file.read(member.file_size)
    except KeyError:
        raise LifewakeError("the zip archive has no such file") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise LifewakeError("the zip archive is damaged or cut short") from None


def _first_pattern(names: list[str], suffixes: tuple[str, ...], notify: Notify) -> str:
    files = [
        name for name in names if not name.endswith("/") and not PurePosixPath(name).name.startswith(".")
    ]
    found = [name for name in files if name.lower().endswith(suffixes)] or files[: len(files) == 1]
    found = sorted(
        [name for name in found if not name.lower().endswith(_PLAIN_TEXT)] or found, key=natural_order
    )
    if not found:
        raise LifewakeError("the zip archive holds no pattern files")
    if len(found) > 1:
        notify(f"it holds {len(found):,} patterns, and {found[0]} is read; for the next, add /{found[1]}")
    return found[0]
