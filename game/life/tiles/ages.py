"""Kernels for cells' ages and health. They need a pool with the `born` plane."""

import numpy as np
from numpy.typing import NDArray

from game.life.engine import HARDENING_AGE, MOST_HEALTH
from game.life.geometry.cells import Cells
from game.life.jit import ONE, helper, kernel
from game.life.kernels.bands import LAST, TILE, TILE_SHIFT
from game.life.kernels.instructions import lowest_bit
from game.life.tiles.pool import CLOCK, PHASE, Pool, Tile
from game.life.tiles.tile_index import find_tile, mark_changed, wake_mask_for

UNCHANGED = -1
_CLOCK_MASK = 2**32 - 1


@helper
def record_births(pool: Pool, tile: Tile) -> None:
    """Records the clock for the last generation's births, just before this one is stepped.

    Recording them at birth would miss those of a sleeping blinker, which may wake and leave them alive.
    """
    phase = pool.state[PHASE]
    for y in range(TILE):
        young = pool.rows[tile, phase, y] & ~pool.rows[tile, 1 - phase, y]
        while young:
            pool.born[tile, y, lowest_bit(young)] = pool.state[CLOCK]
            young &= young - ONE


@helper
def spare_hardy_cells(pool: Pool, tile: Tile) -> bool:
    """Undoes the deaths of cells that have health to spend, and returns whether there were any."""
    phase, clock, any_spared = pool.state[PHASE], pool.state[CLOCK], False
    for y in range(TILE):
        deaths = pool.rows[tile, phase, y] & ~pool.rows[tile, 1 - phase, y]
        while deaths:
            x = lowest_bit(deaths)
            deaths &= deaths - ONE
            spare = min(((clock - pool.born[tile, y, x]) & _CLOCK_MASK) // HARDENING_AGE, MOST_HEALTH - 1)
            if spare:
                pool.born[tile, y, x] = clock + 1 - (spare - 1) * HARDENING_AGE
                pool.rows[tile, 1 - phase, y] |= ONE << np.uint64(x)
                any_spared = True
    return any_spared


@kernel
def exchange_ages(pool: Pool, cells: Cells, ages: NDArray[np.int64]) -> None:
    """Swaps each live cell's age with its entry in `ages`. An entry of UNCHANGED only reads the age."""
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
            mark_changed(pool, tile, wake_mask_for(ONE << np.uint64(y), bit))
            pool.next_wake_mask[tile] |= wake_mask_for(ONE << np.uint64(y), bit)
