"""The guardians that are beaten by looping their cores.

Each is made of real patterns, which nothing protects, and has cores that ride with them. One loop cracks
a core and a second takes it, and the guardian is beaten when all are taken. A core whose pattern is broken
comes loose and drifts toward a flyer, so the fight can be won however the wreck burns.
"""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.life.color.codes import CODES
from game.life.edits import Edit
from game.life.geometry.cells import Area, Cell, Point, cell_at, center_of
from game.modes.arcade.events import GuardianStruck
from game.modes.arcade.guardian import Guardian
from game.play.catalog import aged, specimen, stamp, turned, turns_toward
from game.sim.entities import Entity
from game.sim.events import Caught, Event
from game.sim.flying.fire import FireMap
from game.sim.flying.world import PACE, FlightWorld
from game.sim.physics import Body
from game.sim.ticks import TICK
from game.sim.vectors import ZERO, Vec2d, between, with_length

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
            drift = with_length(
                between(self.body.position, world.nearest_flyer(self.body.position).position), _DRIFT_SPEED
            )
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


class CoreGuardian(Guardian):
    """A guardian whose wounds are the cores that have been taken."""

    @abstractmethod
    def parts(self) -> tuple[GuardianPart, ...]: ...

    @property
    def targets(self) -> tuple[Core, ...]:
        return self.world.all(Core)

    @cached_property
    def core_count(self) -> int:
        return sum(len(part.cores) for part in self.parts())

    @property
    def is_beaten(self) -> bool:
        return self.wounds.issuperset(range(self.core_count))

    @property
    def status(self) -> str:
        return f"{len(self.targets)} core{'s' * (len(self.targets) > 1)} to loop"

    @property
    def fragile_places(self) -> list[Point]:
        return [core.body.position for core in self.targets if not core.is_loose]

    def wake(self) -> None:
        """Clears its ground, and adds its patterns and the cores that are not yet taken."""
        world, site, first = self.world, self.site, 0
        strays = world.grid.within(self.lane_at(site))
        world.fire.apply(strays._replace(colors=np.zeros_like(strays.colors)))
        for part in self.parts():
            indexes, first = range(first, first + len(part.cores)), first + len(part.cores)
            if part.cores and self.wounds.issuperset(indexes):
                continue
            quarters = turns_toward(part.heading or specimen(part.name).heading, part.toward) + site.turns
            x, y = (turned(np.array(part.at), site.turns) + site.at).tolist()
            cells = stamp(aged(part.name, part.age), (x, y), CODES[part.color], quarters)
            world.fire.place(_colored(cells, part, x, y))
            for index, core in zip(indexes, part.cores, strict=True):
                if index not in self.wounds:
                    offset, speed = (Vec2d(*turned(np.array(each), quarters).tolist()) for each in core)
                    world.add(
                        Core.on(world, index, part, offset + center_of((x, y)) + speed * part.age, speed)
                    )

    def tick(self) -> None:
        for core in self.targets:
            core.follow(self.world)

    def suffer(self, caught: Caught, events: list[Event]) -> int:
        cores = self.world.inside(caught.loop, Core)
        for core in cores:
            self.place, remark = (
                core.body.position,
                "core taken" if core.is_cracked else "cracked: loop it again",
            )
            events.append(GuardianStruck(self.place, remark, core.is_cracked, actor=caught.actor))
            if core.is_cracked:
                self.wounds.add(core.index)
                self.world.remove(core)
            else:
                core.crack(self.world.flyer_of(caught.actor).position)
        return len(cores)


def _colored(edit: Edit, part: GuardianPart, x: int, y: int) -> Edit:
    """A pattern with several cores is in all three colors, which mix as it grows."""
    if len(part.cores) < 2:
        return edit
    dxs, dys = (edit.cells - (x, y)).T
    colors = np.where(abs(dxs) > abs(dys), np.where(dxs > 0, CODES["red"], CODES["blue"]), edit.colors)
    return edit._replace(colors=colors.astype(np.uint8))


class Battery(CoreGuardian):
    """Three glider guns."""

    name, lane = "The Battery", Area(-120, -120, 240, 240)
    hint = "Loop each core twice. Cross a stream just behind a glider."

    def parts(self) -> tuple[GuardianPart, ...]:
        guns = ((-38, -24), "red", (-1, 1)), ((38, -24), "yellow", (1, 1)), ((-8, 22), "blue", (1, 1))
        core = (0, 0), (0, 0)
        return tuple(
            GuardianPart("gosper-glider-gun", *gun, (1, 1), (core,), period=30, age=210) for gun in guns
        )


class Fleet(CoreGuardian):
    """Four squadrons of spaceships."""

    name, lane = "The Fleet", Area(-110, -85, 520, 170)
    hint = "Head off each squadron, and leave it room to fly into your loop."

    def parts(self) -> tuple[GuardianPart, ...]:
        squadrons = (10, 0, "yellow"), (-20, -46, "red"), (-20, 46, "blue"), (-62, 0, "red")
        return tuple(ship for squadron in squadrons for ship in self._squadron(*squadron))

    @staticmethod
    def _squadron(x: int, y: int, color: str) -> tuple[GuardianPart, ...]:
        ship = specimen("heavyweight-spaceship").heading
        escorts = ((13, -7), (13, 7), (-1, -14), (-1, 14), (-14, -8), (-14, 8))
        return (
            GuardianPart(
                "heavyweight-spaceship", (x, y), color, cores=(((0, 0), (ship[0] / 4, ship[1] / 4)),)
            ),
            GuardianPart("middleweight-spaceship", (x - 24, y), color),
            *(GuardianPart("lightweight-spaceship", (x + dx, y + dy), color) for dx, dy in escorts),
        )


class PufferTrains(CoreGuardian):
    """Three puffer trains."""

    name, lane = "The Puffer Trains", Area(-130, -110, 540, 220)
    hint = "Each engine leads its own smoke. Dash through the smoke to close the loop."

    def parts(self) -> tuple[GuardianPart, ...]:
        trains, core = (((-50, 0), "red"), ((-85, -58), "blue"), ((-85, 58), "yellow")), ((0, -1), (0, -0.5))
        return tuple(
            GuardianPart("puffer-train", *train, (1, 0), (0, -1), (core,), period=20, age=140)
            for train in trains
        )


class Rakes(CoreGuardian):
    """Two space rakes and two backrakes."""

    name, lane = "The Rakes", Area(-130, -120, 540, 240)
    hint = "They fill the sky behind them. Come at them from the front."

    def parts(self) -> tuple[GuardianPart, ...]:
        rake = GuardianPart(
            "space-rake", (-50, -62), "red", (1, 0), (1, 0), (((3, 0), (0.5, 0)),), 20, age=120
        )
        back = GuardianPart(
            "backrake", (-40, -20), "blue", (1, 0), (0, -1), (((0, -3), (0, -0.5)),), 8, age=96
        )
        return rake, back, back._replace(at=(-75, 28), color="yellow"), rake._replace(at=(-70, 80))


class Spacefiller(CoreGuardian):
    """A spacefiller, with a core at each corner."""

    name, lane = "The Spacefiller", Area(-200, -200, 400, 400)
    hint = "It only grows. Take its four corners before it is too large."

    def parts(self) -> tuple[GuardianPart, ...]:
        corners = (((-21, -5), (-0.5, 0)), ((21, -5), (0.5, 0)), ((0, -10), (0, -0.5)), ((0, 10), (0, 0.5)))
        return (GuardianPart("spacefiller", (0, 0), "yellow", heading=(1, 0), cores=corners, age=32),)
