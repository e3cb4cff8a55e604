"""One run of a level: its world, its goals, and whether it is won or lost."""

import math
from collections import deque
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from game.life.color.codes import CODES
from game.life.geometry.cells import Area, Cell, Point, center_of
from game.life.grid import Grid
from game.life.pattern import Pattern
from game.modes.campaign.goals import Clear, Deliver, Goal, GoalContext, GoalStatus, Protect, Sculpt
from game.modes.campaign.level import Level
from game.sim import tuning
from game.sim.beads import drop_bead
from game.sim.commands import Command, Verb
from game.sim.events import Achieved, Beat, Cut, Encircled, Event, Landed, Lost, Pulsed, Won
from game.sim.player import WorldRules
from game.sim.terrain import Terrain
from game.sim.world import LOCAL_PLAYER, World, WorldSnapshot

# With no moves left, a player watches the last one play out for this many generations before losing.
_LAST_WAIT = 8
_LOOK_AHEAD = 400
_BLAME_TIME, _BLAME_RANGE = 3, 3.5  # generations and cells within which a loss is put down to a move


class Medal(StrEnum):
    """What a win can earn."""

    FINISH = "finish"
    PAR = "par"
    UNHURT = "unhurt"


class GoalTracker:
    """Keeps the status of each of some goals."""

    def __init__(self, goals: tuple[Goal, ...], context: GoalContext) -> None:
        self.context = context
        # Clear goes last, since it passes over the cells that the others claim.
        order = sorted(range(len(goals)), key=lambda index: isinstance(goals[index], Clear))
        self._judges = [(index, goals[index], goals[index].judge(context)) for index in order]
        self.statuses = [GoalStatus(is_met=False)] * len(goals)
        self.never_met = frozenset[int]()
        self.review(on_beat=True)
        self.never_met = frozenset(index for index, status in enumerate(self.statuses) if not status.is_met)

    def review(self, on_beat: bool) -> list[Achieved]:
        """Updates the statuses. Cells are judged only on the beat, so a block that heals loses nothing."""
        achieved = []
        if on_beat:
            self.context.protected.clear()
        for index, goal, judge in self._judges:
            before = self.statuses[index]
            if (on_beat or goal.watches_bodies) and not (goal.stays_met and before.is_met):
                self.statuses[index] = judge(self.context)
                if self.statuses[index].is_met and index in self.never_met and before.places:
                    self.never_met -= {index}
                    achieved.append(Achieved(before.places[0]))
        return achieved


class LevelSnapshot(NamedTuple):
    """All of an unfinished level run at one tick."""

    world: WorldSnapshot
    statuses: tuple[GoalStatus, ...]
    never_met: frozenset[int]
    protected: frozenset[Cell]
    undisturbed: tuple[Pattern, ...]
    beats_without_moves: int
    last_moves: tuple[tuple[Point, int], ...]


