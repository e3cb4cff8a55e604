"""The part of a board that a forecast watches. It sees across a torus's seam, as if unrolled."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from game.life.geometry.cells import Area, Cell, Cells, Colors, as_array, as_set
from game.life.grid import Grid
from game.life.rules.rule import Rule

Mask = NDArray[np.bool_]
ALIVE = 1


class ForecastWindow:
    def __init__(self, area: Area, rule: Rule) -> None:
        self.area, self._rule = area, rule
        self._torus = rule.extent.area if rule.extent and rule.extent.wraps else None

    def colors(self, grid: Grid) -> Colors:
        return self._picture(grid.picture)

    def states(self, grid: Grid) -> NDArray[np.uint8]:
        """0 for a dead cell, ALIVE for a live one, and more for one that is dying."""
        is_there = (self.colors(grid) > 0).view(np.uint8)
        return is_there if self._rule.states == 2 else is_there * (self._picture(grid.decay_in) + 1)

    def spread(self, mask: Mask) -> Mask:
        """The cells and their neighbors."""
        # As one long row with a blank margin, each neighbor is a plain slice, which is far quicker.
        height, width = mask.shape
        padded = np.zeros((height + 4, width + 1), np.bool_)
        padded[2:-2, :-1] = mask
        row, spread = padded.ravel(), padded[2:-2].flatten()
        for dx, dy in self._rule.neighborhood.offsets:
            start = (2 - dy) * (width + 1) - dx
            spread |= row[start : start + len(spread)]
        return spread.reshape(height, -1)[:, :-1]

    def mask_of(self, cells: Iterable[Cell]) -> Mask:
        mask = np.zeros((self.area.height, self.area.width), np.bool_)
        xs, ys = (as_array(cells) - self.area[:2]).T
        mask[ys, xs] = True
        return mask

    def cells_of(self, mask: Mask) -> Cells:
        """In reading order, and still unrolled."""
        cells: Cells = np.argwhere(mask)[:, ::-1] + self.area[:2]
        return cells

    def rolled_up(self, cells: Cells) -> Cells:
        """Where unrolled cells really are."""
        if self._torus is None:
            return cells
        return np.asarray((cells - self._torus[:2]) % self._torus[2:] + self._torus[:2])

    def real_cells(self, mask: Mask) -> frozenset[Cell]:
        return frozenset(as_set(self.rolled_up(self.cells_of(mask))))

    def _picture(self, read: Callable[[Area], NDArray[np.uint8]]) -> NDArray[np.uint8]:
        area, torus = self.area, self._torus
        if torus is None or torus.contains(area):
            return read(area)
        (columns, xs), (rows, ys) = (_pieces(*area[i::2], *torus[i::2]) for i in (0, 1))
        whole = np.block([[read(Area(x, y, width, height)) for x, width in columns] for y, height in rows])
        return whole[np.ix_(ys, xs)]


def _pieces(start: int, length: int, low: int, side: int) -> tuple[list[tuple[int, int]], NDArray[np.intp]]:
    """The runs of a torus's rows or columns that a stretch lies on, and where in them each step falls."""
    used, order = np.unique((start + np.arange(length) - low) % side + low, return_inverse=True)
    runs = np.split(used, np.flatnonzero(np.diff(used) > 1) + 1)
    return [(int(run[0]), len(run)) for run in runs], order
