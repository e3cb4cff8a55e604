"""Reading cells out in bulk. `only_color` is the color of every cell while the pool keeps none."""

import numpy as np
from numpy.typing import NDArray

from game.life.geometry import Cells, Colors
from game.life.kernels.jit import ONE, ZERO, count_bits, helper, inlined, kernel, lowest_bit
from game.life.kernels.pool import NO_TILE, PHASE, SELF, TILE, TILE_SHIFT, Pool
from game.life.kernels.tiles import find_tile

Counts = NDArray[np.uint8]
MOST_COUNTED = 255
_FAR = 1 << 62


@inlined
def _color(pool: Pool, only_color: int, tile: int, x: int, y: int) -> int:
    return int(np.int64(pool.colors[tile, y, x])) if len(pool.colors) else only_color


@kernel
def survey(pool: Pool) -> tuple[int, int, int, int, int]:
    """The population, then the left, top, right and bottom live cells' coordinates."""
    population, left, top, right, bottom = 0, _FAR, _FAR, -_FAR, -_FAR
    for tile in range(1, len(pool.rows)):
        if pool.links[tile, SELF] == NO_TILE:
            continue
        columns, rows = ZERO, ZERO
        for y in range(TILE):
            row = pool.rows[tile, pool.state[PHASE], y]
            population += count_bits(row)
            columns |= row
            rows |= np.uint64(row != ZERO) << np.uint64(y)
        while columns:
            x = (pool.places[tile, 0] << TILE_SHIFT) + lowest_bit(columns)
            left, right = min(left, x), max(right, x)
            columns &= columns - ONE
        while rows:
            y = (pool.places[tile, 1] << TILE_SHIFT) + lowest_bit(rows)
            top, bottom = min(top, y), max(bottom, y)
            rows &= rows - ONE
    return population, left, top, right, bottom


@kernel
def list_cells(pool: Pool, only_color: int, cells: Cells, colors: Colors, tally: NDArray[np.int64]) -> None:
    """Counts the live cells by color, and lists as many as `cells` has room for."""
    index = 0
    for tile in range(1, len(pool.rows)):
        for y in range(TILE):
            row = pool.rows[tile, pool.state[PHASE], y]
            while row:
                x = lowest_bit(row)
                row &= row - ONE
                color = _color(pool, only_color, tile, x, y)
                tally[color] += 1
                if index < len(cells):
                    cells[index, 0] = (pool.places[tile, 0] << TILE_SHIFT) + x
                    cells[index, 1] = (pool.places[tile, 1] << TILE_SHIFT) + y
                    colors[index] = color
                    index += 1


@helper
def _sample_tile(
    pool: Pool, only_color: int, tile: int, left: int, top: int, shift: int, colors: Colors, counts: Counts
) -> None:
    height, width = colors.shape
    block = ~ZERO >> np.uint64(TILE - (1 << min(shift, TILE_SHIFT)))
    tile_x, tile_y = pool.places[tile, 0] << TILE_SHIFT, pool.places[tile, 1] << TILE_SHIFT
    for y in range(TILE):
        row = pool.rows[tile, pool.state[PHASE], y]
        down = ((tile_y + y) >> shift) - top
        while row and 0 <= down < height:
            x = lowest_bit(row)
            in_block = row & block << np.uint64(x >> shift << shift)
            row ^= in_block
            across = ((tile_x + x) >> shift) - left
            if 0 <= across < width:
                colors[down, across] = _color(pool, only_color, tile, x, y)
                counts[down, across] = min(counts[down, across] + count_bits(in_block), MOST_COUNTED)


@kernel
def sample(
    pool: Pool, only_color: int, left: int, top: int, shift: int, colors: Colors, counts: Counts
) -> None:
    """Fills two zeroed pictures with one color and the population of each block of 2**shift cells a side."""
    height, width = colors.shape
    first_x, last_x = left << shift >> TILE_SHIFT, (((left + width) << shift) - 1) >> TILE_SHIFT
    first_y, last_y = top << shift >> TILE_SHIFT, (((top + height) << shift) - 1) >> TILE_SHIFT
    # Cost follows the view or the tiles, whichever is less.
    if float(last_x - first_x + 1) * float(last_y - first_y + 1) < len(pool.rows):
        for y in range(first_y, last_y + 1):
            for x in range(first_x, last_x + 1):
                tile = int(np.int64(find_tile(pool, x, y)))
                if tile != NO_TILE:
                    _sample_tile(pool, only_color, tile, left, top, shift, colors, counts)
        return
    for tile in range(1, len(pool.rows)):
        if first_x <= pool.places[tile, 0] <= last_x and first_y <= pool.places[tile, 1] <= last_y:
            _sample_tile(pool, only_color, tile, left, top, shift, colors, counts)
