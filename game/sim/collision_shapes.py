"""The shape that solid cells have for a body that bumps into them."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Set

from game.life.geometry.cells import Area, Cell, Point, gap_to
from game.life.geometry.lattice import HEXAGONAL, SQUARE, Lattice
from game.sim.vectors import between

_CRATE_CLEARANCE = 0.03  # on each side, so that it fits a gap of its own size
_CRATE_CORNER = 0.08  # rounded, so that it slides past the corners of cells


class CollisionShapes(ABC):
    """The solid shape of cells and crates on one lattice."""

    thickness: float  # how far what is solid reaches out from each of the lines

    @abstractmethod
    def lines(self, solid: Set[Cell]) -> Iterator[tuple[Point, Point]]: ...

    @abstractmethod
    def gap_to(self, cell: Cell, place: Point) -> float:
        """The distance from a place to the solid part of a cell."""

    @abstractmethod
    def crate_shape(self, area: Area) -> tuple[list[Point], float]:
        """The corners of a crate's core, from its middle, and how far the crate reaches out from that."""


class _SquareOutlines(CollisionShapes):
    """Squares are solid right up to their edges."""

    thickness = 0

    def lines(self, solid: Set[Cell]) -> Iterator[tuple[Point, Point]]:
        """Each straight run is one piece, as bodies snag on seams."""
        across, down = set[Cell](), set[Cell]()
        for x, y in solid:
            # An edge that two cells share is added twice, which takes it out again.
            across ^= {(y, x), (y + 1, x)}
            down ^= {(x, y), (x + 1, y)}
        for y, start, end in _runs(across):
            yield (start, y), (end, y)
        for x, start, end in _runs(down):
            yield (x, start), (x, end)

    def gap_to(self, cell: Cell, place: Point) -> float:
        return gap_to(cell, place)

    def crate_shape(self, area: Area) -> tuple[list[Point], float]:
        x, y = ((side - 2 * _CRATE_CLEARANCE - 2 * _CRATE_CORNER) / 2 for side in area[2:])
        return [(x, -y), (x, y), (-x, y), (-x, -y)], _CRATE_CORNER


class _HexagonBars(CollisionShapes):
    """A hexagon is a disk as wide as it is drawn, and a bar joins two that touch.

    Their true edges would catch a body in every notch of a row, and close a lane that is one cell wide.
    """

    thickness = 0.42

    def lines(self, solid: Set[Cell]) -> Iterator[tuple[Point, Point]]:
        for cell in sorted(solid):
            touching = [near for near in HEXAGONAL.neighbors(cell) if near in solid]
            for near in touching or [cell]:
                if near >= cell:
                    yield HEXAGONAL.center_of(cell), HEXAGONAL.center_of(near)

    def gap_to(self, cell: Cell, place: Point) -> float:
        return max(math.dist(HEXAGONAL.center_of(cell), place) - self.thickness, 0)

    def crate_shape(self, area: Area) -> tuple[list[Point], float]:
        middle = HEXAGONAL.place_of(area.center)
        return [between(middle, HEXAGONAL.center_of(cell)) for cell in area.corner_cells], self.thickness


COLLISION_SHAPES: dict[Lattice, CollisionShapes] = {SQUARE: _SquareOutlines(), HEXAGONAL: _HexagonBars()}


def _runs(edges: Set[tuple[int, int]]) -> Iterator[tuple[int, int, int]]:
    """Joins unit edges, given as (line, start along it), into (line, start, end)."""
    for line, start in sorted(edges):
        if (line, start - 1) not in edges:
            end = start + 1
            while (line, end) in edges:
                end += 1
            yield line, start, end
