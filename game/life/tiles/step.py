"""The kernel that runs generations on the tiles that are awake.

Stepping a tile writes only to that tile, so threads can share a generation and the result is the same for
any number of them. The first thread is the leader. It wakes tiles, divides them into one queue for each
thread, and finishes the generation once all are stepped. Every thread takes batches from its own queue and
then steals from the others', so one that is late or absent delays nobody.
"""

import numpy as np

from game.life.color.blend_table import BlendTable
from game.life.jit import inlined, kernel
from game.life.kernels.bands import BAND, EVERY_BAND, LAST, TILE, Rows
from game.life.kernels.circuit import Circuit, buffers
from game.life.kernels.directions import BANDS_SHIFT, EVERY_DIRECTION, NORTH, SELF, SOUTH
from game.life.kernels.instructions import (
    CACHE_LINE,
    atomic_add,
    atomic_get,
    atomic_set,
    highest_bit,
    lowest_bit,
    prefetch,
)
from game.life.threads import IS_OVER, LEADER, LINE, Signals, run_together, thread_count
from game.life.tiles.ages import record_births, spare_hardy_cells
from game.life.tiles.births import color_births
from game.life.tiles.by_count import step_by_count
from game.life.tiles.by_shape import step_by_shape
from game.life.tiles.decay import advance_decay
from game.life.tiles.edges import is_at_edge
from game.life.tiles.pool import AWAKE, CHANGED, CLOCK, PHASE, Pool, Tile
from game.life.tiles.schedule import finish_generation, wake_neighbors
from game.life.tiles.tile_index import wake_mask_for

UNFINISHED, QUEUES = 1, 2  # signals; there is a queue for each thread
_BATCHES = 8  # in a queue
_PLAIN_IN_CACHE, _COLORED_IN_CACHE, _LOOK_AHEAD = 500, 400, 3  # tiles
# Work is counted in tiles of plain Life. Python sees Ctrl+C only between kernel calls.
_WORK_PER_CALL = 400_000
_LEAST_SHARED_GENERATION, _LEAST_SHARED_CALL = 300, 20_000


