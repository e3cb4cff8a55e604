"""A thrown bead's flight.

It is worked out whole, not left to the physics, so that the landing cell shown beforehand is exact.
"""

import math
from collections.abc import Container
from dataclasses import dataclass
from itertools import pairwise

from game.life.geometry import Cell, Point, cell_at, center_of
from game.play import tuning
from game.play.vectors import between, moved, with_length


@dataclass(frozen=True)
class Arc:
    corners: tuple[Point, ...]  # the start, each bank, and the middle of the landing cell
    landing: Cell

    @property
    def length(self) -> float:
        return sum(math.dist(*leg) for leg in pairwise(self.corners))

    def point_at(self, distance: float) -> Point:
        for start, end in pairwise(self.corners):
            if distance < math.dist(start, end):
                return moved(start, with_length(between(start, end), distance))
            distance -= math.dist(start, end)
        return self.corners[-1]


@dataclass
class Flight:
    arc: Arc
    color: int
    flown: float = 0.0


def arc_toward(origin: Point, aim: Point, blocked: Container[Cell]) -> Arc:
    """Over live cells to the aimed cell, or as far as that along a path that banks off what is blocked."""
    offset = between(origin, center_of(cell_at(aim)))
    left = min(math.hypot(*offset), tuning.THROW_RANGE)
    heading, place, cell = list(with_length(offset, 1)), origin, list(cell_at(origin))
    corners = [origin]
    while left > 0:
        to_edge = [
            (cell[i] + (heading[i] > 0) - place[i]) / heading[i] if heading[i] else math.inf for i in (0, 1)
        ]
        axis = int(to_edge[1] < to_edge[0])
        left -= to_edge[axis]
        if left <= 0:
            break
        place = moved(place, (heading[0], heading[1]), to_edge[axis])
        beyond = cell.copy()
        beyond[axis] += 1 if heading[axis] > 0 else -1
        if (beyond[0], beyond[1]) in blocked:
            heading[axis] *= -1
            corners.append(place)
        else:
            cell = beyond
    landing = cell[0], cell[1]
    return Arc((*corners, center_of(landing)), landing)
