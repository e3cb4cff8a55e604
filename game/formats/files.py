"""Opening whatever the user named as a pattern, and saving one."""

import difflib
import gzip
import os
import sys
import warnings
from collections.abc import Callable, Collection
from pathlib import Path

from game.disk import replace_file
from game.errors import LifewakeError
from game.formats import apgcode
from game.formats.catalog import WRITERS, Writer, parse_pattern, pattern_text
from game.formats.library import library_files
from game.formats.pictures import write_gif, write_png
from game.formats.text import Notify, read_text
from game.jobs import finish
from game.life import limits
from game.life.geometry.cells import Cell
from game.life.grid import Grid
from game.life.pattern import Pattern

__all__ = ["check_destination", "parse_pattern", "read_pattern", "write_grid", "write_pattern", "writer_for"]

STANDARD_INPUT = "-"

_PACKED = ".gz"
_WRITERS = {suffix: writer for writer in WRITERS for suffix in writer.suffixes}
_PAINTERS: dict[str, Callable[[Grid, Path], None]] = {
    ".png": write_png,
    ".gif": lambda grid, path: finish(write_gif(grid, path, 0)),
}


def read_pattern(
    source: str, notify: Notify = warnings.warn, rule: str | None = None, corner: Cell | None = None
) -> Pattern:
    """The pattern in a file, under a library name, in an apgcode, or on standard input."""
    label = "standard input" if source == STANDARD_INPUT else source
    try:
        return parse_pattern(
            _text_of(source), lambda notice: notify(f"{label}: {notice}"), rule, corner=corner
        )
    except LifewakeError as error:
        raise LifewakeError(f"{label}: {error}") from None
    except OSError as error:
        raise LifewakeError(f"{label}: cannot read: {error.strerror}") from None
    except MemoryError:
        raise LifewakeError(f"{label}: this computer has too little free memory to read it") from None


def writer_for(path: Path) -> Writer | None:
    """The pattern format that a name asks for, with or without `.gz` after it."""
    return _WRITERS.get(Path(path.name.lower().removesuffix(_PACKED)).suffix)


def check_destination(path: Path, suffixes: Collection[str] = (*_WRITERS, *_PAINTERS)) -> None:
    """Raises if a board clearly cannot be saved there, before any long work is spent on it."""
    if path.suffix.lower() not in suffixes and not writer_for(path):
        raise LifewakeError(f"{path}: cannot tell the format; end the name with {' or '.join(suffixes)}")
    if not os.path.isdir(path.parent):  # noqa: PTH112 (Path.is_dir can raise)
        raise LifewakeError(f"{path}: cannot write: there is no folder {path.parent}")
    if os.path.isdir(path):  # noqa: PTH112
        raise LifewakeError(f"{path}: cannot write: it is a folder")
    if "\0" in path.name:
        raise LifewakeError(f"{path!r}: cannot write: a name cannot have a null character")
    if not os.access(Path(os.path.realpath(path)).parent, os.W_OK):
        raise LifewakeError(f"{path}: cannot write: its folder is not writable")


def write_grid(grid: Grid, path: Path, notify: Notify = warnings.warn) -> None:
    """Saves a pattern or a still picture, as the path's extension says."""
    check_destination(path)
    if paint := _PAINTERS.get(path.suffix.lower()):
        paint(grid, path)
    else:
        write_pattern(grid.pattern(), path, notify)


def write_pattern(pattern: Pattern, path: Path, notify: Notify = warnings.warn) -> None:
    check_destination(path, _WRITERS)
    notices: list[str] = []
    try:
        content = pattern_text(pattern, writer_for(path) or WRITERS[0], notices.append).encode(
            errors="replace"
        )
    except LifewakeError as error:
        raise LifewakeError(f"{path}: {error}") from None
    if len(content) > limits.MAX_TEXT_BYTES or len(pattern.cells) > limits.MAX_LIVE_CELLS:
        notices.append("it is saved, but is past the limits of what Lifewake can open again")
    replace_file(path, gzip.compress(content, 6, mtime=0) if path.suffix.lower() == _PACKED else content)
    for notice in notices:
        notify(f"{path}: {notice}")


def _text_of(source: str) -> str:
    if source == STANDARD_INPUT:
        if sys.stdin is None:
            raise LifewakeError("it is closed")
        return read_text(sys.stdin.buffer)
    # os.path, since Path's own tests raise for a name that is too long, as an apgcode may be.
    if not os.path.isfile(source) and apgcode.START.match(source):  # noqa: PTH113
        return source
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
