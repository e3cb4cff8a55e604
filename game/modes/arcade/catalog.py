"""The library's patterns as Arcade uses them: turning them, placing them, and knowing them in a catch."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from game.formats.files import read_pattern
from game.formats.library import library_files
from game.life.analysis.motion import motion_of, objects_near
from game.life.color.codes import WHITE
from game.life.edits import Edit
from game.life.geometry.cells import Cell, Cells, Point, as_set, cell_at
from game.life.grid import Grid
from game.modes.arcade.lands import FINDS

_LONGEST_PERIOD = 30
_LARGEST_FIND = 90  # cells
_GAPS = (13, 5, 2)  # The wider ones join the parts of a shuttle, or the halves of a pentadecathlon.
_MOST_SEARCHED = 250  # cells; a larger catch is not searched at the wider gaps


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


def named_objects(cells: Cells) -> Iterator[tuple[str, set[Cell]]]:
    """Each object among some cells that the field guide has, in any phase and facing any way."""
    names, left = _names_by_shape(), as_set(cells)
    for gap in _GAPS:
        if gap == _GAPS[-1] or len(left) <= _MOST_SEARCHED:
            for group in list(objects_near(left, left, gap)):
                if len(group) <= _LARGEST_FIND and (name := names.get(_shape_of(group))):
                    left -= group
                    yield name, group


def _shape_of(cells: set[Cell]) -> frozenset[Cell]:
    left, top = min(cells)
    return frozenset((x - left, y - top) for x, y in cells)


@cache
def _names_by_shape() -> dict[frozenset[Cell], str]:
    return {
        _shape_of(as_set(turned(aged(name, phase) * (mirror, 1), quarters))): name
        for name in FINDS
        for phase, mirror, quarters in product(range(specimen(name).period), (1, -1), range(4))
    }


def prepare() -> None:
    """Reads the library now, so that the first catch does not have to."""
    _names_by_shape()
