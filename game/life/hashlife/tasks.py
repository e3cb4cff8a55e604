"""The results that a jump is working out, kept in arrays so that it can pause.

A *task* is a row of `Tasks.frames`, and works out one node's result. It is *ready* unless it waits for the
results of some of its squares. Meanwhile its node has _PENDING and the task in place of the result, so any
other task that wants it waits too. The squares that wait for a task are a linked list. A jump may be dropped
at any time, so a _PENDING counts only if its task is still about that node.

A *step* stands for some generations in one field: their odd factor, and then the exponent of two.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from game.life.hashlife.nodes import EMPTY, MOST_UNITS, RESULT, SHORT_RESULT, STEP, Node, Store, child
from game.life.jit import inlined, kernel
from game.life.kernels.array_struct import ArrayStruct
from game.life.kernels.instructions import prefetch

Task = int
ODD_BITS, EXPONENT_BITS = 21, 10
FULL = 0  # the step of a full result
BATCH = 32  # tasks that take a turn together

# A frame's fields. It starts with nine squares, each of which gives way to its result.
SQUARES = 9
NODE, LEVEL, OWN_STEP, TURN, _WAITS, _FIRST_WAITER, _NEXT_WAITERS = range(SQUARES, SQUARES + 7)
_FIELDS = _NEXT_WAITERS + SQUARES
TURNS = 3
# Indexes into `Tasks.state`, after the number of tasks that are ready for each turn: the frames ever used,
# and the first of a list of free ones.
_OPENED, _FREE = TURNS, TURNS + 1
_CALLER = _NONE = 0  # The first frame only waits for the whole jump's result, so 0 can end a list.
_PENDING = MOST_UNITS
_SQUARE_BITS = 4  # A waiter is a task, and then one of its squares.


@dataclass(frozen=True, eq=False)
class Tasks(ArrayStruct):
    """The working memory of one jump at a time."""

    frames: NDArray[np.int64]  # [task, field]
    ready: NDArray[np.int64]  # [height, turn]: a stack of tasks for each turn
    state: NDArray[np.int64]
    batch: NDArray[np.int64]  # the tasks whose turn it is
    joins: NDArray[np.int64]  # [join, field]: the nodes that they ask for

    @property
    def result(self) -> Node:
        """That of the whole jump, once no task is ready."""
        return self.frames.item(_CALLER, 0)

    @property
    def is_full(self) -> bool:
        """Whether a whole batch may lack the frames for its squares."""
        return len(self.frames) - self.state.item(_OPENED) < BATCH * SQUARES

    def grown(self) -> "Tasks":
        return replace(self, frames=np.tile(self.frames, (2, 1)), ready=np.tile(self.ready, (2, 1)))

    def held_nodes(self) -> NDArray[np.int64]:
        """A view of every node that the tasks hold, for the collector to keep and renumber."""
        frames = self.frames[: self.state[_OPENED]]
        frames[(frames[:, TURN] == 0) | (frames[:, NODE] == EMPTY), :SQUARES] = EMPTY  # These are stale.
        return frames[:, : NODE + 1]


def no_tasks() -> Tasks:
    shapes = (512, _FIELDS), (512, TURNS), TURNS + 2, BATCH, (BATCH * SQUARES, 8)
    frames, ready, state, batch, joins = (np.zeros(shape, np.int64) for shape in shapes)
    return Tasks(frames, ready, state, batch, joins)


def step_for(generations: int) -> int:
    exponent = (generations & -generations).bit_length() - 1
    return generations >> exponent << EXPONENT_BITS | exponent


@inlined
def _make_ready(tasks: Tasks, task: Task) -> None:
    turn = tasks.frames[task, TURN]
    tasks.ready[tasks.state[turn], turn] = task
    tasks.state[turn] += 1


@inlined
def is_over(tasks: Tasks) -> bool:
    return bool(tasks.state[0] | tasks.state[1] | tasks.state[2] == 0)


@inlined
def take_batch(tasks: Tasks, most: int) -> int:
    """Fills the batch with ready tasks, and returns how many.

    The last turn goes first, which keeps few tasks open. Like turns together make branches predictable.
    """
    most = min(most, BATCH, (len(tasks.frames) - tasks.state[_OPENED]) // SQUARES)
    count = 0
    for turn in range(TURNS - 1, -1, -1):
        while count < most and tasks.state[turn]:
            tasks.state[turn] -= 1
            tasks.batch[count] = tasks.ready[tasks.state[turn], turn]
            count += 1
    return count


@inlined
def _remember(store: Store, node: Node, step: int, result: Node) -> None:
    if step == FULL:
        store.units[node, RESULT] = result
    else:
        store.units[node, SHORT_RESULT], store.units[node, STEP] = result, step


@inlined
def _recall(store: Store, node: Node, step: int) -> Node:
    if step == FULL:
        return child(store, node, RESULT)
    is_that_step = (child(store, node, STEP) == step) | (node == EMPTY)
    return child(store, node, SHORT_RESULT) if is_that_step else _PENDING


@inlined
def _open(store: Store, tasks: Tasks, node: Node, level: int, step: int) -> Task:
    task: Task = tasks.state[_FREE]
    if task == _NONE:
        task = tasks.state[_OPENED]
        tasks.state[_OPENED] += 1
    else:
        tasks.state[_FREE] = tasks.frames[task, _FIRST_WAITER]
    frame = tasks.frames[task]
    frame[NODE], frame[LEVEL], frame[OWN_STEP] = node, level, step
    frame[TURN], frame[_FIRST_WAITER] = 0, _NONE
    _remember(store, node, step, _PENDING + task)
    _make_ready(tasks, task)
    for quarter in range(4):
        prefetch(store.units[child(store, node, quarter)], 0)
    return task


@inlined
def await_results(store: Store, tasks: Tasks, task: Task, squares: int, step: int) -> None:
    """Ends a task's turn. It has the next when its first so many squares have given way to their results."""
    frames, frame, waits = tasks.frames, tasks.frames[task], 0
    for square in range(squares):
        node = frame[square]
        result = _recall(store, node, step)
        if result < _PENDING:
            frame[square] = result
            continue
        other = result - _PENDING
        is_open = _NONE < other < tasks.state[_OPENED]
        if not (is_open and frames[other, NODE] == node and frames[other, OWN_STEP] == step):
            other = _open(store, tasks, node, frame[LEVEL] - 1, step)
        frame[_NEXT_WAITERS + square] = frames[other, _FIRST_WAITER]
        frames[other, _FIRST_WAITER] = task << _SQUARE_BITS | square + 1  # never _NONE
        waits += 1
    frame[_WAITS] = waits
    frame[TURN] += 1
    if waits == 0 and task != _CALLER:
        _make_ready(tasks, task)


