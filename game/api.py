"""Boards to and from files, for outside programs."""

import os
import warnings
from pathlib import Path

from game.errors import LifewakeError
from game.formats.files import read_pattern, write_grid
from game.life.board import Board, board_of, locked_grid
from game.life.grid import Grid


def load(pattern: str | os.PathLike[str]) -> Board:
    """A board from a file, a library name such as "acorn", an apgcode, or "-" for standard input."""
    return board_of(Grid.of(read_pattern(_path(pattern), notify=_warn)))


def save(board: Board, path: str | os.PathLike[str]) -> None:
    """Writes a board as the path's extension says: .rle, .cells, .lif, .png, or .gif with one frame."""
    with locked_grid(board) as grid:
        write_grid(grid, Path(_path(path)), _warn)


def _path(path: str | os.PathLike[str]) -> str:
    try:
        return os.fsdecode(path)
    except TypeError:
        raise LifewakeError(f"a file's name must be a str or a Path, not {type(path).__name__}") from None


def _warn(notice: str) -> None:
    warnings.warn(notice, stacklevel=2)
