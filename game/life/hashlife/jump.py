"""The kernel that works out a node's result.

A node's 4×4 grandchildren make nine overlapping squares of half its size. Their results are 3×3 squares,
which make four more, and the results of those are the four quarters of the answer. Each of the two rounds
runs half of the generations of a full result.

A node that is too large to run in full takes a short result, for the lowest bits of the jump's length. If the
highest of those is set, its second round is full and its first is short. If not, the second is short, and the
first only takes the middles. So a jump of any length is one pass over the tree, and the same length again
finds its results.

Plain recursion would spend most of its time waiting for one node after another to come from memory. So each
result is a task, from `tasks.py`, with three turns: to join the nine, the four, and the answer. A batch of
tasks take their turns together, and all of their nodes are fetched at once. A node of four leaves is a base
case, which waits in the queue of `cases.py` and takes no further turn.
"""

import numpy as np

from game.life.color.blend_table import BlendTable
from game.life.hashlife.base_case import MOST_GENERATIONS, Quad, run_leaves
from game.life.hashlife.cases import CAPACITY, Cases, add_case, finish_cases, offer_cases, run_some_cases
from game.life.hashlife.leaves import MIXED_UNITS, draft_rows, drafted_leaf
from game.life.hashlife.nodes import (
    EMPTY,
    NORTHEAST,
    NORTHWEST,
    SOUTHEAST,
    SOUTHWEST,
    Store,
    child,
    children,
    fetch_bucket,
    guess,
    has_children,
    join,
    key_of_node,
    room,
)
from game.life.hashlife.tasks import (
    BATCH,
    EXPONENT_BITS,
    FULL,
    LEVEL,
    NODE,
    ODD_BITS,
    OWN_STEP,
    SQUARES,
    TURN,
    TURNS,
    Task,
    Tasks,
    await_results,
    finish,
    is_over,
    take_batch,
)
from game.life.jit import helper, inlined, kernel
from game.life.kernels.bands import Rows
from game.life.kernels.circuit import Circuit
from game.life.kernels.instructions import atomic_get, atomic_set
from game.life.quadtree import LEAF_LEVEL
from game.life.threads import IS_OVER, LEADER, Signals

LEAST_ROOM = SQUARES * MIXED_UNITS  # for one task's turn
_NINE, _FOUR, _ANSWER = range(TURNS)
_KEY, _GUESS, _TASK, _SQUARE = range(4, 8)  # a join's fields, after its four children
_MIDDLES = -1  # the step of a round that runs no generations
_EXPONENT = (1 << EXPONENT_BITS) - 1
_BASE_LEVEL = LEAF_LEVEL + 1
_LEAF_WORK = 8  # for each case that is run cell by cell, against 1 for a turn


@inlined
def _rounds_of(step: int, level: int) -> tuple[int, int]:
    """The steps of a node's two rounds."""
    if step == FULL:
        return FULL, FULL
    highest = level - 3 - (step & _EXPONENT)  # the bit of the odd factor that is worth a full round
    if highest >= ODD_BITS or not step >> EXPONENT_BITS + highest:
        return _MIDDLES, step
    return (step ^ 1 << EXPONENT_BITS + highest if highest else _MIDDLES), FULL


@inlined
def _ask(store: Store, tasks: Tasks, joins: int, task: Task, square: int, quad: Quad) -> int:
    """Asks for one of a task's squares to be the node with four children. Returns how many are asked for."""
    row, (nw, ne, sw, se) = tasks.joins[joins], quad
    key = key_of_node(nw, ne, sw, se)
    row[0], row[1], row[2], row[3], row[_KEY], row[_TASK], row[_SQUARE] = nw, ne, sw, se, key, task, square
    tasks.frames[task, square] = EMPTY
    fetch_bucket(store, key)
    # An empty square needs no join. A branch here would often be mispredicted.
    return joins + int(nw | ne | sw | se != EMPTY)


@inlined
def _ask_for_nine(store: Store, tasks: Tasks, joins: int, task: Task) -> int:
    """The four at the corners are the node's own children."""
    frame = tasks.frames[task]
    frame[0], frame[2], frame[6], frame[8] = children(store, frame[NODE])
    _, b, e, f = children(store, frame[0])  # The grandchildren are a to p, in reading order.
    c, _, g, h = children(store, frame[2])
    i, j, _, n = children(store, frame[6])
    k, l, o, _ = children(store, frame[8])  # noqa: E741
    joins = _ask(store, tasks, joins, task, 1, (b, c, f, g))
    joins = _ask(store, tasks, joins, task, 3, (e, f, i, j))
    joins = _ask(store, tasks, joins, task, 4, (f, g, j, k))
    joins = _ask(store, tasks, joins, task, 5, (g, h, k, l))
    return _ask(store, tasks, joins, task, 7, (j, k, n, o))


