"""Which tiles to step, and which to let go."""

import numpy as np

from game.life.kernels.any_rule import dying
from game.life.kernels.instructions import lowest_bit
from game.life.kernels.jit import ONE, ZERO, inlined
from game.life.kernels.pool import (
    AWAKE,
    BOTTOM,
    DIRECTIONS,
    EVERY_DIRECTION,
    FREE,
    LEFT,
    NO_TILE,
    RIGHT,
    SOUTHEAST,
    STIRRED,
    TILE_SHIFT,
    TOP,
    WRAPS,
    Pool,
    Tile,
)
from game.life.kernels.sheets import load, used_columns
from game.life.kernels.tiles import free_tile, make_tile, place_toward

# With more than this share of the pool awake, going through it in order is worth a pass over all of it.
_DENSE = 8


@inlined
def _is_on_seam(pool: Pool, tile: Tile) -> bool:
    x, y, state = pool.places[tile, 0], pool.places[tile, 1], pool.state
    return bool(
        x == state[LEFT] >> TILE_SHIFT
        or x == state[RIGHT] >> TILE_SHIFT
        or y == state[TOP] >> TILE_SHIFT
        or y == state[BOTTOM] >> TILE_SHIFT
    )


@inlined
def wake_witnesses(pool: Pool) -> bool:
    """Wakes all that the stirred tiles name. False if tiles ran out; another call then carries on."""
    links, is_awake, awake = pool.links, pool.is_awake, pool.awake
    left, count, wraps = pool.state[STIRRED], np.uint64(pool.state[AWAKE]), pool.state[WRAPS]
    while left and pool.state[FREE] >= DIRECTIONS:
        left -= 1
        tile = pool.stirred[left]
        directions = EVERY_DIRECTION if wraps and _is_on_seam(pool, tile) else pool.stir[tile]
        pool.stir[tile] = 0
        missing = 0
        for direction in range(DIRECTIONS):
            missing |= (links[tile, direction] == NO_TILE) << direction
        unmade = np.uint64(missing & directions)
        while unmade:
            direction = lowest_bit(unmade)
            unmade &= unmade - ONE
            if links[tile, direction] == NO_TILE:  # On a narrow torus two directions lead to one tile.
                x, y = place_toward(pool, tile, direction)
                make_tile(pool, x, y)
        # No branch, as which neighbors wake is not to be guessed.
        for direction in range(DIRECTIONS):
            witness, wakes = links[tile, direction], np.uint8(directions >> direction & 1)
            awake[count] = witness
            count += np.uint64(wakes & ~is_awake[witness])
            is_awake[witness] |= wakes
    if left == 0 and count * np.uint64(_DENSE) > len(awake):
        count = ZERO
        for tile in range(len(awake)):
            awake[count] = tile
            count += is_awake[tile]
    pool.state[STIRRED], pool.state[AWAKE] = left, count
    return bool(left == 0)


@inlined
def _would_sleep_empty(pool: Pool, tile: Tile) -> bool:
    cells = load(pool.rows, 2 * tile) | load(pool.rows, 2 * tile + 1) | dying(pool, tile)
    if used_columns(cells | load(pool.walls, tile) if len(pool.walls) else cells):
        return False
    woken = 0
    for direction in range(DIRECTIONS):
        woken |= pool.stir[pool.links[tile, direction]] >> (SOUTHEAST - direction) & 1
    return not woken


@inlined
def settle(pool: Pool) -> None:
    """After a step, lists the tiles that it stirred and frees those that it left empty."""
    stirred = calm = ZERO
    for index in range(pool.state[AWAKE]):
        tile = pool.awake[index]
        pool.is_awake[tile] = 0
        pool.stirred[stirred] = pool.awake[calm] = tile
        stirred += np.uint64(pool.stir[tile] != 0)
        calm += np.uint64(pool.stir[tile] == 0)
    for tile in pool.awake[:calm]:
        if _would_sleep_empty(pool, tile):
            free_tile(pool, tile)
    pool.state[STIRRED], pool.state[AWAKE] = stirred, 0
