"""What all bots share, and those that do not think."""

from collections import deque
from dataclasses import replace
from random import Random

import numpy as np

from game.life.geometry.cells import Point
from game.modes.arcade.director import Spark
from game.modes.arcade.progress import Card
from game.modes.arcade.run import ArcadeRun
from game.play.steering.flying import DECISION_TICKS, DECISION_TIME, orbit
from game.play.steering.sight import Sight
from game.sim.commands import IDLE, Command
from game.sim.ticks import TICK
from game.sim.vectors import Vec2d, at_most, between, with_length

_LOOK_TICKS = 12


class Bot:
    """A player that does nothing. Other bots override `decide`, whose commands come `delay` seconds late."""

    def __init__(self, run: ArcadeRun, delay: float = 0.25) -> None:
        self.run, self.flyer, self.delay = run, run.flyer, delay
        self.chance = Random(f"{run.seed}/bot")
        self._on_the_way = deque([IDLE] * round(delay / DECISION_TIME))
        self._held = IDLE
        self._see()

    def command(self) -> Command:
        """The command for this tick."""
        run = self.run
        if run.offer:
            return Command(choice=self.pick(run.offer).name)
        if run.world.ticks % _LOOK_TICKS == 0:
            self._see()
            self.look()
        if run.world.ticks % DECISION_TICKS:
            return self._held
        self._on_the_way.append(self.decide(*self._expected_motion()))
        command = self._on_the_way.popleft()
        self._held = replace(command, dash=False, throw=False)
        return command

    def _see(self) -> None:
        run = self.run
        targets, sparks = [each.body for each in run.guardian.targets], run.world.all(Spark)
        self.sight = Sight(
            run.world, self.flyer, targets=targets, coming=[each.edit.cells for each in sparks]
        )
        self.goal = run.goal  # The arrow gives its direction and its distance.

    @property
    def is_throwing(self) -> bool:
        return any(command.throw for command in self._on_the_way)

    def pick(self, offer: list[Card]) -> Card:
        return offer[0]

    def look(self) -> None:
        """Called when there is a new `sight`."""

    def decide(self, place: Vec2d, velocity: Vec2d, can_dash: bool) -> Command:
        """What to do, given where the flyer is expected to be when the command arrives."""
        return IDLE

    def _expected_motion(self) -> tuple[Vec2d, Vec2d, bool]:
        """A player knows what their hands have already done, and allows for it."""
        flyer, traits = self.flyer, self.flyer.traits
        kept = (1 - traits.grip * TICK) ** DECISION_TICKS  # of the old velocity, after one decision
        (x, y), (vx, vy) = flyer.position, flyer.body.velocity
        since_dash, facing, dash_cycle = flyer.since_dash, flyer.facing, traits.dash_time + traits.dash_rest
        for command in self._on_the_way:
            if command.dash and since_dash > dash_cycle:
                since_dash, facing = 0, with_length(command.move, 1)
            if since_dash < traits.dash_time - TICK:
                vx, vy = new_x, new_y = facing * traits.dash_speed
            else:
                vx, vy = at_most((vx, vy), traits.speed)
                to_x, to_y = at_most(command.move, 1) * traits.speed
                new_x, new_y = to_x + (vx - to_x) * kept, to_y + (vy - to_y) * kept
            x, y = x + (vx + new_x) / 2 * DECISION_TIME, y + (vy + new_y) / 2 * DECISION_TIME
            vx, vy, since_dash = new_x, new_y, since_dash + DECISION_TIME
        return Vec2d(x, y), at_most((vx, vy), traits.speed), since_dash > dash_cycle + 0.02


class Circler(Bot):
    """A bot that loops blindly, while it drifts along the arrow."""

    def decide(self, place: Vec2d, velocity: Vec2d, can_dash: bool) -> Command:
        circling = Vec2d(1, 0).rotated(self.run.world.ticks * TICK * self.flyer.traits.speed / 15)
        return Command(with_length(circling + with_length(between(place, self.goal), 0.25), 1))


class Chaser(Bot):
    """A bot that circles the nearest fire, and follows the arrow while it sees none."""

    _RADIUS = 14
    _target: Point | None = None

    def look(self) -> None:
        area, (ys, xs) = self.sight.area, np.nonzero(self.sight.burning)
        self._target = None
        if len(xs):
            cells = np.column_stack((xs + area.x, ys + area.y))
            nearest = cells[np.hypot(*(cells - self.flyer.position).T).argmin()]
            x, y = cells[np.hypot(*(cells - nearest).T) < self._RADIUS].mean(axis=0).tolist()
            self._target = x, y

    def decide(self, place: Vec2d, velocity: Vec2d, can_dash: bool) -> Command:
        if self._target is None:
            return Command(with_length(between(place, self.goal), 1))
        return Command(orbit(place, self._target, self._RADIUS, 1))
