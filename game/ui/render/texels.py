"""What board.frag is given for each cell: four bytes.

Red, green and blue are the cell's color times its brightness. The last byte is its form: three bits of size,
two of shell and three of mark.
"""

import numpy as np
from numpy.typing import NDArray

from game.life.geometry.cells import Area

Bytes = NDArray[np.uint8]
Texels = NDArray[np.uint32]  # red is the lowest byte

FULL = 255
FORM_SHIFT, SIZE_SHIFT, SHELL_SHIFT = 24, 5, 3
FULL_SIZE = 7  # 0 is half of a cell's width
ARMOR = 3  # a lesser shell is a cell's health, less one
COMING = 1  # a birth in the next generation
DOOMED = 2  # a death in the next generation
DECAYING = 3  # one of a Generations rule's dying states
CORE = 4  # alive now, in a cell that shows its average
MARK_BITS = 7


def carry_over(source: NDArray[np.generic], old: Area, target: NDArray[np.generic], new: Area) -> None:
    """Copies the part that two areas share, between arrays whose last two axes are y and x."""
    left, top = max(old.x, new.x), max(old.y, new.y)
    right, bottom = min(old.x + old.width, new.x + new.width), min(old.y + old.height, new.y + new.height)
    if left < right and top < bottom:
        shared = source[..., top - old.y : bottom - old.y, left - old.x : right - old.x]
        target[..., top - new.y : bottom - new.y, left - new.x : right - new.x] = shared
