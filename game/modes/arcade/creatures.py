"""Creatures: bodies that chase the flyer and change the board. A new kind is a class here, in `KINDS`."""

import math
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import ClassVar

import numpy as np

from game.life.edits import paint
from game.life.geometry.cells import Area, Point, cell_at, line
from game.modes.arcade.catalog import aged, stamp
from game.modes.arcade.events import Bitten, Charged, Destroyed, Warned
from game.modes.arcade.tuning import WARNING_TIME
from game.sim.entities import Entity
from game.sim.events import Event
from game.sim.fire import ASH, FIRE
from game.sim.flight import RADIUS, FlightWorld, WakeLost
from game.sim.physics import Body
from game.sim.terrain import Terrain
from game.sim.tuning import TICK
from game.sim.vectors import ZERO, Vec2d, between, with_length

THINKING_TICKS = 4  # A creature decides anew only this often.
_THINKING_TIME = THINKING_TICKS * TICK
_LEFT_BEHIND = 150
_KNOCK_SPEED = 14.0


class Activity(StrEnum):
    """What a creature is doing."""

    APPEARING = "appearing"
    ROAMING = "roaming"
    AIMING = "aiming"
    STRIKING = "striking"
    RESTING = "resting"


@dataclass(eq=False)
class Creature(Entity):
    """What every kind has in common. It appears with a warning, and a loop catches it."""

    color: int
    activity: Activity = Activity.APPEARING
    time_left: float = WARNING_TIME  # in this activity
    facing: Vec2d = Vec2d(1.0, 0.0)  # noqa: RUF009
    wanted: Point = ZERO  # the velocity that it steers toward

    radius: ClassVar[float] = 1.6
    mass: ClassVar[float] = 1.0
    grip: ClassVar[float] = 4.0

    @classmethod
    def at(cls, place: Point, color: int) -> "Creature":
        return cls(Body(Vec2d(*place), cls.radius, cls.mass, bounce=0.7), color)

    def think(self, world: FlightWorld, events: list[Event]) -> None:
        self.time_left -= _THINKING_TIME
        toward = between(self.body.position, world.flyer.position)
        gap = toward.length
        if gap > _LEFT_BEHIND:
            world.remove(self)
        elif self.activity is Activity.APPEARING or (
            self.activity is Activity.RESTING and self.time_left <= 0
        ):
            self.facing = with_length(toward, 1)
            if self.time_left <= 0:
                self.enter(Activity.ROAMING, 1.0)
        elif world.flyer.is_dashing and gap < self.radius + world.flyer.dash_width + 2:
            world.remove(self)
            events.append(Destroyed(self.body.position))
        elif self.activity is not Activity.RESTING:
            self.behave(world, toward, events)

    def behave(self, world: FlightWorld, toward: Vec2d, events: list[Event]) -> None:
        """What this kind does while it is awake. `toward` leads from it to the flyer."""
        raise NotImplementedError

    def enter(self, activity: Activity, seconds: float) -> None:
        self.activity, self.time_left, self.wanted = activity, seconds, ZERO

    def head(self, direction: Point, speed: float) -> None:
        self.facing = with_length(direction, 1)
        self.wanted = self.facing * speed

    def touches(self, toward: Vec2d) -> bool:
        return toward.length < self.radius + RADIUS + 0.5

    def knock(self, source: Point, speed: float, stun: float) -> None:
        """Throws it away from a place, and perhaps stuns it."""
        self.body.velocity += with_length(between(source, self.body.position), speed)
        if stun and self.activity is not Activity.APPEARING:
            self.enter(Activity.RESTING, stun)

    def feel_births(self, world: FlightWorld) -> None:
        """Fire under it knocks it away. Call it after each generation."""
        is_in_fire = world.fire.worst_near(self.body.position, self.radius) == FIRE
        if is_in_fire and self.activity is not Activity.STRIKING:
            area = Area.around(cell_at(self.body.position), 3)
            ys, xs = np.nonzero(world.fire.kinds_in(area) == FIRE)
            self.knock((area.x + 0.5 + float(xs.mean()), area.y + 0.5 + float(ys.mean())), _KNOCK_SPEED, 0)

    def move(self, terrain: Terrain) -> None:
        (x, y), (wanted_x, wanted_y) = self.body.velocity, self.wanted
        share = TICK * (25 if self.activity is Activity.STRIKING else self.grip)
        self.body.target_velocity = x + (wanted_x - x) * share, y + (wanted_y - y) * share

    def surroundings(self, terrain: Terrain) -> Area:
        return Area.around(cell_at(self.body.position), math.ceil(self.radius + 0.4))


