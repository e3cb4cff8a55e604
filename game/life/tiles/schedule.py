"""Which tiles to step, and which to let go."""

import numpy as np

from game.life.jit import helper, inlined
from game.life.tiles.bands import load, used_rows
from game.life.tiles.edges import is_at_edge
from game.life.tiles.instructions import lowest_bit
from game.life.tiles.pool import (
    AWAKE,
    BAND,
    BANDS_SHIFT,
    DECAY_BITS,
    DIRECTIONS,
    EAST,
    EVERY_DIRECTION,
    FREE,
    LAST,
    NO_TILE,
    SOUTHEAST,
    STIRRED,
    TILE,
    WEST,
    WRAPS,
    Pool,
    Rows,
    Tile,
)
from game.life.tiles.tile_index import free_tile, make_tile, place_toward

# With more than this share of the pool awake, going through it in order is worth a pass over all of it.
_DENSE = 8
_LAST_BAND = 1 << LAST // BAND


@inlined
def wake_witnesses(pool: Pool) -> bool:
    """Wakes all that the stirred tiles name. False if tiles ran out; another call then carries on."""
    links, waking, awake = pool.links, pool.waking, pool.awake
    left, count, wraps = pool.state[STIRRED], pool.state[AWAKE], pool.state[WRAPS]
    while left and pool.state[FREE] >= DIRECTIONS:
        left -= 1
        tile = int(np.int64(pool.stirred[left]))
        stir, pool.stir[tile] = int(np.int64(pool.stir[tile])), 0
        directions = stir & EVERY_DIRECTION
        # A byte each for the bands that wake in the tiles above, in those level with it, and in those below.
        seen = _LAST_BAND | (stir >> BANDS_SHIFT) << 8 | 1 << 16
        if wraps and is_at_edge(pool.state, pool.places[tile, 0], pool.places[tile, 1]):
            directions, seen = EVERY_DIRECTION, -1
        while directions:
            direction = lowest_bit(np.uint64(directions))
            directions &= directions - 1
            witness = int(np.int64(links[tile, direction]))
            if witness == NO_TILE:
                x, y = place_toward(pool, tile, direction)
                witness = make_tile(pool, x, y)
            awake[count], before = witness, waking[witness]
            count += before == 0
            waking[witness] = before | seen >> 8 * ((direction >= WEST) + (direction > EAST))
    if left == 0 and count * _DENSE > len(awake):
        count = 0
        for tile in range(len(awake)):
            awake[count] = tile
            count += waking[tile] != 0
    pool.state[STIRRED], pool.state[AWAKE] = left, count
    return bool(left == 0)


@helper
def _has_any(rows: Rows, start: int, end: int) -> bool:
    while start < end and not used_rows(load(rows, start)):
        start += BAND
    return start < end


@inlined
def _would_sleep_empty(pool: Pool, tile: Tile) -> bool:
    first, end, bits = TILE * tile, TILE * tile + TILE, pool.state[DECAY_BITS]
    if _has_any(pool.rows[0, 0], 2 * first, 2 * end) or _has_any(pool.decay[0], bits * first, bits * end):
        return False
    if len(pool.walls) and _has_any(pool.walls[0], first, end):
        return False
    woken = 0
    for direction in range(DIRECTIONS):
        woken |= pool.stir[pool.links[tile, direction]] >> (SOUTHEAST - direction) & 1
    return not woken


@inlined
def settle(pool: Pool) -> None:
    """After a step, lists the tiles that it stirred and frees those that it left empty."""
    stirred = calm = 0
    for index in range(pool.state[AWAKE]):
        tile = pool.awake[index]
        pool.waking[tile] = 0
        pool.stirred[stirred] = pool.awake[calm] = tile
        stirred += pool.stir[tile] != 0
        calm += pool.stir[tile] == 0
    for index in range(calm):
        tile = int(np.int64(pool.awake[index]))
        if _would_sleep_empty(pool, tile):
            free_tile(pool, tile)
    pool.state[STIRRED], pool.state[AWAKE] = stirred, 0
