"""Writes macrocell files, bottom up, a level at a time.

In a file the root's center is at (0, 1), as in Golly.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.errors import LifewakeError
from game.formats import parsing, rle
from game.formats.macrocell import MAX_NODES
from game.life.blocks import BATCH, BLOCK_SIDE, unpacked
from game.life.geometry.cells import Area, as_array
from game.life.grid import Grid
from game.life.marks import Marks, states_now
from game.life.quadtree import LEAF_LEVEL, Quadtree, unique_rows

Numbers = NDArray[np.int64]  # of nodes' lines, where 0 is empty
_ROWS = np.array(
    [f"{bits:08b}"[::-1].rstrip("0").translate({48: ".", 49: "*"}) + "$" for bits in range(256)], "S9"
)
_LINES_AT_ONCE = 2**16


def write_macrocell(grid: Grid) -> Iterator[str]:
    caption, color = grid.caption, grid.only_color()
    marks = grid.marks if grid.has_gray else None  # Other marks are not worth the loss of HashLife.
    lines = [
        "[M2] (Lifewake)",
        f"#R {rle.rule_text(grid.rule, marks)}",
        *[f"#G {grid.generation}"] * bool(grid.generation),
        *(f"#N {line}" for line in caption.name.splitlines()),
        *(f"#O {line}" for line in caption.author.splitlines()),
        *(f"#C {line}".rstrip() for line in parsing.comment_lines(caption)),
        *rle.one_color_lines(grid, color),
    ]
    yield "\n".join(lines) + "\n"
    nodes, tree = _Nodes(has_states=grid.rule.states > 2 or marks is not None), grid.tree()
    yield from nodes.of_tree(tree) if tree else nodes.of_blocks(grid, marks)


class _Nodes:
    """The nodes of one file, which are numbered as they are spelled.

    Each of its generators yields text, and returns the nodes' numbers.
    """

    def __init__(self, has_states: bool) -> None:
        self._has_states, self._count = has_states, 0

    def of_tree(self, tree: Quadtree) -> Iterator[str]:
        tree, parts = tree.moved(0, -1), []
        for start in range(0, len(tree.leaves), 4 * BATCH):
            parts.append((yield from self._of_pictures(unpacked(tree.leaves[start : start + 4 * BATCH]))))
        numbers = np.concatenate(parts)
        for level, layer in enumerate(tree.layers, LEAF_LEVEL + 1):
            numbers = yield from self._joined(numbers[layer], level)

    def of_blocks(self, grid: Grid, marks: Marks | None) -> Iterator[str]:
        marked = marks.cells // BLOCK_SIDE if marks else as_array([])
        places = np.concatenate([marked, *(blocks.places for blocks in grid.blocks())])
        places = np.unique(np.concatenate((places, places - (0, 1))), axis=0)  # A top row moves up a block.
        parts, level = [np.empty(0, np.int64)], BLOCK_SIDE.bit_length() - 1
        for start in range(0, len(places), BATCH):
            corners = (places[start : start + BATCH] * BLOCK_SIDE + (0, 1)).tolist()
            areas = [Area(x, y, BLOCK_SIDE, BLOCK_SIDE) for x, y in corners]
            states = np.array([(grid.picture(area) > 0) + grid.decay_in(area) for area in areas])
            if marks:
                states = states_now(np.array([marks.picture(area, 0) for area in areas]), states > 0)
            parts.append((yield from self._of_pictures(states)))
        numbers, top = np.concatenate(parts), level + 1 + int(np.abs(places).max(initial=0)).bit_length()
        places = places + (1 << top - level - 1)
        while level < top:
            parents, indexes = np.unique(places >> 1, axis=0, return_inverse=True)
            quads = np.zeros((len(parents), 4), np.int64)
            quads[indexes.ravel(), (places & 1) @ (1, 2)] = numbers
            places, level = parents, level + 1
            numbers = yield from self._joined(quads, level)

    def _of_pictures(self, pictures: NDArray[Any]) -> Any:
        if self._has_states:
            numbers, level = pictures.astype(np.int64), 0
        else:
            rows = np.packbits(pictures, axis=2, bitorder="little")
            side = rows.shape[2]
            leaves = np.ascontiguousarray(rows.reshape(-1, side, 8, side).transpose(0, 1, 3, 2)).view(
                np.uint64
            )
            distinct, indexes = np.unique(np.append(np.uint64(0), leaves), return_inverse=True)
            spelled = _ROWS[distinct[1:, None].view(np.uint8)]
            yield (
                np.column_stack((spelled, np.full(len(spelled), b"\n")))
                .tobytes()
                .replace(b"\0", b"")
                .decode()
            )
            numbers, level = self._numbered(len(spelled))[indexes[1:]].reshape(-1, side, side), 3
        while (side := numbers.shape[1] // 2) > 0:
            level += 1
            quads = numbers.reshape(-1, side, 2, side, 2).transpose(0, 1, 3, 2, 4).reshape(-1, 4)
            numbers = (yield from self._joined(quads, level)).reshape(-1, side, side)
        return numbers.ravel()

    def _joined(self, quads: NDArray[Any], level: int) -> Any:
        distinct, indexes = unique_rows(np.vstack((np.zeros(4, quads.dtype), quads)))
        for start in range(1, len(distinct), _LINES_AT_ONCE):
            some = distinct[start : start + _LINES_AT_ONCE]
            yield f"{level} %d %d %d %d\n" * len(some) % tuple(some.ravel().tolist())
        return self._numbered(len(distinct) - 1)[indexes[1:]]

    def _numbered(self, count: int) -> Numbers:
        """0, and then the numbers of so many new nodes."""
        self._count += count
        if self._count > MAX_NODES:
            raise LifewakeError(f"as a macrocell file it would pass the limit of {MAX_NODES:,} nodes")
        return np.append(0, np.arange(self._count - count, self._count) + 1)
