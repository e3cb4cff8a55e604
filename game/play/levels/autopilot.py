"""Plays a level's solution with the same commands that a player gives."""

import math
from collections.abc import Iterator

from game.life.geometry import Area, Cell, Point, as_array, cell_at, center_of, neighbors
from game.play.command import IDLE, Command
from game.play.levels.attempt import Attempt
from game.play.levels.level import Step
from game.play.routes import shortest_route
from game.play.tuning import TICKS_PER_SECOND
from game.play.vectors import at_most, between, with_length

Commands = Iterator[Command]

# It stops to aim like a person, so a level that it wins does not need a machine's hands.
AIMING_TIME = 0.4
_ARRIVED = 0.2
_PASSED = 0.5
_DETOUR = 14
_LOOK_AHEAD = 4  # generations
_BIRTH_TOLL, _NEAR_BIRTH_TOLL = 30, 4


class Autopilot:
    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._commands = (command for step in attempt.level.solution for command in self._perform(step))

    def command(self) -> Command:
        return next(self._commands, IDLE)

    @property
    def _here(self) -> Point:
        return self._attempt.player.character.position

    def _perform(self, step: Step) -> Commands:
        if step.go is not None:
            yield from self._go(step.go, step.focus)
        if step.cut:
            yield from self._cut(step)
        else:
            yield from self._wait_for(step.at, IDLE)
        if step.dash is not None:
            yield Command(move=with_length(between(self._here, center_of(step.dash)), 1), dash=True)
            while self._attempt.player.character.is_airborne:
                yield IDLE

    def _cut(self, step: Step) -> Commands:
        first, *others = map(center_of, step.cut)
        focus = step.focus or bool(others)
        yield from _held(Command(aim=first), AIMING_TIME)
        while self._attempt.player.cutter.charges < len(step.cut):
            yield Command(aim=first)
        yield from self._wait_for(step.at, Command(aim=first))
        yield Command(aim=first, cut=True, focus=focus)
        for aim in others:
            yield from _held(Command(aim=aim, focus=True), AIMING_TIME)
            yield Command(aim=aim, cut=True, focus=True)
        if focus:
            yield from _held(Command(aim=center_of(step.cut[-1]), focus=True), AIMING_TIME)
            yield IDLE

    def _wait_for(self, generation: float, meanwhile: Command) -> Commands:
        world = self._attempt.world
        while world.grid.generation + world.beat < generation:
            yield meanwhile

    def _go(self, goal: Cell, focus: bool) -> Commands:
        route: list[Cell] = []
        planned_for = None
        while math.dist(self._here, center_of(goal)) > _ARRIVED:
            has_strayed = route and math.dist(self._here, center_of(route[0])) > 2.5
            if planned_for != self._attempt.world.grid.revision or has_strayed:
                planned_for, route = self._attempt.world.grid.revision, self._route_to(goal)
            if len(route) > 1 and math.dist(self._here, center_of(route[0])) < _PASSED:
                route.pop(0)
            heading = between(self._here, center_of(route[0])) if route else (0.0, 0.0)
            # Easing off near the end stops it on the spot.
            move = with_length(heading, 1) if len(route) > 1 else at_most(heading, 1)
            yield Command(move=move, focus=focus)

    def _route_to(self, goal: Cell) -> list[Cell]:
        terrain, start = self._attempt.world.terrain, cell_at(self._here)
        area = Area.bounding(as_array([start, goal])).grown(_DETOUR)
        live = terrain.live(area)
        births = terrain.coming(area, _LOOK_AHEAD) - live.keys()
        tolls = {near: _NEAR_BIRTH_TOLL for cell in births for near in neighbors(cell)}
        tolls |= dict.fromkeys(births, _BIRTH_TOLL)
        route = shortest_route(
            start,
            lambda cell: cell == goal,
            area,
            blocked=(terrain.walls | live.keys()) - {start},
            toll=lambda cell: tolls.get(cell, 0),
            estimate=lambda cell: math.dist(cell, goal),
        )
        return (route[1:] or route) if route else []


def _held(command: Command, seconds: float) -> Commands:
    for _ in range(round(seconds * TICKS_PER_SECOND)):
        yield command
