"""Steps a tile under a Life-like rule, counting neighbors with bit-sliced adders."""

import numpy as np

from game.life.jit import ONE, ZERO, inlined
from game.life.tiles.bands import Band, gate, load, repeated, store, used_columns, where_used
from game.life.tiles.circuit import CELLS, WIRE
from game.life.tiles.decay import dying
from game.life.tiles.directions import EAST, NORTH, SELF, SOUTH, WEST
from game.life.tiles.pool import BAND, LAST, NO_TILE, PHASE, TILE, Pool, Rows, Tile

Changes = tuple[np.uint64, np.uint64]  # the rows and the columns that differ from two generations ago
_ONES, _TWOS = CELLS, CELLS + WIRE  # wires for the sum of each cell and the two beside it
_ROW_BITS = ONE << np.arange(TILE, dtype=np.uint64)
_FAR_END = np.uint64(LAST)


@gate
def _xor3(a: Band, b: Band, c: Band) -> Band:
    return a ^ b ^ c


@gate
def _majority(a: Band, b: Band, c: Band) -> Band:
    return (a & b) | (c & (a ^ b))


@gate
def _one_or_two_pairs(two: Band, other_two: Band, four: Band) -> Band:
    return (two | other_two) ^ four


@gate
def _may_live(is_unmatched: Band, one: Band, live: Band) -> Band:
    return (one | live) & ~is_unmatched


@inlined
def _add(a: Band, b: Band, c: Band) -> tuple[Band, Band]:
    """A full adder: returns the ones and the twos of the sums of three bits."""
    return _xor3(a, b, c), _majority(a, b, c)


@gate
def _xor_where(value: Band, term: Band, where: Band) -> Band:
    return value ^ (term & where)


@inlined
def _sum_row(pool: Pool, wires: Rows, tile: Tile, side: int, y: int) -> None:
    """Sums across one row, which is in the tile on that side."""
    rows, links, now, at = pool.rows, pool.links[tile], pool.state[PHASE], y & LAST
    row = rows[links[side], now, at]
    left = row << ONE | rows[links[side - 1], now, at] >> _FAR_END
    right = row >> ONE | rows[links[side + 1], now, at] << _FAR_END
    wires[np.uint64(_ONES + y)] = left ^ right ^ row
    wires[np.uint64(_TWOS + y)] = left & right | (left ^ right) & row


@inlined
def _sum_across(pool: Pool, wires: Rows, tile: Tile, top: int, end: int) -> None:
    """Stores each cell's sum with its left and right neighbors, so that other rows' are one load away."""
    _sum_row(pool, wires, tile, SELF if top else NORTH, top - 1)
    _sum_row(pool, wires, tile, SELF if end < TILE else SOUTH, end)
    rows, links, now = pool.rows, pool.links[tile], pool.state[PHASE]
    west, here, east = rows[links[WEST], now], rows[tile, now], rows[links[EAST], now]
    for y in range(top, end, BAND):
        band = load(here, y)
        left, right = band << ONE | load(west, y) >> _FAR_END, band >> ONE | load(east, y) << _FAR_END
        ones, twos = _add(left, band, right)
        store(wires, _ONES + y, ones)
        store(wires, _TWOS + y, twos)


@inlined
def _sum_down(wires: Rows, place: int) -> tuple[Band, Band]:
    return _add(load(wires, place - 1), load(wires, place), load(wires, place + 1))


@inlined
def _term(table: Rows, live: Band, ones: Band, index: int) -> Band:
    even = _xor_where(repeated(table[index, 0]), repeated(table[index, 1]), live)
    return _xor_where(even, _xor_where(repeated(table[index, 2]), repeated(table[index, 3]), live), ones)


@inlined
def _look_up(table: Rows, live: Band, ones: Band, twos: Band, fours: Band, eights: Band) -> Band:
    few = _xor_where(_term(table, live, ones, 0), _term(table, live, ones, 1), twos)
    many = _xor_where(_term(table, live, ones, 2), _term(table, live, ones, 3), twos)
    return _xor_where(_xor_where(few, many, fours), _term(table, live, ones, 4), eights)


@inlined
def step_by_count(
    pool: Pool, is_life: bool, table: Rows, wires: Rows, tile: Tile, top: int, end: int
) -> Changes:
    """Steps the rows from `top` up to `end`. `is_life` is for Life with no walls."""
    _sum_across(pool, wires, tile, top, end)
    rows = pool.rows
    walls = pool.walls[tile] if len(pool.walls) else rows[NO_TILE, 0]
    present, future = rows[tile, pool.state[PHASE]], rows[tile, 1 - pool.state[PHASE]]
    changed_rows = changes = repeated(ZERO)
    for y in range(top, end, BAND):
        (ones, carry), (twos, fours) = _sum_down(wires, _ONES + y), _sum_down(wires, _TWOS + y)
        live = load(present, y)
        if is_life:
            # The sum counts the cell itself: three is always life, and four keeps what is there.
            # Of the sums from two to five, just those two have the same last bit as their number of pairs.
            cells = _one_or_two_pairs(twos, carry, fours) & _may_live(_xor3(twos, carry, ones), ones, live)
        else:
            twos, carry = twos ^ carry, twos & carry
            cells = _look_up(table, live, ones, twos, fours ^ carry, fours & carry)
            cells &= ~(dying(pool, tile, y) | load(walls, y))
        change = cells ^ load(future, y)
        store(future, y, cells)
        changed_rows, changes = changed_rows | where_used(change, load(_ROW_BITS, y)), changes | change
    return used_columns(changed_rows), used_columns(changes)
