"""Runs four leaves as one 64×64 tile, for up to 16 generations. What is left of it then is one leaf."""

import numpy as np

from game.life.hashlife.nodes import Node, Store, draft_rows, drafted_leaf
from game.life.jit import ONE, ZERO, helper, inlined
from game.life.kernels.bands import BAND, TILE, Rows, load, load_half, repeated, store, store_half, used_rows
from game.life.kernels.circuit import RESULT, SQUARE, Circuit
from game.life.kernels.gate_compiler import run_gates
from game.life.kernels.instructions import highest_bit, lowest_bit
from game.life.kernels.logic import next_by_count, put_cells, put_sums
from game.life.quadtree import LEAF_SIDE

_MARGIN = LEAF_SIDE // 2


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


@helper
def run_leaves(
    nodes: Store, circuit: Circuit, wires: Rows, nw: Node, ne: Node, sw: Node, se: Node, generations: int
) -> Node:
    """Returns the leaf in the middle of four, some generations later."""
    rows = ZERO
    for y in range(0, TILE, BAND):
        west, east = (nw, ne) if y < LEAF_SIDE else (sw, se)
        band = load_half(nodes.units[west + 1], y % LEAF_SIDE)
        band |= load_half(nodes.units[east + 1], y % LEAF_SIDE) << np.uint64(LEAF_SIDE)
        rows |= used_rows(store(wires, SQUARE + y, band)) << np.uint64(y)
        put_cells(wires, y, repeated(ZERO), repeated(ZERO), repeated(ZERO))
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
    for y in range(0, LEAF_SIDE, BAND):
        store_half(draft_rows(nodes), y, load(wires, SQUARE + _MARGIN + y) >> np.uint64(_MARGIN))
    return drafted_leaf(nodes)
