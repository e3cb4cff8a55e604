"""Steps a tile under any rule on any grid, by evaluating the rule's circuit."""

import numpy as np

from game.life.jit import ONE, ZERO, helper, inlined
from game.life.kernels.bands import (
    BAND,
    LAST,
    TILE,
    Rows,
    load,
    only_rows,
    repeated,
    store,
    used_columns,
    where_used,
)
from game.life.kernels.circuit import CELLS, RESULT, WIRE, Circuit
from game.life.kernels.directions import EAST, NORTH, SOUTH, WEST
from game.life.kernels.gate_compiler import run_gates
from game.life.kernels.logic import put_cells
from game.life.tiles.by_count import ROW_BITS, Changes, killed_by_gray
from game.life.tiles.decay import dying
from game.life.tiles.edges import inside, span_of
from game.life.tiles.pool import PHASE, Pool, Tile

_FAR_END = np.uint64(LAST)


@inlined
def _load_inputs(pool: Pool, wires: Rows, tile: Tile, first: int, end: int) -> None:
    """Puts some rows of the tile, and the cells around them, on the wires."""
    rows, links, now = pool.rows, pool.links[tile], pool.state[PHASE]
    left, right, before, after = span_of(pool.state, pool.places[tile, 0], 0)
    for y in range(max(first - BAND, 0), min(end + BAND, TILE), BAND):
        band = load(rows, TILE * (2 * tile + now) + y)
        west = load(rows, TILE * (2 * links[WEST] + now) + y)
        east = load(rows, TILE * (2 * links[EAST] + now) + y)
        from_west = band << ONE | west << (_FAR_END - before) >> _FAR_END << left
        put_cells(wires, y, from_west, band, band >> ONE | east << (_FAR_END - after) >> _FAR_END << right)
    top, bottom, over, under = span_of(pool.state, pool.places[tile, 1], 1)
    for side, source, target in ((NORTH, over, np.int64(top) - 1), (SOUTH, under, np.int64(bottom) + 1)):
        if not first - 1 <= target <= end:
            continue
        row = rows[links[side], now, source]
        wires[CELLS + target] = row << ONE | (rows[links[side - 1], now, source] >> before & ONE) << left
        wires[CELLS + WIRE + target] = row
        wires[CELLS + 2 * WIRE + target] = (
            row >> ONE | (rows[links[side + 1], now, source] >> after & ONE) << right
        )


@helper
def step_by_shape(pool: Pool, circuit: Circuit, wires: Rows, tile: Tile, top: int, end: int) -> Changes:
    _load_inputs(pool, wires, tile, top, end)
    run_gates(circuit.gates, wires, top, end)
    columns, rows = inside(pool.state, pool.places[tile, 0], 0), inside(pool.state, pool.places[tile, 1], 1)
    future = TILE * (2 * tile + 1 - pool.state[PHASE])
    changed_rows = changes = repeated(ZERO)
    for y in range(top, end, BAND):
        cells = only_rows(load(wires, RESULT + y), rows >> np.uint64(y)) & repeated(columns)
        cells &= ~dying(pool, tile, y)
        if len(pool.walls):
            cells &= ~load(pool.walls, TILE * tile + y)
        if len(pool.gray):
            cells &= ~killed_by_gray(pool, tile, y)
        change = cells ^ load(pool.rows, future + y)
        store(pool.rows, future + y, cells)
        changed_rows, changes = changed_rows | where_used(change, load(ROW_BITS, y)), changes | change
    return used_columns(changed_rows), used_columns(changes)
