"""The light that cells cast, and the patches of the board that have any."""

import numpy as np
from numpy.typing import NDArray

from game.life.kernels.jit import kernel
from game.ui.view.texels import Bytes, Texels

Patches = NDArray[np.float32]  # left, top, right and bottom, in texels

GLOW_REACH = 2  # texels
_VISIBLE = np.uint32(0xFCFCFC)  # Any less glow than this changes a pixel by one level at most.
_MOST_PATCHED = 0.7  # of the board; past this, one patch over everything is quicker


@kernel
def _blur(source: Bytes, stride: int, weights: tuple[int, int, int], target: Bytes) -> None:
    """Five taps, whose weights add up to 32. Rows run into each other, which spoils only the margin."""
    far, near, middle = weights
    a, b, c, d, e = source, source[stride:], source[2 * stride :], source[3 * stride :], source[4 * stride :]
    out = target[2 * stride :]
    for index in range(len(e)):
        out[index] = (far * (a[index] + e[index]) + near * (b[index] + d[index]) + middle * c[index]) >> 5


def glow_of(texels: Texels, is_hexagonal: bool) -> Texels:
    """Blurred along each of the lattice's axes, so that the light spreads evenly."""
    row = texels.shape[1]
    strides, weights = ((1, row, row + 1), (0, 8, 16)) if is_hexagonal else ((1, row), (2, 7, 14))
    glow = texels.ravel().view(np.uint8)
    for stride in strides:
        source, glow = glow, np.zeros_like(glow)
        _blur(source, 4 * stride, weights, glow)
    return glow.view(np.uint32).reshape(texels.shape)


def lit_patches(texels: Texels, glow: Texels, side: int) -> Patches | None:
    """Rows of squares that cover all that is lit, or None if most is. `side` divides both of the sides."""
    height, width = texels.shape
    # Light is blended from one texel's middle to the next, so patches start and end at middles too.
    light = (texels | glow & _VISIBLE).ravel()
    for stride in (1, width):
        light[:-stride] |= light[stride:]
    rows = np.bitwise_or.reduce(light.reshape(-1, side, width), axis=1) & 0xFFFFFF
    is_lit = np.zeros((height // side, width // side + 2), np.bool_)
    is_lit[:, 1:-1] = np.bitwise_or.reduceat(rows, np.arange(0, width, side), axis=1)
    if np.count_nonzero(is_lit) * side**2 > _MOST_PATCHED * texels.size:
        return None
    ys, xs = np.nonzero(is_lit[:, 1:] != is_lit[:, :-1])
    patches = np.empty((len(ys) // 2, 4), np.float32)
    patches.T[:] = xs[::2], ys[::2], xs[1::2], ys[::2] + 1
    return patches * np.float32(side) + np.float32(0.5)
