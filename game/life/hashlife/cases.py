"""The queue of base cases, which a second thread can run while the leader goes on with the tree.

Running a case only reads its four leaves, which never change, and writes to its own place in the queue. So
the leader alone touches the hash table and the tasks. Cases are numbered from 0 in each call of the kernel,
and the queue is empty again before the call returns.
"""

import threading
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.life.color.blend_table import BlendTable
from game.life.hashlife.base_case import Quad, blank_sheets, run_leaves
from game.life.hashlife.leaves import PLAIN_UNITS, key_of_leaf, leaf_with
from game.life.hashlife.nodes import Store, fetch_bucket
from game.life.hashlife.tasks import Task, Tasks, finish
from game.life.jit import inlined
from game.life.kernels.array_struct import ArrayStruct
from game.life.kernels.bands import Rows, aligned_rows
from game.life.kernels.circuit import Circuit
from game.life.kernels.instructions import CACHE_LINE, atomic_get, atomic_set, compare_and_set, prefetch
from game.life.quadtree import COLORED_PLANES, LEAF_SIDE
from game.life.threads import LINE, Signals

MOST_THREADS = 2  # The leader's own work leaves no more for a third.
CAPACITY = 512  # cases; a power of two
SIGNALS = 3  # IS_OVER and the next two
_OFFERED, _CLAIMED = LINE, 2 * LINE  # the signals that count cases
_GENERATIONS, _TASK, _KEY, _PALETTE = range(4, 8)  # a case's fields, after its four leaves
_NOT_RUN = -1  # in place of a palette
_LEAF_BYTES = 32 * PLAIN_UNITS
_SHARE = 32  # the most cases that a thread claims at once


@dataclass(frozen=True, eq=False)
class Cases(ArrayStruct):
    """A ring of base cases and their results."""

    fields: NDArray[np.int64]  # [case, field]; each case has a cache line to itself
    planes: NDArray[np.uint32]  # [case, row]: the leaf that it comes to
    sheets: Rows  # [thread, row]


class _Queues(threading.local):
    """A queue for each thread that leads, which serves all of its boards."""

    def __init__(self) -> None:
        self.cases = Cases(
            aligned_rows(CAPACITY // 8).view(np.int64).reshape(CAPACITY, -1),
            aligned_rows(CAPACITY).view(np.uint32).reshape(CAPACITY, COLORED_PLANES * LEAF_SIDE),
            blank_sheets(MOST_THREADS),
        )


queues = _Queues()


@inlined
def _slot_of(number: int) -> int:
    return number & CAPACITY - 1


@inlined
def add_case(cases: Cases, number: int, task: Task, quad: Quad, generations: int) -> None:
    case = cases.fields[_slot_of(number)]
    case[0], case[1], case[2], case[3] = quad
    case[_GENERATIONS], case[_TASK], case[_PALETTE] = generations, task, _NOT_RUN


@inlined
def offer_cases(signals: Signals, added: int) -> None:
    """Lets the threads claim the cases that have been added so far."""
    if added != signals[_OFFERED]:
        atomic_set(signals, _OFFERED, added)


@inlined
def run_some_cases(
    store: Store,
    circuit: Circuit,
    blend_table: BlendTable,
    wires: Rows,
    cases: Cases,
    signals: Signals,
    thread: int,
) -> None:
    """Claims up to half of the cases that are on offer, and runs them."""
    first = atomic_get(signals, _CLAIMED)
    end = min(first + _SHARE, (first + atomic_get(signals, _OFFERED) + 1) // 2)
    if first >= end or compare_and_set(signals, _CLAIMED, first, end) != first:
        return
    for number in range(first, end):
        for quarter in range(4):
            for offset in range(0, _LEAF_BYTES, CACHE_LINE):
                prefetch(store.units[cases.fields[_slot_of(number), quarter]], offset)
    for number in range(first, end):
        case, planes = cases.fields[_slot_of(number)], cases.planes[_slot_of(number)]
        quad, sheets = (case[0], case[1], case[2], case[3]), cases.sheets[thread]
        colors = run_leaves(store, circuit, blend_table, wires, sheets, quad, case[_GENERATIONS], planes)
        case[_KEY] = key_of_leaf(planes, colors)
        atomic_set(case, _PALETTE, colors)


@inlined
def finish_cases(store: Store, tasks: Tasks, cases: Cases, first: int, added: int) -> int:
    """Finishes the tasks of the cases that have been run, in order. Returns the first that has not."""
    end = first
    while end < added and atomic_get(cases.fields[_slot_of(end)], _PALETTE) != _NOT_RUN:
        fetch_bucket(store, np.uint64(cases.fields[_slot_of(end), _KEY]))
        prefetch(cases.planes[_slot_of(end)], 0)
        prefetch(cases.planes[_slot_of(end)], CACHE_LINE)
        end += 1
    for number in range(first, end):
        case, planes = cases.fields[_slot_of(number)], cases.planes[_slot_of(number)]
        finish(store, tasks, case[_TASK], leaf_with(store, planes, case[_PALETTE], np.uint64(case[_KEY])))
    return end
