"""Arcade's upgrades. Each is one class here, with its card, its numbers and its hooks."""

import math
from dataclasses import dataclass, field, replace
from typing import ClassVar

import numpy as np

from game.life.color.codes import CODES
from game.life.edits import Edit
from game.life.geometry.cells import Area, Path, Point
from game.modes.arcade import tuning
from game.modes.arcade.director import Spark
from game.modes.arcade.progress import Card, RunProgress
from game.modes.arcade.throws import MATCH, Hand, Item, ThrownItem, unpack
from game.play.catalog import aged, stamp
from game.play.catches import CHAIN_FIRE
from game.play.creatures import Activity, Creature, Mite
from game.play.events import Destroyed
from game.play.ground import PRIMARIES
from game.sim.catch import Catch
from game.sim.events import DASH, LOOP, Act, Caught, Dashed, Event, Hurt, Plowed, Thrown
from game.sim.flying.fire import ASH, disk, spread
from game.sim.flying.flyer import Flyer
from game.sim.flying.world import FlightWorld
from game.sim.vectors import Vec2d, between
from game.sim.wake import circle


@dataclass
class Upgrade:
    """An upgrade in one flyer's hands. The run scores whatever events its hooks add, as it does any other."""

    world: FlightWorld
    flyer: Flyer
    hand: Hand
    progress: RunProgress

    card: ClassVar[Card]

    def equip(self) -> None:
        """Changes the flyer's traits, its hand or the run's perks, once."""

    def tick(self, events: list[Event]) -> None:
        """Acts in every tick."""

    def think(self, events: list[Event]) -> None:
        """Acts as often as creatures do."""

    def amend(self, event: Act) -> Act:
        """Changes one of its flyer's events before it is scored."""
        return event

    def react(self, event: Act, events: list[Event]) -> None:
        """Follows one of its flyer's events after it is scored."""

    @property
    def companion(self) -> tuple[Point, Item] | None:
        """Where something that goes with the flyer is, and what it looks like."""
        return None

    def _catch_inside(self, loop: Path) -> Caught:
        return self.flyer.catch_inside(loop, self.world.terrain, self.world.fire, self.card.name)


# Orange is for dashing and throwing.


class Afterburner(Upgrade):
    card = Card(
        "AFTERBURNER",
        "orange",
        "Afterburner",
        "A dash leaves a glider, which dyes the fire around it.",
        "....o.. .....o. ...ooo. ....... ooo.... ....... ooooo..",
    )

    def react(self, event: Act, events: list[Event]) -> None:
        if isinstance(event, Dashed):
            glider, back = Item("glider", PRIMARIES[self.world.ticks % 3]), -self.flyer.facing
            events.append(unpack(self.world, glider, back * 8 + event.place, back, event.actor))


@dataclass
class Scythe(Upgrade):
    card = Card(
        "SCYTHE",
        "orange",
        "Scythe",
        "What a dash cuts counts as caught.",
        "..oooo. .o....o o.....o ......o .....o. ....o.. ...o...",
    )
    _haul: list[Catch] = field(default_factory=list)

    def amend(self, event: Act) -> Act:
        if isinstance(event, Plowed) and event.cause == DASH:
            self._haul.append(event.catch)
            return replace(event, is_claimed=True)
        return event

    def tick(self, events: list[Event]) -> None:
        if self._haul and not self.flyer.is_dashing:
            haul, self._haul = Catch.joined(self._haul), []
            x, y = haul.cells.mean(axis=0).tolist()
            events.append(Caught((x, y), None, haul, self.card.name, actor=self.flyer.key))


class Plow(Upgrade):
    card = Card(
        "PLOW",
        "orange",
        "Plow",
        "A dash is longer, and twice as wide.",
        "o..o... .o..o.. ..o..o. ...o..o ..o..o. .o..o.. o..o...",
    )

    def equip(self) -> None:
        traits = self.flyer.traits
        self.flyer.refit(dash_time=traits.dash_time * 1.3, dash_width=traits.dash_width * 2)


class Gunsmith(Upgrade):
    card = Card(
        "GUNSMITH",
        "orange",
        "Gunsmith",
        "An empty hand grows a glider gun of your own.",
        "....... ooooo.o ooooo.. oo..... oo..o.. oo...o. ...ooo.",
    )

    def equip(self) -> None:
        self.hand.grows = "gosper-glider-gun"


