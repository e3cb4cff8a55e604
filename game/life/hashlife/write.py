"""The kernel that changes leaves.

Nodes never change, so it makes new ones on the path from each to the root.
"""

import numpy as np
from numpy.typing import NDArray

from game.life.geometry.cells import Cells
from game.life.hashlife.nodes import LEAF_UNITS, Node, Store, child, draft_rows, drafted_leaf, join, room
from game.life.jit import inlined, kernel
from game.life.quadtree import LEAF_LEVEL, LEAF_SIDE, Leaves

Path = NDArray[np.int64]  # [height above the leaves, quarter]: the children of the nodes above the last leaf


@inlined
def _quarter(x: int, y: int, height: int) -> int:
    return (x >> height & 1) + 2 * (y >> height & 1)


@inlined
def _joined(store: Store, path: Path, height: int) -> Node:
    return join(store, path[height, 0], path[height, 1], path[height, 2], path[height, 3])


@kernel
def write_leaves(
    store: Store,
    root: Node,
    level: int,
    places: Cells,
    added: Leaves,
    removed: Leaves,
    start: int,
    path: Path,
) -> tuple[int, Node]:
    """Adds and removes cells in the leaves at some places. Returns where room ran out, and the new root.

    The path is rebuilt only as far up as two leaves part, so neighbors should follow each other.
    """
    top = level - LEAF_LEVEL - 1
    if room(store) < level:
        return start, root
    for quarter in range(4):
        path[top, quarter] = child(store, root, quarter)
    index, height, x, y = start, top, 0, 0
    while True:
        is_done = index == len(places) or room(store) < 2 * level + LEAF_UNITS
        next_x, next_y = (0, 0) if is_done else (places[index, 0] + (1 << top), places[index, 1] + (1 << top))
        while height < top and (is_done or ((x ^ next_x) | (y ^ next_y)) >> height + 1):
            path[height + 1, _quarter(x, y, height + 1)] = _joined(store, path, height)
            height += 1
        if is_done:
            return index, _joined(store, path, top)
        x, y = next_x, next_y
        while height:
            for quarter in range(4):
                path[height - 1, quarter] = child(store, path[height, _quarter(x, y, height)], quarter)
            height -= 1
        old, rows = store.units[path[0, _quarter(x, y, 0)] + 1], draft_rows(store)
        for line in range(LEAF_SIDE):
            rows[line] = (
                old[line] & ~(removed[index, line] if len(removed) else np.uint32(0)) | added[index, line]
            )
        path[0, _quarter(x, y, 0)] = drafted_leaf(store)
        index += 1
