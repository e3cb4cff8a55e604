"""The library's patterns as the modes use them: running them on, turning them and placing them."""

from functools import cache
from typing import NamedTuple

import numpy as np

from game.formats.files import read_pattern
from game.formats.library import library_files
from game.life.analysis.motion import motion_of
from game.life.color.codes import CODES, WHITE
from game.life.edits import Edit
from game.life.geometry.cells import Cell, Cells, Point, as_set, cell_at
from game.life.grid import Grid
from game.life.pattern import Pattern

PRIMARIES = (CODES["red"], CODES["yellow"], CODES["blue"])
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
_LONGEST_PERIOD = 30


class Specimen(NamedTuple):
    """A library pattern, centered on the origin."""

    title: str
    kind: str  # the library's folder
    cells: Cells
    heading: Cell  # where a spaceship goes, or else (0, 0)
    period: int


@cache
def specimen(name: str) -> Specimen:
    path = library_files()[name]
    pattern, kind = read_pattern(str(path)), path.parent.name
    cells = pattern.cells - (pattern.cells.min(axis=0) + pattern.cells.max(axis=0)) // 2
    motion = motion_of(as_set(cells), _LONGEST_PERIOD) if kind in ("spaceships", "oscillators") else None
    period, *heading = motion or (1, 0, 0)
    return Specimen(pattern.caption.name, kind, cells, (heading[0], heading[1]), period)


@cache
def aged(name: str, generations: int) -> Cells:
    """A library pattern's cells some generations on."""
    cells = specimen(name).cells
    grid = Grid()
    grid.apply(Edit(cells, np.full(len(cells), WHITE, np.uint8)))
    grid.step(generations)
    return grid.pattern().cells


def turned(cells: Cells, quarters: int) -> Cells:
    """Cells, or steps between them, turned clockwise about the origin."""
    for _ in range(quarters % 4):
        cells = cells[..., ::-1] * (-1, 1)
    return cells


def turns_toward(heading: Point, direction: Point) -> int:
    """The quarter turns that bring a heading nearest to a direction."""
    return max(range(4), key=lambda quarters: float(turned(np.array(heading), quarters) @ direction))


def stamp(cells: Cells, place: Point, color: int, quarters: int = 0) -> Edit:
    """The edit that puts centered cells at a place."""
    return Edit(turned(cells, quarters) + cell_at(place), np.full(len(cells), color, np.uint8))


def placed(name: str, at: Cell, color: str, phase: int = 0, flip: bool = False, turn: int = 0) -> Pattern:
    """A library pattern that is run on, flipped, turned and placed by its corner, in that order."""
    grid = Grid.of(read_pattern(str(library_files()[name])))
    grid.step(phase)
    pattern = grid.pattern().dyed(CODES[color])
    return (pattern.flipped() if flip else pattern).turned(turn).placed(at)
