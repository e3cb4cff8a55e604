"""Running generations on the tiles that are awake.

Stepping a tile writes only to that tile, so threads can share a generation and the result is the same for
any number of them. The first thread leads. It wakes tiles, deals them into one pile for each thread, and
settles them once all are stepped. Every thread takes batches from its own pile and then from the others',
so one that is late or absent holds nobody up.
"""

import numpy as np
from numpy.typing import NDArray

from game.life.kernels.ages import date_births, spare_the_hardy
from game.life.kernels.any_rule import age_the_dying, dying, next_in_rule
from game.life.kernels.births import Outcomes, color_births
from game.life.kernels.circuit import Circuit
from game.life.kernels.instructions import atomic_add, atomic_get, atomic_set
from game.life.kernels.jit import inlined, kernel
from game.life.kernels.life import next_in_life
from game.life.kernels.pool import AWAKE, CLOCK, EVERY_DIRECTION, LAST, PHASE, SELF, Pool, Rows, Tile
from game.life.kernels.schedule import settle, wake_witnesses
from game.life.kernels.sheets import load, store, used_columns
from game.life.kernels.tiles import witnesses

Signals = NDArray[np.int64]  # [signal, 0]; each has a cache line to itself
IS_OVER, UNFINISHED, PILES = range(3)
_LINE = 16
_BATCHES = 8  # in a pile
_LEADER = 0


def blank_signals(threads: int) -> Signals:
    return np.zeros((PILES + threads, _LINE), np.int64)


@inlined
def _step_tile(pool: Pool, circuit: Circuit, outcomes: Outcomes, wires: Rows, tile: Tile) -> None:
    """Writes a tile's next generation, and whom that wakes."""
    now = pool.state[PHASE]
    present, future = 2 * tile + now, 2 * tile + 1 - now
    directions, is_restless = pool.echo[tile], False
    if len(pool.born):
        date_births(pool, tile)
    old_top, old_bottom = pool.rows[tile, 1 - now, 0], pool.rows[tile, 1 - now, LAST]
    cells = next_in_life(pool, tile) if circuit.is_plain_life else next_in_rule(pool, circuit, wires, tile)
    if len(pool.walls):
        cells &= ~load(pool.walls, tile)
    if circuit.states > 2:
        cells &= ~dying(pool, tile)
    changes = used_columns(cells ^ load(pool.rows, future))
    store(pool.rows, future, cells)
    if circuit.is_hardy and spare_the_hardy(pool, tile):
        directions, is_restless = EVERY_DIRECTION, True
    directions |= witnesses(
        old_top ^ pool.rows[tile, 1 - now, 0], changes, old_bottom ^ pool.rows[tile, 1 - now, LAST]
    )
    if circuit.states > 2:
        deaths = load(pool.rows, present) & ~load(pool.rows, future)
        is_restless |= age_the_dying(pool, circuit.states, tile, deaths)
    if len(pool.colors):
        directions |= color_births(pool, circuit.neighbors, outcomes, tile)
    # Health and decay change a tile in ways that its two phases do not show.
    pool.stir[tile], pool.echo[tile] = directions | is_restless << SELF, is_restless << SELF


@inlined
def _take_batch(pool: Pool, signals: Signals, thread: int) -> tuple[int, int]:
    """A range of the awake list that is now this thread's to step, or (-1, -1) if all are taken."""
    threads = len(signals) - PILES
    for turn in range(threads):
        pile = (thread + turn) % threads
        signal = (PILES + pile) * _LINE
        left = atomic_get(signals, signal)
        if left > 0:
            left = atomic_add(signals, signal, -1)
        if left > 0:
            batch, awake = (pile + 1) * _BATCHES - left, pool.state[AWAKE]
            return batch * awake // (threads * _BATCHES), (batch + 1) * awake // (threads * _BATCHES)
    return -1, -1


@kernel
def advance(
    pool: Pool,
    circuit: Circuit,
    outcomes: Outcomes,
    wires: Rows,
    signals: Signals,
    thread: int,
    generations: int,
    tile_budget: int,
) -> int:
    """Runs whole generations and returns how many: fewer if the budget or the free tiles run out.

    All threads but the first only help, until IS_OVER is signaled.
    """
    threads, done = len(signals) - PILES, 0
    while done < generations and tile_budget > 0 and not atomic_get(signals, IS_OVER * _LINE):
        if thread == _LEADER:
            if not wake_witnesses(pool):
                break
            if pool.state[AWAKE] == 0:
                pool.state[PHASE] ^= (generations - done) & 1
                pool.state[CLOCK] += generations - done
                return generations
            if threads > 1:
                atomic_set(signals, UNFINISHED * _LINE, threads * _BATCHES)
                for pile in range(threads):
                    atomic_set(signals, (PILES + pile) * _LINE, _BATCHES)

        start, end = (0, pool.state[AWAKE]) if threads == 1 else _take_batch(pool, signals, thread)
        while start >= 0:
            for tile in pool.awake[start:end]:
                _step_tile(pool, circuit, outcomes, wires, int(np.int64(tile)))
            if threads == 1:
                break
            atomic_add(signals, UNFINISHED * _LINE, -1)
            start, end = _take_batch(pool, signals, thread)

        if thread == _LEADER:
            while atomic_get(signals, UNFINISHED * _LINE):
                pass
            done, tile_budget = done + 1, tile_budget - pool.state[AWAKE]
            settle(pool)
            pool.state[PHASE] ^= 1
            pool.state[CLOCK] += 1
    return done
