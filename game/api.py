"""Boards to and from files, for outside programs."""

import os
import warnings
from pathlib import Path

from game.formats.files import read_pattern, write_grid
from game.life.board import Board, board_of, grid_of
from game.life.grid import Grid


def load(pattern: str | os.PathLike[str]) -> Board:
    """A board from a file, a library name such as "acorn", an apgcode, or "-" for standard input."""
    return board_of(Grid.of(read_pattern(os.fspath(pattern), notify=_warn)))


def save(board: Board, path: str | os.PathLike[str]) -> None:
    """Writes a board as the path's extension says: .rle, .cells, .lif, .png, or .gif with one frame."""
    write_grid(grid_of(board), Path(path), _warn)


def _warn(notice: str) -> None:
    warnings.warn(notice, stacklevel=2)
