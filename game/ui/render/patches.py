"""The parts of the board that have anything to draw."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.tiles.jit import kernel
from game.ui.render.texels import Texels

Patches = NDArray[np.float32]  # left, top, right and bottom, in texels

LARGEST_SIDE = 8  # texels; it divides both sides of every picture
_ANY_LIGHT = 0xFFFFFF
_VISIBLE_LIGHT = 0xFEFEFE  # Any less changes a pixel by one level at most.
_SMALLEST_PATCH = 12  # pixels a side
_SETTING_UP = 400  # Starting on a patch costs as much as this many of its pixels.
_MOST_PATCHED = 0.5  # of the board; past this, one patch over everything is quicker


class Lit(NamedTuple):
    """What is not bare ground."""

    glow: Patches
    cells: Patches


def lit_parts(texels: Texels, glow: Texels | None, pixels: float, is_hexagonal: bool) -> Lit | None:
    """None if so much is lit that patches would not pay. A texel is `pixels` wide."""
    side = min(2 ** max(math.ceil(math.log2(_SMALLEST_PATCH / pixels)), 0), LARGEST_SIDE)
    cells = _patches_of(texels, _ANY_LIGHT, side, spills=is_hexagonal)
    cost = side * float((cells[:, 2] - cells[:, 0]).sum()) + len(cells) * _SETTING_UP / pixels**2
    if cost > _MOST_PATCHED * texels.size:
        return None
    if glow is None:
        return Lit(cells[:0], cells)
    return Lit(_patches_of(glow, _VISIBLE_LIGHT, min(2 * side, LARGEST_SIDE), spills=True), cells)


def _patches_of(texels: Texels, bits: int, side: int, spills: bool) -> Patches:
    """Rows of squares that cover every texel with any of the bits.

    A glow or a hexagon spills over toward the next texel's middle, so then patches run between middles.
    """
    height, width = texels.shape
    room = np.empty((height // side * (width // side + 1) // 2, 4), np.float32)
    patches: Patches = room[: _find_runs(texels, bits, side, int(spills), room)]
    return patches + np.float32(0.5) if spills else patches


@kernel
def _find_runs(texels: Texels, bits: int, side: int, reach: int, patches: Patches) -> int:
    height, width = texels.shape
    count = 0
    for top in range(0, height, side):
        was_lit = False
        for left in range(0, width, side):
            seen = 0
            for y in range(top, min(top + side + reach, height)):
                for x in range(left, min(left + side + reach, width)):
                    seen |= texels[np.uint64(y), np.uint64(x)]
            is_lit = seen & bits != 0
            if is_lit and not was_lit:
                patches[count, 0], patches[count, 1], patches[count, 3] = left, top, top + side
                count += 1
            if is_lit:
                patches[count - 1, 2] = left + side
            was_lit = is_lit
    return count
