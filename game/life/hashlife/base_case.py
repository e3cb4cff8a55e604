"""Runs four leaves as one 64×64 tile, for up to 16 generations. What is left of it then is one leaf.

Leaves that share one color hand it on. Otherwise their four planes are stepped beside the cells, in `sheets`.
A newborn whose neighbors all have one color takes that, a band at a time, and only the few others are looked
up in the blend's table.
"""

import numpy as np
from numpy.typing import NDArray

from game.life.color.blend_table import WEIGHTS, BlendTable
from game.life.color.numbers import CODE_BY_NUMBER, COLOR_BITS, NUMBER_BY_CODE
from game.life.hashlife.leaves import is_mixed, leaf_band, palette, palette_of_planes
from game.life.hashlife.nodes import Node, Store
from game.life.jit import ONE, ZERO, helper, inlined
from game.life.kernels.bands import (
    BAND,
    TILE,
    Band,
    Rows,
    aligned_rows,
    load,
    repeated,
    store,
    store_half,
    used_rows,
)
from game.life.kernels.circuit import RESULT, SQUARE, Circuit
from game.life.kernels.gate_compiler import run_gates
from game.life.kernels.instructions import highest_bit, lowest_bit
from game.life.kernels.logic import next_by_count, put_cells, put_sums
from game.life.quadtree import COLORED_PLANES, LEAF_SIDE

Quad = tuple[Node, Node, Node, Node]
MOST_GENERATIONS = _MARGIN = LEAF_SIDE // 2
_WEIGHT_BY_NUMBER = WEIGHTS[CODE_BY_NUMBER]
_SHEET = COLORED_PLANES * TILE  # rows, for one generation's planes
_THREE_CELLS = np.uint64(0b111)


def blank_sheets(threads: int) -> Rows:
    """For each thread, room for the planes of two generations, with a tile to spare before and after."""
    return aligned_rows(threads, 2 * COLORED_PLANES + 2).reshape(threads, -1)


@inlined
def _generation(circuit: Circuit, is_life: bool, wires: Rows, top: int, end: int) -> None:
    if not is_life and not len(circuit.table):
        for y in range(top, end, BAND):
            band = load(wires, SQUARE + y)
            put_cells(wires, y, band << ONE, band, band >> ONE)
        run_gates(circuit.gates, wires, top, end)
        for y in range(top, end, BAND):
            store(wires, SQUARE + y, load(wires, RESULT + y))
        return
    for y in range(top, end, BAND):
        band = load(wires, SQUARE + y)
        put_sums(wires, y, band << ONE, band, band >> ONE)
    for y in range(top, end, BAND):
        store(wires, SQUARE + y, next_by_count(wires, y, load(wires, SQUARE + y), is_life, circuit.table))


@inlined
def _widened(band: Band) -> Band:
    return band << ONE | band | band >> ONE


@inlined
def _around(sheets: Rows, row: int, x: np.uint64) -> np.uint64:
    """The 3×3 cells about one, as nine bits in reading order."""
    cells = ZERO
    for down in range(3):
        cells |= (sheets[row - 1 + down] >> x - ONE & _THREE_CELLS) << np.uint64(3 * down)
    return cells


@inlined
def _blended(sheets: Rows, row: int, x: np.uint64, neighbors: int, blend_table: BlendTable) -> int:
    """The color number of a newborn, from the generation before."""
    parents, weight = _around(sheets, row, x) & np.uint64(neighbors), ZERO
    a, b, c = (
        _around(sheets, row + TILE, x),
        _around(sheets, row + 2 * TILE, x),
        _around(sheets, row + 3 * TILE, x),
    )
    while parents:
        at = np.uint64(lowest_bit(parents))
        weight += _WEIGHT_BY_NUMBER[a >> at & ONE | (b >> at & ONE) << ONE | (c >> at & ONE) << np.uint64(2)]
        parents &= parents - ONE
    return int(NUMBER_BY_CODE[blend_table[weight]])


