"""Cells harden as they age. It applies on a grid that keeps ages; elsewhere every cell has a health of 1."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.life.engine import HARDENING_AGE, MOST_HEALTH
from game.life.geometry.cells import Cell, Cells, as_array
from game.life.grid import Grid


def health_of(grid: Grid, cells: Cells) -> NDArray[np.int64]:
    health: NDArray[np.int64] = np.minimum(1 + grid.ages(cells) // HARDENING_AGE, MOST_HEALTH)
    return health


def fragile(grid: Grid, cells: Sequence[Cell]) -> list[Cell]:
    """Those of the cells that one cut removes."""
    return [cell for cell, health in zip(cells, health_of(grid, as_array(cells)), strict=True) if health == 1]


def set_health(grid: Grid, cells: Cells, health: int) -> None:
    grid.set_age(cells, (health - 1) * HARDENING_AGE)


def chip(grid: Grid, cell: Cell) -> None:
    """Takes one point from a cell that has more than one."""
    cells = as_array([cell])
    set_health(grid, cells, int(health_of(grid, cells)[0]) - 1)
