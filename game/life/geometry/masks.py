"""Masks: pictures of an area, indexed [y, x], in which some cells are set."""

from collections.abc import Iterator

import numpy as np

from game.life.geometry.cells import Area, Cells, Mask, Point, cell_at


def spreading(mask: Mask, cells: int) -> Iterator[Mask]:
    """A mask grown in all eight directions by one cell, then by two, and so on up to `cells`.

    Each is valid only until the next is asked for.
    """
    # As one long row with blank margins, each neighbor is a plain slice, which is far quicker.
    height, width = mask.shape
    stride = width + cells
    padded = np.zeros((height + 2, stride), np.bool_)
    padded[1:-1, :width] = mask
    row, across = padded.ravel(), np.zeros(padded.size, np.bool_)
    inner, wide = row[stride:-stride], across[stride:-stride]
    for _ in range(cells):
        np.bitwise_or(row[stride - 1 : -stride - 1], row[stride + 1 : len(row) - stride + 1], out=wide)
        wide |= inner
        np.bitwise_or(across[: -2 * stride], across[2 * stride :], out=inner)
        inner |= wide
        yield padded[1:-1, :width]


def spread(mask: Mask, cells: int = 1) -> Mask:
    """A mask grown by some cells in all eight directions."""
    *_, grown = spreading(mask, cells)
    return grown


def cells_of(mask: Mask, area: Area) -> Cells:
    """The cells that are set in a picture of an area, in reading order."""
    places = np.flatnonzero(mask)  # several times quicker than `argwhere`
    cells = np.empty((len(places), 2), np.int64)
    cells[:, 1] = (rows := places // area.width) + area.y
    cells[:, 0] = places - rows * area.width + area.x
    return cells


def disk(center: Point, radius: float) -> tuple[Area, Mask]:
    """The cells whose centers are within a distance of a place."""
    area = Area.around(cell_at(center), int(radius) + 1)
    ys, xs = np.arange(area.height)[:, None], np.arange(area.width)
    return area, (xs + (area.x + 0.5 - center[0])) ** 2 + (ys + (area.y + 0.5 - center[1])) ** 2 <= radius**2
