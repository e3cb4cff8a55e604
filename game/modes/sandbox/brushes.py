"""The cells that the sandbox's tools cover, and the ways that they can be turned."""

import math
from enum import Enum, auto

from game.life.geometry.cells import Area, Cell, Cells, as_array
from game.life.geometry.lattice import SQUARE, Lattice
from game.life.geometry.region import Region

BRUSH_SIZES = (1, 3, 5, 9)


class Move(Enum):
    """A turn or a flip. Each is a symmetry of the lattice, so a pattern still works afterward."""

    TURN_LEFT = auto()
    TURN_RIGHT = auto()
    FLIP_ACROSS = auto()
    FLIP_DOWN = auto()

    def of(self, cells: Cells, lattice: Lattice) -> Cells:
        if self in (Move.TURN_LEFT, Move.TURN_RIGHT):
            return lattice.turned(cells, -1 if self is Move.TURN_LEFT else 1)
        return lattice.flipped(cells) if self is Move.FLIP_ACROSS else -lattice.flipped(cells)


def brushed(cells: list[Cell], size: int, lattice: Lattice = SQUARE) -> list[Cell]:
    """The cells that a round brush covers along a path."""
    radius = size // 2
    reach = math.sqrt(radius * (radius + 1) + 0.5)
    tip = [step for step in Area.around((0, 0), size).cells() if math.hypot(*lattice.place_of(step)) < reach]
    return list({(x + dx, y + dy) for x, y in cells for dx, dy in tip})


def rectangle(first: Cell, second: Cell, lattice: Lattice = SQUARE) -> list[Cell]:
    """The rim of an upright rectangle. On hexagons its sides zigzag."""
    rows, (across, down, left, right) = Region.around(as_array([first, second]), lattice)
    cells = []
    for y in range(rows.low, rows.high + 1):
        start, end = -((down * y - left) // across), (right - down * y) // across
        cells += [(x, y) for x in (range(start, end + 1) if y in (rows.low, rows.high) else {start, end})]
    return cells
