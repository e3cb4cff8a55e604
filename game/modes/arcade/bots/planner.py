"""The bot that plays well. It weighs many circles, flies the best, and swerves from what is in the way."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.life.color.codes import CODES
from game.life.geometry.cells import Path, Point, cell_at
from game.modes.arcade import tuning
from game.modes.arcade.bots.bot import Bot, orbit
from game.modes.arcade.creatures import Mite, Snipper, State
from game.modes.arcade.run import ArcadeRun
from game.modes.arcade.upgrades import MIXED_HUES, Upgrade
from game.sim import flight
from game.sim.commands import Command
from game.sim.fire import ASH, disk, reframed
from game.sim.vectors import ZERO, Vec2d, between, with_length

Numbers = NDArray[np.float64]


def _directions(count: int) -> Path:
    angles = np.arange(count) * math.tau / count
    return np.column_stack((np.cos(angles), np.sin(angles)))


_RADII = np.array([6, 8, 10, 12, 15, 19])
_OFFSETS = np.array([(x, y) for x in range(-42, 43, 3) for y in range(-33, 34, 3)])
_RIM, _HEADINGS = _directions(32), _directions(16)
_SHORTLIST = 250
# By clearance: the chance for each cell of a loop that it burns, and the cost of flying there.
_BURN_RISK = np.array([0.9, 0.5, 0.14, 0.045, 0.015, 0.005, 0.002, 0])
_TOUCH_COST = np.array([9, 6, 2.5, 0.7, 0.15, 0, 0, 0])
_TIMES = np.linspace(0.04, 0.32, 8)  # ahead, for swerving
_DRIFT = (1 - np.exp(-flight.GRIP * _TIMES)) / flight.GRIP
_STEERING = flight.SPEED * (_TIMES - _DRIFT)[:, None]
_CORE_WORTH, _CREATURE_WORTH = 400, 45
_FAVORITES = {
    Upgrade.SCYTHE,
    Upgrade.COOL_WAKE,
    Upgrade.COMPOST,
    Upgrade.EATER,
    Upgrade.SLIPKNOT,
    Upgrade.WILDFIRE,
    Upgrade.ECHO,
}
_IS_MIXED = np.isin(np.arange(256), [CODES[hue] for hue in MIXED_HUES])


@dataclass
class _Circle:
    """A loop that the bot is flying."""

    center: Vec2d
    radius: float
    turn: int
    drift: Vec2d  # of its center, which follows a core
    is_forced: bool  # It will dash through what is in the way.
    advanced: float  # when it last got farther around
    farthest: float = -1
    swept: float = -1  # radians since it joined the circle, or negative before that
    bearing: float = 0
    entry: Vec2d = ZERO  # where it joined
    has_thrown: bool = False


class Planner(Bot):
    """With an `error` it misjudges its own place by that many cells. With a `home` it never leaves there."""

    def __init__(
        self, run: ArcadeRun, delay: float = 0.25, error: float = 0, home: Point | None = None
    ) -> None:
        super().__init__(run, delay)
        self._error, self._home = error, home
        self._misjudgment = ZERO
        self._circle: _Circle | None = None
        self._closing: tuple[_Circle, float] | None = None  # the last circle, until it is seen to close
        self._may_plan = True

    def pick(self, offer: list[Upgrade]) -> Upgrade:
        return max(offer, key=lambda upgrade: upgrade in _FAVORITES)

    def look(self) -> None:
        self._may_plan = True
        if self._error and self.chance.random() < 0.3:
            self._misjudgment = Vec2d(self._error, 0).rotated(self.chance.uniform(0, math.tau))

    def decide(self, place: Vec2d, velocity: Vec2d, can_dash: bool) -> Command:
        place += self._misjudgment
        self._follow_progress(place)
        if self._circle is None and self._may_plan:
            self._circle, self._may_plan = self._best_circle(place, velocity), False
        circle = self._circle
        wanted = orbit(place, circle.center, circle.radius, circle.turn) if circle else self._onward(place)
        if circle and circle.swept > math.tau - 9 / circle.radius and wanted.dot(circle.entry - place) > 0:
            wanted = with_length(circle.entry - place - velocity / flight.GRIP / 2, 1)
        can_dash = can_dash and self.run.progress.light > 2 * tuning.DASH_COST
        move, is_dash = self._swerved(place, velocity, wanted, can_dash)
        aim = self._throw_target(place)
        return Command(move, aim, dash=is_dash, throw=aim is not None)

    def _onward(self, place: Vec2d) -> Vec2d:
        offset = between(place, self._home or self.sight.goal)
        return with_length(offset if offset.length > 24 else offset.perpendicular(), 1)

    # Planning

    def _follow_progress(self, place: Vec2d) -> None:
        """Gives up the circle once it is flown, or has become too dangerous."""
        if not (circle := self._circle):
            return
        circle.center += circle.drift * 0.05
        offset, now = place - circle.center, self.run.progress.seconds
        if circle.swept >= 0:
            circle.swept = max(
                circle.swept + circle.turn * math.remainder(offset.angle - circle.bearing, math.tau), 0
            )
        elif abs(offset.length - circle.radius) < 2.5:
            circle.swept, circle.entry = 0, place
        circle.bearing = offset.angle
        if (
            circle.swept > (intact := (len(self.run.flyer.wake.points) + 18) / circle.radius)
            and circle.swept < 5
        ):
            circle.farthest = intact
            circle.swept, circle.entry = (
                intact,
                Vec2d(*self.run.flyer.wake.points[0].tolist()) if intact * circle.radius > 18 else place,
            )
        if circle.swept > circle.farthest + 0.2:
            circle.farthest, circle.advanced = circle.swept, now
        if circle.swept > math.tau - 2.5 / circle.radius:
            self._circle, self._closing = None, (circle, now + self.delay + 0.2)
        elif now - circle.advanced > (0.45 if circle.swept >= 0 else 1.6):
            self._circle = None
        elif self._may_plan and not circle.is_forced and circle.swept < 2.5:
            rim = self.sight.clearance_at(_RIM * circle.radius + circle.center)
            self._circle = circle if np.count_nonzero(rim < 2) < 4 else None

    def _best_circle(self, place: Vec2d, velocity: Vec2d) -> _Circle | None:
        sight = self.sight
        centers = np.repeat(_OFFSETS + cell_at(place), len(_RADII), axis=0)
        radii = np.tile(_RADII, len(_OFFSETS))
        worth, has_core = self._worth_inside(centers, radii)
        offsets = centers - place
        gaps = np.hypot(*offsets.T) + 0.01
        approach = np.sqrt(np.maximum(gaps**2 - radii**2, 0)) + 1.5 * np.maximum(radii - gaps, 0)
        rate = (
            np.maximum(worth, 0) ** 1.2
            * self._eagerness(place, centers)
            / ((approach + math.tau * radii + 10) / 100) ** 3
        )
        best = np.flatnonzero(worth > 3)
        best = best[
            np.argsort(-rate[best] / (1 + self._risk(centers[best], radii[best], _RIM[::4]) ** 2))[
                :_SHORTLIST
            ]
        ]
        risk = self._risk(centers[best], radii[best], _RIM)
        is_affordable = self.run.progress.light > 4 * tuning.DASH_COST
        plain = np.exp(-1.3 * risk)
        forced = np.where(has_core[best], 1 / (1 + risk / 3), 0.3 * np.exp(-risk / 4) * (worth[best] > 40))
        scores = rate[best] * np.maximum(plain, forced * is_affordable)
        if scores.max(initial=0) < 3:
            return None
        index = best[scores.argmax()]
        center, radius = Vec2d(*centers[index].tolist()), float(radii[index])
        turn = max((1, -1), key=lambda turn: self._ease_of_joining(place, velocity, center, radius, turn))
        core = (
            min(sight.cores, key=lambda body: center.get_distance(body.position)) if has_core[index] else None
        )
        is_forced = bool(has_core[index] or (forced > plain)[scores.argmax()])
        drift = core.velocity * 0.5 if core else ZERO
        return _Circle(center, radius, turn, drift, is_forced, self.run.progress.seconds)

    def _risk(self, centers: NDArray[np.int64], radii: NDArray[np.int64], rim: Path) -> Numbers:
        """How likely each circle is to be burned, judged at some points of its rim."""
        clearances = self.sight.clearance_at(centers[:, None] + radii[:, None, None] * rim)
        return np.asarray(_BURN_RISK[clearances].mean(axis=1) * radii**1.5 * 1.8)

    def _worth_inside(
        self, centers: NDArray[np.int64], radii: NDArray[np.int64]
    ) -> tuple[Numbers, NDArray[np.bool_]]:
        """About how many fire cells each circle is worth, and whether it holds a core."""
        sight, margin = self.sight, 80
        area, worth = (
            sight.area.grown(margin),
            np.zeros((sight.area.height + 2 * margin, sight.area.width + 2 * margin)),
        )
        reframed(
            sight.burning * (1.0 + _IS_MIXED[sight.colors]) + 0.12 * (sight.kinds == ASH),
            sight.area,
            area,
            worth,
        )
        for cells in sight.sparks:
            xs, ys = (cells[sight.area.holds_each(cells)] - area[:2]).T
            worth[ys, xs] += 1
        for creature in sight.creatures:
            x, y = cell_at(creature.body.position)
            is_still = creature.state is State.RESTING
            worth[y - area.y, x - area.x] += _CREATURE_WORTH * (
                0.3 if isinstance(creature, Mite) else 1 if is_still else 0.4
            )
        if self._closing and self._closing[1] > self.run.progress.seconds:
            last, taken = self._closing[0], np.zeros(worth.shape, np.bool_)
            reframed(*disk(last.center, last.radius)[::-1], area, taken)
            worth[taken] = 0
        sums, half = worth.cumsum(axis=0).cumsum(axis=1), np.round(radii * 0.8 - 0.7).astype(int)
        xs, ys = (centers - area[:2]).T
        inside = (
            sums[ys + half, xs + half]
            - sums[ys - half, xs + half]
            - sums[ys + half, xs - half]
            + sums[ys - half, xs - half]
        )
        has_core = np.zeros(len(centers), np.bool_)
        for core in sight.cores if self._home is None else ():
            if (
                self._closing
                and self._closing[1] > self.run.progress.seconds
                and self._closing[0].center.get_distance(core.position) < self._closing[0].radius
            ):
                continue
            has_core |= (
                np.hypot(*(centers - (core.position + core.velocity * 1.6)).T)
                < radii - 4 - core.velocity.length
            )
        return inside + _CORE_WORTH * has_core, has_core

    def _eagerness(self, place: Vec2d, centers: NDArray[np.int64]) -> Numbers:
        """Favors the circles that lie on its way, unless its light is low."""
        if self._home is not None:
            return np.where(np.hypot(*(centers - self._home).T) < 110, 1.0, 0.01)
        progress = self.run.progress
        haste = min(progress.light / 60, 1) * (0.045 + 0.0005 * (progress.seconds - progress.land_began))
        gain = np.minimum((centers - place) @ with_length(between(place, self.sight.goal), 1), 32)
        return np.asarray(np.exp(haste * (gain - 16)))

    def _ease_of_joining(
        self, place: Vec2d, velocity: Vec2d, center: Vec2d, radius: float, turn: int
    ) -> float:
        way = orbit(place, center, radius, turn)
        length = math.sqrt(max(center.get_dist_sqrd(place) - radius**2, 16))
        path = np.linspace(0, length, 12)[:, None] * way + place
        return way.dot(velocity) / flight.SPEED - float(_TOUCH_COST[self.sight.clearance_at(path)].sum()) / 3

    # Flying

    def _swerved(self, place: Vec2d, velocity: Vec2d, wanted: Vec2d, can_dash: bool) -> tuple[Point, bool]:
        """The way to steer, and whether to dash."""
        circle = self._circle
        for creature in self.sight.creatures:
            is_after_it = isinstance(creature, Snipper) and creature.state is State.STRIKING
            if can_dash and is_after_it and creature.body.position.get_distance(self.run.flyer.position) < 12:
                return wanted, True
        drifting = _DRIFT[:, None] * velocity + place
        if not _TOUCH_COST[self.sight.clearance_at(_STEERING * wanted + drifting)].any():
            return wanted, False
        ways = np.vstack((wanted, _HEADINGS))
        paths = ways[:, None] * _STEERING + drifting
        costs = _TOUCH_COST[self.sight.clearance_at(paths)]
        if circle and circle.is_forced and can_dash and costs[0, :4].max() >= _TOUCH_COST[1]:
            return self._chord(place, circle) if circle.swept >= 0 else wanted, True
        totals = costs @ np.linspace(0.5, 0.12, len(_TIMES)) - ways @ (
            wanted + velocity * (0.45 / flight.SPEED)
        )
        best = int(totals.argmin())
        if can_dash and costs[best, :4].max() >= _TOUCH_COST[0]:
            landings = self.sight.clearance_at(ways[:, None] * np.array([[21], [25], [29]]) + place).min(
                axis=1
            )
            return Vec2d(*ways[(landings + ways @ wanted).argmax()].tolist()), True
        return Vec2d(*ways[best].tolist()), False

    def _chord(self, place: Vec2d, circle: _Circle) -> Vec2d:
        """The way to dash so as to land on the circle again."""
        length = self.run.flyer.dash_time * flight.DASH_SPEED
        angle = 2 * math.asin(min(length / 2 / circle.radius, 0.8))
        return with_length(
            circle.center
            + with_length(place - circle.center, circle.radius).rotated(circle.turn * angle)
            - place,
            1,
        )

    def _throw_target(self, place: Vec2d) -> Point | None:
        """Dyes the fire that it is about to loop, or starts one if it has nothing to loop."""
        sight, circle, items = self.sight, self._circle, self.run.hand.items
        if not items or self.is_throwing:
            return None
        if circle is None or (self._home is not None and np.count_nonzero(sight.burning) < 60):
            return place + self._onward(place) * 36 if self.chance.random() < 0.05 else None
        if (
            circle.has_thrown
            or circle.swept > 1
            or place.get_distance(circle.center) > 40
            or circle.radius < 10
        ):
            return None
        circle.has_thrown = True
        ys, xs = np.nonzero(sight.burning & (sight.colors != items[0].color))
        cells = np.column_stack((xs + sight.area.x, ys + sight.area.y))
        cells = cells[np.hypot(*(cells - circle.center).T) < circle.radius - 5]
        return Vec2d(*cells.mean(axis=0).tolist()) if len(cells) >= 12 else None
