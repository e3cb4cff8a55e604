"""The threads that share one call of a kernel. The first is the leader, and can do without the others."""

import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from game.errors import LifewakeError
from game.jobs import Result

Signals = NDArray[np.int64]  # what the threads of one call share, at indexes that are multiples of LINE
LINE = 16  # numbers, so that each signal has a cache line to itself
IS_OVER = 0  # the first signal, which the leader sets when it has finished
LEADER = 0  # the number of the calling thread

THREADS_VARIABLE = "LIFEWAKE_THREADS"
_MOST_THREADS = 4  # Waking and freeing tiles is not shared, so more would gain little.


class _CoreMonitor:
    """A monitor of processor time, which turns extra threads off for a while when the machine is busy.

    A thread that loses its core stalls the others, and one alone is then faster.
    """

    _TRIAL, _REST = 0.04, 1.0  # seconds
    _COARSE_TRIAL = 1.5  # Windows counts processor time in steps of 16 ms, so it takes longer to tell.
    _ENOUGH = 0.75

    def __init__(self) -> None:
        self._busy_until = self._wanted = self._got = 0.0

    def usable(self) -> int:
        if time.monotonic() < self._busy_until:
            return 1
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        return min(cores, _MOST_THREADS)

    def observe(self, wanted: float, got: float) -> None:
        """Records the processor seconds that a call's threads wanted, and those that they got."""
        self._wanted, self._got = self._wanted + wanted, self._got + got
        is_clock_coarse = time.process_time() == time.process_time()
        if self._wanted > (self._COARSE_TRIAL if is_clock_coarse else self._TRIAL):
            if self._got < self._ENOUGH * self._wanted:
                self._busy_until = time.monotonic() + self._REST
            self._wanted = self._got = 0.0


_cores = _CoreMonitor()
_workers = ThreadPoolExecutor(thread_name_prefix="lifewake-step")  # It starts a thread only when given work.


def thread_count() -> int:
    if not (chosen := os.environ.get(THREADS_VARIABLE)):
        return _cores.usable()
    if not chosen.isdecimal() or not 1 <= int(chosen) <= 64:
        raise LifewakeError(f"{THREADS_VARIABLE} must be a number from 1 to 64, not {chosen!r}")
    return int(chosen)


def run_together(run: Callable[[Signals, int], Result], threads: int, signal_count: int) -> Result:
    """Calls `run` with fresh signals and each thread's number, and returns the leader's result.

    The others must return once they see IS_OVER, which may be before they have begun.
    """
    signals = np.zeros(signal_count * LINE, np.int64)
    if threads == 1:
        return run(signals, LEADER)

    began, used = time.perf_counter(), time.process_time()
    try:
        with suppress(RuntimeError):  # No thread can start. The leader then does all of the work.
            for thread in range(1, threads):
                _workers.submit(run, signals, thread)
        return run(signals, LEADER)
    finally:
        signals[IS_OVER] = True  # in case the leader never began
        _cores.observe(threads * (time.perf_counter() - began), time.process_time() - used)
