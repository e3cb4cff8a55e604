"""The kernel that works out a node's result.

A node's 4×4 grandchildren make nine overlapping squares of half its size. Their results are 3×3 squares,
which make four more, and the results of those are the four quarters of the answer. Each of the two rounds
runs half of the generations. For a shorter jump the first round runs none, and only takes the middles.

The recursion has a stack of its own, with one frame for each level. That lets it stop and go on, and numba
cannot cache a function that calls itself.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.life.hashlife.base_case import run_leaves
from game.life.hashlife.nodes import (
    EMPTY,
    LEAF_UNITS,
    NORTHEAST,
    NORTHWEST,
    RESULT,
    SOUTHEAST,
    SOUTHWEST,
    STEP,
    Node,
    Store,
    child,
    children,
    fetch_node,
    fetch_slot,
    hash_of_node,
    join,
    join_hashed,
    room,
)
from game.life.jit import helper, inlined, kernel
from game.life.kernels.array_struct import ArrayStruct
from game.life.kernels.bands import Rows
from game.life.kernels.circuit import Circuit
from game.life.quadtree import LEAF_LEVEL

Frame = NDArray[np.int64]
# A frame's fields. The nine squares come first, then a gap, and then the four. Each gives way to its result.
_BETWEEN_ROUNDS, NODE, NEXT = 9, 14, 15
UNOPENED = -1  # in NEXT, which is otherwise the square to work on
LEAST_ROOM = 16 * LEAF_UNITS  # for one turn of the loop
_BASE_LEVEL = LEAF_LEVEL + 1
_LEAF_WORK = 4  # for each case that is run cell by cell, against 1 for a turn


@dataclass(frozen=True, eq=False)
class Stack(ArrayStruct):
    """The call stack of a jump through time, kept in arrays so that it can pause."""

    frames: NDArray[np.int64]  # [level, field]


def first_stack(root: Node, level: int) -> Stack:
    frames = np.zeros((level + 1, 16), np.int64)
    frames[level, NODE], frames[level, NEXT] = root, UNOPENED
    return Stack(frames)


@helper
def _take_middles(store: Store, circuit: Circuit, wires: Rows, stack: Stack, level: int) -> None:
    """Stands in for the first round of a short jump."""
    frame, grid = stack.frames[level], stack.frames[0]  # No node has level 0, so its frame is free.
    for at in range(16):
        row, column = at >> 2, at & 3
        quarter = child(store, frame[NODE], (row & 2) + (column >> 1))
        grid[at] = child(store, quarter, 2 * (row & 1) + (column & 1))
    for square in range(9):
        at = square + square // 3
        nw, ne, sw, se = grid[at], grid[at + 1], grid[at + 4], grid[at + 5]
        if level - 1 == _BASE_LEVEL:
            frame[square] = nw | ne | sw | se and run_leaves(store, circuit, wires, nw, ne, sw, se, 0)
        else:
            nw, ne = child(store, nw, SOUTHEAST), child(store, ne, SOUTHWEST)
            frame[square] = join(store, nw, ne, child(store, sw, NORTHEAST), child(store, se, NORTHWEST))


@inlined
def _begin_first_round(store: Store, frame: Frame) -> None:
    """Makes the nine squares. The four at the corners are the node's own children."""
    frame[0], frame[2], frame[6], frame[8] = children(store, frame[NODE])
    _, b, e, f = children(store, frame[0])  # The grandchildren are a to p, in reading order.
    c, _, g, h = children(store, frame[2])
    i, j, _, n = children(store, frame[6])
    k, l, o, _ = children(store, frame[8])  # noqa: E741
    north, west, middle = hash_of_node(b, c, f, g), hash_of_node(e, f, i, j), hash_of_node(f, g, j, k)
    east, south = hash_of_node(g, h, k, l), hash_of_node(j, k, n, o)
    for key in (north, west, middle, east, south):
        fetch_slot(store, key)
    for key in (north, west, middle, east, south):
        fetch_node(store, key)
    frame[1] = join_hashed(store, north, b, c, f, g)
    frame[3] = join_hashed(store, west, e, f, i, j)
    frame[4] = join_hashed(store, middle, f, g, j, k)
    frame[5] = join_hashed(store, east, g, h, k, l)
    frame[7] = join_hashed(store, south, j, k, n, o)


@inlined
def _begin_second_round(store: Store, frame: Frame) -> None:
    a, b, c = frame[0], frame[1], frame[2]
    d, e, f = frame[3], frame[4], frame[5]
    g, h, i = frame[6], frame[7], frame[8]
    nw, ne = hash_of_node(a, b, d, e), hash_of_node(b, c, e, f)
    sw, se = hash_of_node(d, e, g, h), hash_of_node(e, f, h, i)
    for key in (nw, ne, sw, se):
        fetch_slot(store, key)
    for key in (nw, ne, sw, se):
        fetch_node(store, key)
    frame[10] = join_hashed(store, nw, a, b, d, e)
    frame[11] = join_hashed(store, ne, b, c, e, f)
    frame[12] = join_hashed(store, sw, d, e, g, h)
    frame[13] = join_hashed(store, se, e, f, h, i)


@kernel
def jump(
    store: Store, circuit: Circuit, wires: Rows, stack: Stack, level: int, exponent: int, work: int
) -> int:
    """Works toward the top frame's result, 2**exponent generations on, starting in the frame of `level`.

    Returns the level to go on from if work or room ran out. Past the top level, the result is in the top
    NODE.
    """
    frames = stack.frames
    while level < len(frames) and work > 0 and room(store) >= LEAST_ROOM:
        frame, work = frames[level], work - 1
        square, step = frame[NEXT], min(exponent, level - 3) + 1
        if square == UNOPENED and exponent < level - 2:
            _take_middles(store, circuit, wires, stack, level)
            square = _BETWEEN_ROUNDS
        elif square == UNOPENED:
            _begin_first_round(store, frame)
            square = 0
        while square < NODE:
            if square == _BETWEEN_ROUNDS:
                _begin_second_round(store, frame)
                square += 1
            node = frame[square]
            unit = store.units[node]
            if (node != EMPTY) & (unit[STEP] != step):
                if level - 1 > _BASE_LEVEL:
                    break
                nw, ne, sw, se = children(store, node)
                unit[RESULT] = run_leaves(store, circuit, wires, nw, ne, sw, se, 1 << step - 1)
                unit[STEP], work = step, work - _LEAF_WORK
            frame[square] = unit[RESULT]
            square += 1
        frame[NEXT] = square
        if square < NODE:
            level -= 1
            frames[level, NODE], frames[level, NEXT] = frame[square], UNOPENED
        else:
            unit = store.units[frame[NODE]]
            frame[NODE] = unit[RESULT] = join(store, frame[10], frame[11], frame[12], frame[13])
            unit[STEP] = min(exponent, level - 2) + 1
            level += 1
            if level < len(frames):  # Handed up at once, since a collection may drop results.
                frames[level, frames[level, NEXT]] = frame[NODE]
                frames[level, NEXT] += 1
    return level
