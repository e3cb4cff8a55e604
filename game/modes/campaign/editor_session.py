"""The level editor's board: a sandbox that never runs, whose plan is undone and redone with its cells."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from game.errors import LifewakeError
from game.life.color.codes import DEAD
from game.life.edits import Edit, erase
from game.life.geometry.cells import Cell, center_of
from game.life.grid import Grid
from game.modes.campaign.drafting import board_of, draft_of, framed, in_named_colors
from game.modes.campaign.goal_checks import GoalContext
from game.modes.campaign.goals import Defend
from game.modes.campaign.level import LevelDraft, SolutionStep
from game.modes.campaign.level_run import GoalTracker
from game.modes.campaign.plan import Plan
from game.modes.campaign.writing import text_of
from game.modes.sandbox.history import Snapshot
from game.modes.sandbox.session import SandboxSession


class Flaw(NamedTuple):
    text: str
    goal: int | None = None


class EditorSession(SandboxSession):
    """A change that would pass a level's limits is refused, so a draft can always be saved."""

    plan: Plan

    def __init__(self, start: Snapshot) -> None:
        self._solutions: dict[
            str, tuple[int, tuple[SolutionStep, ...]]
        ] = {}  # with the par, by what they solve
        self._drafted: tuple[object, LevelDraft] | None = None
        self._recorded_plan = start.plan
        super().__init__(start)

    @staticmethod
    def of(draft: LevelDraft) -> "EditorSession":
        bench = EditorSession(board := board_of(draft))
        bench.plan = bench._recorded_plan = framed(bench.plan, board)
        # Its solution holds only if it is still the same level, counted from the same corner.
        if draft.solution and bench.plan.frame == draft.bounds:
            bench.keep_solution(draft)
        return bench

    # The level

    @property
    def version(self) -> object:
        """It differs after any change."""
        return self.grid, self.grid.edits, self.plan, tuple(self._solutions.values())

    def draft(self) -> LevelDraft:
        """With the solution, if one was recorded for just this board and these goals."""
        if self._drafted is None or self._drafted[0] != self.version:
            draft = draft_of(self.plan, self._at_hand())
            par, solution = self._solutions.get(_puzzle_in(draft), (0, ()))
            self._drafted = self.version, draft.changed(par=par, solution=solution)
        return self._drafted[1]

    def keep_solution(self, solved: LevelDraft) -> None:
        self._solutions[_puzzle_in(self.draft())] = solved.par, solved.solution

    def flaws(self) -> Iterator[Flaw]:
        """What must be mended before the level can be played."""
        terms, crates = self.plan.terms, list(self.world.props.crate_areas)
        areas = {**terms.areas, None: self.plan.frame}
        scene = GoalContext(self.world.terrain, areas, center_of(self.plan.start), crates)
        for index, goal in enumerate(terms.goals):
            if flaw := goal.flaw(scene):
                yield Flaw(flaw, index)
            elif isinstance(goal, Defend) and goal.generations > (terms.generations or goal.generations):
                yield Flaw("The time limit, under Setup, ends before this goal does.", index)
        if not terms.goals:
            yield Flaw("Add a goal, on the right.")
        elif not terms.has_something_to_do:
            yield Flaw("Protecting is not enough to do. Add another goal.")
        elif all(status.is_met for status in GoalTracker(terms.goals, scene).statuses):
            yield Flaw("Every goal is met before the player moves. Leave something to do.")

    # Changing it

    def revise(self, plan: Plan) -> None:
        with self._within_limits():
            self.plan = plan

    def apply(self, edit: Edit) -> None:
        with self._within_limits():
            super().apply(in_named_colors(edit))

    def build_walls(self, cells: Iterable[Cell]) -> None:
        with self._within_limits():
            super().build_walls(cells)

    def toggle_crate(self, cell: Cell) -> None:
        with self._within_limits():
            super().toggle_crate(cell)

    def erase(self, cells: list[Cell]) -> None:
        super().erase(cells)
        beads = self.plan.terms.loose_beads
        if len(left := tuple(bead for bead in beads if bead.at not in cells)) < len(beads):
            self.plan = self.plan.with_terms(loose_beads=left)

    def step(self) -> None:
        """An edit like any other: the level then begins a generation later."""
        self.checkpoint()
        later = self.grid.copy()
        later.step()
        self.apply(Edit.joined([self.grid.pattern().dyed(DEAD).as_edit(), later.pattern().as_edit()]))

    def clear(self) -> None:
        self.open(Snapshot(Grid(), plan=self.plan))

    @contextmanager
    def _within_limits(self) -> Iterator[None]:
        before, was_unrecorded = self.snapshot(), self.has_unrecorded_edits
        yield
        start = self.plan.start
        try:
            if any(crate.area.holds(start) for crate in self.world.props.crates):
                raise LifewakeError("The start cannot be under a crate.")
            self.plan = framed(self.plan, self._at_hand())
        except LifewakeError as error:
            self._restore(before)
            self.complaint = str(error)
            if was_unrecorded:
                self.history.start_branch(before)
        else:
            terrain = self.world.terrain
            if start in terrain.walls or self.grid.color_at(start):
                terrain.set_walls(terrain.walls - {start})
                self.world.apply(erase([start]))

    # Keeping the plan in the history

    @property
    def has_unrecorded_edits(self) -> bool:
        return super().has_unrecorded_edits or self.plan is not self._recorded_plan

    def snapshot(self) -> Snapshot:
        return super().snapshot()._replace(plan=self.plan)

    def _at_hand(self) -> Snapshot:
        """A snapshot to read at once, which spares copying the grid."""
        return Snapshot(self.grid, self.world.terrain.walls, self.world.props.crate_areas)

    def _record_edits(self) -> None:
        super()._record_edits()
        self._recorded_plan = self.plan

    def _restore(self, snapshot: Snapshot) -> None:
        super()._restore(snapshot)
        self.plan = self._recorded_plan = snapshot.plan or self.plan


def _puzzle_in(draft: LevelDraft) -> str:
    """All that decides whether a solution wins, which the words do not."""
    goals = tuple(goal.changed(text=None) for goal in draft.goals)
    return text_of(draft.changed(name="", lesson="", goals=goals))
