"""One tile's next generation under any rule, on any grid."""

import numpy as np

from game.life.kernels.circuit import ALWAYS, CELLS, GATES, SUM, Circuit
from game.life.kernels.jit import ONE, ZERO, inlined
from game.life.kernels.life import Bits, add
from game.life.kernels.pool import (
    BOTTOM,
    EAST,
    LAST,
    LEFT,
    NORTH,
    PHASE,
    RIGHT,
    SELF,
    SOUTH,
    TILE_SHIFT,
    TOP,
    WEST,
    WRAPS,
    Pool,
    Rows,
    Tile,
    aligned_rows,
)
from game.life.kernels.sheets import Sheet, load, lowered, only_rows, raised, repeated, store, used_columns

# Along one axis: a tile's first and last cells, and where in the next tiles the cells beyond them are.
Span = tuple[np.uint64, np.uint64, np.uint64, np.uint64]


def blank_wires(circuit: Circuit) -> Rows:
    wires = aligned_rows(GATES + len(circuit.gates))
    wires[ALWAYS] = ~ZERO
    return wires


@inlined
def span_of(pool: Pool, place: int, low: int, high: int) -> Span:
    """Only the seam of a torus makes it other than the whole tile."""
    first, last, before, after = 0, LAST, LAST, 0
    if pool.state[WRAPS] and place == low >> TILE_SHIFT:
        first, before = low & LAST, high & LAST
    if pool.state[WRAPS] and place == high >> TILE_SHIFT:
        last, after = high & LAST, low & LAST
    return np.uint64(first), np.uint64(last), np.uint64(before), np.uint64(after)


@inlined
def _inside(place: int, low: int, high: int) -> np.uint64:
    """Which of a tile's columns, or rows, are on the grid."""
    first, last = low - (place << TILE_SHIFT), high - (place << TILE_SHIFT)
    if first > LAST or last < 0:
        return ZERO
    return ~ZERO << np.uint64(max(first, 0)) & ~ZERO >> np.uint64(LAST - min(last, LAST))


@inlined
def _beside(west: Bits, middle: Bits, east: Bits, span: Span) -> tuple[Bits, Bits, Bits]:
    """Each cell's west neighbor, itself, and its east neighbor."""
    first, last, before, after = span
    end = np.uint64(LAST)
    return (
        middle << ONE | west << (end - before) >> end << first,
        middle,
        middle >> ONE | east << (end - after) >> end << last,
    )


@inlined
def _column(middle: Sheet, above: np.uint64, below: np.uint64, span: Span) -> tuple[Sheet, Sheet, Sheet]:
    """Each cell's north neighbor, itself, and its south neighbor."""
    return (
        lowered(middle, ZERO) | only_rows(repeated(above), ONE << span[0]),
        middle,
        raised(middle, ZERO) | only_rows(repeated(below), ONE << span[1]),
    )


@inlined
def _feed(pool: Pool, counts: bool, wires: Rows, tile: Tile) -> None:
    """Puts the tile's cells and their neighbors, or the sums of them, on the wires."""
    rows, links, now = pool.rows, pool.links[tile], pool.state[PHASE]
    across = span_of(pool, pool.places[tile, 0], pool.state[LEFT], pool.state[RIGHT])
    down = span_of(pool, pool.places[tile, 1], pool.state[TOP], pool.state[BOTTOM])
    y = down[2]
    above = _beside(rows[links[0], now, y], rows[links[NORTH], now, y], rows[links[2], now, y], across)
    y = down[3]
    below = _beside(rows[links[6], now, y], rows[links[SOUTH], now, y], rows[links[8], now, y], across)
    west, live, east = _beside(
        load(rows, 2 * links[WEST] + now),
        load(rows, 2 * tile + now),
        load(rows, 2 * links[EAST] + now),
        across,
    )
    store(wires, CELLS + SELF, live)
    if counts:
        ones, twos = add(west, live, east)
        ones_above, twos_above = add(*above)
        ones_below, twos_below = add(*below)
        ones, carry = add(*_column(ones, ones_above, ones_below, down))
        twos, fours = add(*_column(twos, twos_above, twos_below, down))
        store(wires, SUM, ones)
        store(wires, SUM + 1, twos ^ carry)
        store(wires, SUM + 2, fours ^ (twos & carry))
        store(wires, SUM + 3, fours & twos & carry)
        return
    store(wires, CELLS + WEST, west)
    store(wires, CELLS + EAST, east)
    for x in range(3):
        north, _, south = _column(load(wires, CELLS + WEST + x), above[x], below[x], down)
        store(wires, CELLS + x, north)
        store(wires, CELLS + SOUTH - 1 + x, south)


@inlined
def next_in_rule(pool: Pool, circuit: Circuit, wires: Rows, tile: Tile) -> Sheet:
    _feed(pool, circuit.counts, wires, tile)
    gates = circuit.gates
    for gate in range(len(gates)):
        no = load(wires, gates[gate, 1])
        store(wires, GATES + gate, no ^ (load(wires, gates[gate, 0]) & (no ^ load(wires, gates[gate, 2]))))
    columns = _inside(pool.places[tile, 0], pool.state[LEFT], pool.state[RIGHT])
    rows = _inside(pool.places[tile, 1], pool.state[TOP], pool.state[BOTTOM])
    return only_rows(load(wires, circuit.result) & repeated(columns), rows)


@inlined
def dying(pool: Pool, tile: Tile) -> Sheet:
    bits = pool.decay.shape[1]
    cells = repeated(ZERO)
    for bit in range(bits):
        cells |= load(pool.decay, bits * tile + bit)
    return cells


@inlined
def age_the_dying(pool: Pool, states: int, tile: Tile, deaths: Sheet) -> bool:
    """Counts the dying cells and the deaths on by one, and returns whether there were any."""
    bits = pool.decay.shape[1]
    counted = carry = dying(pool, tile) | deaths
    goes_on = repeated(ZERO)
    for bit in range(bits):
        old = load(pool.decay, bits * tile + bit)
        new = store(pool.decay, bits * tile + bit, old ^ carry)
        carry &= old
        goes_on |= new ^ repeated(~ZERO if (states - 1) >> bit & 1 else ZERO)
    for bit in range(bits):
        store(pool.decay, bits * tile + bit, load(pool.decay, bits * tile + bit) & goes_on)
    return bool(used_columns(counted) != ZERO)
