"""Opening whatever the user named as a pattern, and saving one."""

import difflib
import os
import re
import sys
import warnings
from collections.abc import Callable, Collection
from pathlib import Path

from game.disk import replace_file
from game.errors import LifewakeError
from game.formats.library import library_files
from game.formats.pictures import write_gif, write_png
from game.formats.rle import read_rle, write_rle
from game.formats.text import Notify, read_text
from game.jobs import finish
from game.life.grid import Grid
from game.life.pattern import Pattern

STANDARD_INPUT = "-"

_WRITERS = {".rle": write_rle}
_PAINTERS: dict[str, Callable[[Grid, Path], None]] = {
    ".png": write_png,
    ".gif": lambda grid, path: finish(write_gif(grid, path, 0)),
}
# Read as RLE, some of these would give wrong cells and no error.
_OTHER_FORMATS = {
    "a macrocell file": re.compile(r"\s*+\[M2\]"),
    "a Life 1.05 or 1.06 file": re.compile(r"\s*+#Life 1\.0[56]"),
    "a plaintext file": re.compile(
        r"\s*+!\s*+\S|(?:\s*+#.*+)*+(?=[\sOo]*+[.*]|\s*+[Oo]++\s++[Oo])[.*Oo\s]++\Z"
    ),
}


def read_pattern(source: str, notify: Notify = warnings.warn, rule: str | None = None) -> Pattern:
    """The pattern in a file, under a library name, or on standard input."""
    label = "standard input" if source == STANDARD_INPUT else source
    try:
        return parse_pattern(_text_of(source), lambda notice: notify(f"{label}: {notice}"), rule)
    except LifewakeError as error:
        raise LifewakeError(f"{label}: {error}") from None
    except OSError as error:
        raise LifewakeError(f"{label}: cannot read: {error.strerror}") from None


def parse_pattern(text: str, notify: Notify, rule: str | None = None) -> Pattern:
    for name, opening in _OTHER_FORMATS.items():
        if opening.match(text):
            raise LifewakeError(f"this is {name}, and Lifewake reads only RLE")
    return read_rle(text, notify, rule)


def check_destination(path: Path, suffixes: Collection[str] = (*_WRITERS, *_PAINTERS)) -> None:
    """Raises if a board clearly cannot be saved there, before any long work is spent on it."""
    if path.suffix.lower() not in suffixes:
        raise LifewakeError(f"{path}: cannot tell the format; end the name with {' or '.join(suffixes)}")
    if not os.path.isdir(path.parent):  # noqa: PTH112 (Path.is_dir can raise)
        raise LifewakeError(f"{path}: cannot write: there is no folder {path.parent}")
    if os.path.isdir(path):  # noqa: PTH112
        raise LifewakeError(f"{path}: cannot write: it is a folder")
    if not os.access(Path(os.path.realpath(path)).parent, os.W_OK):
        raise LifewakeError(f"{path}: cannot write: its folder is not writable")


def write_grid(grid: Grid, path: Path) -> None:
    """Saves a pattern or a still picture, as the path's extension says."""
    check_destination(path)
    if paint := _PAINTERS.get(path.suffix.lower()):
        paint(grid, path)
    else:
        write_pattern(grid.pattern(), path)


def write_pattern(pattern: Pattern, path: Path) -> None:
    check_destination(path, _WRITERS)
    replace_file(path, _WRITERS[path.suffix.lower()](pattern).encode())


def _text_of(source: str) -> str:
    if source == STANDARD_INPUT:
        return read_text(sys.stdin.buffer)
    with _path_of(source).open("rb") as file:
        return read_text(file)


def _path_of(source: str) -> Path:
    path, name = Path(source), "-".join(source.lower().split())
    if name in library_files() and not path.is_file():
        return library_files()[name]
    if not source or not path.exists():
        near = difflib.get_close_matches(name, library_files(), n=1)
        raise LifewakeError(
            "no such file or library pattern" + (f"; did you mean {near[0]}?" if near else "")
        )
    return path