class LevelRun:
    """A level being played."""

    def __init__(self, level: Level) -> None:
        self.level = level
        rules, crates = WorldRules(level.verbs, level.cuts), [Area(*crate) for crate in level.crates]
        self.world = world = World(level.first_grid(), level.pace, rules, level.walls, crates)
        world.terrain.armored = level.armored
        for bead in level.loose_beads:
            drop_bead(world, CODES[bead.color], center_of(bead.at))

        start = center_of(level.start)
        self.player = world.add_player(start)
        self.player.pulse_charge = level.pulses * tuning.COLLAPSES_PER_PULSE
        for place, color in reversed(list(enumerate(level.beads, 1))):
            self.player.string.add(world, CODES[color], (start[0] - place * tuning.BEAD_SPACING, start[1]))

        self.outcome: Won | Lost | None = None
        self._goals = GoalTracker(level.goals, GoalContext(world.terrain, level.areas, start))
        self._beats_without_moves = 0
        self._last_moves: deque[tuple[Point, int]] = deque(maxlen=20)  # where, and in which generation

    @property
    def statuses(self) -> list[GoalStatus]:
        return self._goals.statuses

    @property
    def medals(self) -> set[Medal]:
        earned = {
            Medal.FINISH: True,
            Medal.PAR: self.player.score.moves <= self.level.par,
            Medal.UNHURT: self.player.hits == 0,
        }
        return {medal for medal in Medal if earned[medal] and isinstance(self.outcome, Won)}

    def snapshot(self) -> LevelSnapshot:
        goals, context = self._goals, self._goals.context
        return LevelSnapshot(
            self.world.snapshot(),
            tuple(goals.statuses),
            goals.never_met,
            frozenset(context.protected),
            tuple(grid.pattern() for grid in context.undisturbed),
            self._beats_without_moves,
            tuple(self._last_moves),
        )

    def restore(self, snapshot: LevelSnapshot) -> None:
        """Goes back to a snapshot. The world and the player are new objects."""
        goals, context = self._goals, self._goals.context
        self.world, self.outcome = World.restored(snapshot.world), None
        self.player = self.world.players[LOCAL_PLAYER]
        goals.statuses, goals.never_met = list(snapshot.statuses), snapshot.never_met
        context.terrain, context.protected = self.world.terrain, set(snapshot.protected)
        context.undisturbed = list(map(Grid.of, snapshot.undisturbed))
        self._beats_without_moves = snapshot.beats_without_moves
        self._last_moves = deque(snapshot.last_moves, self._last_moves.maxlen)

    def tick(self, commands: Mapping[int, Command]) -> list[Event]:
        """Runs one tick. Once the level is over the board runs on, but the character rests."""
        if self.outcome:
            return [event for event in self.world.tick({}) if isinstance(event, Beat)]
        events = self.world.tick(commands)
        for event in events:
            if isinstance(event, Cut | Landed | Pulsed | Encircled):
                place = center_of(event.cell) if isinstance(event, Cut | Landed) else event.place
                self._last_moves.append((place, self.world.grid.generation))
        on_beat = any(isinstance(event, Beat) for event in events)
        self._goals.context.character = self.player.character.position
        self._goals.context.crates = list(self.world.crate_areas)
        for achieved in self._goals.review(on_beat):
            self.player.score_moves(events)
            events += [achieved, self.player.score.award(tuning.POINTS_PER_GOAL, achieved.place)]
        self.outcome = self._verdict(events) or (self._out_of_moves() if on_beat else None)
        if self.outcome:
            self.player.score_moves(events)
        if isinstance(self.outcome, Won) and self.level.generations:
            seconds_left = int((self.level.generations - self.world.grid.generation) / self.level.pace)
            self.player.score.award(
                tuning.POINTS_PER_SECOND_LEFT * seconds_left, self.player.character.position
            )
        if self.outcome:
            self.player.character.safe_for = math.inf
            events.append(self.outcome)
        return events

    def _verdict(self, events: list[Event]) -> Won | Lost | None:
        if wrecked := self.world.loss_in(events):
            return wrecked
        for status in self.statuses:
            if status.failure:
                return Lost(f"{status.failure} {self._blame(status.places[0])}", status.places[0])
        unmet = [pair for pair in zip(self.level.goals, self.statuses, strict=True) if not pair[1].is_met]
        if not unmet:
            return Won()
        if self.level.generations and self.world.grid.generation >= self.level.generations:
            goal, status = unmet[0]
            return Lost(f"Time ran out. Not done: {goal.wording}.", self._nearest(status))
        return None

    def _blame(self, place: Point) -> str:
        generation = self.world.grid.generation
        recent = (where for where, when in self._last_moves if generation - when <= _BLAME_TIME)
        is_own = any(math.dist(place, where) <= _BLAME_RANGE for where in recent)
        return "Your own move there did it." if is_own else "A crash or a bloom reached it."

    def _out_of_moves(self) -> Lost | None:
        """A loss, if nothing is left to do and the board will not finish the work by itself."""
        player, world = self.player, self.world
        has_cuts = Verb.CUT in self.level.verbs and (player.cutter.recharges or player.cutter.charges > 0)
        has_pulse = Verb.PULSE in self.level.verbs and (player.pulses or player.unscored)
        can_loop = Verb.LOOP in self.level.verbs
        if has_cuts or has_pulse or can_loop or player.next_bead or world.loose_beads or world.crates:
            return None
        self._beats_without_moves += 1
        if self._beats_without_moves != _LAST_WAIT:
            return None
        watched = [
            (goal, status)
            for goal, status in zip(self.level.goals, self.statuses, strict=True)
            if isinstance(goal, Clear | Protect | Sculpt | Deliver) and not (goal.stays_met and status.is_met)
        ]
        if all(status.is_met for _, status in watched):
            return None
        terrain = Terrain(self.world.grid.copy(), self.level.walls)
        future = GoalTracker(
            tuple(goal for goal, _ in watched), GoalContext(terrain, self.level.areas, (0, 0))
        )
        for _ in range(_LOOK_AHEAD):
            if all(status.is_met for status in future.statuses):
                return None
            terrain.grid.step()
            future.review(on_beat=True)
        goal, status = next((goal, status) for goal, status in watched if not status.is_met)
        return Lost(
            f"You are out of {self.level.move_noun}s. Not done: {goal.wording}.", self._nearest(status)
        )

    def _nearest(self, status: GoalStatus) -> Point:
        here = self.player.character.position
        return min(status.places, key=lambda place: math.dist(place, here), default=here)
