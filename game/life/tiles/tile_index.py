"""Finds, makes and frees tiles through the hash table, and marks them as changed."""

import numpy as np

from game.life.jit import ONE, ZERO, helper, inlined, kernel
from game.life.kernels.bands import LAST
from game.life.kernels.directions import BANDS_SHIFT, DIRECTIONS, NORTHWEST, SELF, SOUTHEAST, SOUTHWEST, WEST
from game.life.tiles.edges import place_toward
from game.life.tiles.pool import CHANGED, FREE, NO_TILE, Pool, Tile

_SCATTER_X = np.uint64(0x9E3779B97F4A7C15)
_SCATTER_Y = np.uint64(0xC2B2AE3D27D4EB4F)
_LOW_BITS = np.uint64(0x7F7F7F7F7F7F7F7F)
_GATHER = np.uint64(0x0002040810204081)


@inlined
def _home_slot(pool: Pool, x: int, y: int) -> int:
    mixed = (np.uint64(x) * _SCATTER_X + np.uint64(y)) * _SCATTER_Y
    return int(np.int64(mixed >> np.uint64(32))) & (len(pool.slots) - 1)


@inlined
def _slot_of(pool: Pool, x: int, y: int) -> int:
    """Returns the slot that holds the tile at a place, or the empty one where it belongs."""
    slot = _home_slot(pool, x, y)
    while True:
        tile = pool.slots[slot]
        if tile == NO_TILE or (pool.places[tile, 0] == x and pool.places[tile, 1] == y):
            return slot
        slot = (slot + 1) & (len(pool.slots) - 1)


@inlined
def find_tile(pool: Pool, x: int, y: int) -> Tile:
    return int(np.int64(pool.slots[_slot_of(pool, x, y)]))


@helper
def make_tile(pool: Pool, x: int, y: int) -> Tile:
    """Makes an empty tile at a place that has none. The pool must have a free one."""
    pool.state[FREE] -= 1
    tile = int(np.int64(pool.free[pool.state[FREE]]))
    pool.places[tile, 0] = x
    pool.places[tile, 1] = y
    pool.slots[_slot_of(pool, x, y)] = tile
    for direction in range(DIRECTIONS):
        near_x, near_y = place_toward(pool, tile, direction)
        neighbor = find_tile(pool, near_x, near_y)
        pool.links[tile, direction] = neighbor
        if neighbor != NO_TILE:
            pool.links[neighbor, SOUTHEAST - direction] = tile
    return tile


@helper
def free_tile(pool: Pool, tile: Tile) -> None:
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
    """Enters every tile in an empty hash table."""
    for tile in range(1, len(pool.rows)):
        if pool.links[tile, SELF] != NO_TILE:
            pool.slots[_slot_of(pool, pool.places[tile, 0], pool.places[tile, 1])] = tile


@inlined
def wake_mask_for(rows: np.uint64, columns: np.uint64) -> int:
    """Returns the wake mask for changes within these rows and columns of a tile."""
    across = np.int64(columns & ONE) | (columns != ZERO) << 1 | np.int64(columns >> np.uint64(LAST)) << 2
    down = np.int64(rows & ONE) << NORTHWEST | 1 << WEST | np.int64(rows >> np.uint64(LAST)) << SOUTHWEST
    seeing = rows | rows << ONE | rows >> ONE
    # One bit for each byte that has any, and then those bits side by side.
    bands = ((seeing & _LOW_BITS) + _LOW_BITS | seeing) & ~_LOW_BITS
    return int(across * down | np.int64(bands * _GATHER >> np.uint64(56)) << BANDS_SHIFT)


@inlined
def mark_changed(pool: Pool, tile: Tile, mask: int) -> None:
    if pool.wake_mask[tile] == 0:
        pool.changed[pool.state[CHANGED]] = tile
        pool.state[CHANGED] += 1
    pool.wake_mask[tile] |= mask