class Prism(Upgrade):
    card = Card(
        "PRISM",
        "orange",
        "Prism",
        "A throw splits in three, one of each primary color.",
        "o..o..o o..o..o .o.o.o. .o.o.o. ..ooo.. ...o... ...o...",
    )

    def react(self, event: Act, events: list[Event]) -> None:
        if isinstance(event, Thrown):
            others = (color for color in PRIMARIES if color != event.color)
            for color, turn in zip(others, (-0.4, 0.4), strict=False):
                way = between(event.place, event.target).rotated(turn)
                thrown = self.world.add(ThrownItem.toward(self.flyer, way + event.place, Item(MATCH, color)))
                thrown.body.position += way.normalized() * 3  # so that they do not collide


class Kindling(Upgrade):
    card = Card(
        "KINDLING",
        "orange",
        "Kindling",
        "Whatever you throw lands in a ring of fresh fire.",
        "...o... ..oo... ..ooo.o .oooooo ooo.ooo oo...oo .oo.oo.",
    )

    def react(self, event: Act, events: list[Event]) -> None:
        if isinstance(event, Thrown):
            cells, places = aged("pi-heptomino", 4), circle(event.target, radius=8, points=3).tolist()
            self.world.add(Spark.of(Edit.joined(stamp(cells, place, event.color) for place in places)))


# Green is for staying alive.


class Eater(Upgrade):
    card = Card(
        "EATER",
        "green",
        "Pet eater",
        "An eater orbits you, and eats fire and mites.",
        "oo..... o.o.... ..o.... ..oo... .....oo .....oo .......",
    )
    ORBIT, REACH, TURNS = 6.5, 2.6, 1.1  # the last, a second

    @property
    def companion(self) -> tuple[Vec2d, Item]:
        offset = Vec2d(self.ORBIT, 0).rotated(math.tau * self.TURNS * self.progress.seconds)
        return self.flyer.position + offset, Item("eater", CODES["green"])

    def think(self, events: list[Event]) -> None:
        world, place, key = self.world, self.companion[0], self.flyer.key
        if world.fire.worst_near(place, self.REACH) > ASH:
            eaten = world.fire.take(*disk(place, self.REACH + 0.5))
            self.progress.add_light(eaten.fire_count * tuning.LIGHT_PER_FIRE / 2)
            events.append(Plowed(eaten, self.card.name, actor=key))
        for mite in world.all(Mite):
            if place.get_distance(mite.body.position) < self.REACH + 1:
                world.remove(mite)
                events.append(Destroyed(mite.body.position, self.card.name, actor=key))


class ThickHull(Upgrade):
    card = Card(
        "THICK_HULL",
        "green",
        "Thick hull",
        "One more hull point, and all of them mended.",
        "ooooooo o..o..o o.ooo.o o..o..o .o...o. ..o.o.. ...o...",
    )

    def equip(self) -> None:
        self.flyer.refit(hull=self.flyer.traits.hull + 1)
        self.flyer.hull = self.flyer.traits.hull


class Mending(Upgrade):
    card = Card(
        "MENDING",
        "green",
        "Mending",
        "A catch of 50 fire cells mends a hull point at once.",
        ".oo.oo. ooooooo ooooooo ooooooo .ooooo. ..ooo.. ...o...",
    )

    def equip(self) -> None:
        self.progress.perks.fire_to_mend_at_once = 50


class Compost(Upgrade):
    card = Card(
        "COMPOST",
        "green",
        "Compost",
        "Ash gives light, even when you only plow through it.",
        "...o... .o.o.o. ..ooo.. ...o... ....... oo...oo oo...oo",
    )
    LIGHT = 0.18  # for each cell

    def equip(self) -> None:
        self.progress.perks.light_per_ash = self.LIGHT

    def react(self, event: Act, events: list[Event]) -> None:
        if isinstance(event, Plowed) and not event.is_claimed:
            self.progress.add_light(event.catch.ash_count * self.LIGHT)


class CoolWake(Upgrade):
    card = Card(
        "COOL_WAKE",
        "green",
        "Cool wake",
        "Red fire no longer burns your wake.",
        "o..o..o .o.o.o. ..ooo.. ooo.ooo ..ooo.. .o.o.o. o..o..o",
    )

    def equip(self) -> None:
        self.flyer.refit(cool_color="red")