@inlined
def _color_band(
    sheets: Rows, old: int, new: int, cells: Band, columns: np.uint64, neighbors: int, blend_table: BlendTable
) -> None:
    """Writes the planes of a band that was just stepped. `old` and `new` are its first row in each sheet."""
    above, live, below = load(sheets, old - 1), load(sheets, old), load(sheets, old + 1)
    births, disputed = cells & ~live, repeated(ZERO)
    for plane in range(TILE, _SHEET, TILE):
        a, b, c = load(sheets, old + plane - 1), load(sheets, old + plane), load(sheets, old + plane + 1)
        near_ones, near_zeros = _widened(a | b | c), _widened(above ^ a | live ^ b | below ^ c)
        store(sheets, new + plane, cells & b | births & ~near_zeros)
        disputed |= near_ones & near_zeros
    rows = used_rows(store(sheets, 0, disputed & births & repeated(columns)))
    store(sheets, new, cells)
    while rows:
        y = lowest_bit(rows)
        rows, left = rows & rows - ONE, sheets[y]
        while left:
            x = np.uint64(lowest_bit(left))
            left, number = left & left - ONE, _blended(sheets, old + y, x, neighbors, blend_table)
            for bit in range(COLOR_BITS):
                row = new + (1 + bit) * TILE + y
                sheets[row] = sheets[row] & ~(ONE << x) | np.uint64(number >> bit & 1) << x


@inlined
def _band_of(nodes: Store, quad: Quad, plane: int, y: int) -> Band:
    west, east = (quad[0], quad[1]) if y < LEAF_SIDE else (quad[2], quad[3])
    band = leaf_band(nodes, west, plane, y % LEAF_SIDE)
    return band | leaf_band(nodes, east, plane, y % LEAF_SIDE) << np.uint64(LEAF_SIDE)


@helper
def run_leaves(
    nodes: Store,
    circuit: Circuit,
    blend_table: BlendTable,
    wires: Rows,
    sheets: Rows,
    quad: Quad,
    generations: int,
    planes: NDArray[np.uint32],
) -> int:
    """Writes the planes of the leaf in the middle of four, some generations later. Returns its palette."""
    colors = (
        palette(nodes, quad[0]) | palette(nodes, quad[1]) | palette(nodes, quad[2]) | palette(nodes, quad[3])
    )
    rows, old, new = ZERO, TILE, TILE + _SHEET
    for y in range(0, TILE, BAND):
        rows |= used_rows(store(wires, SQUARE + y, _band_of(nodes, quad, 0, y))) << np.uint64(y)
        put_cells(wires, y, repeated(ZERO), repeated(ZERO), repeated(ZERO))
    for row in range(0, _SHEET if is_mixed(colors) else 0, BAND):
        store(sheets, new + row, store(sheets, old + row, _band_of(nodes, quad, row // TILE, row % TILE)))
    first, last = lowest_bit(rows), highest_bit(rows)
    for done in range(1, generations + 1):
        # Only the rows that life can have reached, and that can still reach the middle, are stepped.
        reach = generations - done + 1
        top = max(first - done, _MARGIN - reach) & -BAND
        end = min(last + done + 1, TILE - _MARGIN + reach)
        if top >= end:
            continue
        if circuit.is_life:
            _generation(circuit, True, wires, top, end)
        else:
            _generation(circuit, False, wires, top, end)
        if is_mixed(colors):
            edge = np.uint64(_MARGIN + 1 - reach)
            columns = ~ZERO << edge & ~ZERO >> edge  # that can still reach the middle
            for y in range(top, end, BAND):
                _color_band(
                    sheets, old + y, new + y, load(wires, SQUARE + y), columns, circuit.neighbors, blend_table
                )
            old, new = new, old
    for y in range(0, LEAF_SIDE, BAND):
        store_half(planes, y, load(wires, SQUARE + _MARGIN + y) >> np.uint64(_MARGIN))
    if not is_mixed(colors):
        return colors
    for plane in range(1, COLORED_PLANES):
        for y in range(0, LEAF_SIDE, BAND):
            band = load(sheets, old + plane * TILE + _MARGIN + y) >> np.uint64(_MARGIN)
            store_half(planes, plane * LEAF_SIDE + y, band)
    return palette_of_planes(planes)
