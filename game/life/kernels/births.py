"""Coloring the cells that a generation gives birth to."""

import math
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.blends import BLENDS
from game.life.colors import CODE_COUNT, CODES, HUES, NAMES, WHITE, name_of
from game.life.kernels.jit import ONE, ZERO, inlined, lowest_bit
from game.life.kernels.pool import DIRECTIONS, LAST, PHASE, TILE, TILE_SHIFT, Pool
from game.life.kernels.tiles import row_witnesses

_ROUNDING_ERROR = 1e-9
_THREE_CELLS = np.uint64(0b111)


class Mixer(NamedTuple):
    """A blend as data, so that changing it compiles nothing."""

    nearest_name: NDArray[np.uint8]  # [color]: an index into NAMES
    outcomes: NDArray[np.uint8]  # [name, name, name]; empty for the smooth blend
    vectors: NDArray[np.float64]  # [color, axis]


@cache
def mixer_for(blend_name: str) -> Mixer:
    blend = BLENDS[blend_name]
    outcomes = [CODES[blend(parents)] for parents in product(NAMES, repeat=3)] if blend else []
    angles = np.arange(HUES) * math.tau / HUES
    vectors = np.zeros((CODE_COUNT, 2))
    vectors[1:WHITE] = np.column_stack((np.cos(angles), np.sin(angles)))
    return Mixer(
        nearest_name=np.array([NAMES.index(name_of(code)) for code in range(CODE_COUNT)], np.uint8),
        outcomes=np.array(outcomes, np.uint8).reshape(-1, len(NAMES), len(NAMES)),
        vectors=vectors,
    )


@inlined
def _mix(mixer: Mixer, a: int, b: int, c: int) -> int:
    if len(mixer.outcomes):
        return int(mixer.outcomes[mixer.nearest_name[a], mixer.nearest_name[b], mixer.nearest_name[c]])
    if a == b and b == c:
        return a
    x = mixer.vectors[a, 0] + mixer.vectors[b, 0] + mixer.vectors[c, 0]
    y = mixer.vectors[a, 1] + mixer.vectors[b, 1] + mixer.vectors[c, 1]
    if abs(x) + abs(y) < _ROUNDING_ERROR:
        return WHITE
    place = math.atan2(y, x) * HUES / math.tau
    hue = math.floor(place + 0.5 + _ROUNDING_ERROR)
    # Halfway goes to the even hue. Always rounding up would turn the whole board round the wheel.
    if hue % 2 and hue - place > 0.5 - _ROUNDING_ERROR:
        hue -= 1
    return 1 + hue % HUES


@inlined
def _tile_holding(pool: Pool, tile: np.uint32, x: int, y: int) -> np.uint32:
    """The tile itself, or its neighbor where x or y is one past an edge."""
    holder: np.uint32 = pool.links[tile, 3 * (y >> TILE_SHIFT) + (x >> TILE_SHIFT) + 4]
    return holder


@inlined
def _live_around(pool: Pool, tile: np.uint32, x: int, y: int) -> np.uint64:
    """The 3×3 square around a cell as nine bits."""
    phase = pool.state[PHASE]
    live = ZERO
    if 0 < x < LAST and 0 < y < LAST:
        for dy in range(3):
            row = pool.rows[tile, phase, y + dy - 1]
            live |= (row >> np.uint64(x - 1) & _THREE_CELLS) << np.uint64(3 * dy)
        return live
    for direction in range(DIRECTIONS):
        near_x, near_y = x + direction % 3 - 1, y + direction // 3 - 1
        row = pool.rows[_tile_holding(pool, tile, near_x, near_y), phase, near_y & LAST]
        live |= (row >> np.uint64(near_x & LAST) & ONE) << np.uint64(direction)
    return live


@inlined
def _take_parent(pool: Pool, tile: np.uint32, x: int, y: int, live: np.uint64) -> tuple[int, np.uint64]:
    """The color of the first live neighbor, and the neighbors that are left."""
    direction = lowest_bit(live)
    near_x, near_y = x + direction % 3 - 1, y + direction // 3 - 1
    color = pool.colors[_tile_holding(pool, tile, near_x, near_y), near_y & LAST, near_x & LAST]
    return int(np.int64(color)), live & (live - ONE)


@inlined
def color_births(pool: Pool, mixer: Mixer, tile: np.uint32) -> np.uint16:
    """Colors the newborns of a tile just stepped, and returns the directions that see a new color.

    A dead cell keeps its last color, so a blinker whose colors repeat changes nothing and can sleep.
    """
    phase = pool.state[PHASE]
    directions = np.uint16(0)
    for y in range(TILE):
        births = pool.rows[tile, 1 - phase, y] & ~pool.rows[tile, phase, y]
        recolored = ZERO
        while births:
            x = lowest_bit(births)
            births &= births - ONE
            first, others = _take_parent(pool, tile, x, y, _live_around(pool, tile, x, y))
            second, others = _take_parent(pool, tile, x, y, others)
            third, _ = _take_parent(pool, tile, x, y, others)
            color = _mix(mixer, first, second, third)
            recolored |= np.uint64(pool.colors[tile, y, x] != color) << np.uint64(x)
            pool.colors[tile, y, x] = color
        directions = np.uint16(directions | row_witnesses(y, recolored))
    return directions
