"""Joins the objects that lie in pieces, such as a pulsar or a spaceship and its spark."""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.jobs import Job
from game.life.analysis.isolated_run import IsolatedRun, in_reading_order
from game.life.analysis.motion import Motion, PeriodSearch, history, is_same_decay, may_repeat, with_neighbors
from game.life.geometry.cells import Area, Cell, Cells, as_array, as_set, neighbors

LARGEST_ASSEMBLY = 1000  # cells
_SPARK_LIFETIME = 48
_REACH = 24  # no piece of an object is farther than this from all the others
_BUCKET = 16
_EVERY_STEP = 8  # the first generations, in which most pieces of one object meet
_MOST_GROWTH = 2  # from one phase of an object to another


class Piece(NamedTuple):
    """A group of cells, and how it repeats."""

    cells: Cells  # in reading order
    motion: Motion | None  # None unless it repeats by itself
    is_examined: bool = True  # False if the search gave up before it could tell


def assemble(
    pieces: list[Piece], isolation: IsolatedRun, longest_period: int, budget: int
) -> Job[list[Piece]]:
    """Joins each piece that does not repeat to those that it needs, if together they repeat.

    It gives up after about `budget` cell-generations of attempts that lead to nothing, and on any group of
    more than `LARGEST_ASSEMBLY` cells.
    """
    seeds = [piece for piece in pieces if not piece.motion and len(piece.cells) <= LARGEST_ASSEMBLY]
    if not seeds:
        return [piece._replace(is_examined=piece.motion is not None) for piece in pieces]
    index = _PieceIndex(isolation, longest_period)
    for piece in pieces:
        index.add(piece)
        yield 0
    wasted = 0
    tried: set[Cell] = set()
    examined: set[Cell] = set()
    for done, seed in enumerate(seeds):
        if index.holds(seed) and _first_cell(seed) not in tried:
            group, work_before = as_set(seed.cells), index.work
            for _ in index.complete(group):
                yield max(done / len(seeds), min(wasted / budget, 1))
            if index.holds(seed):
                tried |= group
                examined |= group if len(group) <= LARGEST_ASSEMBLY else set()
                wasted += index.work - work_before
        if wasted > budget:
            break
    return [
        piece if piece.motion or first in examined else piece._replace(is_examined=False)
        for first, piece in index.pieces.items()
    ]


