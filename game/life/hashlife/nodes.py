"""HashLife's memory: a quadtree in which equal squares are one node, found through a hash table.

A node of *level* n is a square of 2**n cells a side. A leaf is 32×32 bits, and any larger node is four
children. Node 0 is the empty square of every level. A node remembers its *result*: its middle half, some
power of two generations later. The same squares come up again and again in a regular pattern, at other places
and times, so most results are looked up and not worked out.

A node is an index into one array of 32-byte units. A leaf is one such unit and then four more for its rows.
New nodes go on the end, so children always come before their parents. Kernels cannot allocate: one that runs
short of room returns, and goes on once the store has grown or been collected.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.life.jit import ZERO, helper, inlined, kernel
from game.life.kernels.array_struct import ArrayStruct
from game.life.kernels.bands import BAND, load_half, repeated, store_half, used_rows
from game.life.kernels.instructions import prefetch
from game.life.quadtree import LEAF_SIDE, Leaves, Nodes

Node = int
EMPTY = 0
# A unit's fields. STEP is 1 + the exponent of the result's generations, or 0 if there is no result, or
# IS_LEAF. POPULATION is 0 until it is asked for, and stops at COUNTLESS. MARK is for the collector.
NORTHWEST, NORTHEAST, SOUTHWEST, SOUTHEAST, RESULT, STEP, POPULATION, MARK = range(8)
IS_LEAF = COUNTLESS = 2**32 - 1
LEAF_UNITS = 5
SLOTS_PER_UNIT = 1.5
BYTES_PER_UNIT = 32 + 12
MOST_UNITS = 2**31

_HALF, _INDEX_BITS = np.uint64(32), np.uint64(2**32 - 1)
_FACTORS = np.random.default_rng(0).integers(2**64, size=LEAF_SIDE, dtype=np.uint64) | np.uint64(1)
_A, _B, _MIXER = _FACTORS[:3]


@dataclass(frozen=True, eq=False)
class Store(ArrayStruct):
    """The hash table that holds every quadtree node of one board."""

    units: NDArray[np.uint32]  # [node, field]
    slots: NDArray[
        np.uint64
    ]  # the hash table, with linear probing: 32 bits of a node's hash, and then the node
    used: NDArray[np.int64]  # one number: the units in use

    @property
    def leaves(self) -> Leaves:
        """A view of the units that gives a leaf's rows when it is indexed by the leaf."""
        rows = self.units[1:]
        return np.lib.stride_tricks.as_strided(
            rows, (len(rows) - 3, LEAF_SIDE), rows.strides, writeable=False
        )


def empty_store(capacity: int) -> Store:
    spare = np.empty(8 * capacity + 16, np.uint32)
    start = -spare.ctypes.data % 64 // 4  # so that no node straddles two cache lines
    units = spare[start : start + 8 * capacity].reshape(-1, 8)
    units[:LEAF_UNITS] = 0  # The empty node has rows too.
    return Store(units, np.zeros(int(SLOTS_PER_UNIT * capacity), np.uint64), np.array([LEAF_UNITS], np.int64))


@inlined
def room(store: Store) -> int:
    return len(store.units) - int(store.used[0])


@inlined
def child(store: Store, node: Node, field: int) -> Node:
    return int(np.int64(store.units[node, field]))


@inlined
def children(store: Store, node: Node) -> tuple[Node, Node, Node, Node]:
    return child(store, node, 0), child(store, node, 1), child(store, node, 2), child(store, node, 3)


@inlined
def _mixed(total: np.uint64) -> np.uint64:
    return np.uint64((total ^ total >> _HALF) * _MIXER >> _HALF)


@inlined
def hash_of_node(nw: Node, ne: Node, sw: Node, se: Node) -> np.uint64:
    north, south = np.uint64(nw) | np.uint64(ne) << _HALF, np.uint64(sw) | np.uint64(se) << _HALF
    return _mixed(north * _A + south * _B)


@inlined
def hash_of_leaf(store: Store, leaf: Node) -> np.uint64:
    total, rows = ZERO, store.units[leaf + 1]
    for y in range(LEAF_SIDE):
        total += np.uint64(rows[y]) * _FACTORS[y]
    return _mixed(total)


@inlined
def _home_slot(store: Store, key: np.uint64) -> int:
    return int(np.int64(key * np.uint64(len(store.slots)) >> _HALF))


@inlined
def _next_slot(store: Store, slot: int) -> int:
    return slot + 1 if slot + 1 < len(store.slots) else 0


@inlined
def fetch_slot(store: Store, key: np.uint64) -> None:
    """Starts fetching the slot that a `join` will read, so that several can be on their way at once."""
    prefetch(store.slots, 8 * _home_slot(store, key))


