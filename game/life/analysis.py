"""Telling objects apart and seeing what they do."""

from collections.abc import Iterator, Set
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.life.colors import WHITE
from game.life.edits import Edit
from game.life.geometry import Area, Cell, Cells, Point, as_array, neighbors
from game.life.grid import Grid

# Cells this near share a neighbor, so they can act on each other.
INFLUENCE = 2
_LARGEST_SHIP, _SHIP_PERIOD = 18, 4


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


def alone(cells: Cells) -> Grid:
    """A board that has only these cells, with no colors to work out."""
    grid = Grid()
    grid.apply(Edit(cells, np.full(len(cells), WHITE, np.uint8)))
    return grid


def middle_of(cells: Cells) -> Cell:
    """Cells that are moved from here to the origin have room to run, even if they lay at the board's edge."""
    area = Area.bounding(cells) if len(cells) else Area(0, 0, 0, 0)
    return area.x + area.width // 2, area.y + area.height // 2


class Trial:
    """Cells running alone on a board, watched for their return."""

    def __init__(self, cells: Cells) -> None:
        self.grid = alone(cells - middle_of(cells))
        self.cells_compared = 0
        self._start, self._size = self.grid.pattern().cells, self._present_size()

    def step(self) -> Motion | None:
        """Runs one generation, and gives the motion if the cells are now as they began."""
        self.grid.step()
        if not 0 < self.grid.population == len(self._start) or self._present_size() != self._size:
            return None
        self.cells_compared += len(self._start)
        shifts = self.grid.pattern().cells - self._start
        return Motion(self.grid.generation, *shifts[0].tolist()) if np.all(shifts == shifts[0]) else None

    def run(self, longest_period: int) -> Motion | None:
        while self.grid.population and self.grid.generation < longest_period:
            if motion := self.step():
                return motion
        return None

    def _present_size(self) -> tuple[int, int]:
        bounds = self.grid.bounds
        return (bounds.width, bounds.height) if bounds else (0, 0)


def motion_of(cells: Set[Cell], longest_period: int) -> Motion | None:
    """How the cells repeat when alone on the board, or None if they do not."""
    return Trial(as_array(cells)).run(longest_period)


def history(cells: Cells) -> Iterator[Cells]:
    """The cells in reading order, now and in every later generation, when alone on the board."""
    middle = middle_of(cells)
    grid = alone(cells - middle)
    while True:
        yield grid.pattern().cells + middle
        grid.step()


class Spaceship(NamedTuple):
    cells: set[Cell]
    center: Point
    heading: Cell  # each part is -1, 0 or 1


def spaceships_in(cells: Set[Cell]) -> Iterator[Spaceship]:
    """The gliders and other small spaceships that fly clear of everything else."""
    for group in objects_near(cells, cells):
        if len(group) > _LARGEST_SHIP:
            continue
        area = Area.bounding(as_array(group))
        motion = _motion_of_shape(frozenset((x - area.x, y - area.y) for x, y in group))
        if motion and motion.travels:
            yield Spaceship(group, area.center, (int(np.sign(motion.dx)), int(np.sign(motion.dy))))


@lru_cache(maxsize=4096)
def _motion_of_shape(cells: frozenset[Cell]) -> Motion | None:
    return motion_of(cells, _SHIP_PERIOD)
