"""Cells, points and rectangles. x grows right, y grows down, and cell (x, y) covers x to x + 1.

The functions here take cells to be square, as in every level. `lattice` has them for any rule.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

Cell = tuple[int, int]
Point = tuple[float, float]

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Cells = NDArray[np.int64]  # one (x, y) a row
    Colors = NDArray[np.uint8]  # codes from game.life.color.codes
    Decay = NDArray[np.uint8]  # a cell's state in a Generations rule, less one
    Ages = NDArray[np.int64]  # the generations that each cell has survived
    Mask = NDArray[np.bool_]
    Path = NDArray[np.float64]  # one place a row
else:  # The menu and `--help` use this module, and should not wait for numpy.
    Cells = Colors = Decay = Ages = Mask = Path = Any


class Area(NamedTuple):
    """A rectangle of whole cells."""

    x: int
    y: int
    width: int
    height: int

    @staticmethod
    def around(cell: Cell, radius: int) -> "Area":
        return Area(cell[0] - radius, cell[1] - radius, 2 * radius + 1, 2 * radius + 1)

    @staticmethod
    def bounding(cells: Cells) -> "Area":
        """The smallest area that holds one or more cells."""
        # numpy is many times slower across the rows of a list than along each column.
        (left, right), (top, bottom) = ((int(values.min()), int(values.max())) for values in cells.T)
        return Area(left, top, right - left + 1, bottom - top + 1)

    @property
    def center(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corner_cells(self) -> list[Cell]:
        """The four corners, clockwise from the top left."""
        right, bottom = self.x + self.width - 1, self.y + self.height - 1
        return [(self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)]

    def grown(self, margin: int) -> "Area":
        return Area(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def in_blocks(self, shift: int) -> "Area":
        """The aligned blocks, of 2**shift cells a side, that cover it."""
        (left, top), _, (right, bottom), _ = ((x >> shift, y >> shift) for x, y in self.corner_cells)
        return Area(left, top, right - left + 1, bottom - top + 1)

    def cells(self) -> Iterator[Cell]:
        return ((self.x + x, self.y + y) for y in range(self.height) for x in range(self.width))

    def contains(self, other: "Area") -> bool:
        return self.holds(other[:2]) and self.holds((other.x + other.width - 1, other.y + other.height - 1))

    def overlaps(self, other: "Area") -> bool:
        is_across = self.x < other.x + other.width and other.x < self.x + self.width
        return is_across and self.y < other.y + other.height and other.y < self.y + self.height

    def among(self, cells: Iterable[Cell]) -> list[Cell]:
        """Those of some cells that it holds."""
        left, top, right, bottom = self.x, self.y, self.x + self.width, self.y + self.height
        return [cell for cell in cells if left <= cell[0] < right and top <= cell[1] < bottom]

    def holds_each(self, cells: Cells) -> Mask:
        xs, ys = cells.T
        is_across: Mask = (self.x <= xs) & (xs < self.x + self.width)
        is_down: Mask = (self.y <= ys) & (ys < self.y + self.height)
        return is_across & is_down

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.x + self.width and self.y <= point[1] < self.y + self.height


class Box(NamedTuple):
    """A top-left corner and a size, with y down. It measures places on the board, and the screen's layout."""

    x: float
    y: float
    width: float
    height: float

    @staticmethod
    def bounding(places: Iterable[Point]) -> "Box":
        xs, ys = zip(*places, strict=True)
        return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @staticmethod
    def around(center: Point, width: float, height: float | None = None) -> "Box":
        height = width if height is None else height
        return Box(center[0] - width / 2, center[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> list[Point]:
        """The four corners, clockwise from the top left."""
        return [(self.x, self.y), (self.right, self.y), (self.right, self.bottom), (self.x, self.bottom)]

    def grown(self, margin: float) -> "Box":
        return Box(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def overlaps(self, other: "Box") -> bool:
        return (
            self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom
        )

    def nearest(self, point: Point) -> Point:
        """Returns the point itself if it is inside, or else the closest one on the edge."""
        return min(max(point[0], self.x), self.right), min(max(point[1], self.y), self.bottom)


def union(*areas: Area | None) -> Area | None:
    """The smallest area that holds all of these, if there are any."""
    corners = [corner for area in areas if area for corner in area.corner_cells]
    return Area.bounding(as_array(corners)) if corners else None


def cell_at(place: Point) -> Cell:
    return math.floor(place[0]), math.floor(place[1])


def center_of(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def gap_to(cell: Cell, place: Point) -> float:
    """The distance from a place to the nearest part of a cell; 0 inside it."""
    x, y = center_of(cell)
    return math.hypot(max(abs(place[0] - x) - 0.5, 0), max(abs(place[1] - y) - 0.5, 0))


def neighbors(cell: Cell, radius: int = 1) -> Iterator[Cell]:
    """The other cells of the square around a cell."""
    span = range(-radius, radius + 1)
    return ((cell[0] + dx, cell[1] + dy) for dy in span for dx in span if dx or dy)


def line(start: Cell, end: Cell) -> list[Cell]:
    """An unbroken line of cells with both ends, the same in either direction."""
    (x0, y0), (x1, y1) = sorted((start, end))
    steps = max(x1 - x0, abs(y1 - y0), 1)
    return [(x0 + round((x1 - x0) * i / steps), y0 + round((y1 - y0) * i / steps)) for i in range(steps + 1)]


def as_array(cells: Iterable[Cell]) -> Cells:
    import numpy as np

    return np.fromiter(chain.from_iterable(cells), np.int64).reshape(-1, 2)


def shared_parts(
    one: "NDArray[Any]", area: Area, other: "NDArray[Any]", other_area: Area
) -> "tuple[NDArray[Any], NDArray[Any]]":
    """Views of the part that two areas share, in arrays whose last two axes are y and x."""
    (x, y, width, height), (other_x, other_y, other_width, other_height) = area, other_area
    left, top = max(x, other_x), max(y, other_y)
    right = max(min(x + width, other_x + other_width), left)
    bottom = max(min(y + height, other_y + other_height), top)
    return (
        one[..., top - y : bottom - y, left - x : right - x],
        other[..., top - other_y : bottom - other_y, left - other_x : right - other_x],
    )


def carry_over(source: "NDArray[Any]", old: Area, target: "NDArray[Any]", new: Area) -> None:
    """Copies the part that two areas share, between arrays whose last two axes are y and x."""
    copied, replaced = shared_parts(source, old, target, new)
    replaced[...] = copied


def as_list(cells: Cells) -> list[Cell]:
    return list(zip(*cells.T.tolist(), strict=True))


def as_set(cells: Cells) -> set[Cell]:
    return set(as_list(cells))
