"""The bot that plays well. It flies the best circle in sight, and swerves from what is in the way."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from game.life.geometry.cells import Cells, Point
from game.modes.arcade.bots.bot import Bot
from game.modes.arcade.progress import Card
from game.modes.arcade.run import ArcadeRun
from game.modes.arcade.tuning import DASH_COST
from game.play.creatures import Activity, Snipper
from game.play.steering.circles import RIM, Circle, Scores, best_circle
from game.play.steering.flying import DECISION_TIME, costs_of, orbit, swerved
from game.play.steering.sight import TOUCH_COST
from game.sim.commands import Command
from game.sim.flying.flyer import FlightTraits
from game.sim.vectors import ZERO, Vec2d, between, with_length

_UNSEEN_WAKE = 18  # cells that are flown while a command is on its way, and a little more
_HOME_RANGE = 110
_FAVORITES = ("SCYTHE", "COOL_WAKE", "COMPOST", "EATER", "SLIPKNOT", "WILDFIRE", "ECHO")


@dataclass
class _Lap:
    """How far the bot has got around a circle. Angles are in radians."""

    circle: Circle
    advanced: float  # when it last got farther around
    farthest: float = -1
    swept: float = -1  # since it joined the circle, or negative before that
    bearing: float = 0
    entry: Vec2d = ZERO  # where it joined
    has_thrown: bool = False


class Planner(Bot):
    """A bot that plans its loops. It misjudges its place by `error` cells, and never leaves a `home`."""

    def __init__(
        self, run: ArcadeRun, delay: float = 0.25, error: float = 0, home: Point | None = None
    ) -> None:
        super().__init__(run, delay)
        self._error, self._home = error, home
        self._misjudgment = ZERO
        self._lap: _Lap | None = None
        self._closing: Circle | None = None  # the last circle, until it is seen to close
        self._closed_by = 0.0
        self._may_plan = True

    def pick(self, offer: list[Card]) -> Card:
        return max(offer, key=lambda upgrade: upgrade.name in _FAVORITES)

    def look(self) -> None:
        self._may_plan = True
        if self._error and self.chance.random() < 0.3:
            self._misjudgment = Vec2d(self._error, 0).rotated(self.chance.uniform(0, math.tau))

    def decide(self, place: Vec2d, velocity: Vec2d, can_dash: bool) -> Command:
        place, progress = place + self._misjudgment, self.run.progress
        if self._lap:
            self._measure(self._lap, place)
            self._lap = self._lap if self._goes_on(self._lap) else None
        if self._lap is None and self._may_plan:
            closing = self._closing if progress.seconds < self._closed_by else None
            eagerness, can_force = partial(self._eagerness, place), progress.light > 4 * DASH_COST
            circle = best_circle(self.sight, (place, velocity), closing, eagerness, can_force)
            self._lap, self._may_plan = _Lap(circle, progress.seconds) if circle else None, False
        wanted = _along(self._lap, place, velocity, self.flyer.traits) if self._lap else self._onward(place)
        move, is_dash = self._swerved(place, velocity, wanted, can_dash and progress.light > 2 * DASH_COST)
        aim = self._throw_target(place)
        return Command(move, aim, dash=is_dash, throw=aim is not None)

    def _onward(self, place: Vec2d) -> Vec2d:
        offset = between(place, self._home or self.goal)
        return with_length(offset if offset.length > 24 else offset.perpendicular(), 1)

    def _eagerness(self, place: Vec2d, centers: Cells) -> Scores:
        """Favors the circles that lie on its way, unless its light is low."""
        if self._home is not None:
            return np.where(np.hypot(*(centers - self._home).T) < _HOME_RANGE, 1.0, 0.01)
        progress = self.run.progress
        haste = min(progress.light / 60, 1) * (0.045 + 0.0005 * (progress.seconds - progress.land_began))
        if self.run.guardian.targets and not self.sight.targets:
            haste = 0.15  # The arrows show cores that are getting away, and a core refills light too.
        gain = np.minimum((centers - place) @ with_length(between(place, self.goal), 1), 32)
        return np.asarray(np.exp(haste * (gain - 16)))

    # Following a circle

    def _measure(self, lap: _Lap, place: Vec2d) -> None:
        circle, wake = lap.circle, self.flyer.wake.points
        circle.center += circle.drift * DECISION_TIME
        offset = place - circle.center
        if lap.swept >= 0:
            lap.swept = max(lap.swept + circle.turn * math.remainder(offset.angle - lap.bearing, math.tau), 0)
        elif abs(offset.length - circle.radius) < 2.5:
            lap.swept, lap.entry = 0, place
        lap.bearing = offset.angle
        # If the wake has broken, the loop starts where it now begins.
        if (intact := (len(wake) + _UNSEEN_WAKE) / circle.radius) < lap.swept < 5:
            lap.swept = lap.farthest = intact
            lap.entry = Vec2d(*wake[0].tolist()) if len(wake) else place
        if lap.swept > lap.farthest + 0.2:
            lap.farthest, lap.advanced = lap.swept, self.run.progress.seconds

    def _goes_on(self, lap: _Lap) -> bool:
        """A circle is given up once it is flown, makes no headway, or has become too dangerous."""
        circle, now = lap.circle, self.run.progress.seconds
        if lap.swept > math.tau - 2.5 / circle.radius:
            self._closing, self._closed_by = circle, now + self.delay + 0.2
            return False
        if now - lap.advanced > (0.45 if lap.swept >= 0 else 1.6):
            return False
        if self._may_plan and not circle.is_forced and lap.swept < 2.5:
            rim = self.sight.clearance_at(RIM * circle.radius + circle.center)
            return int(np.count_nonzero(rim < 2)) < 4
        return True

    # Dodging and throwing

    def _swerved(self, place: Vec2d, velocity: Vec2d, wanted: Vec2d, can_dash: bool) -> tuple[Point, bool]:
        """The way to steer, and whether to dash."""
        sight, lap = self.sight, self._lap
        for creature in sight.creatures if can_dash else ():
            is_after_it = isinstance(creature, Snipper) and creature.activity is Activity.STRIKING
            if is_after_it and creature.body.position.get_distance(self.flyer.position) < 12:
                return wanted, True
        if lap and lap.circle.is_forced and can_dash:
            costs = costs_of(np.array([wanted]), sight, place, velocity)
            if costs[0, :4].max() >= TOUCH_COST[1]:
                return self._chord(place, lap.circle) if lap.swept >= 0 else wanted, True
        return swerved(sight, place, velocity, wanted, can_dash)

    def _chord(self, place: Vec2d, circle: Circle) -> Vec2d:
        """The way to dash so as to land on the circle again."""
        length = self.flyer.traits.dash_time * self.flyer.traits.dash_speed
        angle = 2 * math.asin(min(length / 2 / circle.radius, 0.8))
        landing = circle.center + with_length(place - circle.center, circle.radius).rotated(
            circle.turn * angle
        )
        return with_length(landing - place, 1)

    def _throw_target(self, place: Vec2d) -> Point | None:
        """Dyes the fire that it is about to loop, or starts one if it has nothing to loop."""
        sight, lap, items = self.sight, self._lap, self.run.hands[self.flyer.key].items
        if not items or self.is_throwing:
            return None
        if lap is None or (self._home is not None and np.count_nonzero(sight.burning) < 60):
            return place + self._onward(place) * 36 if self.chance.random() < 0.05 else None
        center, radius = lap.circle.center, lap.circle.radius
        if lap.has_thrown or lap.swept > 1 or place.get_distance(center) > 40 or radius < 10:
            return None
        lap.has_thrown = True
        cells = np.argwhere(sight.burning & (sight.colors != items[0].color))[:, ::-1] + sight.area[:2]
        cells = cells[np.hypot(*(cells - center).T) < radius - 5]
        return Vec2d(*cells.mean(axis=0).tolist()) if len(cells) >= 12 else None


def _along(lap: _Lap, place: Vec2d, velocity: Vec2d, traits: FlightTraits) -> Vec2d:
    """The way around a circle. Near the end, it heads straight for where it began."""
    circle = lap.circle
    way = orbit(place, circle.center, circle.radius, circle.turn, traits)
    if lap.swept > math.tau - 9 / circle.radius and way.dot(lap.entry - place) > 0:
        return with_length(lap.entry - place - velocity / traits.grip / 2, 1)
    return way
