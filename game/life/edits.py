"""A change to the board, as a value. Drawing, erasing, stamping and cutting are all edits."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from game.life.colors import DEAD
from game.life.geometry import Cell, Cells, Colors, as_array


class Edit(NamedTuple):
    """Gives each cell its color, in order. The color DEAD erases."""

    cells: Cells
    colors: Colors

    @staticmethod
    def joined(edits: Iterable["Edit"]) -> "Edit":
        cells, colors = zip(*edits, strict=True)
        return Edit(np.concatenate(cells), np.concatenate(colors))


def paint(cells: Iterable[Cell], color: int) -> Edit:
    array = as_array(cells)
    return Edit(array, np.full(len(array), color, dtype=np.uint8))


def erase(cells: Iterable[Cell]) -> Edit:
    return paint(cells, DEAD)