@inlined
def finish(store: Store, tasks: Tasks, task: Task, result: Node) -> None:
    """Hands a result to the squares that wait for it, at once, since a collection may drop a node's own."""
    frame = tasks.frames[task]
    _remember(store, frame[NODE], frame[OWN_STEP], result)
    waiter = frame[_FIRST_WAITER]
    while waiter != _NONE:
        other, square = waiter >> _SQUARE_BITS, (waiter & (1 << _SQUARE_BITS) - 1) - 1
        tasks.frames[other, square], waiter = result, tasks.frames[other, _NEXT_WAITERS + square]
        tasks.frames[other, _WAITS] -= 1
        if tasks.frames[other, _WAITS] == 0 and other != _CALLER:
            _make_ready(tasks, other)
    frame[NODE], frame[_FIRST_WAITER], tasks.state[_FREE] = EMPTY, tasks.state[_FREE], task


@kernel
def begin(store: Store, tasks: Tasks, root: Node, level: int, step: int) -> None:
    """Drops any tasks, and asks for the short result of a root."""
    for turn in range(TURNS):
        tasks.state[turn] = 0
    tasks.state[_OPENED], tasks.state[_FREE] = 1, _NONE
    frame = tasks.frames[_CALLER]
    for field in range(NODE + 1):
        frame[field] = root
    frame[LEVEL], frame[TURN] = level + 1, 0
    await_results(store, tasks, _CALLER, 1, step)
