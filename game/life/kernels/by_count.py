"""Stepping a Life-like rule, by adding up whole bands of cells bit by bit."""

import numpy as np

from game.life.kernels.bands import (
    Band,
    choose,
    gate,
    load,
    north_of,
    repeated,
    south_of,
    store,
    used_columns,
    used_rows,
)
from game.life.kernels.decay import dying
from game.life.kernels.jit import ONE, ZERO, inlined
from game.life.kernels.pool import BAND, LAST, NO_TILE, NORTH, PHASE, SELF, SOUTH, TILE, Pool, Rows, Tile

Changes = tuple[np.uint64, np.uint64]  # the rows and the columns that differ from two generations ago
Three = tuple[int, int, int]
_FAR_END = np.uint64(LAST)


@gate
def _odd(a: Band, b: Band, c: Band) -> Band:
    return a ^ b ^ c


@gate
def _most(a: Band, b: Band, c: Band) -> Band:
    return (a & b) | (c & (a ^ b))


@gate
def _one_pair(two: Band, other_two: Band, four: Band) -> Band:
    return (two ^ other_two) & ~four


@gate
def _two_pairs(two: Band, other_two: Band, four: Band) -> Band:
    return ~(two ^ other_two) & (two ^ four)


@inlined
def _add(a: Band, b: Band, c: Band) -> tuple[Band, Band]:
    """The ones and twos of the sums of three bits."""
    return _odd(a, b, c), _most(a, b, c)


@inlined
def _three_across(pool: Pool, tile: Tile, side: int) -> Three:
    """Where the present rows begin in the tile on one side, and in those west and east of it."""
    links, now = pool.links[tile], TILE * pool.state[PHASE]
    return 2 * TILE * links[side - 1] + now, 2 * TILE * links[side] + now, 2 * TILE * links[side + 1] + now


@inlined
def _sum_across(rows: Rows, tiles: Three, y: int) -> tuple[Band, Band]:
    west, band, east = load(rows, tiles[0] + y), load(rows, tiles[1] + y), load(rows, tiles[2] + y)
    return _add(band << ONE | west >> _FAR_END, band, band >> ONE | east << _FAR_END)


@inlined
def _look_up(table: Rows, live: Band, ones: Band, total: int) -> Band:
    """The answer where the sum is this even number or one more."""
    even = choose(live, repeated(table[0, total]), repeated(table[1, total]))
    return choose(ones, even, choose(live, repeated(table[0, total + 1]), repeated(table[1, total + 1])))


@inlined
def step_by_count(pool: Pool, is_life: bool, table: Rows, tile: Tile, top: int, end: int) -> Changes:
    """Steps the rows from `top` up to `end`. Each band's sums across serve the bands above and below too."""
    rows, here = pool.rows, _three_across(pool, tile, SELF)
    above = _sum_across(rows, _three_across(pool, tile, SELF if top else NORTH), (top - BAND) & LAST)
    last = _sum_across(rows, _three_across(pool, tile, SELF if end < TILE else SOUTH), end & LAST)
    level = _sum_across(rows, here, top)
    walls = pool.walls[tile] if len(pool.walls) else rows[NO_TILE, 0]
    present, future = rows[tile, pool.state[PHASE]], rows[tile, 1 - pool.state[PHASE]]
    changed_rows, changes = ZERO, repeated(ZERO)
    for y in range(top, end, BAND):
        below = _sum_across(rows, here, y + BAND) if y + BAND < end else last
        ones, carry = _add(north_of(above[0], level[0]), level[0], south_of(level[0], below[0]))
        twos, fours = _add(north_of(above[1], level[1]), level[1], south_of(level[1], below[1]))
        live = load(present, y)
        if is_life:
            # The sum counts the cell itself: three is always life, and four keeps what is there.
            cells = choose(ones, live & _two_pairs(twos, carry, fours), _one_pair(twos, carry, fours))
        else:
            twos, carry = twos ^ carry, twos & carry
            few = choose(twos, _look_up(table, live, ones, 0), _look_up(table, live, ones, 2))
            many = choose(twos, _look_up(table, live, ones, 4), _look_up(table, live, ones, 6))
            cells = choose(fours & carry, choose(fours ^ carry, few, many), _look_up(table, live, ones, 8))
            cells &= ~dying(pool, tile, y)
        cells &= ~load(walls, y)
        change = cells ^ load(future, y)
        store(future, y, cells)
        changed_rows, changes = changed_rows | used_rows(change) << np.uint64(y), changes | change
        above, level = level, below
    return changed_rows, used_columns(changes)
