"""Plays the solution of a level with flight. Fire is never the same twice, so it steers by what it sees."""

import math
import random
from collections.abc import Iterator
from functools import partial

import numpy as np

from game.life.geometry.cells import Area, Cells, center_of
from game.life.geometry.masks import cells_of
from game.modes.campaign.attempt import Attempt
from game.modes.campaign.autopilot import REACTION_TIME, SLOPPY_TIME, Autopilot
from game.modes.campaign.circles import Circle, Scores, best_circle
from game.modes.campaign.flight_run import FlightRun
from game.modes.campaign.goals import Catch
from game.modes.campaign.level import SolutionStep
from game.modes.campaign.level_run import LevelRun
from game.modes.campaign.replay import commands_in
from game.play.steering.flying import DECISION_TICKS, DECISION_TIME, orbit, swerved
from game.play.steering.sight import Sight
from game.sim.commands import IDLE, Command
from game.sim.flying.flyer import FULL_SPEED_GAP
from game.sim.ticks import TICKS_PER_SECOND
from game.sim.vectors import ZERO, Vec2d, at_most, between, with_length

Commands = Iterator[Command]

SLOPPY_STEERING = 0.8  # cells by which it misjudges its own place
SLOPPY_THROW = 2.5  # cells by which a throw misses
_ARRIVED = 4.0
_NEAR_FIRE, _NEAR_PRIZE = 9, 12
_MOST_TRIES = 3  # at one loop


class FlightPilot:
    """The player of a flying level's solution, which gives one command for each tick."""

    stuck_at = None

    def __init__(self, run: FlightRun, sloppiness: random.Random | None = None) -> None:
        self._run, self._sloppiness = run, sloppiness
        self._misjudgment = ZERO
        self._commands = (command for step in run.level.solution for command in self._perform(step))

    def command(self) -> Command:
        return next(self._commands, IDLE)

    def _perform(self, step: SolutionStep) -> Commands:
        run, slip = self._run, self._sloppiness.uniform(-SLOPPY_TIME, SLOPPY_TIME) if self._sloppiness else 0
        if step.replay:
            yield from [IDLE] * round(abs(slip) * TICKS_PER_SECOND)
            yield from commands_in(step.replay)
        if not run.world.ticks:
            yield from [IDLE] * round((REACTION_TIME + slip) * TICKS_PER_SECOND)
        while step.go and math.dist(self._here, center_of(step.go)) > _ARRIVED:
            yield from self._steer(with_length(between(self._here, center_of(step.go)), 1))
        if step.hunt:
            yield from self._hunt(run.level.areas[step.hunt], step.at)
        post, moment = self._here, step.at + slip * run.world.pace if step.at and not step.hunt else 0
        while run.world.grid.generation + run.world.beat < moment:
            yield from self._steer(at_most(between(self._here, post) / FULL_SPEED_GAP, 1))
        for target in step.throw:
            yield Command(aim=self._error_of(SLOPPY_THROW) + center_of(target), throw=True)
        moves = run.score.moves
        for _ in range(_MOST_TRIES):
            if step.loop and run.score.moves == moves:
                center = Vec2d(*center_of(step.loop[:2]))
                turn = 1 if between(self._here, center).cross(run.flyer.body.velocity) <= 0 else -1
                yield from self._circle(Circle(center, step.loop[2], turn))
        if step.dash:
            yield Command(with_length(between(self._here, center_of(step.dash)), 1), dash=True)
            while run.flyer.is_dashing:
                yield IDLE

    def _hunt(self, zone: Area, until: float) -> Commands:
        world = self._run.world
        while world.grid.generation < (until or math.inf):
            later = world.grid.excerpt(zone.grown(2))
            later.step(2)
            changing = cells_of((later.picture(zone) > 0) != (world.grid.picture(zone) > 0), zone)
            if not (len(changing) or until):
                return
            prized = cells_of(np.isin(world.grid.picture(zone), self._run.wanted_colors), zone)
            eagerness = partial(_eagerness, zone, prized if len(prized) else changing, bool(len(prized)))
            if _has_caught_enough(self._run):
                return
            motion = self._here, self._run.flyer.body.velocity
            sight = Sight(world, self._run.flyer)
            if circle := best_circle(
                sight, world.grid.picture(sight.area), self._run.wanted_colors, motion, eagerness
            ):
                yield from self._circle(circle)
                continue
            nearest = min(
                (prized if len(prized) else changing).tolist(),
                key=lambda cell: math.dist(cell, self._here),
                default=zone.center,
            )
            for _ in range(4):
                yield from self._steer(orbit(self._here, nearest, 11, 1))

    def _circle(self, circle: Circle) -> Commands:
        """Flies around it until the loop closes, or should have long since."""
        moves, length = self._run.score.moves, math.dist(self._here, circle.center) + 8.5 * circle.radius
        for _ in range(round(length / self._run.flyer.traits.speed / DECISION_TIME)):
            if self._run.score.moves > moves:
                return
            yield from self._steer(
                orbit(self._here, circle.center, circle.radius, circle.turn, self._run.flyer.traits)
            )

    def _steer(self, wanted: Vec2d) -> Commands:
        flyer, chance = self._run.flyer, self._sloppiness
        if chance and chance.random() < 0.15:
            self._misjudgment = self._error_of(SLOPPY_STEERING)
        move, is_dash = swerved(
            Sight(self._run.world, flyer), self._here, flyer.body.velocity, wanted, flyer.can_dash
        )
        yield Command(move, dash=is_dash)
        yield from [Command(move)] * (DECISION_TICKS - 1)

    def _error_of(self, length: float) -> Vec2d:
        return Vec2d(length, 0).rotated(self._sloppiness.uniform(0, math.tau)) if self._sloppiness else ZERO

    @property
    def _here(self) -> Vec2d:
        return self._run.flyer.position + self._misjudgment


def _has_caught_enough(run: FlightRun) -> bool:
    catches = [status.is_met for goal, status in run.standings if isinstance(goal, Catch)]
    return bool(catches) and all(catches)


def _eagerness(zone: Area, quarry: Cells, is_choosy: bool, centers: Cells) -> Scores:
    """1 for the circles in a zone that are near some cells or, if it is choosy, near many of them."""
    reach = _NEAR_PRIZE if is_choosy else _NEAR_FIRE
    counts = (np.abs(centers[:, None] - quarry[:: len(quarry) // 80 + 1]).max(axis=2) < reach).sum(axis=1)
    least = max(0.6 * counts.max(initial=0) * is_choosy, 1)
    return np.asarray(zone.holds_each(centers) & (counts >= least), np.float64)


def pilot_of(attempt: Attempt, sloppiness: random.Random | None = None) -> Autopilot | FlightPilot:
    if isinstance(attempt, FlightRun):
        return FlightPilot(attempt, sloppiness)
    assert isinstance(attempt, LevelRun)
    return Autopilot(attempt, sloppiness)
