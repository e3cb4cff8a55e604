"""Steps a tile under any rule on any grid, by evaluating the rule's circuit."""

import numpy as np

from game.life.jit import ONE, ZERO, helper, inlined
from game.life.tiles.bands import choose, load, only_rows, repeated, store, used_columns, used_rows
from game.life.tiles.by_count import Changes
from game.life.tiles.circuit import CELLS, GATES, WIRE, Circuit
from game.life.tiles.decay import dying
from game.life.tiles.directions import EAST, NORTH, SOUTH, WEST
from game.life.tiles.edges import inside, span_of
from game.life.tiles.pool import BAND, LAST, PHASE, TILE, Pool, Rows, Tile

_FAR_END = np.uint64(LAST)


@inlined
def _load_inputs(pool: Pool, wires: Rows, tile: Tile) -> None:
    """Puts the tile's cells, and those around it, on the wires."""
    rows, links, now = pool.rows, pool.links[tile], pool.state[PHASE]
    left, right, before, after = span_of(pool.state, pool.places[tile, 0], 0)
    for y in range(0, TILE, BAND):
        band = load(rows, TILE * (2 * tile + now) + y)
        west = load(rows, TILE * (2 * links[WEST] + now) + y)
        east = load(rows, TILE * (2 * links[EAST] + now) + y)
        store(wires, CELLS + y, band << ONE | west << (_FAR_END - before) >> _FAR_END << left)
        store(wires, CELLS + WIRE + y, band)
        store(wires, CELLS + 2 * WIRE + y, band >> ONE | east << (_FAR_END - after) >> _FAR_END << right)
    top, bottom, over, under = span_of(pool.state, pool.places[tile, 1], 1)
    for side, source, target in ((NORTH, over, np.int64(top) - 1), (SOUTH, under, np.int64(bottom) + 1)):
        row = rows[links[side], now, source]
        wires[CELLS + target] = row << ONE | (rows[links[side - 1], now, source] >> before & ONE) << left
        wires[CELLS + WIRE + target] = row
        wires[CELLS + 2 * WIRE + target] = (
            row >> ONE | (rows[links[side + 1], now, source] >> after & ONE) << right
        )


@helper
def step_by_shape(pool: Pool, circuit: Circuit, wires: Rows, tile: Tile, top: int, end: int) -> Changes:
    _load_inputs(pool, wires, tile)
    gates = circuit.gates
    for gate in range(len(gates)):
        decider, no, yes, output = gates[gate, 0], gates[gate, 1], gates[gate, 2], GATES + WIRE * gate
        for y in range(top, end, BAND):
            chosen = choose(load(wires, decider + y), load(wires, no + y), load(wires, yes + y))
            store(wires, output + y, chosen)

    columns, rows = inside(pool.state, pool.places[tile, 0], 0), inside(pool.state, pool.places[tile, 1], 1)
    future = TILE * (2 * tile + 1 - pool.state[PHASE])
    changed_rows, changes = ZERO, repeated(ZERO)
    for y in range(top, end, BAND):
        cells = only_rows(load(wires, circuit.result + y), rows >> np.uint64(y)) & repeated(columns)
        cells &= ~dying(pool, tile, y)
        if len(pool.walls):
            cells &= ~load(pool.walls, TILE * tile + y)
        change = cells ^ load(pool.rows, future + y)
        store(pool.rows, future + y, cells)
        changed_rows, changes = changed_rows | used_rows(change) << np.uint64(y), changes | change
    return changed_rows, used_columns(changes)
