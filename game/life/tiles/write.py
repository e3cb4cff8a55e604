"""Kernels that change cells between generations."""

import numpy as np

from game.life.color.codes import DEAD
from game.life.geometry.cells import Cells, Colors, Decay
from game.life.jit import ONE, kernel
from game.life.kernels.bands import EVERY_BAND, LAST, TILE, TILE_SHIFT, Rows
from game.life.kernels.directions import BANDS_SHIFT, EVERY_DIRECTION, SELF
from game.life.tiles.pool import CLOCK, DECAY_BITS, FREE, NO_TILE, PHASE, Pool
from game.life.tiles.tile_index import find_tile, make_tile, mark_changed, wake_mask_for

# In place of a color: these start and stop holding a cell dead.
WALL, NO_WALL = 255, 254
GRAY, BESIDE_GRAY = 252, 253  # These set a cell's bit in each layer of `Pool.gray`.
_EVERYTHING = EVERY_DIRECTION | EVERY_BAND << BANDS_SHIFT


@kernel
def write_cells(pool: Pool, cells: Cells, colors: Colors, decay: Decay, start: int) -> int:
    """Applies an edit and returns its length, or changes no cell and returns where tiles ran out.

    `decay` is empty if no cell is dying.
    """
    for index in range(start, len(cells)):
        x, y = cells[index, 0] >> TILE_SHIFT, cells[index, 1] >> TILE_SHIFT
        if colors[index] != DEAD and find_tile(pool, x, y) == NO_TILE:
            if pool.state[FREE] == 0:
                return index
            # Marked as changed, it is freed again by the next step if the edit is refused.
            mark_changed(pool, make_tile(pool, x, y), 1 << SELF | 1 << BANDS_SHIFT)

    phase = pool.state[PHASE]
    for index in range(len(cells)):
        tile = find_tile(pool, cells[index, 0] >> TILE_SHIFT, cells[index, 1] >> TILE_SHIFT)
        if tile == NO_TILE:
            continue
        x, y, color = cells[index, 0] & LAST, cells[index, 1] & LAST, colors[index]
        bit = ONE << np.uint64(x)
        mask = wake_mask_for(ONE << np.uint64(y), bit)
        mark_changed(pool, tile, mask)
        pool.next_wake_mask[tile] |= mask
        if GRAY <= color <= BESIDE_GRAY:
            pool.gray[tile, int(color) - GRAY, y] |= bit
            continue
        if color == WALL:
            pool.walls[tile, y] |= bit
        elif color == NO_WALL:
            pool.walls[tile, y] &= ~bit
        is_there = color != DEAD and color != NO_WALL and not (len(pool.walls) and pool.walls[tile, y] & bit)
        count = decay[index] if len(decay) and is_there else 0
        for place in range(pool.state[DECAY_BITS]):
            plane = tile * pool.state[DECAY_BITS] + place
            others = pool.decay[plane, y] & ~bit
            pool.decay[plane, y] = others | bit if count >> place & 1 else others
        if is_there and len(pool.colors):
            pool.colors[tile, y, x] = color
        if is_there and count == 0:
            if len(pool.born) and not pool.rows[tile, phase, y] & bit:
                pool.born[tile, y, x] = pool.state[CLOCK]
            pool.rows[tile, phase, y] |= bit
        else:
            pool.rows[tile, phase, y] &= ~bit
    return len(cells)


@kernel
def write_tiles(pool: Pool, places: Cells, rows: Rows, start: int) -> int:
    """Adds the cells of whole tiles to a pool with no planes.

    Returns where tiles ran out, or else the count.
    """
    for index in range(start, len(places)):
        tile = find_tile(pool, places[index, 0], places[index, 1])
        if tile == NO_TILE:
            if pool.state[FREE] == 0:
                return index
            tile = make_tile(pool, places[index, 0], places[index, 1])
        for y in range(TILE):
            pool.rows[tile, pool.state[PHASE], y] |= rows[index, y]
        mark_changed(pool, tile, _EVERYTHING)
        pool.next_wake_mask[tile] = _EVERYTHING
    return len(places)


@kernel
def wake_all(pool: Pool) -> None:
    """Wakes every tile, as a change of rule or blend requires."""
    for tile in range(1, len(pool.rows)):
        if pool.links[tile, SELF] != NO_TILE:
            mark_changed(pool, tile, _EVERYTHING)
            pool.next_wake_mask[tile] = _EVERYTHING
