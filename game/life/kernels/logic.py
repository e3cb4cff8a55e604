"""Puts bands of cells on the wires, and applies a Life-like rule to them with bit-sliced adders."""

from game.life.jit import inlined
from game.life.kernels.bands import Band, Rows, gate, load, repeated, store
from game.life.kernels.circuit import CELLS, WIRE

ONES, TWOS = CELLS, CELLS + WIRE  # wires for the sum of each cell and the two beside it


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
def put_sums(wires: Rows, y: int, left: Band, band: Band, right: Band) -> None:
    """Stores each cell's sum with its left and right neighbors, so that other rows' are one load away."""
    ones, twos = _add(left, band, right)
    store(wires, ONES + y, ones)
    store(wires, TWOS + y, twos)


@inlined
def next_by_count(wires: Rows, y: int, live: Band, is_life: bool, table: Rows) -> Band:
    """The next generation of a band under a Life-like rule, from the sums that are on the wires."""
    (ones, carry), (twos, fours) = _sum_down(wires, ONES + y), _sum_down(wires, TWOS + y)
    if is_life:
        # The sum counts the cell itself: three is always life, and four keeps what is there.
        # Of the sums from two to five, just those two have the same last bit as their number of pairs.
        return _one_or_two_pairs(twos, carry, fours) & _may_live(_xor3(twos, carry, ones), ones, live)
    twos, carry = twos ^ carry, twos & carry
    return _look_up(table, live, ones, twos, fours ^ carry, fours & carry)


@inlined
def put_cells(wires: Rows, y: int, left: Band, band: Band, right: Band) -> None:
    """Stores a band for the gates, with each cell's left and right neighbors."""
    store(wires, CELLS + y, left)
    store(wires, CELLS + WIRE + y, band)
    store(wires, CELLS + 2 * WIRE + y, right)
