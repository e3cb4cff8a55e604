"""The light that cells cast."""

import numpy as np

from game.life.tiles.jit import kernel
from game.ui.render.texels import Bytes, Texels

GLOW_REACH = 2  # texels
_BRIGHTEST = 0.42  # of the cells' own light
_WHOLE = 256


@kernel
def _blur(source: Bytes, stride: int, weights: tuple[int, int, int], target: Bytes) -> None:
    """Five taps, weighted in 256ths. Rows run into each other, which spoils only the margin."""
    far, near, middle = weights
    a, b, c, d, e = source, source[stride:], source[2 * stride :], source[3 * stride :], source[4 * stride :]
    out = target[2 * stride :]
    for index in range(len(e)):
        total = far * (a[index] + e[index]) + near * (b[index] + d[index]) + middle * c[index]
        out[index] = np.uint16(total + _WHOLE // 2) >> 8


def glow_of(texels: Texels, is_hexagonal: bool, strength: float) -> Texels:
    """Blurred along each of the lattice's axes, so that it spreads evenly. Blue is the lowest byte."""
    row = texels.shape[1]
    strides, shares = ((row + 1, row, 1), (0, 8, 16)) if is_hexagonal else ((row, 1), (2, 7, 14))
    light = texels.ravel().view(np.uint8)
    for stride in strides:
        scale = _WHOLE / 32 * (_BRIGHTEST * strength if stride == 1 else 1)
        far, near, middle = (round(share * scale) for share in shares)
        source, light = light, np.zeros_like(light)
        _blur(source, 4 * stride, (far, near, middle), light)
    glow = light.view(np.uint32).reshape(texels.shape)
    glow <<= 8
    glow |= 0xFF
    return glow.byteswap(inplace=True)
