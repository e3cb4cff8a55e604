"""Splits a board into objects that are independent of each other, starting from its clusters of cells."""

import math

import numpy as np
from numpy.typing import NDArray

from game.jobs import Job, portion
from game.life.analysis.assembly import LARGEST_ASSEMBLY, Piece, assemble
from game.life.analysis.isolated_run import IsolatedRun, in_reading_order
from game.life.analysis.motion import INFLUENCE, Motion, PeriodSearch, objects_near
from game.life.geometry.cells import Cells, as_array, as_set, neighbors
from game.life.marks import is_among

# Every shape is tried for the short period, and what is left for the long one while the budget lasts.
_SHORT_PERIOD, _LONG_PERIOD = 6, 256
_BUDGET = 1_000_000
_NEAR = INFLUENCE + 1  # a blinker reaches one cell farther in its other phase
Numbers = NDArray[np.int64]


def separate(cells: Cells, isolation: IsolatedRun) -> Job[list[Piece]]:
    """Every object that repeats, and every cluster of the cells that are left."""
    clusters = yield from portion(clusters_of(cells, _NEAR), 0, 0.1)
    splitter, pieces = _Splitter(isolation), []
    for done, cluster in enumerate(clusters):
        share = 0.1 + 0.5 * done / len(clusters)
        yield share
        pieces += yield from portion(splitter.pieces_of(cluster), share, share)
    pieces = yield from portion(assemble(pieces, isolation, _LONG_PERIOD, _BUDGET), 0.6, 0.9)
    left = np.concatenate([as_array([]), *(piece.cells for piece in pieces if not piece.motion)])
    unsettled = yield from portion(clusters_of(left, INFLUENCE), 0.9, 1)
    doubtful = np.concatenate([as_array([]), *(piece.cells for piece in pieces if not piece.is_examined)])
    is_doubtful = is_among(np.concatenate([as_array([]), *unsettled]), doubtful)
    starts = np.cumsum([0, *map(len, unsettled)]).tolist()
    return [piece for piece in pieces if piece.motion] + [
        Piece(cluster, None, not is_doubtful[start : start + len(cluster)].any())
        for cluster, start in zip(unsettled, starts, strict=False)
    ]


class _Splitter:
    """A splitter of clusters into pieces, which works out each shape only once."""

    def __init__(self, isolation: IsolatedRun) -> None:
        self._isolation = isolation
        self._motions: dict[bytes, Motion | None] = {}
        self._splits: dict[bytes, list[Piece]] = {}

    def pieces_of(self, cluster: Cells) -> Job[list[Piece]]:
        shape = self._isolation.key_of(cluster)
        if shape not in self._splits:
            pieces = yield from self._split(cluster)
            self._splits[shape] = [Piece(piece.cells - cluster[0], piece.motion) for piece in pieces]
        return [Piece(piece.cells + cluster[0], piece.motion) for piece in self._splits[shape]]

    def _split(self, cluster: Cells) -> Job[list[Piece]]:
        pieces = []
        for island in (yield from _islands_of(cluster)):
            pieces.append(Piece(island, self._motion_of(island)))
            yield 0
        if len(pieces) == 1:
            return pieces
        # Pieces that each repeat may still act on each other, as the blinkers and eaters of a worker bee do.
        may_be_slow = len(cluster) <= LARGEST_ASSEMBLY and all(piece.motion for piece in pieces)
        motion = PeriodSearch(cluster, self._isolation).run(_LONG_PERIOD if may_be_slow else _SHORT_PERIOD)
        if not motion:
            return pieces
        pieces = yield from assemble(pieces, self._isolation, motion.period, _BUDGET)
        periods = [piece.motion.period if piece.motion else 0 for piece in pieces]
        return pieces if math.lcm(*periods) == motion.period else [Piece(cluster, motion)]

    def _motion_of(self, cells: Cells) -> Motion | None:
        shape = self._isolation.key_of(cells)
        if shape not in self._motions:
            self._motions[shape] = PeriodSearch(cells, self._isolation).run(_SHORT_PERIOD)
        return self._motions[shape]


def _islands_of(cluster: Cells) -> Job[list[Cells]]:
    """The groups of cells that touch."""
    if len(cluster) > LARGEST_ASSEMBLY:
        return (yield from clusters_of(cluster, 1))
    cells = as_set(cluster)
    return [in_reading_order(as_array(island)) for island in objects_near(cells, cells, 1)]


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
