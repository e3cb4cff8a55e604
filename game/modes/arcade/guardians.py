"""The guardians, which end the lands.

A guardian is made of real patterns, which nothing protects. Each has cores that ride with it. One loop cracks
a core and a second takes it, and the guardian is beaten when all are taken. A core whose pattern is broken
comes loose and drifts toward the flyer, so the fight can be won however the wreck burns.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from game.life.color.codes import CODES
from game.life.edits import Edit
from game.life.geometry.cells import Area, Cell, Point, as_array, cell_at, center_of
from game.modes.arcade.catalog import aged, specimen, stamp, turned, turns_toward
from game.modes.arcade.lands import ring_at
from game.modes.arcade.tuning import LAND_WIDTH
from game.sim.entities import Entity
from game.sim.fire import FireMap
from game.sim.flight import PACE, FlightWorld
from game.sim.physics import Body
from game.sim.tuning import TICK
from game.sim.vectors import ZERO, Vec2d, between, with_length

WAKING_RANGE = 85
SLEEPING_RANGE = 190  # from its nearest core. It starts again, less the cores that were caught.
_CORE_RADIUS = 2.2
_WATCHED = 3  # cells around a core that must repeat for its pattern to count as whole
_DRIFT_SPEED, _KICK_SPEED, _DRAG = 2.5, 44.0, 2.2


class GuardianPart(NamedTuple):
    """One library pattern of a guardian, laid out as if its lane ran to the right."""

    name: str
    at: Cell
    color: str
    toward: Cell = (1, 0)
    heading: Cell | None = None  # the way that it goes or fires in the library, unless it is a spaceship
    cores: tuple[tuple[Cell, Point], ...] = ()  # each one's cell and its cells a generation, in the library
    period: int = 4
    age: int = 0  # the generations that it has already run


class Guardian(NamedTuple):
    """One land's guardian, with the advice that is shown when it wakes."""

    name: str
    hint: str
    lane: Area  # kept clear for it
    parts: tuple[GuardianPart, ...]


def _gun(at: Cell, color: str, toward: Cell) -> GuardianPart:
    return GuardianPart(
        "gosper-glider-gun", at, color, toward, (1, 1), (((0, 0), (0, 0)),), period=30, age=210
    )


def _squadron(x: int, y: int, color: str) -> tuple[GuardianPart, ...]:
    ship = specimen("heavyweight-spaceship").heading
    escorts = ((13, -7), (13, 7), (-1, -14), (-1, 14), (-14, -8), (-14, 8))
    return (
        GuardianPart("heavyweight-spaceship", (x, y), color, cores=(((0, 0), (ship[0] / 4, ship[1] / 4)),)),
        GuardianPart("middleweight-spaceship", (x - 24, y), color),
        *(GuardianPart("lightweight-spaceship", (x + dx, y + dy), color) for dx, dy in escorts),
    )


def _puffer(at: Cell, color: str) -> GuardianPart:
    return GuardianPart(
        "puffer-train", at, color, heading=(0, -1), cores=(((0, -1), (0, -0.5)),), period=20, age=140
    )


def _rake(at: Cell, color: str, toward: Cell) -> GuardianPart:
    return GuardianPart("space-rake", at, color, toward, (1, 0), (((3, 0), (0.5, 0)),), period=20, age=120)


def _backrake(at: Cell, color: str, toward: Cell) -> GuardianPart:
    return GuardianPart("backrake", at, color, toward, (0, -1), (((0, -3), (0, -0.5)),), period=8, age=96)


_CORNERS = (((-21, -5), (-0.5, 0)), ((21, -5), (0.5, 0)), ((0, -10), (0, -0.5)), ((0, 10), (0, 0.5)))


@lru_cache(1)
def guardians() -> tuple[Guardian, ...]:
    """All five, in order."""
    return (
        Guardian(
            "The Battery",
            "Loop each core twice. Cross a stream just behind a glider.",
            Area(-120, -120, 240, 240),
            (
                _gun((-38, -24), "red", (-1, 1)),
                _gun((38, -24), "yellow", (1, 1)),
                _gun((-8, 22), "blue", (1, 1)),
            ),
        ),
        Guardian(
            "The Fleet",
            "Head off each squadron, and leave it room to fly into your loop.",
            Area(-110, -85, 520, 170),
            (
                *_squadron(10, 0, "yellow"),
                *_squadron(-20, -46, "red"),
                *_squadron(-20, 46, "blue"),
                *_squadron(-62, 0, "red"),
            ),
        ),
        Guardian(
            "The Puffer Trains",
            "Each engine leads its own smoke. Dash through the smoke to close the loop.",
            Area(-130, -110, 540, 220),
            (_puffer((-50, 0), "red"), _puffer((-85, -58), "blue"), _puffer((-85, 58), "yellow")),
        ),
        Guardian(
            "The Rakes",
            "They fill the sky behind them. Come at them from the front.",
            Area(-130, -120, 540, 240),
            (
                _rake((-50, -62), "red", (1, 0)),
                _backrake((-40, -20), "blue", (1, 0)),
                _backrake((-75, 28), "yellow", (1, 0)),
                _rake((-70, 80), "red", (1, 0)),
            ),
        ),
        Guardian(
            "The Spacefiller",
            "It only grows. Take its four corners before it is too large.",
            Area(-200, -200, 400, 400),
            (GuardianPart("spacefiller", (0, 0), "yellow", heading=(1, 0), cores=_CORNERS, age=32),),
        ),
    )


