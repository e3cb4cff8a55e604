"""Steps a tile under a Life-like rule, counting neighbors with bit-sliced adders."""

import numpy as np

from game.life.jit import ONE, ZERO, inlined
from game.life.kernels.bands import (
    BAND,
    LAST,
    TILE,
    Band,
    Rows,
    load,
    repeated,
    store,
    used_columns,
    where_used,
)
from game.life.kernels.directions import EAST, NORTH, SELF, SOUTH, WEST
from game.life.kernels.logic import ONES, TWOS, next_by_count, put_sums
from game.life.tiles.decay import dying
from game.life.tiles.pool import NO_TILE, PHASE, Pool, Tile

Changes = tuple[np.uint64, np.uint64]  # the rows and the columns that differ from two generations ago
ROW_BITS = ONE << np.arange(TILE, dtype=np.uint64)
_FAR_END = np.uint64(LAST)


@inlined
def _sum_row(pool: Pool, wires: Rows, tile: Tile, side: int, y: int) -> None:
    """Sums across one row, which is in the tile on that side."""
    rows, links, now, at = pool.rows, pool.links[tile], pool.state[PHASE], y & LAST
    row = rows[links[side], now, at]
    left = row << ONE | rows[links[side - 1], now, at] >> _FAR_END
    right = row >> ONE | rows[links[side + 1], now, at] << _FAR_END
    wires[np.uint64(ONES + y)] = left ^ right ^ row
    wires[np.uint64(TWOS + y)] = left & right | (left ^ right) & row


@inlined
def _sum_across(pool: Pool, wires: Rows, tile: Tile, top: int, end: int) -> None:
    """Puts the sums of some rows on the wires, and those of the rows above and below."""
    _sum_row(pool, wires, tile, SELF if top else NORTH, top - 1)
    _sum_row(pool, wires, tile, SELF if end < TILE else SOUTH, end)
    rows, links, now = pool.rows, pool.links[tile], pool.state[PHASE]
    west, here, east = rows[links[WEST], now], rows[tile, now], rows[links[EAST], now]
    for y in range(top, end, BAND):
        band = load(here, y)
        left, right = band << ONE | load(west, y) >> _FAR_END, band >> ONE | load(east, y) << _FAR_END
        put_sums(wires, y, left, band, right)


@inlined
def killed_by_gray(pool: Pool, tile: Tile, y: int) -> Band:
    """The gray cells of a band, and the live cells beside one. A birth beside one goes ahead."""
    return load(pool.gray[tile, 0], y) | load(pool.gray[tile, 1], y) & load(
        pool.rows[tile, pool.state[PHASE]], y
    )


@inlined
def step_by_count(
    pool: Pool, is_life: bool, table: Rows, wires: Rows, tile: Tile, top: int, end: int
) -> Changes:
    """Steps the rows from `top` up to `end`. `is_life` is for Life with no walls or gray cells."""
    _sum_across(pool, wires, tile, top, end)
    rows = pool.rows
    has_obstacles = not is_life and len(pool.walls) | len(pool.gray) | len(pool.decay) != 0
    walls = pool.walls[tile] if len(pool.walls) else rows[NO_TILE, 0]
    present, future = rows[tile, pool.state[PHASE]], rows[tile, 1 - pool.state[PHASE]]
    changed_rows = changes = repeated(ZERO)
    for y in range(top, end, BAND):
        cells = next_by_count(wires, y, load(present, y), is_life, table)
        if has_obstacles:
            cells &= ~(dying(pool, tile, y) | load(walls, y))
            if len(pool.gray):
                cells &= ~killed_by_gray(pool, tile, y)
        change = cells ^ load(future, y)
        store(future, y, cells)
        changed_rows, changes = changed_rows | where_used(change, load(ROW_BITS, y)), changes | change
    return used_columns(changed_rows), used_columns(changes)
