"""Keeps a fast board from flashing.

WCAG 2.3.1 allows more than three flashes a second on a quarter of what the eye takes in at once. Each texel
counts its own recent flashes. While the flickering ones are few, as around a gun, all stay crisp. Once they
come near that quarter anywhere on screen, each of them shows its average over about a second.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.geometry.cells import Area, Colors, carry_over
from game.life.jit import Bytes, kernel
from game.ui.render.texels import CORE, DECAYING, FORM_SHIFT, FULL, FULL_SIZE, MARK_BITS, SIZE_SHIFT, Texels

# The share of the field that flickers at which averaging starts, and at which it stops again.
CROWDED, CLEAR = 0.22, 0.14
_MEMORY_TIME = 1.0  # seconds in which a texel forgets most of its swings
_AVERAGING_TIME = 0.9

_f = np.float32  # Any wider number in the kernel would halve its speed.
_SWING = _f(0.085 * FULL**2)  # in luminance; WCAG counts from 0.1, and squaring is only near its curve
# Counts of recent swings. Five at over six a second pass _FLICKERING, which leaves one for settling down.
_CALM, _RESTLESS, _FLICKERING, _MOST_SWINGS = _f(2), _f(3.2), _f(3.65), _f(6)
_HAZE = _f(0.7)  # An average is dimmed to this, so that still lifes and the cells alive now stand out.
_PLANES = 6


class FieldOfView(NamedTuple):
    """The part of the screen that the eye takes in at once."""

    across: int  # texels
    down: int
    cover: float  # the share of a texel that a cell lights


@kernel
def _filter(
    texels: Texels,
    colors: Colors,
    rates: tuple[np.float32, np.float32],
    memory: NDArray[np.float32],
    is_flickering: Bytes,
) -> None:
    """Counts each texel's swings of brightness, and moves one that flickers toward its average."""
    kept, slowest = rates
    reds, greens, blues = memory[0], memory[1], memory[2]
    peaks, headings, swings = memory[3], memory[4], memory[5]
    for index in range(len(texels)):
        texel = np.int32(texels[index])
        red, green = _f(np.int32(texel & FULL)), _f(np.int32(texel >> 8 & FULL))
        blue = _f(np.int32(texel >> 16 & FULL))
        luminance = _f(0.2126) * red * red + _f(0.7152) * green * green + _f(0.0722) * blue * blue

        # A swing is a turn back from the last peak or trough. A new texel has no heading, and starts dark.
        peak, heading = peaks[index], _f(1) if headings[index] > 0 else _f(-1)
        onward = (luminance - peak) * heading
        has_turned = onward < -_SWING
        peaks[index] = luminance if has_turned | (onward > 0) else peak
        headings[index] = -heading if has_turned else heading
        count = swings[index] = min(swings[index] * kept + (_f(1) if has_turned else _f(0)), _MOST_SWINGS)
        is_flickering[index] = count > _FLICKERING

        ease = min(max((_RESTLESS - count) / (_RESTLESS - _CALM), _f(0)), _f(1))
        rate = max(ease * ease * ease, slowest)
        light = _HAZE + (_f(1) - _HAZE) * rate
        red = reds[index] = reds[index] + (red * light - reds[index]) * rate
        green = greens[index] = greens[index] + (green * light - greens[index]) * rate
        blue = blues[index] = blues[index] + (blue * light - blues[index]) * rate

        form = int(texel) >> FORM_SHIFT & FULL
        is_alive = (colors[index] != 0) & (form & MARK_BITS != DECAYING)
        form = FULL_SIZE << SIZE_SHIFT | (CORE if is_alive else 0) if rate < _f(0.5) else form
        half = _f(0.5)
        rgb = np.int32(red + half) | np.int32(green + half) << 8 | np.int32(blue + half) << 16
        texels[index] = np.int64(rgb) | form << FORM_SHIFT


class FlashFilter:
    """A filter on the frames of a fast board, which averages the texels that flicker while too many do."""

    def __init__(self) -> None:
        self.is_active = False
        self._memory: NDArray[np.float32] = np.zeros((_PLANES, 0, 0), np.float32)
        self._blocks = Area(0, 0, 0, 0)

    def apply(self, texels: Texels, colors: Colors, blocks: Area, field: FieldOfView, seconds: float) -> None:
        """Filters one frame's texels in place."""
        if blocks != self._blocks:
            memory = np.zeros((_PLANES, *texels.shape), np.float32)
            carry_over(self._memory, self._blocks, memory, blocks)
            self._memory, self._blocks = memory, blocks
        slowest = 1 - math.exp(-seconds / _AVERAGING_TIME) if self.is_active else 1
        rates, is_flickering = (_f(math.exp(-seconds / _MEMORY_TIME)), _f(slowest)), np.empty_like(colors)
        planes = self._memory.reshape(_PLANES, -1)
        _filter(texels.ravel(), colors.ravel(), rates, planes, is_flickering.ravel())
        share = field.cover * _densest_share(is_flickering, field)
        self.is_active = share > (CLEAR if self.is_active else CROWDED)


def _densest_share(flags: Bytes, field: FieldOfView) -> float:
    """Returns the largest share of ones in any rectangle of about the field's size."""
    # Squares of this side are counted as one, which is far quicker.
    step = max(min(field.across, field.down) // 8, 1)
    height, width = (side // step for side in flags.shape)
    rows = flags[: height * step, : width * step].reshape(height, step, -1).sum(axis=1, dtype=np.uint16)
    sums = np.zeros((height + 1, width + 1), np.int64)
    sums[1:, 1:] = rows.reshape(height, width, step).sum(axis=2).cumsum(axis=0).cumsum(axis=1)
    across, down = min(field.across // step, width), min(field.down // step, height)
    strips = sums[down:] - sums[:-down]
    return float((strips[:, across:] - strips[:, :-across]).max() / (across * down * step**2))
