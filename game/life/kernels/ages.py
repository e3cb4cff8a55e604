"""How long each cell has lived, for pools that keep the plane for it."""

import numpy as np
from numpy.typing import NDArray

from game.life.geometry import Cells
from game.life.kernels.jit import ONE, helper, kernel, lowest_bit
from game.life.kernels.pool import CLOCK, LAST, PHASE, TILE, TILE_SHIFT, Pool
from game.life.kernels.tiles import find_tile, row_witnesses, stir_tile

UNCHANGED = -1
_CLOCK_MASK = 2**32 - 1


@helper
def date_births(pool: Pool, tile: np.uint32) -> None:
    """Dates the last generation's births, just before this one is stepped.

    Dating them at birth would miss those of a sleeping blinker, which may wake and leave them alive.
    """
    phase = pool.state[PHASE]
    for y in range(TILE):
        young = pool.rows[tile, phase, y] & ~pool.rows[tile, 1 - phase, y]
        while young:
            pool.born[tile, y, lowest_bit(young)] = pool.state[CLOCK]
            young &= young - ONE


@kernel
def exchange_ages(pool: Pool, cells: Cells, ages: NDArray[np.int64]) -> None:
    """Gives each live cell its entry as an age, unless that is UNCHANGED, and leaves its old age there."""
    phase, clock = pool.state[PHASE], pool.state[CLOCK]
    for index in range(len(cells)):
        tile = find_tile(pool, cells[index, 0] >> TILE_SHIFT, cells[index, 1] >> TILE_SHIFT)
        x, y, new_age = cells[index, 0] & LAST, cells[index, 1] & LAST, ages[index]
        bit = pool.rows[tile, phase, y] & ONE << np.uint64(x)
        has_survived = pool.rows[tile, 1 - phase, y] & bit
        ages[index] = (clock - pool.born[tile, y, x]) & _CLOCK_MASK if has_survived else 0
        if bit and new_age != UNCHANGED:
            pool.born[tile, y, x] = clock - new_age
            pool.rows[tile, 1 - phase, y] |= bit
            stir_tile(pool, tile, row_witnesses(y, bit))
            pool.echo[tile] |= row_witnesses(y, bit)
