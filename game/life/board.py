"""The board as outside programs see it. Every public name here is kept in all later releases."""

import copy
import operator
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from game.errors import LifewakeError
from game.life.color.blends import DEFAULT_BLEND
from game.life.color.codes import DEAD, code_of, name_of
from game.life.edits import erase, paint
from game.life.geometry.cells import Cell
from game.life.grid import Grid
from game.life.limits import check_coordinate
from game.life.rules.parsing import implied_blend, parse_rule
from game.life.rules.rule import LIFE


class Board:
    """An infinite board of colored cells. x grows right and y grows down. Threads take turns on it."""

    def __init__(self, rule: str = str(LIFE), blend: str | None = None) -> None:
        """With no blend it has the wheel, or the one that the name Immigration or QuadLife stands for."""
        blend = (implied_blend(rule) or DEFAULT_BLEND) if blend is None else blend
        self._grid, self._lock = Grid(blend, parse_rule(rule)), threading.RLock()

    def __getstate__(self) -> dict[str, Any]:
        """Gives a copy of the cells, so that `copy.copy` and `pickle` both get a board of their own."""
        with self._lock:
            return {**vars(self), "_grid": self._grid.copy(), "_lock": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock())

    def copy(self) -> Self:
        """An independent board with the same cells, rule and generation."""
        return copy.copy(self)

    def __repr__(self) -> str:
        return f"<Board {self.rule}, generation {self.generation}, population {self.population}>"

    @property
    def rule(self) -> str:
        return str(self._grid.rule)

    @property
    def blend(self) -> str:
        return self._grid.blend

    @property
    def generation(self) -> int:
        return self._grid.generation

    @property
    def population(self) -> int:
        with self._lock:
            return self._grid.population

    def set(self, x: int, y: int, color: str = "white") -> None:
        """Brings a cell to life in a color, or dyes it if it is alive."""
        cell, code, extent = _cell(x, y), code_of(color), self._grid.rule.extent
        if extent and not extent.area.holds(cell):
            warnings.warn(f"{cell} is outside the grid of {self.rule}, so it is not set", stacklevel=2)
        with self._lock:
            self._grid.apply(paint([cell], code))

    def remove(self, x: int, y: int) -> None:
        """Kills a cell, if it is alive."""
        with self._lock:
            self._grid.apply(erase([_cell(x, y)]))

    def color_at(self, x: int, y: int) -> str | None:
        """The name nearest to a cell's color, or None for a dead cell."""
        with self._lock:
            code = self._grid.color_at(_cell(x, y))
        return None if code == DEAD else name_of(code)

    def step(self, generations: int = 1) -> None:
        """Runs the board on. At a limit it raises, and the board stays whole."""
        count = _whole(generations, "the number of generations")
        if count < 0:
            raise LifewakeError(f"the number of generations cannot be negative, but it is {count}")
        with self._lock:
            self._grid.step(count)

    def cells(self) -> NDArray[np.int64]:
        """One (x, y) row for each live cell, from top to bottom and then from left to right."""
        with self._lock:
            return self._grid.pattern().cells


def board_of(grid: Grid) -> Board:
    board = Board()
    board._grid = grid
    return board


@contextmanager
def locked_grid(board: Board) -> Iterator[Grid]:
    if not isinstance(board, Board):
        raise LifewakeError(f"the first argument must be a Board, not {type(board).__name__}")
    with board._lock:
        yield board._grid


def _cell(x: int, y: int) -> Cell:
    cell = _whole(x, "x"), _whole(y, "y")
    check_coordinate(max(cell, key=abs))
    return cell


def _whole(value: int, meaning: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise LifewakeError(f"{meaning} must be a whole number, not {value!r}") from None
