"""How cells are laid out: as squares, or as hexagons under a hexagonal rule.

A *place* is where something is drawn, and bodies and the camera use places. *Coordinates* count cells, and
may be fractions. On squares the two are the same. Hexagons are one unit wide with a point at the top, and
each row lies half a cell to the left of the row above, which brings a cell's six neighbors up against it.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.life.geometry import cells as geometry
from game.life.geometry.cells import Area, Box, Cell, Cells, Point
from game.life.rules.rule import Rule

Matrix = tuple[Cell, Cell]  # where the steps (1, 0) and (0, 1) go


class Lattice(ABC):
    """The geometry of one shape of cell."""

    shear: float  # how far each row lies to the left of the row above
    row_height: float
    sides: tuple[Cell, ...]  # the steps to the cells that share an edge, clockwise from the right
    corners: tuple[Point, ...]  # from a cell's center. Side i runs from corner i - 1 to corner i.
    column: Cell  # (a, b), where a * x + b * y is the same for cells that are drawn one above another
    turn: Matrix  # the smallest turn clockwise that maps cells onto cells
    flip: Matrix  # exchanges left and right

    @abstractmethod
    def cell_at(self, place: Point) -> Cell: ...

    @abstractmethod
    def gap_to(self, cell: Cell, place: Point) -> float:
        """The distance from a place to the nearest part of a cell; 0 inside it."""

    @abstractmethod
    def neighbors(self, cell: Cell) -> Iterator[Cell]:
        """The cells that touch a cell, if only at a corner."""

    @abstractmethod
    def line(self, start: Cell, end: Cell) -> list[Cell]:
        """An unbroken line of cells with both ends, the same in either direction."""

    def place_of(self, coordinates: Point) -> Point:
        """Converts coordinates to a place. It is linear, so it converts offsets too."""
        x, y = coordinates
        return x - self.shear * y, y * self.row_height

    def coordinates_of(self, place: Point) -> Point:
        y = place[1] / self.row_height
        return place[0] + self.shear * y, y

    def carried(self, place: Point, source: "Lattice") -> Point:
        """Converts a place on another lattice to the place here that has the same coordinates."""
        return place if source is self else self.place_of(source.coordinates_of(place))

    def center_of(self, cell: Cell) -> Point:
        return self.place_of((cell[0] + 0.5, cell[1] + 0.5))

    def centers_of(self, cells: Cells) -> NDArray[np.float64]:
        xs, ys = (cells + 0.5).T
        return np.column_stack((xs - self.shear * ys, ys * self.row_height))

    def middle_of(self, area: Area) -> Point:
        return self.place_of(area.center)

    def corners_of(self, cell: Cell) -> list[Point]:
        x, y = self.center_of(cell)
        return [(x + dx, y + dy) for dx, dy in self.corners]

    def box_around(self, cells: Cells) -> Box:
        """The smallest box that holds the whole of one or more cells."""
        centers, reach = self.centers_of(cells), np.max(self.corners, axis=0)
        return Box.bounding([(centers.min(axis=0) - reach).tolist(), (centers.max(axis=0) + reach).tolist()])

    def box_of(self, area: Area) -> Box:
        """The smallest box that holds an area, which leans on hexagons."""
        return self.box_around(geometry.as_array(area.corner_cells))

    def area_over(self, box: Box) -> Area:
        """An area that has every cell whose center is in a box. Grown by 1, it has all that touch it."""
        reach = Box.bounding(map(self.coordinates_of, box.corners))
        left, top = geometry.cell_at((reach.x, reach.y))
        right, bottom = geometry.cell_at((reach.x + reach.width, reach.y + reach.height))
        return Area(left, top, right - left + 1, bottom - top + 1)

    def area_near(self, place: Point, distance: float) -> Area:
        """An area that has every cell whose center is within a distance of a place."""
        return Area.around(self.cell_at(place), math.ceil(distance / self.row_height))

    def turned(self, cells: Cells, turns: int = 1) -> Cells:
        """Turns cells clockwise about the cell (0, 0). A whole circle takes one turn for each side."""
        return _mapped(cells, np.linalg.matrix_power(self.turn, turns % len(self.sides)))

    def flipped(self, cells: Cells) -> Cells:
        """Mirrors cells left to right about the cell (0, 0)."""
        return _mapped(cells, self.flip)

    def side_toward(self, direction: Point) -> Cell:
        """The step in `sides` that is nearest to a direction. A tie goes to the horizontal one."""

        def nearness(side: Cell) -> tuple[float, bool]:
            x, y = self.place_of(side)
            return x * direction[0] + y * direction[1], y == 0

        return max(self.sides, key=nearness)

    def outline(self, cells: Iterable[Cell]) -> Iterator[tuple[Point, Point]]:
        """Each edge between one of these cells and a cell that is not."""
        inside = set(cells)
        for x, y in inside:
            corners = self.corners_of((x, y))
            for index, (dx, dy) in enumerate(self.sides):
                if (x + dx, y + dy) not in inside:
                    yield corners[index - 1], corners[index]


def _mapped(cells: Cells, matrix: ArrayLike) -> Cells:
    return np.asarray(cells @ np.asarray(matrix), np.int64)


class _Squares(Lattice):
    """The usual lattice of square cells."""

    shear, row_height, column = 0.0, 1.0, (1, 0)
    sides = ((1, 0), (0, 1), (-1, 0), (0, -1))
    corners = ((0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5), (0.5, -0.5))
    turn, flip = ((0, 1), (-1, 0)), ((-1, 0), (0, 1))

    cell_at = staticmethod(geometry.cell_at)
    gap_to = staticmethod(geometry.gap_to)
    neighbors = staticmethod(geometry.neighbors)
    line = staticmethod(geometry.line)


_EDGE = 1 / math.sqrt(3)  # of a hexagon, which is also how far its corners are from its center


class _Hexagons(Lattice):
    """The lattice of hexagonal rules."""

    shear, row_height, column = 0.5, math.sqrt(3) / 2, (2, -1)
    sides = ((1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1))
    corners = tuple(
        (x, y * _EDGE) for x, y in ((0.5, 0.5), (0, 1), (-0.5, 0.5), (-0.5, -0.5), (0, -1), (0.5, -0.5))
    )
    turn, flip = ((1, 1), (-1, 0)), ((-1, 0), (1, 1))

    def cell_at(self, place: Point) -> Cell:
        x, y = self.coordinates_of(place)
        return _nearest_hexagon(x - 0.5, y - 0.5)

    def gap_to(self, cell: Cell, place: Point) -> float:
        x, y = self.center_of(cell)
        offset = place[0] - x, place[1] - y
        out_x, out_y = self.place_of(self.side_toward(offset))
        beyond, along = offset[0] * out_x + offset[1] * out_y - 0.5, offset[0] * out_y - offset[1] * out_x
        return math.hypot(beyond, max(abs(along) - _EDGE / 2, 0)) if beyond > 0 else 0

    def neighbors(self, cell: Cell) -> Iterator[Cell]:
        return ((cell[0] + dx, cell[1] + dy) for dx, dy in self.sides)

    def line(self, start: Cell, end: Cell) -> list[Cell]:
        (x0, y0), (x1, y1) = sorted((start, end))
        dx, dy = x1 - x0, y1 - y0
        steps = max(dx, abs(dy), abs(dx - dy), 1)
        # The nudge keeps a line that runs along edges to one side of them.
        path = (_nearest_hexagon(dx * i / steps + 1e-7, dy * i / steps + 3e-7) for i in range(steps + 1))
        return [(x0 + x, y0 + y) for x, y in path]


def _nearest_hexagon(x: float, y: float) -> Cell:
    """Rounds x, y and x - y, and works out the one that was farthest from whole from the other two."""
    column, row, diagonal = round(x), round(y), round(x - y)
    x_error, y_error, diagonal_error = abs(column - x), abs(row - y), abs(diagonal - (x - y))
    if x_error > max(y_error, diagonal_error):
        return diagonal + row, row
    return (column, column - diagonal) if y_error > diagonal_error else (column, row)


SQUARE: Lattice = _Squares()
HEXAGONAL: Lattice = _Hexagons()


def lattice_of(rule: Rule) -> Lattice:
    return HEXAGONAL if rule.is_hexagonal else SQUARE
