"""Wakes the tiles to step before a generation, and frees the empty ones after it."""

import numpy as np

from game.life.jit import inlined
from game.life.kernels.bands import LAST_BAND, TILE, has_any
from game.life.kernels.directions import BANDS_SHIFT, DIRECTIONS, EAST, EVERY_DIRECTION, SOUTHEAST, WEST
from game.life.kernels.instructions import lowest_bit
from game.life.tiles.edges import is_at_edge, place_toward
from game.life.tiles.pool import AWAKE, CHANGED, DECAY_BITS, FREE, NO_TILE, WRAPS, Pool, Tile
from game.life.tiles.tile_index import free_tile, make_tile

# With more than this share of the pool awake, going through it in order is worth a pass over all of it.
_DENSE = 8


@inlined
def wake_neighbors(pool: Pool) -> bool:
    """Wakes what the changed tiles' masks name. Returns False if tiles ran out; another call resumes."""
    links, awake_bands, awake = pool.links, pool.awake_bands, pool.awake
    left, count, wraps = pool.state[CHANGED], pool.state[AWAKE], pool.state[WRAPS]
    while left and pool.state[FREE] >= DIRECTIONS:
        left -= 1
        tile = int(np.int64(pool.changed[left]))
        mask, pool.wake_mask[tile] = int(np.int64(pool.wake_mask[tile])), 0
        directions = mask & EVERY_DIRECTION
        # A byte each for the bands that wake in the tiles above, in those level with it, and in those below.
        seen = LAST_BAND | (mask >> BANDS_SHIFT) << 8 | 1 << 16
        if wraps and is_at_edge(pool.state, pool.places[tile, 0], pool.places[tile, 1]):
            directions, seen = EVERY_DIRECTION, -1
        while directions:
            direction = lowest_bit(np.uint64(directions))
            directions &= directions - 1
            neighbor = int(np.int64(links[tile, direction]))
            if neighbor == NO_TILE:
                x, y = place_toward(pool, tile, direction)
                neighbor = make_tile(pool, x, y)
            awake[count], before = neighbor, awake_bands[neighbor]
            count += before == 0
            awake_bands[neighbor] = before | seen >> 8 * ((direction >= WEST) + (direction > EAST))
    if left == 0 and count * _DENSE > len(awake):
        count = 0
        for tile in range(len(awake)):
            awake[count] = tile
            count += awake_bands[tile] != 0
    pool.state[CHANGED], pool.state[AWAKE] = left, count
    return bool(left == 0)


@inlined
def _would_sleep_empty(pool: Pool, tile: Tile) -> bool:
    first, end, bits = TILE * tile, TILE * tile + TILE, pool.state[DECAY_BITS]
    if has_any(pool.rows[0, 0], 2 * first, 2 * end) or has_any(pool.decay[0], bits * first, bits * end):
        return False
    if len(pool.walls) and has_any(pool.walls[0], first, end):
        return False
    if len(pool.envelope) and has_any(pool.envelope[0], first, end):
        return False
    if len(pool.gray) and has_any(pool.gray[0, 0], 2 * first, 2 * end):
        return False
    woken = 0
    for direction in range(DIRECTIONS):
        woken |= pool.wake_mask[pool.links[tile, direction]] >> (SOUTHEAST - direction) & 1
    return not woken


@inlined
def finish_generation(pool: Pool) -> None:
    """After a step, lists the tiles that changed and frees those that it left empty."""
    changed = unchanged = 0
    for index in range(pool.state[AWAKE]):
        tile = pool.awake[index]
        pool.awake_bands[tile] = 0
        pool.changed[changed] = pool.awake[unchanged] = tile
        changed += pool.wake_mask[tile] != 0
        unchanged += pool.wake_mask[tile] == 0
    for index in range(unchanged):
        tile = int(np.int64(pool.awake[index]))
        if _would_sleep_empty(pool, tile):
            free_tile(pool, tile)
    pool.state[CHANGED], pool.state[AWAKE] = changed, 0
