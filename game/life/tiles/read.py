"""Kernels that read cells in bulk. `only_color` is the color of every cell while the pool keeps none."""

import numpy as np
from numpy.typing import NDArray

from game.life.color.codes import CODE_COUNT
from game.life.engine import MOST_COUNTED
from game.life.geometry.cells import Area, Cells, Colors, Decay
from game.life.jit import ONE, ZERO, Bytes, inlined, kernel
from game.life.kernels.bands import (
    BAND,
    TILE,
    TILE_SHIFT,
    count_cells,
    draw_row,
    load,
    repeated,
    used_columns,
    used_rows,
)
from game.life.kernels.directions import SELF
from game.life.kernels.instructions import count_bits, highest_bit, lowest_bit
from game.life.tiles.decay import dying
from game.life.tiles.pool import DECAY_BITS, NO_TILE, PHASE, Pool, Tile
from game.life.tiles.tile_index import find_tile

_FAR = 1 << 62
_PLAIN_ROWS = np.arange(CODE_COUNT, dtype=np.uint8).repeat(TILE)  # a row's worth of each color


@inlined
def _row(pool: Pool, tile: Tile, y: int) -> np.uint64:
    """Returns a row's live and dying cells."""
    row: np.uint64 = pool.rows[tile, pool.state[PHASE], y]
    for bit in range(pool.state[DECAY_BITS]):
        row |= pool.decay[tile * pool.state[DECAY_BITS] + bit, y]
    return row


@inlined
def _decay(pool: Pool, tile: Tile, x: int, y: int) -> int:
    count = 0
    for bit in range(pool.state[DECAY_BITS]):
        plane = tile * pool.state[DECAY_BITS] + bit
        count |= int(np.int64(pool.decay[plane, y] >> np.uint64(x) & ONE)) << bit
    return count


@kernel
def measure(pool: Pool) -> tuple[int, int, int, int, int]:
    """Returns the population, and the leftmost, top, rightmost and bottom cells' coordinates."""
    population, left, top, right, bottom = 0, _FAR, _FAR, -_FAR, -_FAR
    for tile in range(1, len(pool.rows)):
        if pool.links[tile, SELF] == NO_TILE:
            continue
        rows, anywhere = ZERO, repeated(ZERO)
        for y in range(0, TILE, BAND):
            cells = load(pool.rows, TILE * (2 * tile + pool.state[PHASE]) + y) | dying(pool, tile, y)
            population += count_cells(cells)
            rows, anywhere = rows | used_rows(cells) << np.uint64(y), anywhere | cells
        if rows:
            x, y = pool.places[tile, 0] << TILE_SHIFT, pool.places[tile, 1] << TILE_SHIFT
            columns = used_columns(anywhere)
            left, right = min(left, x + lowest_bit(columns)), max(right, x + highest_bit(columns))
            top, bottom = min(top, y + lowest_bit(rows)), max(bottom, y + highest_bit(rows))
    return population, left, top, right, bottom


def tiles_in_reading_order(pool: Pool, area: Area | None = None) -> NDArray[np.intp]:
    """Returns the tiles that touch an area, or all tiles."""
    tiles = np.flatnonzero(pool.links[:, SELF])
    if area is not None:
        tiles = tiles[area.in_blocks(TILE_SHIFT).holds_each(pool.places[tiles])]
    return tiles[np.lexsort(pool.places[tiles].T)]


