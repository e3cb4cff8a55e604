"""A parallelogram of cells, which stays one however it is turned or flipped, on either lattice."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.geometry.cells import Area, Box, Cell, Cells, Point, as_array
from game.life.geometry.lattice import SQUARE, Lattice

Numbers = NDArray[np.signedinteger]
Transform = Callable[[Cells], Cells]  # a turn or a flip about the cell (0, 0)


class Strip(NamedTuple):
    """A straight, endless band of cells: those where low <= a * x + b * y <= high."""

    a: int
    b: int
    low: int
    high: int

    @property
    def breadth(self) -> int:
        return self.high - self.low + 1

    def covers(self, xs: Numbers, ys: Numbers) -> NDArray[np.bool_]:
        values = self.a * xs + self.b * ys
        is_in: NDArray[np.bool_] = (self.low <= values) & (values <= self.high)
        return is_in


class Region(NamedTuple):
    """A parallelogram: the cells that are in both of two strips."""

    first: Strip
    second: Strip

    @staticmethod
    def of(area: Area) -> "Region":
        return Region.around(as_array(area.corner_cells), SQUARE)

    @staticmethod
    def around(cells: Cells, lattice: Lattice) -> "Region":
        """The smallest region that holds one or more cells and is drawn as an upright rectangle."""
        rows, columns = cells[:, 1], cells @ np.array(lattice.column)
        top, bottom, left, right = int(rows.min()), int(rows.max()), int(columns.min()), int(columns.max())
        if top < bottom:  # One column of hexagons has cells in only every other row.
            right = max(right, left + lattice.column[0] - 1)
        return Region(Strip(0, 1, top, bottom), Strip(*lattice.column, left, right))

    @property
    def area(self) -> Area:
        """An area that holds the whole region."""
        xs, ys = zip(*self._corners(), strict=True)
        left, top = ceil(min(xs)), ceil(min(ys))
        return Area(left, top, floor(max(xs)) - left + 1, floor(max(ys)) - top + 1)

    @property
    def size(self) -> tuple[int, int]:
        """How many cells are in its longest row, and how many rows it has, whichever way they run."""
        rows, columns = sorted(self, key=lambda strip: strip.a**2 + strip.a * strip.b + strip.b**2)
        return -(-columns.breadth // abs(self._determinant)), rows.breadth

    def holds(self, cells: Cells) -> NDArray[np.bool_]:
        return self.covers(cells[:, 0], cells[:, 1])

    def covers(self, xs: Numbers, ys: Numbers) -> NDArray[np.bool_]:
        """Tests which cells are inside, given x and y arrays that broadcast together."""
        return self.first.covers(xs, ys) & self.second.covers(xs, ys)

    def cells_in(self, area: Area) -> Cells:
        """Its cells within an area, in reading order."""
        cells = np.indices((area.height, area.width), np.int64)[::-1].reshape(2, -1).T + area[:2]
        inside: Cells = cells[self.holds(cells)]
        return inside

    def corners(self, lattice: Lattice) -> list[Point]:
        """The places, in order, of a polygon through the centers of its outermost cells."""
        return [lattice.place_of((float(x) + 0.5, float(y) + 0.5)) for x, y in self._corners()]

    def box(self, lattice: Lattice) -> Box:
        return Box.bounding(self.corners(lattice)).grown(0.5)

    def grown_to(self, cells: Cells) -> "Region":
        """The smallest region like this one that also holds some cells."""
        values = ((strip, cells @ np.array(strip[:2])) for strip in self)
        return Region(
            *(s._replace(low=min(s.low, int(v.min())), high=max(s.high, int(v.max()))) for s, v in values)
        )

    def moved(self, offset: Cell) -> "Region":
        shifts = (strip.a * offset[0] + strip.b * offset[1] for strip in self)
        return Region(
            *(Strip(a, b, low + s, high + s) for (a, b, low, high), s in zip(self, shifts, strict=True))
        )

    def mapped(self, transform: Transform) -> "Region":
        """The region that a turn or a flip takes its cells to."""
        inverse = np.linalg.inv(transform(as_array([(1, 0), (0, 1)]))).round().astype(int)
        forms = (inverse @ strip[:2] for strip in self)
        return _normalized(
            strip._replace(a=int(a), b=int(b)) for strip, (a, b) in zip(self, forms, strict=True)
        )

    @property
    def _determinant(self) -> int:
        return self.first.a * self.second.b - self.first.b * self.second.a

    def _corners(self) -> list[tuple[Fraction, Fraction]]:
        (a, b, *us), (c, d, *vs), scale = self.first, self.second, self._determinant
        values = ((us[i], vs[j]) for i, j in ((0, 0), (0, 1), (1, 1), (1, 0)))
        return [(Fraction(u * d - v * b, scale), Fraction(v * a - u * c, scale)) for u, v in values]


def _normalized(strips: Iterable[Strip]) -> Region:
    """Orders and orients strips in one way, so that equal regions compare equal."""
    return Region(*sorted(b if b[:2] > (0, 0) else Strip(-b.a, -b.b, -b.high, -b.low) for b in strips))