@inlined
def fetch_node(store: Store, key: np.uint64) -> None:
    """Starts fetching the node that a `join` will most likely find."""
    prefetch(store.units, 32 * int(np.int64(store.slots[_home_slot(store, key)] & _INDEX_BITS)))


@inlined
def enter(store: Store, key: np.uint64, node: Node) -> None:
    """Puts a node that is not yet there in the hash table."""
    slot = _home_slot(store, key)
    while store.slots[slot]:
        slot = _next_slot(store, slot)
    store.slots[slot] = key << _HALF | np.uint64(node)


@inlined
def _append(store: Store, slot: int, key: np.uint64, step: int, size: int) -> Node:
    node = int(store.used[0])
    unit = store.units[node]
    unit[RESULT], unit[STEP], unit[POPULATION], unit[MARK] = 0, step, 0, 0
    store.slots[slot], store.used[0] = key << _HALF | np.uint64(node), node + size
    return node


@helper
def join(store: Store, nw: Node, ne: Node, sw: Node, se: Node) -> Node:
    """Finds or makes the node with these children. There must be room for one."""
    return join_hashed(store, hash_of_node(nw, ne, sw, se), nw, ne, sw, se)


@inlined
def join_hashed(store: Store, key: np.uint64, nw: Node, ne: Node, sw: Node, se: Node) -> Node:
    if nw | ne | sw | se == EMPTY:
        return EMPTY
    slot = _home_slot(store, key)
    while store.slots[slot]:
        if store.slots[slot] >> _HALF == key:
            node = int(np.int64(store.slots[slot] & _INDEX_BITS))
            unit = store.units[node]
            if (unit[0] == nw) & (unit[1] == ne) & (unit[2] == sw) & (unit[3] == se):
                return node
        slot = _next_slot(store, slot)
    unit = store.units[store.used[0]]
    unit[0], unit[1], unit[2], unit[3] = nw, ne, sw, se
    return _append(store, slot, key, 0, 1)


@inlined
def draft_rows(store: Store) -> NDArray[np.uint32]:
    """Where to write a leaf's rows before calling `drafted_leaf`. There must be room for one."""
    rows: NDArray[np.uint32] = store.units[store.used[0] + 1]
    return rows


@inlined
def _are_same(rows: NDArray[np.uint32], others: NDArray[np.uint32]) -> bool:
    changes = repeated(ZERO)
    for y in range(0, LEAF_SIDE, BAND):
        changes |= load_half(rows, y) ^ load_half(others, y)
    return not used_rows(changes)


@helper
def drafted_leaf(store: Store) -> Node:
    """Finds or makes the leaf whose rows are at `draft_rows`."""
    rows = draft_rows(store)
    if _are_same(rows, store.units[EMPTY + 1]):
        return EMPTY
    key = hash_of_leaf(store, store.used[0])
    slot = _home_slot(store, key)
    while store.slots[slot]:
        if store.slots[slot] >> _HALF == key:
            node = int(np.int64(store.slots[slot] & _INDEX_BITS))
            if store.units[node, STEP] == IS_LEAF and _are_same(rows, store.units[node + 1]):
                return node
        slot = _next_slot(store, slot)
    store_half(store.units[store.used[0]], 0, repeated(ZERO))  # With no children, no `join` can find it.
    return _append(store, slot, key, IS_LEAF, LEAF_UNITS)


@kernel
def add_nodes(store: Store, contents: Nodes, nodes: Nodes, start: int) -> int:
    """Fills in the node for each row of four children, or of a leaf's 32 rows. Returns where room ran out."""
    for index in range(start, len(contents)):
        if room(store) < LEAF_UNITS:
            return index
        row = contents[index]
        if len(row) == LEAF_SIDE:
            for y in range(LEAF_SIDE):
                draft_rows(store)[y] = row[y]
            nodes[index] = drafted_leaf(store)
        else:
            nodes[index] = join(store, np.int64(row[0]), np.int64(row[1]), np.int64(row[2]), np.int64(row[3]))  # type: ignore[arg-type]
    return len(contents)


@kernel
def copy_slots(old: Store, new: Store, scratch: NDArray[np.uint64]) -> None:
    """Fills a larger store's hash table.

    Slots are in the order of their hashes, so it is one pass over both.
    """
    for start in range(0, len(old.slots), len(scratch)):
        count = 0
        for slot in range(start, min(start + len(scratch), len(old.slots))):  # with no branch to mispredict
            scratch[count] = old.slots[slot]
            count += old.slots[slot] != 0
        for index in range(count):
            enter(new, scratch[index] >> _HALF, int(np.int64(scratch[index] & _INDEX_BITS)))
