"""Telling objects apart and seeing what they do."""

from collections.abc import Iterator, Set
from typing import NamedTuple

import numpy as np

from game.life.colors import WHITE
from game.life.edits import paint
from game.life.geometry import Cell, neighbors
from game.life.grid import Grid

# Cells this near share a neighbor, so they can act on each other.
INFLUENCE = 2


class Motion(NamedTuple):
    """A pattern that comes back: after how long, and how far away."""

    period: int
    dx: int
    dy: int

    @property
    def travels(self) -> bool:
        return (self.dx, self.dy) != (0, 0)


def objects_near(seeds: Set[Cell], cells: Set[Cell], gap: int = INFLUENCE) -> Iterator[set[Cell]]:
    """Each group of cells, no more than `gap` apart, that has a cell at or beside a seed."""
    unclaimed = set(cells)
    for first in sorted(cells & {near for seed in seeds for near in (seed, *neighbors(seed))}):
        if first not in unclaimed:
            continue
        unclaimed.remove(first)
        group, frontier = {first}, [first]
        while frontier:
            joined = unclaimed.intersection(neighbors(frontier.pop(), gap))
            unclaimed -= joined
            group |= joined
            frontier.extend(joined)
        yield group


def motion_of(cells: Set[Cell], longest_period: int) -> Motion | None:
    """How the cells repeat when alone on the board, or None if they do not."""
    grid = Grid()
    grid.apply(paint(cells, WHITE))
    start = grid.pattern().cells
    for period in range(1, longest_period + 1):
        grid.step()
        if grid.population == 0:
            break
        if grid.population == len(start):
            shifts = grid.pattern().cells - start
            if np.all(shifts == shifts[0]):
                return Motion(period, *shifts[0].tolist())
    return None
