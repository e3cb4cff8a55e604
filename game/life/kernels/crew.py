"""The threads that share the stepping of a large board."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache

from game.errors import LifewakeError
from game.life.kernels import step
from game.life.kernels.any_rule import blank_wires
from game.life.kernels.births import Outcomes
from game.life.kernels.circuit import Circuit
from game.life.kernels.pool import STIRRED, Pool

THREADS_VARIABLE = "LIFEWAKE_THREADS"
_MOST_THREADS = 4  # Waking and settling tiles is not shared, so more would gain little.
# Work is counted in tiles of plain Life. Python sees Ctrl+C only between kernel calls.
_WORK_PER_CALL = 400_000
_LEAST_SHARED_GENERATION, _LEAST_SHARED_CALL = 300, 20_000


def thread_count() -> int:
    if chosen := os.environ.get(THREADS_VARIABLE):
        if not chosen.isdecimal() or not 1 <= int(chosen) <= 64:
            raise LifewakeError(f"{THREADS_VARIABLE} must be a number from 1 to 64, not {chosen!r}")
        return int(chosen)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_THREADS)


def advance(pool: Pool, circuit: Circuit, outcomes: Outcomes, generations: int) -> int:
    """Runs whole generations for some milliseconds at most, and returns how many."""
    effort = 1 + len(circuit.gates) // 8 + 8 * (len(pool.colors) + len(pool.born) > 0)
    work = effort * int(pool.state[STIRRED])
    is_shared = work >= _LEAST_SHARED_GENERATION and work * generations >= _LEAST_SHARED_CALL
    threads = thread_count() if is_shared else 1
    signals = step.blank_signals(threads)

    def run(thread: int) -> int:
        wires = blank_wires(circuit)
        return step.advance(
            pool, circuit, outcomes, wires, signals, thread, generations, _WORK_PER_CALL // effort
        )

    try:
        with suppress(RuntimeError):  # No thread can start. The first one then does all of the work.
            for thread in range(1, threads):
                _workers().submit(run, thread)
        return run(0)
    finally:
        signals[step.IS_OVER] = True


@cache
def _workers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(thread_name_prefix="lifewake-step")