@inlined
def _ask_for_four(store: Store, tasks: Tasks, joins: int, task: Task) -> int:
    frame = tasks.frames[task]
    for square in range(4):
        at = square + square // 2
        joins = _ask(
            store, tasks, joins, task, square, (frame[at], frame[at + 1], frame[at + 3], frame[at + 4])
        )
    return joins


@inlined
def _grandchild(store: Store, node: int, row: int, column: int) -> int:
    return child(store, child(store, node, (row & 2) + (column >> 1)), 2 * (row & 1) + (column & 1))


@helper
def _ask_for_middles(
    store: Store,
    circuit: Circuit,
    blend_table: BlendTable,
    wires: Rows,
    sheets: Rows,
    tasks: Tasks,
    joins: int,
    task: Task,
) -> int:
    frame = tasks.frames[task]
    for square in range(SQUARES):
        node, row, column = frame[NODE], square // 3, square % 3
        nw, ne = _grandchild(store, node, row, column), _grandchild(store, node, row, column + 1)
        sw, se = _grandchild(store, node, row + 1, column), _grandchild(store, node, row + 1, column + 1)
        if frame[LEVEL] - 1 == _BASE_LEVEL:
            quad = nw, ne, sw, se
            frame[square] = nw | ne | sw | se and drafted_leaf(
                store, run_leaves(store, circuit, blend_table, wires, sheets, quad, 0, draft_rows(store))
            )
        else:
            nw, ne = child(store, nw, SOUTHEAST), child(store, ne, SOUTHWEST)
            quad = nw, ne, child(store, sw, NORTHEAST), child(store, se, NORTHWEST)
            joins = _ask(store, tasks, joins, task, square, quad)
    return joins


@inlined
def _join_all(store: Store, tasks: Tasks, joins: int) -> None:
    for index in range(joins):
        tasks.joins[index, _GUESS] = guess(store, np.uint64(tasks.joins[index, _KEY]))
    for index in range(joins):
        row = tasks.joins[index]
        node, nw, ne, sw, se = row[_GUESS], row[0], row[1], row[2], row[3]
        is_right = has_children(store, node, nw, ne, sw, se)
        tasks.frames[row[_TASK], row[_SQUARE]] = node if is_right else join(store, nw, ne, sw, se)


@inlined
def _end_turns(store: Store, tasks: Tasks, count: int) -> None:
    for index in range(count):
        task = tasks.batch[index]
        frame = tasks.frames[task]
        first, second = _rounds_of(frame[OWN_STEP], frame[LEVEL])
        if frame[TURN] == _ANSWER:
            finish(store, tasks, task, frame[0])
        elif frame[TURN] == _FOUR:
            await_results(store, tasks, task, 4, second)
        elif frame[LEVEL] != _BASE_LEVEL:
            await_results(store, tasks, task, 0 if first == _MIDDLES else SQUARES, first)


@kernel
def jump(
    store: Store,
    circuit: Circuit,
    blend_table: BlendTable,
    wires: Rows,
    tasks: Tasks,
    cases: Cases,
    work: int,
    signals: Signals,
    thread: int,
) -> bool:
    """Gives turns to the ready tasks, until work or room runs out. Returns whether the jump has ended.

    The second thread runs base cases until the leader has finished. So does the leader when it has no task.
    """
    added = finished = count = 0  # cases, and the tasks in the batch
    while not atomic_get(signals, IS_OVER):
        if thread == LEADER:
            finished = finish_cases(store, tasks, cases, finished, added)
            waiting = added - finished
            can_go_on = work > 0 and waiting <= CAPACITY - BATCH
            count = take_batch(tasks, (room(store) - waiting * MIXED_UNITS) // LEAST_ROOM if can_go_on else 0)
            if count == waiting == 0:
                atomic_set(signals, IS_OVER, 1)
        if count == 0:
            run_some_cases(store, circuit, blend_table, wires, cases, signals, thread)
            continue
        joins, work = 0, work - count
        for index in range(count):
            task = tasks.batch[index]
            frame = tasks.frames[task]
            if frame[TURN] == _ANSWER:
                joins = _ask(store, tasks, joins, task, 0, (frame[0], frame[1], frame[2], frame[3]))
            elif frame[TURN] == _FOUR:
                joins = _ask_for_four(store, tasks, joins, task)
            elif frame[LEVEL] == _BASE_LEVEL:
                generations = (frame[OWN_STEP] >> EXPONENT_BITS) << (frame[OWN_STEP] & _EXPONENT)
                add_case(cases, added, task, children(store, frame[NODE]), generations or MOST_GENERATIONS)
                added, work = added + 1, work - _LEAF_WORK
            elif _rounds_of(frame[OWN_STEP], frame[LEVEL])[0] == _MIDDLES:
                sheets = cases.sheets[LEADER]
                joins = _ask_for_middles(store, circuit, blend_table, wires, sheets, tasks, joins, task)
            else:
                joins = _ask_for_nine(store, tasks, joins, task)
        offer_cases(signals, added)
        _join_all(store, tasks, joins)
        _end_turns(store, tasks, count)
    return is_over(tasks)
