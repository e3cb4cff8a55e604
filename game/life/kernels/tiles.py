"""Finding, making, freeing and stirring tiles."""

import numpy as np

from game.life.kernels.jit import ONE, ZERO, helper, inlined, kernel
from game.life.kernels.pool import (
    DIRECTIONS,
    FREE,
    LAST,
    NO_TILE,
    NORTHWEST,
    SELF,
    SOUTHEAST,
    SOUTHWEST,
    STIRRED,
    WEST,
    Pool,
)

_SCATTER_X = np.uint64(0x9E3779B97F4A7C15)
_SCATTER_Y = np.uint64(0xC2B2AE3D27D4EB4F)


@inlined
def _home_slot(pool: Pool, x: int, y: int) -> int:
    mixed = (np.uint64(x) * _SCATTER_X + np.uint64(y)) * _SCATTER_Y
    return int(np.int64(mixed >> np.uint64(32))) & (len(pool.slots) - 1)


@inlined
def _slot_of(pool: Pool, x: int, y: int) -> int:
    """The slot that holds the tile at a place, or the empty one where it belongs."""
    slot = _home_slot(pool, x, y)
    while True:
        tile = pool.slots[slot]
        if tile == NO_TILE or (pool.places[tile, 0] == x and pool.places[tile, 1] == y):
            return slot
        slot = (slot + 1) & (len(pool.slots) - 1)


@inlined
def find_tile(pool: Pool, x: int, y: int) -> np.uint32:
    tile: np.uint32 = pool.slots[_slot_of(pool, x, y)]
    return tile


@helper
def make_tile(pool: Pool, x: int, y: int) -> np.uint32:
    """A new, empty tile at a place that has none. The pool must have a free one."""
    pool.state[FREE] -= 1
    tile: np.uint32 = pool.free[pool.state[FREE]]
    pool.places[tile, 0] = x
    pool.places[tile, 1] = y
    pool.slots[_slot_of(pool, x, y)] = tile
    for direction in range(DIRECTIONS):
        neighbor = find_tile(pool, x + direction % 3 - 1, y + direction // 3 - 1)
        pool.links[tile, direction] = neighbor
        if neighbor != NO_TILE:
            pool.links[neighbor, SOUTHEAST - direction] = tile
    return tile


@helper
def free_tile(pool: Pool, tile: np.uint32) -> None:
    for direction in range(DIRECTIONS):
        pool.links[pool.links[tile, direction], SOUTHEAST - direction] = NO_TILE
    pool.free[pool.state[FREE]] = tile
    pool.state[FREE] += 1

    # Later entries move back into the hole. Tombstones would pile up behind a traveling glider.
    wrap = len(pool.slots) - 1
    hole = _slot_of(pool, pool.places[tile, 0], pool.places[tile, 1])
    slot = (hole + 1) & wrap
    while pool.slots[slot] != NO_TILE:
        other = pool.slots[slot]
        home = _home_slot(pool, pool.places[other, 0], pool.places[other, 1])
        if (slot - home) & wrap >= (slot - hole) & wrap:
            pool.slots[hole] = other
            hole = slot
        slot = (slot + 1) & wrap
    pool.slots[hole] = NO_TILE


@kernel
def index_tiles(pool: Pool) -> None:
    """Fills an empty hash table."""
    for tile in range(1, len(pool.rows)):
        if pool.links[tile, SELF] != NO_TILE:
            pool.slots[_slot_of(pool, pool.places[tile, 0], pool.places[tile, 1])] = tile


@inlined
def _across(changes: np.uint64) -> np.uint64:
    """Which of west, middle and east see these changes to a row, as three bits."""
    return (changes & ONE) | np.uint64(changes != ZERO) << ONE | changes >> np.uint64(LAST) << np.uint64(2)


@inlined
def witnesses(top: np.uint64, anywhere: np.uint64, bottom: np.uint64) -> np.uint16:
    """The directions that see changes to a tile's top row, to any row, and to its bottom row."""
    return np.uint16(
        _across(top) << np.uint64(NORTHWEST)
        | _across(anywhere) << np.uint64(WEST)
        | _across(bottom) << np.uint64(SOUTHWEST)
    )


@inlined
def row_witnesses(y: int, changes: np.uint64) -> np.uint16:
    return witnesses(changes if y == 0 else ZERO, changes, changes if y == LAST else ZERO)


@inlined
def stir_tile(pool: Pool, tile: np.uint32, directions: np.uint16) -> None:
    if pool.stir[tile] == 0:
        pool.stirred[pool.state[STIRRED]] = tile
        pool.state[STIRRED] += 1
    pool.stir[tile] |= directions
