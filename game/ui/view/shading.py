"""From the board to the texels of board.frag, with cells that grow in, fade out and leave a wake.

A texel's RGB is its color times its brightness. Its alpha has the cell's size in the upper four bits, then
two bits for its shell, a bit for a cell about to die, and a bit for a birth to come.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.colors import CODE_COUNT, DEAD, name_of
from game.life.geometry import Area, Colors
from game.life.grid import Grid
from game.life.kernels.jit import kernel
from game.play.health import health_of
from game.ui import theme

Bytes = NDArray[np.uint8]

_FULL = 255
_COMING, _DYING = 1, 2
_FULL_SIZE, _OUTLINE_SIZE = 15, 7  # from half of a cell's size to all of it
_ARMOR = 3  # a lesser shell is a cell's health, less one
_WAKE_BRIGHTNESS = 30
_PRESENCE, _WAKE, _COLOR = range(3)  # what is remembered of each texel

_GROW_TIME = 0.07
_FADE_TIME = 0.12
# Above six generations a second a slow fade bridges the gaps, so that oscillators do not strobe.
FLICKER_PACE = 6
_SLOW_FADE_TIME = 0.3
WAKE_TIME = 1.5

_PALETTE = (np.array(theme.CELLS) * _FULL).round().astype(np.uint8)


@kernel
def _shade(
    colors: Colors,
    counts: Bytes,
    following: Colors,
    shells: Bytes,
    brightness: Bytes,
    before: Bytes,
    offset: tuple[int, int],
    rates: tuple[int, int, int],
    memory: Bytes,
    texels: Bytes,
) -> None:
    grow, fade, wake_fade = rates
    for y in range(colors.shape[0]):
        for x in range(colors.shape[1]):
            color = int(np.int64(colors[y, x]))
            is_live, old_x, old_y = color != 0, x + offset[0], y + offset[1]
            presence = wake = _FULL if is_live else 0
            if 0 <= old_y < before.shape[0] and 0 <= old_x < before.shape[1]:
                if is_live:
                    presence = min(before[old_y, old_x, _PRESENCE] + grow, _FULL)
                else:
                    presence = max(before[old_y, old_x, _PRESENCE] - fade, 0)
                    wake = max(before[old_y, old_x, _WAKE] - wake_fade, 0)
                    color = int(np.int64(before[old_y, old_x, _COLOR]))
            memory[y, x, _PRESENCE], memory[y, x, _WAKE], memory[y, x, _COLOR] = presence, wake, color

            size, mark = _FULL_SIZE, 0
            light = max(presence * presence >> 8, wake * _WAKE_BRIGHTNESS >> 8) * brightness[0] >> 8
            if is_live:
                size, light = _FULL_SIZE - (_FULL - presence) // 16, int(np.int64(brightness[counts[y, x]]))
            if len(following) and is_live != (following[y, x] != 0):
                mark = _DYING if is_live else _COMING
            if mark == _COMING:
                size, light, color = _OUTLINE_SIZE, _FULL * 3 // 4, int(np.int64(following[y, x]))
            for channel in range(3):
                texels[y, x, channel] = _PALETTE[color, channel] * (light + 1) >> 8
            texels[y, x, 3] = size << 4 | (np.int64(shells[y, x]) if len(shells) else 0) << 2 | mark


@kernel
def _blur(texels: Bytes, across: Bytes, glow: Bytes) -> None:
    """Both passes of a five-tap blur over rows of bytes. It leaves two texels of margin dark."""
    height, width = texels.shape
    for y in range(height):
        row, out = texels[y], across[y]
        for x in range(width - 16):
            out[x + 8] = (2 * (row[x] + row[x + 16]) + 7 * (row[x + 4] + row[x + 12]) + 14 * row[x + 8]) >> 5
    for y in range(height - 4):
        a, b, c, d, e, out = (
            across[y],
            across[y + 1],
            across[y + 2],
            across[y + 3],
            across[y + 4],
            glow[y + 2],
        )
        for x in range(width):
            out[x] = (2 * (a[x] + e[x]) + 7 * (b[x] + d[x]) + 14 * c[x]) >> 5


class Look(NamedTuple):
    """How much detail to show."""

    shift: int = 0  # a texel is 2**shift cells on a side
    glows: bool = True
    is_fast: bool = False
    previews: bool = False  # coming births and deaths
    armored: frozenset[str] | None = None  # None hides health too


class Shader:
    """Remembers the last frame, which is what lets cells fade."""

    def __init__(self) -> None:
        self._memory = np.zeros((0, 0, 3), np.uint8)
        self._blocks, self._shift = Area(0, 0, 0, 0), 0

    def texels(self, grid: Grid, blocks: Area, look: Look, seconds: float) -> Bytes:
        """The cells' pane, with the glow's pane below it if it glows."""
        colors, counts = grid.sample(blocks, look.shift)
        following = _next_generation(grid, blocks) if look.previews else colors[:0]
        shells = colors[:0] if look.armored is None else _shells(grid, blocks, colors, look.armored)
        before = self._memory if look.shift == self._shift else self._memory[:0]
        offset = blocks.x - self._blocks.x, blocks.y - self._blocks.y
        times = _GROW_TIME, _SLOW_FADE_TIME if look.is_fast else _FADE_TIME, WAKE_TIME
        grow, fade, wake_fade = (max(round(_FULL * seconds / time), 1) for time in times)

        memory = self._memory = np.empty((*colors.shape, 3), np.uint8)
        self._blocks, self._shift = blocks, look.shift
        panes = np.zeros((1 + look.glows, *colors.shape, 4), np.uint8)
        rates, brightness = (grow, fade, wake_fade), _brightness(look.shift)
        _shade(colors, counts, following, shells, brightness, before, offset, rates, memory, panes[0])
        if look.glows:
            cells, glow = panes.reshape(2, blocks.height, -1)
            _blur(cells, np.zeros_like(cells), glow)
        return panes.reshape(-1, blocks.width, 4)


def _shells(grid: Grid, area: Area, colors: Colors, armored: frozenset[str]) -> Bytes:
    shells = np.zeros_like(colors)
    if grid.keeps_ages:
        ys, xs = np.nonzero(colors)
        shells[ys, xs] = health_of(grid, np.column_stack((xs + area.x, ys + area.y))) - 1
    if armored:
        is_armored = np.array([code != DEAD and name_of(code) in armored for code in range(CODE_COUNT)])
        shells[is_armored[colors]] = _ARMOR
    return shells


def _next_generation(grid: Grid, area: Area) -> Colors:
    future = grid.crop(area.grown(1))
    future.step()
    return future.picture(area)


def _brightness(shift: int) -> Bytes:
    """By a block's population. It starts high, so that a lone glider shows from far out."""
    crowded = min(0.3 * 4**shift, _FULL)
    density = np.minimum(np.maximum(np.arange(_FULL + 1), 1) / crowded, 1)
    return (_FULL * (0.62 + 0.38 * np.sqrt(density))).astype(np.uint8)
