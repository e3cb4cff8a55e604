"""The leaves of the tree, and their colors.

A leaf's first unit is followed by a *plane* of 32 rows, which are its live cells. Its STEP field has IS_LEAF
and the palette of its cells, or no palette on a board that keeps no colors. A leaf in one color needs no
more, so most of a colored board costs what a plain one does. A *mixed* leaf has three more planes, one for
each bit of its cells' color numbers. Equal cells in other colors are another leaf, with another future.
"""

import numpy as np
from numpy.typing import NDArray

from game.life.color.numbers import COLOR_BITS
from game.life.hashlife.nodes import (
    EMPTY,
    NORTHWEST,
    STEP,
    UNKNOWN,
    Node,
    Store,
    append,
    child,
    first_match,
    home_bucket,
    is_full,
    matches_in,
    mixed,
    next_bucket,
)
from game.life.jit import ONE, ZERO, helper, inlined, kernel
from game.life.kernels.bands import BAND, Band, load_half, repeated, store_half, used_rows
from game.life.kernels.instructions import lowest_bit
from game.life.quadtree import COLORED_PLANES, LEAF_SIDE, Leaves, Nodes

IS_LEAF = 2**31
_PLANE_UNITS = LEAF_SIDE // 8
PLAIN_UNITS, MIXED_UNITS = 1 + _PLANE_UNITS, 1 + COLORED_PLANES * _PLANE_UNITS
_FACTORS = np.random.default_rng(1).integers(2**64, size=COLORED_PLANES * LEAF_SIDE, dtype=np.uint64) | ONE


@inlined
def is_leaf(store: Store, node: Node) -> bool:
    return child(store, node, STEP) >= IS_LEAF


@inlined
def palette(store: Store, leaf: Node) -> int:
    return child(store, leaf, STEP) & IS_LEAF - 1


@inlined
def is_mixed(colors: int) -> bool:
    return colors & colors - 1 != 0


@inlined
def units_for(colors: int) -> int:
    return MIXED_UNITS if is_mixed(colors) else PLAIN_UNITS


@inlined
def _only_number(colors: int) -> int:
    return lowest_bit(np.uint64(colors)) if colors else 0


@inlined
def leaf_band(store: Store, leaf: Node, plane: int, y: int) -> Band:
    """Eight rows of a plane, whether or not the leaf stores that plane."""
    colors, rows = palette(store, leaf), store.units[leaf + 1]
    if plane == 0 or is_mixed(colors):
        return load_half(rows, plane * LEAF_SIDE + y)
    return load_half(rows, y) if _only_number(colors) >> plane - 1 & 1 else repeated(ZERO)


@inlined
def number_at(store: Store, leaf: Node, x: int, y: int) -> int:
    """The color number of a live cell."""
    if not is_mixed(palette(store, leaf)):
        return _only_number(palette(store, leaf))
    number = 0
    for bit in range(COLOR_BITS):
        number |= (child(store, leaf + 1, (1 + bit) * LEAF_SIDE + y) >> x & 1) << bit
    return number


@inlined
def key_of_leaf(rows: NDArray[np.uint32], colors: int) -> np.uint64:
    total = np.uint64(colors)
    for plane in range(COLORED_PLANES if is_mixed(colors) else 1):
        for y in range(plane * LEAF_SIDE, plane * LEAF_SIDE + LEAF_SIDE):
            total += np.uint64(rows[y]) * _FACTORS[np.uint64(y)]
    return mixed(total)


@inlined
def draft_rows(store: Store) -> NDArray[np.uint32]:
    """Where to write a new leaf's planes, one after another. There must be room for MIXED_UNITS."""
    rows: NDArray[np.uint32] = store.units[store.used[0] + 1]
    return rows


@helper
def palette_of_planes(rows: NDArray[np.uint32]) -> int:
    """The palette of a leaf's four planes, which lie one after another."""
    colors = 0
    for y in range(LEAF_SIDE, 2 * LEAF_SIDE, BAND):
        a, b, c = load_half(rows, y), load_half(rows, y + LEAF_SIDE), load_half(rows, y + 2 * LEAF_SIDE)
        for number in range(1, 1 << COLOR_BITS):
            cells = (a if number & 1 else ~a) & (b if number & 2 else ~b) & (c if number & 4 else ~c)
            colors |= int(used_rows(cells) != 0) << number
    return colors


@inlined
def _are_same(rows: NDArray[np.uint32], others: NDArray[np.uint32], planes: int) -> bool:
    changes = repeated(ZERO)
    for y in range(0, planes * LEAF_SIDE, BAND):
        changes |= load_half(rows, y) ^ load_half(others, y)
    return not used_rows(changes)


@inlined
def drafted_leaf(store: Store, colors: int) -> Node:
    """Finds or makes the leaf that is at `draft_rows`, given its palette."""
    return leaf_with(store, draft_rows(store), colors, key_of_leaf(draft_rows(store), colors))


@helper
def leaf_with(store: Store, rows: NDArray[np.uint32], colors: int, key: np.uint64) -> Node:
    """Finds or makes the leaf that has some planes, given their palette and key."""
    planes = COLORED_PLANES if is_mixed(colors) else 1
    if _are_same(rows, store.units[EMPTY + 1], 1):
        return EMPTY
    bucket = home_bucket(store, key)
    while True:
        matches = matches_in(store, bucket, key)
        while matches:
            node = first_match(store, bucket, matches)
            if child(store, node, STEP) == IS_LEAF | colors and _are_same(
                rows, store.units[node + 1], planes
            ):
                return node
            matches &= matches - ONE
        if not is_full(store, bucket):
            break
        bucket = next_bucket(store, bucket)
    for y in range(0, planes * LEAF_SIDE, BAND):
        store_half(draft_rows(store), y, load_half(rows, y))
    store.units[store.used[0], NORTHWEST] = UNKNOWN  # so that no `join` can find it
    return append(store, key, IS_LEAF | colors, units_for(colors))


def planes_of(store: Store, leaves: Nodes, planes: int) -> Leaves:
    """The first so many planes of each of some leaves."""
    copies = np.empty((leaves.size, planes, LEAF_SIDE), np.uint32)
    _copy_planes(store, leaves.ravel(), copies)
    return copies


@kernel
def _copy_planes(store: Store, leaves: Nodes, copies: Leaves) -> None:
    for index in range(len(leaves)):
        for plane in range(copies.shape[1]):
            for y in range(0, LEAF_SIDE, BAND):
                store_half(copies[index, plane], y, leaf_band(store, int(np.int64(leaves[index])), plane, y))
