"""The garbage collector. It marks what the roots lead to, and slides that to the start of the store.

The hash table must be filled again afterward, so meanwhile its slots hold each node's mark and new place.
"""

import numpy as np
from numpy.typing import NDArray

from game.life.hashlife.leaves import is_leaf, key_of_leaf, palette, units_for
from game.life.hashlife.nodes import (
    EMPTY,
    FIRST_NODE,
    MOST_UNITS,
    RESULT,
    STEP,
    UNKNOWN,
    Node,
    Store,
    child,
    children,
    enter,
    fetch_bucket,
    key_of_node,
)
from game.life.jit import inlined, kernel

Numbers = NDArray[np.int64]
LINKS = STEP  # The fields before it hold nodes.
_LOOK_AHEAD = 32  # units


@inlined
def _size_of(store: Store, node: Node) -> int:
    return units_for(palette(store, node)) if is_leaf(store, node) else 1


@kernel
def index_nodes(store: Store) -> None:
    """Fills an empty hash table."""
    node = FIRST_NODE
    while node < store.used[0]:
        nw, ne, sw, se = children(store, min(node + _LOOK_AHEAD, len(store.units) - 1))
        fetch_bucket(store, key_of_node(nw, ne, sw, se))
        if is_leaf(store, node):
            enter(store, key_of_leaf(store.units[node + 1], palette(store, node)), node)
            node += _size_of(store, node)
        else:
            nw, ne, sw, se = children(store, node)
            enter(store, key_of_node(nw, ne, sw, se), node)
            node += 1


@inlined
def _clear_slots(store: Store) -> None:
    for slot in range(len(store.slots)):
        store.slots[slot] = 0


@inlined
def _mark(store: Store, root: Node, keeps_results: bool, stack: Numbers) -> None:
    stack[0], depth = root, 1
    while depth:
        depth -= 1
        node = stack[depth]
        if EMPTY < node < MOST_UNITS and not store.slots[node]:
            store.slots[node] = 1
            for field in range(0 if is_leaf(store, node) else LINKS if keeps_results else RESULT):
                stack[depth] = child(store, node, field)
                depth += 1


@kernel
def collect(store: Store, roots: Numbers, keeps_results: bool, stack: Numbers) -> None:
    """Frees what the roots do not need, and renumbers the roots. `stack` has LINKS places for each level."""
    units, places, end = store.units, store.slots, store.used[0]
    _clear_slots(store)
    for index in range(len(roots)):
        _mark(store, roots[index], keeps_results, stack)
    node = kept = FIRST_NODE
    while node < end:
        if places[node]:
            places[node] = kept
            kept += _size_of(store, node)
        node += _size_of(store, node)
    for index in range(len(roots)):
        roots[index] = places[roots[index]]
    node = FIRST_NODE
    while node < end:
        size, moved = _size_of(store, node), int(np.int64(places[node]))
        if moved:
            for field in range(8 * size):
                units[moved, field] = units[node, field]
            for field in range(LINKS if size == 1 else 0):
                linked = child(store, moved, field)
                if EMPTY < linked < MOST_UNITS:
                    units[moved, field] = np.int64(places[linked]) or UNKNOWN
        node += size
    store.used[0] = kept
    _clear_slots(store)
    index_nodes(store)
