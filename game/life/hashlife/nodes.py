"""HashLife's memory: a quadtree in which equal squares are one node, found through a hash table.

A node of *level* n is a square of 2**n cells a side. A leaf is 32×32 cells, and any larger node is four
children. Node 0 is the empty square of every level. A node remembers its *result*: its middle half, 2**(n-2)
generations later. It also remembers one *short result*, for fewer generations. The same squares come up again
and again in a regular pattern, at other places and times, so most results are looked up and not worked out.

A node is an index into one array of 32-byte units, and `leaves.py` tells what follows a leaf's first unit.
New nodes go on the end, so children always come before their parents. Kernels cannot allocate: one that runs
short of room returns, and goes on once the store has grown or been collected.

Nearly all of a jump's time goes to finding nodes, so the hash table is small and is read with few branches.
A slot has a node in its low bits, and a *tag* from the node's hash in the rest. Eight slots are a *bucket*,
whose tags are compared at once. A bucket fills from its start, and then spills into the next.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.life.jit import ONE, ZERO, helper, inlined
from game.life.kernels.array_struct import ArrayStruct
from game.life.kernels.instructions import equal_among_eight, highest_bit, lowest_bit, prefetch

Node = int
EMPTY = 0
# A unit's fields. STEP stands for the generations of the short result, and TALLY is for `read.py`.
NORTHWEST, NORTHEAST, SOUTHWEST, SOUTHEAST, RESULT, SHORT_RESULT, STEP, TALLY = range(8)
UNKNOWN = 2**32 - 1  # in place of a node, as is any number from MOST_UNITS up
FIRST_NODE = 5  # The empty node has room for a leaf's rows too.
BYTES_PER_UNIT = 32 + 6
MOST_UNITS = 2**31

_SLOTS_PER_UNIT = 1.5
_BUCKET = 8
_HALF, _LOW_HALF = np.uint64(32), np.uint64(2**32 - 1)
_A, _B, _MIXER = np.random.default_rng(0).integers(2**64, size=3, dtype=np.uint64) | ONE


@dataclass(frozen=True, eq=False)
class Store(ArrayStruct):
    """The hash table that holds every quadtree node of one board."""

    units: NDArray[np.uint32]  # [node, field]
    slots: NDArray[np.uint32]
    used: NDArray[np.int64]  # one number: the units in use


def empty_store(capacity: int) -> Store:
    buckets = int(_SLOTS_PER_UNIT * capacity) // _BUCKET
    units, slots = _aligned(8 * capacity).reshape(-1, 8), _aligned(_BUCKET * buckets)
    return Store(units, slots, np.array([FIRST_NODE], np.int64))


def _aligned(length: int) -> NDArray[np.uint32]:
    """Zeros that start on a cache line, so that no unit or bucket straddles two."""
    spare = np.zeros(length + 16, np.uint32)
    start = -spare.ctypes.data % 64 // 4
    return spare[start : start + length]


@inlined
def room(store: Store) -> int:
    return len(store.units) - int(store.used[0])


@inlined
def child(store: Store, node: Node, field: int) -> Node:
    return int(np.int64(store.units[node, field]))


@inlined
def children(store: Store, node: Node) -> tuple[Node, Node, Node, Node]:
    return child(store, node, 0), child(store, node, 1), child(store, node, 2), child(store, node, 3)


# The hash table


@inlined
def mixed(total: np.uint64) -> np.uint64:
    """A key, whose high half chooses a bucket and whose low half gives a tag."""
    return np.uint64((total ^ total >> _HALF) * _MIXER)


@inlined
def key_of_node(nw: Node, ne: Node, sw: Node, se: Node) -> np.uint64:
    north, south = np.uint64(nw) | np.uint64(ne) << _HALF, np.uint64(sw) | np.uint64(se) << _HALF
    return mixed(north * _A + south * _B)


@inlined
def _tag_bits(store: Store) -> np.uint64:
    return _LOW_HALF << np.uint64(highest_bit(np.uint64(len(store.units) - 1)) + 1) & _LOW_HALF


@inlined
def home_bucket(store: Store, key: np.uint64) -> int:
    return int(np.int64((key >> _HALF) * np.uint64(len(store.slots) // _BUCKET) >> _HALF)) * _BUCKET


@inlined
def next_bucket(store: Store, bucket: int) -> int:
    return bucket + _BUCKET if bucket + _BUCKET < len(store.slots) else 0


@inlined
def is_full(store: Store, bucket: int) -> bool:
    return bool(store.slots[bucket + _BUCKET - 1] != 0)


@inlined
def matches_in(store: Store, bucket: int, key: np.uint64) -> np.uint64:
    """A bit for each slot of a bucket that has a key's tag."""
    return equal_among_eight(store.slots, bucket, key, _tag_bits(store))


@inlined
def first_match(store: Store, bucket: int, matches: np.uint64) -> Node:
    slot = np.uint64(store.slots[bucket + (lowest_bit(matches) & _BUCKET - 1)])
    return int(np.int64(slot & ~_tag_bits(store))) * int(matches != 0)


@inlined
def enter(store: Store, key: np.uint64, node: Node) -> None:
    """Puts a node that is not yet there in the hash table."""
    bucket = home_bucket(store, key)
    while is_full(store, bucket):
        bucket = next_bucket(store, bucket)
    taken = lowest_bit(equal_among_eight(store.slots, bucket, ZERO, _LOW_HALF))
    store.slots[bucket + taken] = key & _tag_bits(store) | np.uint64(node)


@inlined
def append(store: Store, key: np.uint64, step: int, size: int) -> Node:
    """Makes a node of the first free units, whose children or rows are already written."""
    node = int(store.used[0])
    unit = store.units[node]
    unit[RESULT], unit[SHORT_RESULT], unit[STEP], unit[TALLY] = UNKNOWN, UNKNOWN, step, 0
    enter(store, key, node)
    store.used[0] = node + size
    return node


# Finding a node by its children


@inlined
def has_children(store: Store, node: Node, nw: Node, ne: Node, sw: Node, se: Node) -> bool:
    a, b, c, d = children(store, node)
    return (a ^ nw) | (b ^ ne) | (c ^ sw) | (d ^ se) == 0


@helper
def join(store: Store, nw: Node, ne: Node, sw: Node, se: Node) -> Node:
    """Finds or makes the node with these children. There must be room for one."""
    if nw | ne | sw | se == EMPTY:
        return EMPTY
    key = key_of_node(nw, ne, sw, se)
    bucket = home_bucket(store, key)
    while True:
        matches = matches_in(store, bucket, key)
        while matches:
            node = first_match(store, bucket, matches)
            if has_children(store, node, nw, ne, sw, se):
                return node
            matches &= matches - ONE
        if not is_full(store, bucket):
            break
        bucket = next_bucket(store, bucket)
    unit = store.units[store.used[0]]
    unit[0], unit[1], unit[2], unit[3] = nw, ne, sw, se
    return append(store, key, 0, 1)


@inlined
def fetch_bucket(store: Store, key: np.uint64) -> None:
    prefetch(store.slots, 4 * home_bucket(store, key))


@inlined
def guess(store: Store, key: np.uint64) -> Node:
    """The node that `join` will most likely find, which it starts to fetch. It takes no branch."""
    bucket = home_bucket(store, key)
    node = first_match(store, bucket, matches_in(store, bucket, key))
    prefetch(store.units[node], 0)
    return node
