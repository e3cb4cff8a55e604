"""Kernels that make nodes from cells.

Nodes never change, so an edit makes new ones on the path from each of its leaves to the root. A kernel that
returns UNKNOWN for a node has run out of room.
"""

import numpy as np
from numpy.typing import NDArray

from game.life.color.codes import DEAD
from game.life.color.numbers import COLOR_BITS, NUMBER_BY_CODE
from game.life.geometry.cells import Cells, Colors
from game.life.hashlife.leaves import MIXED_UNITS, draft_rows, drafted_leaf, leaf_band, palette_of_planes
from game.life.hashlife.nodes import EMPTY, UNKNOWN, Node, Store, child, children, join, room
from game.life.jit import helper, inlined, kernel
from game.life.kernels.bands import BAND, load_half, store_half
from game.life.kernels.instructions import highest_bit
from game.life.quadtree import LEAF_LEVEL, LEAF_SIDE, Nodes

Path = NDArray[np.int64]  # [height above the leaves, quarter]: the children of the nodes above the last leaf
Patches = NDArray[np.uint32]  # [leaf, plane, y]: a leaf's new planes, and last the cells that they replace
LEAST_LEVEL = LEAF_LEVEL + 2
DEEPEST = 66  # levels, for any cell that 64 bits can name


@kernel
def add_nodes(store: Store, contents: Nodes, nodes: Nodes, start: int) -> int:
    """Fills in the node for each row of four children, or of a leaf's planes. Returns where room ran out."""
    for index in range(start, len(contents)):
        if room(store) < MIXED_UNITS:
            return index
        row = contents[index]
        if len(row) >= LEAF_SIDE:
            for y in range(0, len(row), BAND):
                store_half(draft_rows(store), y, load_half(row, y))
            nodes[index] = drafted_leaf(
                store, palette_of_planes(draft_rows(store)) if len(row) > LEAF_SIDE else 0
            )
        else:
            nodes[index] = join(store, np.int64(row[0]), np.int64(row[1]), np.int64(row[2]), np.int64(row[3]))  # type: ignore[arg-type]
    return len(contents)


@kernel
def fitted(store: Store, root: Node, level: int, least_level: int) -> tuple[Node, int]:
    """The smallest root with the same cells, of at least some level, and its level."""
    has_room = room(store) > 4 * max(least_level - level, 0)
    return _fitted(store, root, level, least_level) if has_room else (UNKNOWN, level)


@helper
def _fitted(store: Store, root: Node, level: int, least_level: int) -> tuple[Node, int]:
    nw, ne, sw, se = children(store, root)
    while level > least_level:
        (a, b, e, f), (c, d, g, h) = children(store, nw), children(store, ne)
        (i, j, m, n), (k, l, o, p) = children(store, sw), children(store, se)  # noqa: E741
        if a | b | c | d | e | h | i | l | m | n | o | p:
            break
        nw, ne, sw, se, level = f, g, j, k, level - 1
    while level < least_level:
        nw, ne = join(store, EMPTY, EMPTY, EMPTY, nw), join(store, EMPTY, EMPTY, ne, EMPTY)
        sw, se = join(store, EMPTY, sw, EMPTY, EMPTY), join(store, se, EMPTY, EMPTY, EMPTY)
        level += 1
    return join(store, nw, ne, sw, se), level


@kernel
def gather_patches(cells: Cells, colors: Colors, places: Cells, patches: Patches) -> int:
    """Fills in a place and a patch for each run of cells in one leaf, and returns how many there are."""
    count, planes = 0, patches.shape[1] - 1
    for index in range(len(cells)):
        x, y = cells[index, 0] >> LEAF_LEVEL, cells[index, 1] >> LEAF_LEVEL
        if count == 0 or x != places[count - 1, 0] or y != places[count - 1, 1]:
            places[count, 0], places[count, 1] = x, y
            for plane in range(planes + 1):
                for line in range(LEAF_SIDE):
                    patches[count, plane, line] = 0
            count += 1
        patch, x, y = patches[count - 1], cells[index, 0] % LEAF_SIDE, cells[index, 1] % LEAF_SIDE
        bits = int(colors[index] != DEAD) | int(NUMBER_BY_CODE[colors[index]]) << 1
        for plane in range(planes):
            patch[plane, y] = patch[plane, y] & ~(1 << x) | (bits >> plane & 1) << x
        patch[planes, y] |= 1 << x
    return count


@inlined
def _quarter(x: int, y: int, height: int) -> int:
    return (x >> height & 1) + 2 * (y >> height & 1)


@inlined
def _joined(store: Store, path: Path, height: int) -> Node:
    return join(store, path[height, 0], path[height, 1], path[height, 2], path[height, 3])


@helper
def _patched(store: Store, leaf: Node, patches: Patches, index: int) -> Node:
    planes = patches.shape[1] - 1
    for plane in range(planes):
        for y in range(0, LEAF_SIDE, BAND):
            kept = leaf_band(store, leaf, plane, y) & ~load_half(patches[index, planes], y)
            store_half(draft_rows(store), plane * LEAF_SIDE + y, kept | load_half(patches[index, plane], y))
    return drafted_leaf(store, palette_of_planes(draft_rows(store)) if planes > COLOR_BITS else 0)


@kernel
def write_leaves(
    store: Store, root: Node, level: int, places: Cells, patches: Patches, start: int, path: Path
) -> tuple[int, Node, int]:
    """Patches the leaves at some places. Returns where room ran out, and the new root and its level.

    The path is rebuilt only as far up as two leaves part, so neighbors should follow each other.
    """
    if room(store) < 6 * DEEPEST:
        return start, root, level
    reach = 1
    for index in range(start, len(places)):
        for axis in range(2):
            reach |= max(places[index, axis], ~places[index, axis])
    root, level = _fitted(store, root, level, max(highest_bit(np.uint64(reach)) + LEAF_LEVEL + 2, level))
    top = level - LEAF_LEVEL - 1
    for quarter in range(4):
        path[top, quarter] = child(store, root, quarter)
    index, height, x, y = start, top, 0, 0
    while True:
        is_done = index == len(places) or room(store) < 2 * level + MIXED_UNITS
        next_x, next_y = (0, 0) if is_done else (places[index, 0] + (1 << top), places[index, 1] + (1 << top))
        while height < top and (is_done or ((x ^ next_x) | (y ^ next_y)) >> height + 1):
            path[height + 1, _quarter(x, y, height + 1)] = _joined(store, path, height)
            height += 1
        if is_done:
            root, level = _fitted(store, _joined(store, path, top), level, LEAST_LEVEL)
            return index, root, level
        x, y = next_x, next_y
        while height:
            for quarter in range(4):
                path[height - 1, quarter] = child(store, path[height, _quarter(x, y, height)], quarter)
            height -= 1
        path[0, _quarter(x, y, 0)] = _patched(store, path[0, _quarter(x, y, 0)], patches, index)
        index += 1
