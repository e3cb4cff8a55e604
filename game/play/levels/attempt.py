"""One try at a level: its world, and the verdict on it."""

import math
from enum import StrEnum

from game.life.geometry import Point, center_of
from game.play import tuning
from game.play.command import IDLE, Command
from game.play.events import Beat, Event, Hurt, Lost, Won
from game.play.levels.goals import Clear, Goal, Protect, Scene, Status
from game.play.levels.level import Level
from game.play.terrain import Terrain
from game.play.world import LOCAL_PLAYER, Settings, World

# With no cuts left, a player watches the last one play out for this many generations before losing.
_LAST_LOOK = 6
_HOPE_HORIZON = 200


class Medal(StrEnum):
    FINISH = "finish"
    PAR = "par"
    UNHURT = "unhurt"


class Panel:
    """The judges of some goals, and what each last said."""

    def __init__(self, goals: tuple[Goal, ...], scene: Scene) -> None:
        self.scene = scene
        # Protect goes first, since the others pass over the cells that it claims.
        order = sorted(range(len(goals)), key=lambda index: not isinstance(goals[index], Protect))
        self._judges = [(index, goals[index], goals[index].judge(scene)) for index in order]
        self.statuses = [Status(is_met=False)] * len(goals)
        self.review(on_beat=True)

    def review(self, on_beat: bool) -> None:
        """Cells are judged on the beat, so that a block that heals at once has lost nothing."""
        if on_beat:
            self.scene.protected.clear()
        for index, goal, judge in self._judges:
            if on_beat or goal.watches_bodies:
                self.statuses[index] = judge(self.scene)


class Attempt:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.world = World(level.first_grid(), level.pace, Settings(level.verbs, level.cuts), level.walls)
        self.player = self.world.add_player(center_of(level.start))
        self.outcome: Won | Lost | None = None
        self._panel = Panel(level.goals, Scene(self.world.terrain, level.areas, center_of(level.start)))
        self._beats_without_cuts = 0

    @property
    def statuses(self) -> list[Status]:
        return self._panel.statuses

    @property
    def medals(self) -> set[Medal]:
        earned = {
            Medal.FINISH: True,
            Medal.PAR: self.player.score.cuts <= self.level.par,
            Medal.UNHURT: self.player.character.hull == tuning.HULL,
        }
        return {medal for medal in Medal if earned[medal] and isinstance(self.outcome, Won)}

    def tick(self, command: Command) -> list[Event]:
        """Once it is over the board runs on, but the character rests."""
        if self.outcome:
            return [event for event in self.world.tick({LOCAL_PLAYER: IDLE}) if isinstance(event, Beat)]
        events = self.world.tick({LOCAL_PLAYER: command})
        on_beat = any(isinstance(event, Beat) for event in events)
        self._panel.scene.character = self.player.character.position
        self._panel.review(on_beat)
        self.outcome = self._verdict(events) or (self._out_of_cuts() if on_beat else None)
        if self.outcome:
            self.player.character.safe_for = math.inf
            events.append(self.outcome)
        return events

    def _verdict(self, events: list[Event]) -> Won | Lost | None:
        for event in events:
            if isinstance(event, Hurt) and self.player.character.hull == 0:
                return Lost("A cell was born on you. Stay off the outlined squares.", center_of(event.cell))
        for status in self.statuses:
            if status.failure:
                return Lost(status.failure, status.places[0])
        unmet = [status for status in self.statuses if not status.is_met]
        if not unmet:
            return Won()
        if self.level.generations and self.world.grid.generation >= self.level.generations:
            return Lost("Time ran out.", self._nearest(unmet[0]))
        return None

    def _out_of_cuts(self) -> Lost | None:
        """A loss, if the last cut is spent and the board will not clear itself."""
        self._beats_without_cuts += self.player.cutter.charges == 0 and not self.player.cutter.recharges
        if self._beats_without_cuts != _LAST_LOOK:
            return None
        goals = tuple(goal for goal in self.level.goals if isinstance(goal, Clear | Protect))
        future = Panel(goals, Scene(Terrain(self.world.grid.copy()), self.level.areas, (0, 0)))
        for _ in range(_HOPE_HORIZON):
            if all(status.is_met for status in future.statuses):
                return None
            future.scene.terrain.grid.step()
            future.review(on_beat=True)
        unmet = next(status for status in self.statuses if not status.is_met)
        return Lost("You are out of cuts, and cells are left.", self._nearest(unmet))

    def _nearest(self, status: Status) -> Point:
        here = self.player.character.position
        return min(status.places, key=lambda place: math.dist(place, here), default=here)
