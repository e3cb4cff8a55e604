"""Where a bounded grid's edges run through its tiles. An axis is 0 for x and 1 for y."""

import numpy as np
from numpy.typing import NDArray

from game.life.jit import ZERO, inlined
from game.life.kernels.bands import LAST, TILE_SHIFT
from game.life.tiles.pool import BOTTOM, LEFT, RIGHT, TOP, WRAPS, Pool, Tile

State = NDArray[np.int64]
# Along one axis: a tile's first and last cells, and where in the next tiles the cells beyond them are.
Span = tuple[np.uint64, np.uint64, np.uint64, np.uint64]


@inlined
def is_at_edge(state: State, x: int, y: int) -> bool:
    """Whether the tile at a place has an edge of the grid in it, or is past one."""
    is_within_x = state[LEFT] >> TILE_SHIFT < x < state[RIGHT] >> TILE_SHIFT
    return not (is_within_x and state[LEFT + 1] >> TILE_SHIFT < y < state[RIGHT + 1] >> TILE_SHIFT)


@inlined
def place_toward(pool: Pool, tile: Tile, direction: int) -> tuple[int, int]:
    """Returns the place of the next tile in a direction, which on a torus may be across the seam."""
    x, y = pool.places[tile, 0] + direction % 3 - 1, pool.places[tile, 1] + direction // 3 - 1
    if pool.state[WRAPS]:
        left, right = pool.state[LEFT] >> TILE_SHIFT, pool.state[RIGHT] >> TILE_SHIFT
        top, bottom = pool.state[TOP] >> TILE_SHIFT, pool.state[BOTTOM] >> TILE_SHIFT
        x = right if x < left else left if x > right else x
        y = bottom if y < top else top if y > bottom else y
    return x, y


@inlined
def span_of(state: State, place: int, axis: int) -> Span:
    """Returns a tile's `Span` along an axis, which is the whole tile except at the seam of a torus."""
    low, high = state[LEFT + axis], state[RIGHT + axis]
    first, last, before, after = 0, LAST, LAST, 0
    if state[WRAPS] and place == low >> TILE_SHIFT:
        first, before = low & LAST, high & LAST
    if state[WRAPS] and place == high >> TILE_SHIFT:
        last, after = high & LAST, low & LAST
    return np.uint64(first), np.uint64(last), np.uint64(before), np.uint64(after)


@inlined
def inside(state: State, place: int, axis: int) -> np.uint64:
    """Returns a mask of the tile's columns, or rows, that are on the grid."""
    first, last = state[LEFT + axis] - (place << TILE_SHIFT), state[RIGHT + axis] - (place << TILE_SHIFT)
    if first > LAST or last < 0:
        return ZERO
    return ~ZERO << np.uint64(max(first, 0)) & ~ZERO >> np.uint64(LAST - min(last, LAST))
