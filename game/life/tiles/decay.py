"""Kernels for the dying cells of a Generations rule. Each has a counter, stored as bit planes."""

from game.life.jit import ZERO, helper, inlined
from game.life.kernels.bands import BAND, TILE, Band, load, repeated, store, used_columns
from game.life.tiles.pool import DECAY_BITS, PHASE, Pool, Tile


@inlined
def dying(pool: Pool, tile: Tile, y: int) -> Band:
    bits, cells = pool.state[DECAY_BITS], repeated(ZERO)
    for bit in range(bits):
        cells |= load(pool.decay, TILE * (bits * tile + bit) + y)
    return cells


@helper
def advance_decay(pool: Pool, states: int, tile: Tile) -> bool:
    """Adds 1 to the counters of a stepped tile's dying and newly dead cells. Returns whether it has any."""
    decay, bits, present = pool.decay, pool.state[DECAY_BITS], TILE * (2 * tile + pool.state[PHASE])
    counted = repeated(ZERO)
    for y in range(0, TILE, BAND):
        carry = dying(pool, tile, y) | load(pool.rows, present + y) & ~load(pool.rows, (present ^ TILE) + y)
        counted |= carry
        goes_on = repeated(ZERO)
        for bit in range(bits):
            place = TILE * (bits * tile + bit) + y
            old = load(decay, place)
            goes_on |= store(decay, place, old ^ carry) ^ repeated(~ZERO if (states - 1) >> bit & 1 else ZERO)
            carry &= old
        for bit in range(bits):
            place = TILE * (bits * tile + bit) + y
            store(decay, place, load(decay, place) & goes_on)
    return bool(used_columns(counted) != ZERO)
