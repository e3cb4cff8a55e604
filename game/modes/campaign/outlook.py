"""Looks ahead of a run, so that a player never waits for a result that is already certain."""

from collections.abc import Set

from game.jobs import Job
from game.life.geometry.cells import Cell
from game.modes.campaign.attempt import Attempt, GoalTracker
from game.modes.campaign.dead_ends import dead_end_in
from game.sim.commands import IDLE, Command
from game.sim.events import Lost
from game.sim.terrain import Terrain
from game.sim.ticks import TICK
from game.sim.walking.crates import Crate

_SHORTEST_SHOT, _LONGEST_SHOT, _LONGEST_WAIT = 0.8, 3.2, 4.4  # seconds; the last is since any input
_CALM_TIME = 0.3  # with no change to the board, before it looks
_TIME_TO_SEE = 1.0  # what a bad move does, before being told of it
_RECHECK_TICKS = 240
_STEPS = 6  # generations in each tick
_FARTHEST = 1500  # generations, in a level with no time limit


class Outlook:
    """A look ahead of an attempt, which finds a certain win or a dead end.

    Once doing nothing would win, it rests the character and has the board hurried to the win.

    Levels of format 1 are left to play out.
    """

    def __init__(self, attempt: Attempt) -> None:
        self.haste = 1.0  # times the usual speed
        self.is_victory_shot = False
        self._attempt = attempt
        self._changes: object = None
        self._calm_for = self._idle_for = 0.0
        self._job: Job[None] | None = None
        self._dead_end: Lost | None = None

    @property
    def dead_end(self) -> Lost | None:
        """Why the level can clearly no longer be won, if so."""
        return self._dead_end if self._calm_for > _TIME_TO_SEE and not self._attempt.outcome else None

    def passed(self, command: Command) -> Command:
        """Does a tick's share of looking, and returns the command that the character should follow."""
        attempt = self._attempt
        if attempt.outcome or attempt.level.format == 1:
            self.haste = 1
            return command
        bodies = [status.is_met for goal, status in attempt.standings if goal.watches_bodies]
        changes = len(attempt.moves), attempt.world.crate_areas, bodies
        if changes != self._changes or not (attempt.is_settled or self.is_victory_shot):
            if self.is_victory_shot:
                attempt.shelter(False)
            self.haste, self.is_victory_shot, self._dead_end = 1, False, None
            self._changes, self._calm_for, self._job = changes, 0, self._looking(all(bodies))
        elif (
            not (self._job or self._dead_end or self.is_victory_shot)
            and attempt.world.ticks % _RECHECK_TICKS == 0
        ):
            self._job = self._checking()  # Fire can take away what a goal needs.
        self._calm_for += TICK
        self._idle_for = 0 if command.is_input else self._idle_for + TICK
        for _ in range(_STEPS * (self._calm_for > _CALM_TIME)):
            if self._job and next(self._job, None) is None:
                self._job = None
        return IDLE if self.is_victory_shot else command

    def _checking(self) -> Job[None]:
        self._dead_end = yield from dead_end_in(self._attempt)

    def _looking(self, are_bodies_in_place: bool) -> Job[None]:
        attempt, level = self._attempt, self._attempt.level
        yield from self._checking()
        if self._dead_end or (attempt.has_means and not are_bodies_in_place):
            return
        future = attempt.goals.forked()
        unmet = yield from self._run_on(future)
        if unmet is None and are_bodies_in_place:
            seconds = (future.context.terrain.grid.generation - attempt.world.grid.generation) / level.pace
            shot = min(max(_LONGEST_WAIT - self._idle_for, _SHORTEST_SHOT), _LONGEST_SHOT)
            self.haste, self.is_victory_shot = max(seconds / shot, 1), True
            attempt.shelter(True)
        elif unmet is not None and not attempt.has_means:
            cause = f"You are out of {level.move_noun}s. Not done: {level.goals[unmet].wording}."
            self._dead_end = Lost(cause, attempt.nearest(future.statuses[unmet]))

    def _run_on(self, future: GoalTracker) -> Job[int | None]:
        """Steps the cells alone until their goals are met, or else returns the index of one that is not."""
        level, terrain = self._attempt.level, future.context.terrain
        last = level.generations or terrain.grid.generation + _FARTHEST
        judged = [index for index, goal in enumerate(level.goals) if not goal.watches_bodies]
        crates = self._attempt.world.crates
        while judged:
            yield 0
            before = [terrain.live(crate.rim).keys() for crate in crates]
            terrain.grid.step()
            future.review(on_beat=True)
            unmet = [index for index in judged if not future.statuses[index].is_met]
            failed = [index for index in unmet if future.statuses[index].failure]
            is_unsure = any(_moves(crate, terrain, old) for crate, old in zip(crates, before, strict=True))
            if is_unsure or not unmet or failed or terrain.grid.generation >= last:
                return next(iter(failed or unmet or judged * is_unsure), None)
        return None


def _moves(crate: Crate, terrain: Terrain, before: Set[Cell]) -> bool:
    """Whether the latest births would kick a crate away, which only the real run can follow."""
    way = crate.kick_from(terrain.lattice, terrain.live(crate.rim).keys() - before)
    ahead = {(x + way[0], y + way[1]) for x, y in crate.area.cells()} if way else set()
    return bool(way) and terrain.blocked.isdisjoint(ahead.difference(crate.area.cells()))
