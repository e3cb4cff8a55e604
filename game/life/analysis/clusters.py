"""Groups a whole board's cells by nearness, in bulk. `objects_near` does it around a few cells."""

import numpy as np
from numpy.typing import NDArray

from game.jobs import Job
from game.life.geometry.cells import Cells, neighbors

Numbers = NDArray[np.int64]


def clusters_of(cells: Cells, gap: int) -> Job[list[Cells]]:
    """Each group of cells that are no more than `gap` apart, in reading order."""
    if not len(cells):
        return []
    xs = _squeezed(cells[:, 0], gap)
    yield 0
    width = int(xs.max()) + gap + 1
    places = _squeezed(cells[:, 1], gap) * width + xs
    yield 0
    places, order = np.unique(places, return_index=True)
    roots = np.arange(len(places))
    offsets = [offset for dx, dy in neighbors((0, 0), gap) if (offset := dy * width + dx) > 0]
    for done, offset in enumerate(offsets):
        yield done / len(offsets)
        found = np.searchsorted(places, places + offset).clip(max=len(places) - 1)
        here = np.flatnonzero(places[found] == places + offset)
        there = found[here]
        while (is_apart := roots[here] != roots[there]).any():
            yield done / len(offsets)
            here, there = here[is_apart], there[is_apart]
            roots = _joined(roots, roots[here], roots[there])
    by_root = np.argsort(roots, kind="stable")
    yield 1
    return np.split(cells[order[by_root]], np.flatnonzero(np.diff(roots[by_root])) + 1)


def _squeezed(values: Numbers, gap: int) -> Numbers:
    """Coordinates with their long empty stretches cut short, so that x and y fit in one number."""
    distinct, index = np.unique(values, return_inverse=True)
    return np.cumsum(np.diff(distinct, prepend=distinct[0]).clip(max=gap + 1))[index]


def _joined(roots: Numbers, these: Numbers, those: Numbers) -> Numbers:
    """One round of union-find: links the later root of each pair to the earlier one."""
    roots[np.maximum(these, those)] = np.minimum(these, those)
    while not np.array_equal(above := roots[roots], roots):
        roots = above
    return roots