def guardian(number: int) -> Guardian:
    """Counting from 0. They repeat after the fifth, as the lands do."""
    return guardians()[number % len(guardians())]


@lru_cache(64)
def site_of(seed: str, number: int) -> tuple[Cell, int]:
    """Where a guardian waits, at the outer edge of its land, and the quarter turns of its lane."""
    first = Random(f"{seed}/bearing").uniform(0, math.tau)
    angle = first + 0.45 * math.sin(2.4 * number + 7 * first) / math.sqrt(number + 1)
    outward = Vec2d(math.cos(angle), math.sin(angle))
    return cell_at(outward * ((number + 1) * LAND_WIDTH - 140)), turns_toward((1, 0), outward.perpendicular())


def lane_of(seed: str, number: int) -> Area:
    site, quarters = site_of(seed, number)
    return Area.bounding(turned(as_array(guardian(number).lane.corner_cells), quarters) + site)


def lanes_near(seed: str, area: Area) -> list[Area]:
    ring = ring_at(area.center)
    return [lane_of(seed, number) for number in range(max(ring - 1, 0), ring + 1)]


@dataclass(eq=False)
class Core(Entity):
    """The point of a guardian's pattern that must be looped."""

    index: int
    color: int
    period: int
    anchor: Point  # where it was when it last checked its pattern
    speed: Point  # in cells a generation
    checked: int  # the generation of that
    expected: bytes | None  # the cells around it, or None once its pattern is broken
    is_cracked: bool = False

    @staticmethod
    def on(world: FlightWorld, index: int, part: GuardianPart, place: Vec2d, speed: Point) -> "Core":
        """The core of a part that has just been placed."""
        body, expected = Body(place, _CORE_RADIUS, collides=False), cells_around(world.fire, place)
        return Core(
            body, index, CODES[part.color], part.period, place, speed, world.grid.generation, expected
        )

    @property
    def is_loose(self) -> bool:
        return self.expected is None

    def crack(self, away_from: Point) -> None:
        """Throws it out of the loop that cracked it."""
        self.is_cracked, self.expected = True, None
        self.body.velocity = with_length(between(away_from, self.body.position), _KICK_SPEED)

    def follow(self, world: FlightWorld) -> None:
        """Rides with its pattern, or drifts. Call it in every tick."""
        if self.is_loose:
            drift = with_length(between(self.body.position, world.flyer.position), _DRIFT_SPEED)
            self.body.target_velocity = self.body.velocity.interpolate_to(drift, _DRAG * TICK)
            return
        generations, speed = world.grid.generation - self.checked, Vec2d(*self.speed)
        self.body.put(speed * (generations + world.beat) + self.anchor, speed * PACE)
        if generations >= self.period:
            self.anchor, self.checked = speed * generations + self.anchor, world.grid.generation
            if cells_around(world.fire, self.anchor) != self.expected:
                self.expected, self.body.velocity = None, ZERO


def cells_around(fire: FireMap, place: Point) -> bytes:
    return bytes(np.packbits(fire.grid.picture(Area.around(cell_at(place), _WATCHED)) > 0).tobytes())


def start_guardian(world: FlightWorld, seed: str, number: int, caught: set[int]) -> None:
    """Clears a guardian's ground, and adds its patterns and the cores that are not yet caught."""
    (site, lane_turns), first = site_of(seed, number), 0
    strays = world.grid.within(lane_of(seed, number))
    world.fire.apply(strays._replace(colors=np.zeros_like(strays.colors)))
    for part in guardian(number).parts:
        indexes, first = range(first, first + len(part.cores)), first + len(part.cores)
        if part.cores and caught.issuperset(indexes):
            continue
        quarters = turns_toward(part.heading or specimen(part.name).heading, part.toward) + lane_turns
        x, y = (turned(np.array(part.at), lane_turns) + site).tolist()
        cells = stamp(aged(part.name, part.age), (x, y), CODES[part.color], quarters)
        world.fire.place(_colored(cells, part, x, y))
        for index, (cell, speed) in zip(indexes, part.cores, strict=True):
            if index not in caught:
                offset, velocity = (
                    Vec2d(*turned(np.array(each), quarters).tolist()) for each in (cell, speed)
                )
                world.add(
                    Core.on(world, index, part, offset + center_of((x, y)) + velocity * part.age, velocity)
                )


def _colored(edit: Edit, part: GuardianPart, x: int, y: int) -> Edit:
    """A pattern with several cores is in all three colors, which mix as it grows."""
    if len(part.cores) < 2:
        return edit
    dxs, dys = (edit.cells - (x, y)).T
    colors = np.where(abs(dxs) > abs(dys), np.where(dxs > 0, CODES["red"], CODES["blue"]), edit.colors)
    return edit._replace(colors=colors.astype(np.uint8))
