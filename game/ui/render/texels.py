"""The pictures of the board that board.frag reads: the cells, at four bytes each, and their glow.

Red, green and blue are the cell's color times its brightness. The last byte is its form: three bits of size,
two of shell and three of mark.
"""

import numpy as np
from numpy.typing import NDArray

from game.life.jit import Bytes, kernel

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

GLOW_REACH = 2  # texels
_BRIGHTEST_GLOW = 0.42  # of the cells' own light


@kernel
def _blur(source: Bytes, stride: int, weights: tuple[int, int, int], target: Bytes) -> None:
    """Blurs with five taps, weighted in 256ths. Rows run into each other, which spoils only the margin."""
    far, near, middle = weights
    a, b, c, d, e = source, source[stride:], source[2 * stride :], source[3 * stride :], source[4 * stride :]
    out = target[2 * stride :]
    for index in range(len(e)):
        total = far * (a[index] + e[index]) + near * (b[index] + d[index]) + middle * c[index]
        out[index] = np.uint16(total + 128) >> 8


def glow_of(texels: Texels, is_hexagonal: bool, strength: float) -> Texels:
    """Blurs the cells along each of the lattice's axes, so that their light spreads evenly."""
    row = texels.shape[1]
    strides, shares = ((row + 1, row, 1), (0, 8, 16)) if is_hexagonal else ((row, 1), (2, 7, 14))  # in 32nds
    light = texels.ravel().view(np.uint8)
    for stride in strides:
        scale = 256 / 32 * (_BRIGHTEST_GLOW * strength if stride == 1 else 1)
        far, near, middle = (round(share * scale) for share in shares)
        source, light = light, np.zeros_like(light)
        _blur(source, 4 * stride, (far, near, middle), light)
    return light.view(np.uint32).reshape(texels.shape)