class Backlash(Upgrade):
    card = Card(
        "BACKLASH",
        "green",
        "Backlash",
        "A hit catches everything near you, and your chain holds.",
        "o..o..o ....... ..ooo.. o.ooo.o ..ooo.. ....... o..o..o",
    )

    def equip(self) -> None:
        self.progress.perks.hits_end_chain = False

    def react(self, event: Act, events: list[Event]) -> None:
        if isinstance(event, Hurt) and self.flyer.hull:
            events.append(self._catch_inside(circle(self.flyer.position, radius=18)))


# Violet is for the loop.


class LongWake(Upgrade):
    card = Card(
        "LONG_WAKE",
        "violet",
        "Long wake",
        "Your wake is half as long again.",
        "oooooo. ......o .ooooo. o...... .oooo.. .....oo .....oo",
    )

    def equip(self) -> None:
        self.flyer.refit(wake_points=round(self.flyer.traits.wake_points * 1.5))


@dataclass
class Echo(Upgrade):
    card = Card(
        "ECHO",
        "violet",
        "Echo",
        "A second later, each loop fires again, and larger.",
        ".ooooo. o.....o o.ooo.o o.o.o.o o.ooo.o o.....o .ooooo.",
    )
    _due: list[tuple[float, Path]] = field(default_factory=list)  # when each fires, and where

    def react(self, event: Act, events: list[Event]) -> None:
        if isinstance(event, Caught) and event.cause == LOOP and event.loop is not None:
            self._due.append((self.progress.seconds + 1, (event.loop - event.place) * 1.45 + event.place))

    def tick(self, events: list[Event]) -> None:
        if self._due and self._due[0][0] <= self.progress.seconds:
            events.append(self._catch_inside(self._due.pop(0)[1]))


class Wildfire(Upgrade):
    card = Card(
        "WILDFIRE",
        "violet",
        "Wildfire",
        "A catch jumps to the fire of its colors that touches it.",
        "oo..... oo.o... ...o... ..ooo.. ...o... ...o.oo .....oo",
    )
    REACH, JUMP = 16, 3  # cells; the second is the widest gap that still counts as touching

    def amend(self, event: Act) -> Act:
        if not (isinstance(event, Caught) and event.loop is not None and event.catch.fire_count):
            return event
        catch, fire = event.catch, self.world.fire
        area = Area.bounding(catch.cells).grown(self.REACH)
        is_fuel = (fire.kinds_in(area) > ASH) & np.isin(fire.grid.picture(area), catch.colors[catch.is_fire])
        xs, ys = (catch.cells[catch.is_fire] - area[:2]).T
        reached = np.zeros_like(is_fuel)
        reached[ys, xs] = True
        reached = spread(reached, self.JUMP + 1)
        for _ in range(self.REACH // self.JUMP):
            reached = spread(reached, self.JUMP) & is_fuel
        return replace(event, catch=Catch.joined([catch, fire.take(area, reached)]))


class Slipknot(Upgrade):
    card = Card(
        "SLIPKNOT",
        "violet",
        "Slipknot",
        "A loop pulls shut from far away.",
        "..ooo.. .o...o. .o...o. ..o.o.. ...o... ..o.o.. .o...o.",
    )

    def equip(self) -> None:
        self.flyer.refit(snap=10.0)


class Hush(Upgrade):
    card = Card(
        "HUSH",
        "violet",
        "Hush",
        "A good catch stops Life and its creatures for a moment.",
        "ooooooo .o...o. ..o.o.. ...o... ..ooo.. .ooooo. ooooooo",
    )
    TIME = 0.9

    def react(self, event: Act, events: list[Event]) -> None:
        if isinstance(event, Caught) and event.catch.fire_count >= CHAIN_FIRE:
            self.world.frozen_for = self.TIME
            for creature in self.world.all(Creature):
                if creature.activity is not Activity.APPEARING:
                    creature.enter(Activity.RESTING, self.TIME)


class LongChain(Upgrade):
    card = Card(
        "LONG_CHAIN",
        "violet",
        "Long chain",
        "A chain waits twice as long, and climbs to 12.",
        "ooo.... o.o.... ooooo.. ..o.o.. ..ooooo ....o.o ....ooo",
    )

    def equip(self) -> None:
        self.progress.perks.chain_time, self.progress.perks.longest_chain = 2 * tuning.CHAIN_TIME, 12


UPGRADES = {kind.card.name: kind for kind in Upgrade.__subclasses__()}
