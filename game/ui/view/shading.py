"""From the board to the texels of board.frag, with cells that grow in, fade out and leave a wake.

A texel's RGB is its color times its brightness. Its alpha has the cell's size in the upper six bits, then
a bit for a cell about to die, and a bit for a birth to come.
"""

import numpy as np
from numpy.typing import NDArray

from game.life.geometry import Area, Colors
from game.life.grid import Grid
from game.life.kernels.jit import kernel
from game.ui import theme

Bytes = NDArray[np.uint8]

_FULL = 255
_COMING, _DYING = 1, 2
_FULL_SIZE, _OUTLINE_SIZE = 63, 46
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
                size, light = _FULL_SIZE - (_FULL - presence) // 8, int(np.int64(brightness[counts[y, x]]))
            if len(following) and is_live != (following[y, x] != 0):
                mark = _DYING if is_live else _COMING
            if mark == _COMING:
                size, light, color = _OUTLINE_SIZE, _FULL * 3 // 4, int(np.int64(following[y, x]))
            for channel in range(3):
                texels[y, x, channel] = _PALETTE[color, channel] * (light + 1) >> 8
            texels[y, x, 3] = size << 2 | mark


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


class Shader:
    """Remembers the last frame, which is what lets cells fade."""

    def __init__(self) -> None:
        self._memory = np.zeros((0, 0, 3), np.uint8)
        self._blocks, self._shift = Area(0, 0, 0, 0), 0

    def texels(
        self,
        grid: Grid,
        blocks: Area,
        shift: int,
        seconds: float,
        glows: bool,
        pace: float = 0,
        previews: bool = False,
    ) -> Bytes:
        """The cells' pane, with the glow's pane below it if it `glows`."""
        colors, counts = grid.sample(blocks, shift)
        following = _next_generation(grid, blocks) if previews else colors[:0]
        before = self._memory if shift == self._shift else self._memory[:0]
        offset = blocks.x - self._blocks.x, blocks.y - self._blocks.y
        fade_time = _SLOW_FADE_TIME if pace > FLICKER_PACE else _FADE_TIME
        grow, fade, wake_fade = (
            max(round(_FULL * seconds / time), 1) for time in (_GROW_TIME, fade_time, WAKE_TIME)
        )

        self._memory, self._blocks, self._shift = np.empty((*colors.shape, 3), np.uint8), blocks, shift
        panes = np.zeros((1 + glows, *colors.shape, 4), np.uint8)
        _shade(
            colors,
            counts,
            following,
            _brightness(shift),
            before,
            offset,
            (grow, fade, wake_fade),
            self._memory,
            panes[0],
        )
        if glows:
            cells, glow = panes.reshape(2, blocks.height, -1)
            _blur(cells, np.zeros_like(cells), glow)
        return panes.reshape(-1, blocks.width, 4)


def _next_generation(grid: Grid, area: Area) -> Colors:
    future = grid.crop(area.grown(1))
    future.step()
    return future.picture(area)


def _brightness(shift: int) -> Bytes:
    """By a block's population. It starts high, so that a lone glider shows from far out."""
    crowded = min(0.3 * 4**shift, _FULL)
    density = np.minimum(np.maximum(np.arange(_FULL + 1), 1) / crowded, 1)
    return (_FULL * (0.5 + 0.5 * np.sqrt(density))).astype(np.uint8)