class _PieceIndex:
    """An index of a board's pieces by cell, through which neighboring ones are joined."""

    def __init__(self, isolation: IsolatedRun, longest_period: int) -> None:
        self.pieces: dict[Cell, Piece] = {}
        self.work = 0
        self._isolation, self._longest_period = isolation, longest_period
        self._owners: dict[Cell, Cell] = {}
        self._buckets: defaultdict[Cell, set[Cell]] = defaultdict(set)

    def add(self, piece: Piece) -> None:
        first = _first_cell(piece)
        self.pieces[first] = piece
        if len(piece.cells) <= LARGEST_ASSEMBLY:
            for x, y in piece.cells.tolist():
                self._owners[x, y] = first
                self._buckets[x // _BUCKET, y // _BUCKET].add((x, y))

    def holds(self, piece: Piece) -> bool:
        return self.pieces.get(_first_cell(piece)) is piece

    def complete(self, group: set[Cell]) -> Iterator[None]:
        """Adds to a group whatever acts on it first, until it repeats and becomes one piece."""
        while len(group) <= LARGEST_ASSEMBLY:
            yield
            if whole := self._object_made_by(group):
                for first in {self._owners[cell] for cell in as_set(whole.cells)}:
                    del self.pieces[first]
                self.add(whole)
                return
            partners = yield from self._first_to_act_on(group)
            if not partners:
                return
            group |= self._whole_pieces(partners)

    def _object_made_by(self, group: set[Cell]) -> Piece | None:
        """The repeating object that is this group and the sparks that it gives off, if all are there."""
        origin = self._isolation.origin_for(as_array(group))
        grid = self._isolation.alone(as_array(group), origin)
        grid.step(_SPARK_LIFETIME)
        if grid.population > _MOST_GROWTH * LARGEST_ASSEMBLY:
            self.work += grid.population
            return None
        if not may_repeat(grid.copy(), self._longest_period):
            self.work += _SPARK_LIFETIME * len(group) + self._longest_period
            return None
        later = grid.pattern()
        trial = PeriodSearch(later.cells, IsolatedRun.of(later))
        motion = trial.run(self._longest_period)
        self.work += _SPARK_LIFETIME * len(group) + 10 * trial.grid.generation
        if not motion:
            return None
        grid.step(-_SPARK_LIFETIME % motion.period)
        laps = grid.generation // motion.period
        later = grid.pattern()
        cells = later.cells + origin - (laps * motion.dx, laps * motion.dy)
        whole = as_set(cells)
        is_there = group <= whole <= self._owners.keys() and whole == self._whole_pieces(whole)
        is_there = is_there and is_same_decay(later.decay, self._isolation.decay_of(cells))
        return Piece(cells, motion) if is_there else None

    def _first_to_act_on(self, group: set[Cell]) -> Generator[None, None, set[Cell]]:
        """The cells nearby whose descendants are the first to meet the group's and change something."""
        others = self._whole_pieces(self._cells_around(group)) - group
        if not (others and (meeting := (yield from self._first_meeting(group, others)))):
            return set()
        generation, cells = meeting
        # A fire meets one resting piece after another, and those need not be traced back.
        if resting := self._resting_beside(cells, others):
            return resting
        past = []
        for live in islice(history(as_array(others), self._isolation), generation - 1):
            yield
            self.work += len(live) + 50
            past.append(live)
        for live in reversed(past):
            cells = _beside(cells, live)
        return cells

    def _resting_beside(self, cells: set[Cell], others: set[Cell]) -> set[Cell]:
        """The others that are beside some cells, if each cell has one, and all of them repeat in place."""
        near = with_neighbors(cells) & others
        motions = (self.pieces[self._owners[cell]].motion for cell in near)
        is_resting = all(motion and not motion.travels for motion in motions)
        return near if is_resting and cells <= with_neighbors(near) else set()

    def _first_meeting(
        self, group: set[Cell], others: set[Cell]
    ) -> Generator[None, None, tuple[int, set[Cell]] | None]:
        """The first generation in which two groups differ from what they would be apart.

        With it come the cells of the others that bring that about, as they are a generation earlier.

        It leaps ever farther ahead, and goes over the last leap again in shorter ones if they met in it.
        """
        origin = self._isolation.origin_for(as_array(group | others))
        grids = [self._isolation.alone(as_array(cells), origin) for cells in (group, others, group | others)]
        latest, has_met, theirs_before = self._longest_period, False, as_array(others) - origin
        while (now := grids[0].generation) < latest:
            yield
            leap = (latest - now + 1) // 2 if has_met else 1 if now < _EVERY_STEP else min(now, latest - now)
            ahead = grids if leap == 1 else [grid.copy() for grid in grids]
            for grid in ahead:
                grid.step(leap)
            ours, theirs, together = (grid.pattern().cells for grid in ahead)
            self.work += len(together) + 50
            apart = in_reading_order(np.concatenate((ours, theirs)))
            if np.array_equal(together, apart):
                if not len(ours):
                    break
                grids, theirs_before = ahead, theirs
            elif leap == 1:
                changed = as_set(together + origin) ^ as_set(apart + origin)
                return now + 1, _beside(changed, theirs_before + origin)
            else:
                latest, has_met = now + leap, True
        return None

    def _cells_around(self, group: set[Cell]) -> Iterator[Cell]:
        area = Area.bounding(as_array(group)).grown(_REACH)
        buckets = {(x // _BUCKET, y // _BUCKET) for x, y in group}
        for bucket in {near for one in buckets for near in (one, *neighbors(one, 2))}:
            yield from filter(area.holds, self._buckets.get(bucket, ()))

    def _whole_pieces(self, cells: Iterable[Cell]) -> set[Cell]:
        firsts = {self._owners[cell] for cell in cells}
        return set[Cell]().union(*(as_set(self.pieces[first].cells) for first in firsts))


def _beside(cells: set[Cell], live: Cells) -> set[Cell]:
    """The live cells that are at or beside some cells."""
    if not cells:
        return cells
    is_near = Area.bounding(as_array(cells)).grown(1).holds_each(live)
    return as_set(live[is_near]) & with_neighbors(cells)


def _first_cell(piece: Piece) -> Cell:
    x, y = piece.cells[0].tolist()
    return x, y
