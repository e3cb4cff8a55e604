"""Keys that are equal for cells of the same shape."""

from itertools import product

import numpy as np

from game.life.geometry.cells import Cells


def in_reading_order(cells: Cells) -> Cells:
    return cells[np.lexsort(cells.T)]


def shape_of(cells: Cells) -> bytes:
    """Returns a key that ignores position. The cells must be in reading order."""
    return (cells - cells[:1]).tobytes()


def free_shape_of(cells: Cells) -> bytes:
    """Returns a key that ignores position, rotation and reflection."""
    views = product((cells, cells[:, ::-1]), product((1, -1), repeat=2))
    return min(shape_of(in_reading_order(view * signs)) for view, signs in views)