def advance(pool: Pool, circuit: Circuit, blend_table: BlendTable, generations: int) -> int:
    """Runs whole generations for some milliseconds at most, and returns how many."""
    has_planes = bool(len(pool.colors) + len(pool.born))
    effort = (1 if len(circuit.table) else 2 + circuit.gate_count // 24) + 8 * has_planes
    work = effort * int(pool.state[CHANGED])
    available = thread_count() if work >= _LEAST_SHARED_GENERATION else 1
    threads = available if work * generations >= _LEAST_SHARED_CALL else 1

    def run(signals: Signals, thread: int) -> int:
        budget = _WORK_PER_CALL // effort
        return _advance(pool, circuit, blend_table, signals, generations, budget, buffers.wires, thread)

    return run_together(run, threads, QUEUES + threads)


@inlined
def _step_tile(
    pool: Pool, circuit: Circuit, blend_table: BlendTable, wires: Rows, tile: Tile, ahead: Tile
) -> None:
    """Writes a tile's next generation, and its wake mask."""
    bands = np.uint64(pool.awake_bands[tile])
    top, end = BAND * lowest_bit(bands), BAND * highest_bit(bands) + BAND
    if len(pool.born):
        record_births(pool, tile)
    if len(pool.envelope):
        for y in range(top, end):
            pool.envelope[tile, y] |= pool.rows[tile, pool.state[PHASE], y]
    if len(circuit.table) == 0 or is_at_edge(pool.state, pool.places[tile, 0], pool.places[tile, 1]):
        rows, columns = step_by_shape(pool, circuit, wires, tile, top, end)
    elif circuit.is_life and not len(pool.walls) | len(pool.gray):
        rows, columns = step_by_count(pool, True, circuit.table, wires, tile, top, end)
    else:
        rows, columns = step_by_count(pool, False, circuit.table, wires, tile, top, end)
    # Health and decay change a tile in ways that its two phases do not show.
    forced = 0
    if circuit.is_hardy and spare_hardy_cells(pool, tile):
        forced = EVERY_DIRECTION | EVERY_BAND << BANDS_SHIFT
    if circuit.states > 2 and advance_decay(pool, circuit.states, tile):
        forced |= 1 << SELF | EVERY_BAND << BANDS_SHIFT
    if len(pool.colors):
        recolored_rows, recolored_columns = color_births(
            pool, circuit.neighbors, blend_table, tile, top, end, ahead
        )
        rows, columns = rows | recolored_rows, columns | recolored_columns
    pool.wake_mask[tile] = wake_mask_for(rows, columns) | pool.next_wake_mask[tile] | forced
    pool.next_wake_mask[tile] = forced


@inlined
def _prefetch_tile(pool: Pool, tile: Tile) -> None:
    """Prefetches a tile's cells, and the nearest rows of the tiles above and below."""
    below = pool.links[tile, SOUTH]
    prefetch(pool.rows[below, pool.state[PHASE]], 0)
    for offset in range(0, 2 * TILE * 8, CACHE_LINE):
        prefetch(pool.rows[tile], offset)
    if len(pool.colors):
        prefetch(pool.colors[below], 0)
        prefetch(pool.colors[pool.links[tile, NORTH], LAST], 0)


@inlined
def _take_batch(pool: Pool, signals: Signals, thread: int) -> tuple[int, int]:
    """Claims a range of the awake list for this thread, or returns (-1, -1) if all are taken."""
    threads = len(signals) // LINE - QUEUES
    for turn in range(threads):
        queue = (thread + turn) % threads
        signal = (QUEUES + queue) * LINE
        left = atomic_get(signals, signal)
        if left > 0:
            left = atomic_add(signals, signal, -1)
        if left > 0:
            batch, awake = (queue + 1) * _BATCHES - left, pool.state[AWAKE]
            return batch * awake // (threads * _BATCHES), (batch + 1) * awake // (threads * _BATCHES)
    return -1, -1


@kernel
def _advance(
    pool: Pool,
    circuit: Circuit,
    blend_table: BlendTable,
    signals: Signals,
    generations: int,
    tile_budget: int,
    wires: Rows,
    thread: int,
) -> int:
    """Runs whole generations and returns how many: fewer if the budget or the free tiles run out.

    The other threads step batches until the leader has finished.
    """
    threads, done = len(signals) // LINE - QUEUES, 0
    while done < generations and tile_budget > 0 and not atomic_get(signals, IS_OVER):
        if thread == LEADER:
            if not wake_neighbors(pool):
                break
            if pool.state[AWAKE] == 0:
                pool.state[PHASE] ^= (generations - done) & 1
                pool.state[CLOCK] += generations - done
                done = generations
                break
            if threads > 1:
                atomic_set(signals, UNFINISHED * LINE, threads * _BATCHES)
                for queue in range(threads):
                    atomic_set(signals, (QUEUES + queue) * LINE, _BATCHES)

        start, end = (0, pool.state[AWAKE]) if threads == 1 else _take_batch(pool, signals, thread)
        while start >= 0:
            exceeds_cache = pool.state[AWAKE] > (_COLORED_IN_CACHE if len(pool.colors) else _PLAIN_IN_CACHE)
            for index in range(start, end):
                ahead = int(np.int64(pool.awake[min(index + _LOOK_AHEAD, end - 1)]))
                if exceeds_cache:
                    _prefetch_tile(pool, ahead)
                _step_tile(pool, circuit, blend_table, wires, int(np.int64(pool.awake[index])), ahead)
            if threads == 1:
                break
            atomic_add(signals, UNFINISHED * LINE, -1)
            start, end = _take_batch(pool, signals, thread)

        if thread == LEADER:
            while atomic_get(signals, UNFINISHED * LINE):
                pass
            done, tile_budget = done + 1, tile_budget - pool.state[AWAKE]
            finish_generation(pool)
            pool.state[PHASE] ^= 1
            pool.state[CLOCK] += 1
    if thread == LEADER:
        atomic_set(signals, IS_OVER, 1)
    return done
