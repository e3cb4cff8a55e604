"""The garbage collector. It marks what the roots lead to, and slides that to the start of the store."""

import numpy as np
from numpy.typing import NDArray

from game.life.hashlife.nodes import (
    EMPTY,
    IS_LEAF,
    LEAF_UNITS,
    MARK,
    RESULT,
    STEP,
    Node,
    Store,
    child,
    children,
    enter,
    hash_of_leaf,
    hash_of_node,
)
from game.life.jit import inlined, kernel

Numbers = NDArray[np.int64]


@inlined
def _size_of(store: Store, node: Node) -> int:
    return LEAF_UNITS if store.units[node, STEP] == IS_LEAF else 1


@inlined
def _mark(store: Store, root: Node, keeps_results: bool, stack: Numbers) -> None:
    stack[0], depth = root, 1
    while depth:
        depth -= 1
        node = stack[depth]
        if node != EMPTY and not store.units[node, MARK]:
            store.units[node, MARK] = 1
            for field in range(RESULT + keeps_results):  # A leaf's are all empty.
                stack[depth] = child(store, node, field)
                depth += 1


@kernel
def collect(store: Store, roots: Numbers, keeps_results: bool, stack: Numbers) -> None:
    """Frees what the roots do not need, and renumbers the roots. `stack` has five places for each level."""
    units, end = store.units, store.used[0]
    for index in range(len(roots)):
        _mark(store, roots[index], keeps_results, stack)
    node = kept = LEAF_UNITS
    while node < end:
        if units[node, MARK]:
            units[node, MARK] = kept
            kept += _size_of(store, node)
        node += _size_of(store, node)
    for index in range(len(roots)):
        roots[index] = units[roots[index], MARK]
    node = LEAF_UNITS
    while node < end:
        if units[node, MARK] and units[node, STEP] != IS_LEAF:
            if units[node, RESULT] != EMPTY and not units[units[node, RESULT], MARK]:
                units[node, STEP] = 0
            for field in range(RESULT + 1):
                units[node, field] = units[units[node, field], MARK]
        node += _size_of(store, node)
    for slot in range(len(store.slots)):
        store.slots[slot] = 0
    node = LEAF_UNITS
    while node < end:
        size, moved = _size_of(store, node), child(store, node, MARK)
        if moved:
            for field in range(8 * size):
                units[moved, field] = units[node, field]
            units[moved, MARK] = 0
            nw, ne, sw, se = children(store, moved)
            enter(store, hash_of_node(nw, ne, sw, se) if size == 1 else hash_of_leaf(store, moved), moved)
        node += size
    store.used[0] = kept