class Sower(Creature):
    """Flees, and drops methuselahs behind it."""

    radius, mass = 1.9, 2.0

    def behave(self, world: FlightWorld, toward: Vec2d, events: list[Event]) -> None:
        gap = toward.length
        self.head(toward.rotated(2.5 if gap < 38 else 1.1), 10 if gap < 60 else 22)
        if self.time_left <= 0:
            chance, self.time_left = Random(world.ticks), 4.0
            cells = aged(chance.choice(("r-pentomino", "pi-heptomino", "b-heptomino")), 8)
            behind = self.body.position - self.facing * 7
            world.fire.place(stamp(cells, behind, self.color, chance.randrange(4)))


@dataclass(eq=False)
class Lancer(Creature):
    """Aims, then charges, and leaves a line of live cells that erupts."""

    last_cell: Point = ZERO

    REACH: ClassVar[float] = 46
    SPEED: ClassVar[float] = 66
    AIMING_TIME: ClassVar[float] = 1.1
    LOCKED_TIME: ClassVar[float] = 0.55  # at the end of aiming, in which the line no longer moves

    def behave(self, world: FlightWorld, toward: Vec2d, events: list[Event]) -> None:
        place = self.body.position
        if self.activity is Activity.ROAMING:
            self.head(toward, 24)
            if toward.length < 34 and self.time_left <= 0:
                self.enter(Activity.AIMING, self.AIMING_TIME)
                events.append(Warned(place))
        elif self.activity is Activity.AIMING and self.time_left > self.LOCKED_TIME:
            self.head(toward + world.flyer.body.velocity * 0.5, 0)
        elif self.activity is Activity.AIMING and self.time_left <= 0:
            self.enter(Activity.STRIKING, self.REACH / self.SPEED)
            self.wanted, self.last_cell = self.facing * self.SPEED, place
            events.append(Charged(place))
        elif self.activity is Activity.STRIKING:
            cells = line(cell_at(self.last_cell), cell_at(place))
            # A thin diagonal would only fade away.
            world.fire.place(paint([*cells, *((x + 1, y) for x, y in cells)], self.color))
            self.last_cell = place
            if self.touches(toward):
                world.hurt(place, events)
            if self.time_left <= 0:
                self.enter(Activity.RESTING, 3.6)


@dataclass(eq=False)
class Snipper(Creature):
    """Lands on the wake and runs along it toward the flyer, cutting it off behind."""

    radius = 1.4

    def behave(self, world: FlightWorld, toward: Vec2d, events: list[Event]) -> None:
        wake, place = world.flyer.wake, self.body.position
        older = wake.points if self.activity is Activity.STRIKING else wake.points[:-45]
        if not len(older):
            self.head(toward.rotated(1.2 if toward.length < 30 else 0), 18)
            return
        gaps = np.hypot(*(older - place).T)
        nearest = int(gaps.argmin())
        if self.activity is Activity.ROAMING:
            self.head(between(place, older[nearest].tolist()), 21)
            if gaps[nearest] < 2 and self.time_left <= 0:
                self.enter(Activity.AIMING, 0.5)
                events.append(Warned(place))
        elif self.activity is Activity.AIMING:
            if self.time_left <= 0:
                self.enter(Activity.STRIKING, 1.6)
        elif self.time_left <= 0 or gaps[nearest] > 6 or (self.touches(toward) and world.hurt(place, events)):
            self.enter(Activity.RESTING, 4.5)
            world.fire.place(stamp(aged("glider", 0), place - self.facing * 5, self.color, world.ticks // 4))
        else:
            self.head(between(place, older[min(nearest + 4, len(older) - 1)].tolist()), 57)
            if nearest:
                events.append(WakeLost(wake.cut(nearest)))


class Mite(Creature):
    """One of a flock that steals light. It sets fire to the ash that it crosses."""

    radius, mass, grip = 0.9, 0.15, 2.2

    def behave(self, world: FlightWorld, toward: Vec2d, events: list[Event]) -> None:
        place = self.body.position
        self.head(toward.rotated(0.5 * math.sin(world.ticks / 35 + place.x / 3)), 17)
        if self.touches(toward):
            world.remove(self)
            events.append(Bitten(place))
        elif self.time_left <= 0 and world.fire.worst_near(place, 1) == ASH:
            self.time_left = 5.0
            world.fire.place(paint(Area(*cell_at(place), 2, 2).cells(), self.color))


KINDS: dict[str, type[Creature]] = {"sower": Sower, "lancer": Lancer, "snipper": Snipper, "mite": Mite}
