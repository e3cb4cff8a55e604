"""A run of a level whose character has Arcade's flight and loop."""

import math
from collections.abc import Mapping
from copy import deepcopy
from typing import cast

import numpy as np

from game.life.color.codes import CODES
from game.life.geometry.cells import Point, center_of
from game.life.grid import Grid
from game.modes.arcade.events import Caught
from game.modes.arcade.progress import hues_of, points_of
from game.modes.campaign.attempt import Attempt
from game.modes.campaign.goals import Catch, Defend, Protect
from game.modes.campaign.level import Level
from game.modes.campaign.level_run import LevelRun
from game.sim.commands import Command
from game.sim.events import Event, Hurt, Lost
from game.sim.fire import FIRE, FireMap
from game.sim.flight import RADIUS, SAFETY_TIME, FlightWorld, Flyer, Looped, Plowed
from game.sim.score import Score
from game.sim.world import World, WorldSnapshot

_KEPT_MARGIN = 4  # cells; as far as a dash cuts


class Course(FlightWorld):
    """A level's world for a flyer. Its walls do not break, and nor does the ash that a goal keeps."""

    def __init__(self, level: Level, grid: Grid) -> None:
        super().__init__(grid, center_of(level.start))
        self.pace = level.pace
        kept = (goal.zone for goal in level.goals if isinstance(goal, Protect | Defend) and goal.zone)
        self._kept = [level.areas[zone].grown(_KEPT_MARGIN) for zone in kept]
        self.terrain.set_walls(level.walls)
        self.fire = FireMap(grid, self.flyer.position)

    def tick(self, commands: Mapping[int, Command]) -> list[Event]:
        """A sheltered flyer touches nothing."""
        return World.tick(self, {}) if self.flyer.safe_for == math.inf else super().tick(commands)

    def _meet_board(self, events: list[Event]) -> None:
        place = self.flyer.position
        if self.fire.worst_near(place, RADIUS) == FIRE or not any(zone.holds(place) for zone in self._kept):
            self.flyer.meet_cells(self.fire, events)


class FlightRun(Attempt):
    """Each loop that catches something is a move."""

    world: Course

    def __init__(self, level: Level) -> None:
        super().__init__(level, Course(level, level.first_grid()))
        self._score = Score()

    @property
    def flyer(self) -> Flyer:
        return self.world.flyer

    @property
    def position(self) -> Point:
        return self.flyer.position

    @property
    def score(self) -> Score:
        return self._score

    @property
    def hits(self) -> int:
        return self.flyer.hits

    @property
    def wanted_colors(self) -> list[int]:
        """Those that a goal still wants caught."""
        pairs = zip(self.level.goals, self.statuses, strict=True)
        return [
            CODES[goal.color]
            for goal, status in pairs
            if isinstance(goal, Catch) and goal.color and not status.is_met
        ]

    def shelter(self, is_sheltered: bool) -> None:
        self.flyer.safe_for = math.inf if is_sheltered else SAFETY_TIME

    def _play(self, commands: Mapping[int, Command]) -> list[Event]:
        events = self.world.tick(commands)
        for event in events.copy():
            if isinstance(event, Looped) and len(event.catch.cells):
                events.append(self._caught(event))
            elif isinstance(event, Plowed):
                self._note_move(self.position, self.flyer.dash_width)
        return events

    def _caught(self, looped: Looped) -> Caught:
        catch, (x, y) = looped.catch, looped.loop.mean(axis=0).tolist()
        self._note_move(
            (x, y), float(np.hypot(*(looped.loop - (x, y)).T).mean()), tuple(catch.colors.tolist())
        )
        self._score.moves += 1
        self._score.points += (points := points_of(catch))
        return Caught((x, y), looped.loop, catch, points, hues_of(catch), 1, (), ())

    def _loss_in(self, events: list[Event]) -> Lost | None:
        hurts = (event for event in events if isinstance(event, Hurt) and not self.flyer.hull)
        return next(
            (Lost("You flew into fire once too often.", center_of(each.cell)) for each in hurts), None
        )

    def _saved(self) -> object:
        return self.world.snapshot(), self.world.fire.copy_for(Grid()), deepcopy(self._score)

    def _load(self, saved: object) -> None:
        snapshot, fire, score = cast(tuple[WorldSnapshot, FireMap, Score], saved)
        world = self.world = Course(self.level, Grid.of(snapshot.cells))
        world.remove(world.flyer)
        world.clock, (flyer,), self._score = deepcopy((snapshot.clock, snapshot.entities, score))
        world.flyer, world.fire = world.add(cast(Flyer, flyer)), fire.copy_for(world.grid)


def attempt_at(level: Level) -> Attempt:
    return FlightRun(level) if level.flight else LevelRun(level)
