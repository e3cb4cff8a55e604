"""Finds the objects among cells, and their periods and velocities."""

import math
from collections import defaultdict
from collections.abc import Iterator, Set
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.jobs import Job, finish
from game.life.analysis.isolated_run import NEAR, IsolatedRun
from game.life.geometry.cells import Area, Cell, Cells, Decay, Point, as_array, neighbors
from game.life.grid import Grid
from game.life.pattern import Pattern

# Cells this near share a neighbor, so they can act on each other.
INFLUENCE = 2
_AROUND = tuple(neighbors((0, 0)))
_LARGEST_SHIP, _SHIP_PERIOD = 18, 4
_RUNAWAY = 200  # times its first population; what grows past that is not coming back
_LEAST_SPREAD = 64  # cells; what has grown so much wider or taller is not coming back


class Motion(NamedTuple):
    """A repeating pattern's period, and how far it moves in one."""

    period: int
    dx: int
    dy: int

    @property
    def travels(self) -> bool:
        return (self.dx, self.dy) != (0, 0)


def objects_near(seeds: Set[Cell], cells: Set[Cell], gap: int = INFLUENCE) -> Iterator[set[Cell]]:
    """Each group of cells, no more than `gap` apart, that has a cell at or beside a seed."""
    # All the cells of one square of this side belong together, and can join only those of the next squares.
    side, unvisited = gap + 1, defaultdict(list)
    for x, y in cells:
        unvisited[x // side, y // side].append((x, y))
    starts = cells if cells <= seeds else cells & with_neighbors(seeds)
    for x, y in sorted(starts):
        if (first := (x // side, y // side)) not in unvisited:
            continue
        group, frontier = set[Cell](), [(first, unvisited.pop(first))]
        while frontier:
            (across, down), own = frontier.pop()
            group.update(own)
            for dx, dy in _AROUND:
                if (square := (across + dx, down + dy)) in unvisited and _touch(own, unvisited[square], gap):
                    frontier.append((square, unvisited.pop(square)))
        yield group


def with_neighbors(cells: Set[Cell]) -> set[Cell]:
    return {near for cell in cells for near in (cell, *neighbors(cell))}


def _touch(some: list[Cell], others: list[Cell], gap: int) -> bool:
    return any(abs(x - u) <= gap and abs(y - v) <= gap for x, y in some for u, v in others)


class PeriodSearch:
    """A run of some cells alone on a board, which finds whether they repeat."""

    def __init__(self, cells: Cells, isolation: IsolatedRun, reach: int = NEAR) -> None:
        self.grid = isolation.alone(cells, isolation.origin_for(cells), reach)
        self.cells_compared = 0
        start = self.grid.pattern()
        self._start, self._decay, self._size = start.cells, start.decay, _size_of(self.grid)

    def step(self) -> Motion | None:
        """Runs one generation, and gives the motion if the cells are now as they began."""
        self.grid.step()
        if not 0 < self.grid.population == len(self._start) or _size_of(self.grid) != self._size:
            return None
        self.cells_compared += len(self._start)
        present = self.grid.pattern()
        shifts = present.cells - self._start
        is_same = np.all(shifts == shifts[0]) and is_same_decay(present.decay, self._decay)
        return Motion(self.grid.generation, *shifts[0].tolist()) if is_same else None

    def run(self, longest_period: int) -> Motion | None:
        return finish(self.running(longest_period))

    def running(self, longest_period: int) -> Job[Motion | None]:
        most = _RUNAWAY * len(self._start)
        while 0 < self.grid.population <= most and self.grid.generation < longest_period:
            if motion := self.step():
                return motion
            yield self.grid.generation / longest_period
        return None

    @property
    def has_spread(self) -> bool:
        return any(
            now >= first + _LEAST_SPREAD for now, first in zip(_size_of(self.grid), self._size, strict=True)
        )


def _size_of(grid: Grid) -> tuple[int, int]:
    bounds = grid.bounds
    return (bounds.width, bounds.height) if bounds else (0, 0)


def may_repeat(grid: Grid, longest_period: int) -> bool:
    """Whether a board might have a period of up to some length. It steps the board, and only False is sure.

    It notes the population and size in each of the first generations, and then leaps by that many at a time.
    A board that repeats must land on one of those phases.
    """
    stride, outlines = math.isqrt(longest_period), {(grid.population, _size_of(grid))}
    for _ in range(stride - 1):
        grid.step()
        outlines.add((grid.population, _size_of(grid)))
    grid.step()
    for _ in range(0, longest_period, stride):
        if (grid.population, _size_of(grid)) in outlines:
            return True
        grid.step(stride)
    return False


def is_same_decay(first: Decay | None, second: Decay | None) -> bool:
    return not np.any((0 if first is None else first) != (0 if second is None else second))


def motion_of(cells: Set[Cell], longest_period: int) -> Motion | None:
    """How live cells repeat when alone under Life, or None if they do not."""
    return PeriodSearch(as_array(cells), IsolatedRun()).run(longest_period)


def phases_of(cells: Cells, isolation: IsolatedRun) -> Iterator[Pattern]:
    """The pattern now and in every later generation, when alone on the board and moved to the origin."""
    grid = isolation.alone(cells, isolation.origin_for(cells))
    while True:
        yield grid.pattern()
        grid.step()


def history(cells: Cells, isolation: IsolatedRun) -> Iterator[Cells]:
    """The cells in reading order, now and in every later generation, when alone on the board."""
    origin = isolation.origin_for(cells)
    return (phase.cells + origin for phase in phases_of(cells, isolation))


class Spaceship(NamedTuple):
    """A small spaceship found on a board."""

    cells: set[Cell]
    center: Point
    heading: Cell  # each part is -1, 0 or 1


def spaceships_in(cells: Set[Cell]) -> Iterator[Spaceship]:
    """The gliders and other small spaceships that fly clear of everything else."""
    for group in objects_near(cells, cells):
        if len(group) > _LARGEST_SHIP:
            continue
        left, top = min(group)
        motion = _motion_of_shape(frozenset((x - left, y - top) for x, y in group))
        if motion and motion.travels:
            heading = int(np.sign(motion.dx)), int(np.sign(motion.dy))
            yield Spaceship(group, Area.bounding(as_array(group)).center, heading)


@lru_cache(maxsize=4096)
def _motion_of_shape(cells: frozenset[Cell]) -> Motion | None:
    return motion_of(cells, _SHIP_PERIOD)