@kernel
def list_cells(
    pool: Pool,
    only_color: int,
    tiles: NDArray[np.intp],
    first: int,
    rows_done: int,
    cells: Cells,
    colors: Colors,
    decay: Decay,
    color_counts: NDArray[np.int64],
) -> tuple[int, int, int]:
    """Lists cells in reading order until `cells` is full, and counts them by color.

    Tiles with the same y form a strip, which is read one line of cells at a time. Reading starts in the
    strip that begins at `tiles[first]`, after `rows_done` of its tiles' rows. It returns the number of cells,
    and the `first` and `rows_done` to go on from. If `cells` is empty, it only counts.
    """
    index = 0
    while first < len(tiles):
        width, strip = 1, pool.places[tiles[first], 1]
        while first + width < len(tiles) and pool.places[tiles[first + width], 1] == strip:
            width += 1
        skipped = rows_done % width
        for y in range(rows_done // width, TILE):
            for column in range(skipped, width):
                tile = tiles[first + column]
                row = _row(pool, tile, y)
                if row and 0 < len(cells) < index + count_bits(row):
                    return index, first, y * width + column
                while row:
                    x = lowest_bit(row)
                    row &= row - ONE
                    color = pool.colors[tile, y, x] if len(pool.colors) else only_color
                    color_counts[color] += 1
                    if len(cells):
                        cells[index, 0] = (pool.places[tile, 0] << TILE_SHIFT) + x
                        cells[index, 1] = (pool.places[tile, 1] << TILE_SHIFT) + y
                        colors[index] = color
                    if len(decay):
                        decay[index] = _decay(pool, tile, x, y)
                    index += 1
            skipped = 0
        first, rows_done = first + width, 0
    return index, first, rows_done


@inlined
def _sample_tile(
    pool: Pool,
    only_color: int,
    tile: Tile,
    left: int,
    top: int,
    shift: int,
    of_envelope: bool,
    pictures: NDArray[np.uint8],
) -> None:
    height, width = pictures.shape[1:]
    block = ~ZERO >> np.uint64(TILE - (1 << min(shift, TILE_SHIFT)))
    tile_x, tile_y = pool.places[tile, 0] << TILE_SHIFT, pool.places[tile, 1] << TILE_SHIFT
    takes_whole_rows = shift == 0 and len(pictures) == 1 and left <= tile_x <= left + width - TILE
    for y in range(TILE):
        down = ((tile_y + y) >> shift) - top
        row = (pool.envelope[tile, y] if of_envelope else _row(pool, tile, y)) if 0 <= down < height else ZERO
        if row and takes_whole_rows:
            at = down * width + tile_x - left
            if len(pool.colors):
                draw_row(pictures, at, row, pool.colors, (int(np.int64(tile)) * TILE + y) * TILE)
            else:
                draw_row(pictures, at, row, _PLAIN_ROWS, only_color * TILE)
            continue
        while row:
            x = lowest_bit(row)
            in_block = row & block << np.uint64(x >> shift << shift)
            row ^= in_block
            across = np.uint64(((tile_x + x) >> shift) - left)
            if across < width:
                pictures[0, down, across] = pool.colors[tile, y, x] if len(pool.colors) else only_color
                if len(pictures) > 1:
                    population = pictures[1, down, across] + count_bits(in_block)
                    pictures[1, down, across] = min(population, MOST_COUNTED)
                if len(pictures) > 2:
                    pictures[2, down, across] = _decay(pool, tile, x, y)


@kernel
def sample(
    pool: Pool,
    only_color: int,
    left: int,
    top: int,
    shift: int,
    of_envelope: bool,
    pictures: NDArray[np.uint8],
) -> None:
    """Fills a zeroed picture with one color for each block of 2**shift cells a side.

    A second picture gets the populations, and a third the decay.
    """
    height, width = pictures.shape[1:]
    first_x, last_x = left << shift >> TILE_SHIFT, (((left + width) << shift) - 1) >> TILE_SHIFT
    first_y, last_y = top << shift >> TILE_SHIFT, (((top + height) << shift) - 1) >> TILE_SHIFT
    columns, rows = last_x - first_x + 1, last_y - first_y + 1
    # Look up each place in the view, or go through the whole pool, whichever is shorter.
    by_place = float(columns) * float(rows) < len(pool.rows)
    for index in range(columns * rows if by_place else len(pool.rows)):
        tile = find_tile(pool, first_x + index % columns, first_y + index // columns) if by_place else index
        is_seen = first_x <= pool.places[tile, 0] <= last_x and first_y <= pool.places[tile, 1] <= last_y
        if is_seen and tile != NO_TILE:
            _sample_tile(pool, only_color, tile, left, top, shift, of_envelope, pictures)


@kernel
def sample_bits(pool: Pool, left: int, top: int, bits: Bytes) -> None:
    """Fills a zeroed picture with eight cells to a byte, from a `left` that is a multiple of eight."""
    height, width = bits.shape
    for tile_y in range(top >> TILE_SHIFT, ((top + height - 1) >> TILE_SHIFT) + 1):
        for tile_x in range(left >> TILE_SHIFT, ((left + 8 * width - 1) >> TILE_SHIFT) + 1):
            tile = find_tile(pool, tile_x, tile_y)
            across, down = (tile_x * TILE - left) // 8, tile_y * TILE - top
            for y in range(max(-down, 0), min(height - down, TILE) if tile != NO_TILE else 0):
                row = _row(pool, tile, y)
                for byte in range(max(-across, 0), min(width - across, TILE // 8)):
                    bits[np.uint64(down + y), np.uint64(across + byte)] = row >> np.uint64(8 * byte)
