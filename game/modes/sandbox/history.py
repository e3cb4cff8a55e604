"""The sandbox's past, within a memory budget.

Life repeats exactly, so the past is a few snapshots and running on from them. An edit starts a new
*branch*. A place in the past is just a branch and a generation, which is all that undo has to keep.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from game.life.geometry.cells import Area, Cell
from game.life.geometry.region import Region
from game.life.grid import Grid
from game.sim.world import World

BUDGET = 256 * 2**20
_MOST_SNAPSHOTS = 1000
_MOST_UNDOS = 1000
_BYTES_PER_WALL = 100


class Snapshot(NamedTuple):
    """A board at one moment: its cells, walls and crates."""

    grid: Grid
    walls: frozenset[Cell] = frozenset()
    crates: tuple[Area, ...] = ()

    @staticmethod
    def of(world: World) -> "Snapshot":
        return Snapshot(world.grid.copy(), world.terrain.walls, world.crate_areas)

    @staticmethod
    def emptied(grid: Grid) -> "Snapshot":
        """A board with nothing on it, and this grid's rule, blend and switches."""
        empty = Grid(grid.blend, grid.rule)
        empty.keep_ages(grid.keeps_ages)
        empty.keep_envelope(grid.keeps_envelope)
        empty.is_hardy = grid.is_hardy
        return Snapshot(empty)

    @property
    def size(self) -> int:
        return self.grid.memory + _BYTES_PER_WALL * len(self.walls)


OpenBoard = Callable[[Snapshot], None]  # puts a board in the place of the present one


@dataclass(eq=False)
class Document:
    """A board's identity as a file, which its branches share until it is cleared or replaced."""

    path: Path | None = None  # the file that it came from, or was last saved in


@dataclass(eq=False)
class Branch:
    """The run of generations that follows one edit, made at generation `born` of its parent."""

    parent: "Branch | None"
    born: int
    document: Document
    snapshots: dict[int, Snapshot] = field(default_factory=dict)  # by generation

    def lineage(self) -> Iterator["Branch"]:
        branch: Branch | None = self
        while branch:
            yield branch
            branch = branch.parent


class Position(NamedTuple):
    """A place in the history."""

    branch: Branch
    generation: int

    @property
    def base(self) -> Snapshot | None:
        """The snapshot to run on from, or None if the budget has taken them all."""
        earlier = [generation for generation in self.branch.snapshots if generation <= self.generation]
        return self.branch.snapshots[max(earlier)] if earlier else None


class UndoStep(NamedTuple):
    """A place that undo or redo leads to, and what was selected there."""

    position: Position
    selected: Region | None


class History:
    """A board's past: its branches, the steps of undo and redo, and the timeline to the latest board."""

    def __init__(self, first: Snapshot, budget: int = BUDGET) -> None:
        self.budget = budget
        self.size = 0
        self._kept: list[Branch] = []  # those with snapshots, oldest first
        self._undos: list[UndoStep] = []
        self._redos: list[UndoStep] = []
        self.branch = self._start = Branch(None, first.grid.generation, Document())
        self.end = Position(self.branch, self.branch.born)  # of the timeline
        self._fork: int | None = None  # where the timeline leaves the present branch
        self.keep(first)

    @property
    def first_generation(self) -> int:
        return self._start.born

    def start_branch(self, snapshot: Snapshot, is_new_board: bool = False) -> None:
        """Records an edit. What lay ahead on the timeline no longer follows from it."""
        generation = snapshot.grid.generation
        self.branch = Branch(self.branch, generation, Document() if is_new_board else self.branch.document)
        if is_new_board or generation == self.first_generation:
            self._start, self.branch.parent = self.branch, None
        self.end, self._fork = Position(self.branch, generation), None
        self.keep(snapshot)

    def keep(self, snapshot: Snapshot) -> None:
        if snapshot.grid.generation in self.branch.snapshots:
            return
        if not self.branch.snapshots:
            self._kept.append(self.branch)
        self.branch.snapshots[snapshot.grid.generation] = snapshot
        self.size += snapshot.size
        while self._is_over_budget() and self._forget_one():
            pass

    def ran_to(self, generation: int) -> None:
        """Extends the timeline. Running past a later edit drops that edit from it."""
        if generation > self.end.generation if self._fork is None else generation >= self._fork:
            self.end, self._fork = Position(self.branch, generation), None

    def position_at(self, generation: int) -> Position:
        """Finds a generation on the timeline, or the nearest earlier one that can still be reached."""
        generation = max(generation, self.first_generation)
        for branch in self.end.branch.lineage():
            if branch.born <= generation and Position(branch, generation).base:
                return Position(branch, generation)
            generation = min(generation, branch.born - 1)
        return self.end

    def move_to(self, position: Position) -> None:
        lineage = list(self.end.branch.lineage())
        forks = {parent: child.born for child, parent in pairwise(lineage)}
        self.branch, self._fork = position.branch, forks.get(position.branch)
        if position.branch not in lineage or (self._fork is not None and position.generation >= self._fork):
            self.end, self._fork = position, None
            *_, self._start = position.branch.lineage()

    def checkpoint(self, present: UndoStep) -> None:
        """Makes the present a place that undo comes back to."""
        if self._undos and self._undos[-1].position == present.position:
            self._undos.pop()
        self._undos, self._redos = [*self._undos[-_MOST_UNDOS:], present], []

    def undo(self, present: UndoStep) -> UndoStep | None:
        return _exchange(present, self._undos, self._redos)

    def redo(self, present: UndoStep) -> UndoStep | None:
        return _exchange(present, self._redos, self._undos)

    def _is_over_budget(self) -> bool:
        count = sum(len(branch.snapshots) for branch in self._kept)
        return self.size > self.budget or count > _MOST_SNAPSHOTS

    def _forget_one(self) -> bool:
        """Thins the snapshots that only save time, or else gives up the oldest edit.

        The timeline's start and the latest edit always stay, even on a board too large for the budget.
        """
        spare = [
            (later - earlier, later, branch)
            for branch in self._kept
            for earlier, later in pairwise(sorted(branch.snapshots))
        ]
        needed = self._start, self.branch, self.end.branch
        oldest = next((branch for branch in self._kept if branch not in needed), None)
        if spare and (oldest is None or len(spare) >= len(self._kept)):
            _, generation, branch = min(spare, key=lambda each: each[:2])
            self.size -= branch.snapshots.pop(generation).size
        elif oldest:
            self.size -= sum(snapshot.size for snapshot in oldest.snapshots.values())
            oldest.snapshots.clear()
            self._kept.remove(oldest)
        return bool(spare or oldest)


def _exchange(present: UndoStep, source: list[UndoStep], opposite: list[UndoStep]) -> UndoStep | None:
    """Pops the latest step that can still be reached, and pushes the present on the other stack."""
    while source:
        step = source.pop()
        if step.position != present.position and step.position.base:
            opposite.append(present)
            return step
    return None
