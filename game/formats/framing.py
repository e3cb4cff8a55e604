"""Fitting a part of the board, however wide, to a limited number of dots."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.geometry import Area, Colors
from game.life.grid import Grid
from game.life.kernels.read import MOST_COUNTED

_LEAST_MARGIN = 3
_MARGIN_SHARE = 25
_LEAST_SIDE = 16
_MOST_OBLONG = 3
_CROWDED = 0.4  # Life is seldom denser than this.
_FAINTEST = 0.35


class View(NamedTuple):
    """A rectangle of dots, each of which stands for a square of 2**shift cells a side."""

    dots: Area
    shift: int

    @staticmethod
    def of(area: Area, width: int, height: int) -> "View":
        """The finest view of an area that has at most so many dots, which must be 2 or more each way."""
        shift = 0
        while (dots := dots_over(area, shift)).width > width or dots.height > height:
            shift += 1
        return View(dots, shift)

    def look(self, grid: Grid) -> tuple[Colors, NDArray[np.uint8]]:
        """Each dot's color code, and a brightness up to 255 that grows with its population."""
        colors, counts = grid.sample(self.dots, self.shift)
        crowd = min(_CROWDED * 4**self.shift, MOST_COUNTED)
        density = np.minimum(np.arange(MOST_COUNTED + 1) / crowd, 1)
        brightness = np.rint(255 * (_FAINTEST + (1 - _FAINTEST) * np.sqrt(density))).astype(np.uint8)
        brightness[0] = 0
        return colors, brightness.take(counts)


def dots_over(area: Area, shift: int) -> Area:
    left, top = area.x >> shift, area.y >> shift
    right, bottom = (area.x + area.width - 1) >> shift, (area.y + area.height - 1) >> shift
    return Area(left, top, right - left + 1, bottom - top + 1)


def padded(area: Area, width: int, height: int) -> Area:
    """An area grown about its middle to at least this size."""
    width, height = max(width, area.width), max(height, area.height)
    return Area(area.x - (width - area.width) // 2, area.y - (height - area.height) // 2, width, height)


def framed(bounds: Area | None) -> Area:
    """Live cells' bounds with a margin, in a shape that is neither tiny nor a sliver."""
    if bounds is None:
        return Area(0, 0, _LEAST_SIDE, _LEAST_SIDE)
    area = bounds.grown(max(_LEAST_MARGIN, max(bounds.width, bounds.height) // _MARGIN_SHARE))
    least = max(_LEAST_SIDE, max(area.width, area.height) // _MOST_OBLONG)
    # Padding by an even number of cells keeps a symmetric pattern in the middle.
    return padded(area, least + (least - area.width) % 2, least + (least - area.height) % 2)


def joined(first: Area | None, second: Area | None) -> Area | None:
    if first is None or second is None:
        return first or second
    left, top = min(first.x, second.x), min(first.y, second.y)
    right = max(first.x + first.width, second.x + second.width)
    bottom = max(first.y + first.height, second.y + second.height)
    return Area(left, top, right - left, bottom - top)


def stride_for(generations: int, steps: int) -> int:
    """The generations between frames that cover a run in at most so many steps."""
    stride = max(-(-generations // steps), 1)
    while stride % 2 == 0 or stride % 3 == 0:  # These would freeze blinkers and pulsars.
        stride += 1
    return stride
