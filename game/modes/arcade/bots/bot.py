"""What all bots share, and those that do not think."""

import math
from collections import deque
from dataclasses import replace
from random import Random

import numpy as np

from game.life.geometry.cells import Point
from game.modes.arcade.bots.sight import Sight
from game.modes.arcade.run import ArcadeRun
from game.modes.arcade.upgrades import Upgrade
from game.sim import flight
from game.sim.commands import IDLE, Command
from game.sim.tuning import TICK
from game.sim.vectors import Vec2d, at_most, between, with_length

DECISION_TICKS = 6
DECISION_TIME = DECISION_TICKS * TICK
_LOOK_TICKS = 12
_KEPT = (1 - flight.GRIP * TICK) ** DECISION_TICKS  # of the old velocity, after one decision's steering


class Bot:
    """Does nothing. Other bots override `decide`, whose commands reach the game `delay` seconds late."""

    def __init__(self, run: ArcadeRun, delay: float = 0.25) -> None:
        self.run, self.delay = run, delay
        self.chance = Random(f"{run.seed}/bot")
        self.sight = Sight(run.world, run.goal)
        self._on_the_way = deque([IDLE] * round(delay / DECISION_TIME))
        self._held = IDLE

    def command(self) -> Command:
        """The command for this tick. It also answers an offer of upgrades."""
        run = self.run
        if run.offer:
            run.choose(self.pick(run.offer))
        if run.world.ticks % _LOOK_TICKS == 0:
            self.sight = Sight(run.world, run.goal)
            self.look()
        if run.world.ticks % DECISION_TICKS:
            return self._held
        self._on_the_way.append(self.decide(*self._expected_motion()))
        command = self._on_the_way.popleft()
        self._held = replace(command, dash=False, throw=False)
        return command

    @property
    def is_throwing(self) -> bool:
        return any(command.throw for command in self._on_the_way)

    def pick(self, offer: list[Upgrade]) -> Upgrade:
        return offer[0]

    def look(self) -> None:
        """Called when there is a new `sight`."""

    def decide(self, place: Vec2d, velocity: Vec2d, can_dash: bool) -> Command:
        """What to do, given where the flyer is expected to be when the command arrives."""
        return IDLE

    def _expected_motion(self) -> tuple[Vec2d, Vec2d, bool]:
        """A player knows what their hands have already done, and allows for it."""
        flyer = self.run.flyer
        (x, y), (vx, vy) = flyer.position, flyer.body.velocity
        since_dash, facing, dash_cycle = flyer.since_dash, flyer.facing, flyer.dash_time + flight.DASH_REST
        for command in self._on_the_way:
            if command.dash and since_dash > dash_cycle:
                since_dash, facing = 0, with_length(command.move, 1)
            if since_dash < flyer.dash_time - TICK:
                vx, vy = new_x, new_y = facing * flight.DASH_SPEED
            else:
                vx, vy = at_most((vx, vy), flight.SPEED)
                to_x, to_y = at_most(command.move, 1) * flight.SPEED
                new_x, new_y = to_x + (vx - to_x) * _KEPT, to_y + (vy - to_y) * _KEPT
            x, y = x + (vx + new_x) / 2 * DECISION_TIME, y + (vy + new_y) / 2 * DECISION_TIME
            vx, vy, since_dash = new_x, new_y, since_dash + DECISION_TIME
        return Vec2d(x, y), at_most((vx, vy), flight.SPEED), since_dash > dash_cycle + 0.02


def orbit(place: Point, center: Point, radius: float, turn: int) -> Vec2d:
    """The way to steer to join a circle and follow it: clockwise for a `turn` of 1, or else -1."""
    inward = between(place, center)
    gap, inward = inward.length, with_length(inward if any(inward) else (1, 0), 1)
    if gap > radius * 1.5:
        return inward.rotated(-turn * math.asin(radius / gap))
    # The flyer drifts, so it must be steered a little into the curve.
    lead = math.atan(flight.SPEED / radius / flight.GRIP) + math.atan((gap - radius) / 4)
    return inward.rotated(-turn * (math.pi / 2 - lead))


class Circler(Bot):
    """Loops blindly, while it drifts along the arrow."""

    def decide(self, place: Vec2d, velocity: Vec2d, can_dash: bool) -> Command:
        circling = Vec2d(1, 0).rotated(self.run.world.ticks * TICK * flight.SPEED / 15)
        return Command(with_length(circling + with_length(between(place, self.sight.goal), 0.25), 1))


class Chaser(Bot):
    """Circles the nearest fire, and follows the arrow while it sees none."""

    _RADIUS = 14
    _target: Point | None = None

    def look(self) -> None:
        area, (ys, xs) = self.sight.area, np.nonzero(self.sight.burning)
        self._target = None
        if len(xs):
            cells = np.column_stack((xs + area.x, ys + area.y))
            nearest = cells[np.hypot(*(cells - self.run.flyer.position).T).argmin()]
            x, y = cells[np.hypot(*(cells - nearest).T) < self._RADIUS].mean(axis=0).tolist()
            self._target = x, y

    def decide(self, place: Vec2d, velocity: Vec2d, can_dash: bool) -> Command:
        if self._target is None:
            return Command(with_length(between(place, self.sight.goal), 1))
        return Command(orbit(place, self._target, self._RADIUS, 1))
