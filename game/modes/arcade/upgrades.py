"""Arcade's upgrades. Each is one class here, with its card, its numbers and its hooks."""

import math
from dataclasses import dataclass, field, replace
from typing import ClassVar

import numpy as np

from game.life.geometry.cells import Area, Path, Point
from game.modes.arcade import tuning
from game.modes.arcade.hand import Hand, ThrownItem
from game.modes.arcade.items import GUN, MATCH, Item, Landing, plant_thicket
from game.modes.arcade.progress import Card, RunProgress
from game.play.catalog import PRIMARIES
from game.play.creatures import Mite
from game.play.events import Destroyed
from game.sim.catch import Catch
from game.sim.events import DASH, LOOP, Act, Caught, Dashed, Event, Hurt, Plowed, Thrown
from game.sim.flying.fire import ASH, disk, spread
from game.sim.flying.flyer import Flyer
from game.sim.flying.world import FlightWorld
from game.sim.vectors import Vec2d, between, with_length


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
    def companion(self) -> tuple[Point, str] | None:
        """Where something that goes with the flyer is, and its pattern's name."""
        return None

    def _catch_inside(self, loop: Path) -> Caught:
        return self.flyer.catch_inside(loop, self.world.terrain, self.world.fire, self.card.name)


# Orange is for dashing and throwing.


@dataclass
class Afterburner(Upgrade):
    card = Card(
        "AFTERBURNER",
        "orange",
        "Afterburner",
        "A dash throws a free match back to where it began.",
        "....o.. .....o. ...ooo. ....... ooo.... ....... ooooo..",
    )
    _due: list[tuple[float, Point]] = field(default_factory=list)  # when each drops, and where

    def react(self, event: Act, events: list[Event]) -> None:
        if isinstance(event, Dashed):
            self._due.append((self.progress.seconds + 0.5, event.place))

    def tick(self, events: list[Event]) -> None:
        if self._due and self._due[0][0] <= self.progress.seconds:
            match = Item(MATCH, PRIMARIES[self.world.ticks % 3])
            self.world.add(ThrownItem.toward(self.flyer, self._due.pop(0)[1], match))


@dataclass
class Scythe(Upgrade):
    card = Card(
        "SCYTHE",
        "orange",
        "Scythe",
        "The fire that a dash cuts joins your next loop, and can double it.",
        "..oooo. .o....o o.....o ......o .....o. ....o.. ...o...",
    )
    _haul: list[Catch] = field(default_factory=list)

    def amend(self, event: Act) -> Act:
        if isinstance(event, Plowed) and event.cause == DASH:
            self._haul.append(event.catch)
        elif isinstance(event, Caught) and event.cause == LOOP and self._haul:
            haul, self._haul = Catch.joined(self._haul), []
            kept = np.flatnonzero(haul.is_fire)[::-1][: event.catch.fire_count]
            cut = Catch(haul.cells[kept], haul.colors[kept], haul.is_fire[kept])
            return replace(event, catch=Catch.joined([event.catch, cut]))
        return event


class Plow(Upgrade):
    card = Card(
        "PLOW",
        "orange",
        "Plow",
        "A dash is longer and twice as wide, so it crosses a whole front.",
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
        "Your hand refills faster, and deals guns too.",
        "....... ooooo.o ooooo.. oo..... oo..o.. oo...o. ...ooo.",
    )

    def equip(self) -> None:
        self.hand.extras.append(GUN)
        self.hand.refill_time *= 0.7


class Prism(Upgrade):
    card = Card(
        "PRISM",
        "orange",
        "Prism",
        "A throw brings a match of each other color, close beside it.",
        "o..o..o o..o..o .o.o.o. .o.o.o. ..ooo.. ...o... ...o...",
    )

    def react(self, event: Act, events: list[Event]) -> None:
        if isinstance(event, Thrown):
            others = (color for color in PRIMARIES if color != event.color)
            aside = with_length(between(event.place, event.target), 6 * self.world.scale).perpendicular()
            for color, side in zip(others, (-1, 1), strict=False):
                target = aside * side + event.target
                if not any(shelter.holds(target) for shelter in self.world.fire.shelters):
                    self.world.add(ThrownItem.toward(self.flyer, target, Item(MATCH, color)))


class Kindling(Upgrade):
    card = Card(
        "KINDLING",
        "orange",
        "Kindling",
        "A throw plants a fast thicket where it lands.",
        "...o... ..oo... ..ooo.o .oooooo ooo.ooo oo...oo .oo.oo.",
    )

    def react(self, event: Act, events: list[Event]) -> None:
        if isinstance(event, Thrown):
            plant_thicket(Landing(self.world, Vec2d(*event.target), self.flyer.facing, event.color), radius=6)


# Green is for staying alive.


class Eater(Upgrade):
    card = Card(
        "EATER",
        "green",
        "Pet eater",
        "An eater orbits you, and clears fire and mites from your way.",
        "oo..... o.o.... ..o.... ..oo... .....oo .....oo .......",
    )
    ORBIT, REACH, TURNS = 6.5, 2.6, 1.1  # the last, a second

    @property
    def companion(self) -> tuple[Vec2d, str]:
        offset = Vec2d(self.ORBIT * self.world.scale, 0).rotated(
            math.tau * self.TURNS * self.progress.seconds
        )
        return self.flyer.position + offset, "eater"

    def think(self, events: list[Event]) -> None:
        world, place, key, reach = (
            self.world,
            self.companion[0],
            self.flyer.key,
            self.REACH * self.world.scale,
        )
        if world.fire.worst_near(place, reach) > ASH:
            events.append(Plowed(world.fire.take(*disk(place, reach + 0.5)), self.card.name, actor=key))
        for mite in world.all(Mite):
            if place.get_distance(mite.body.position) < reach + mite.body.radius:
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
        "Caught fire mends your hull twice as fast.",
        ".oo.oo. ooooooo ooooooo ooooooo .ooooo. ..ooo.. ...o...",
    )

    def equip(self) -> None:
        self.progress.perks.mending = 2


class Compost(Upgrade):
    card = Card(
        "COMPOST",
        "green",
        "Compost",
        "The unburned fuel in a good catch gives light too.",
        "...o... .o.o.o. ..ooo.. ...o... ....... oo...oo oo...oo",
    )

    def react(self, event: Act, events: list[Event]) -> None:
        if isinstance(event, Caught) and event.weight >= tuning.GOOD_CATCH:
            self.progress.add_light(min(event.catch.ash_count / self.world.scale**2 / 12, 12))


class CoolWake(Upgrade):
    card = Card(
        "COOL_WAKE",
        "green",
        "Cool wake",
        "Fire takes twice as long to burn through your wake.",
        "o..o..o .o.o.o. ..ooo.. ooo.ooo ..ooo.. .o.o.o. o..o..o",
    )

    def equip(self) -> None:
        self.flyer.refit(burn_generations=2 * self.flyer.traits.burn_generations)


class Backlash(Upgrade):
    card = Card(
        "BACKLASH",
        "green",
        "Backlash",
        "A hit pulls your wake shut on all that it holds, and your chain lasts.",
        "o..o..o ....... ..ooo.. o.ooo.o ..ooo.. ....... o..o..o",
    )

    def equip(self) -> None:
        self.progress.perks.hits_end_chain = False

    def react(self, event: Act, events: list[Event]) -> None:
        if isinstance(event, Hurt) and self.flyer.hull and len(self.flyer.wake.points) > 20:
            events.append(self._catch_inside(self.flyer.wake.cut(len(self.flyer.wake.points))))


# Violet is for the loop.


class LongWake(Upgrade):
    card = Card(
        "LONG_WAKE",
        "violet",
        "Long wake",
        "Your wake is a third longer, for a wider loop.",
        "oooooo. ......o .ooooo. o...... .oooo.. .....oo .....oo",
    )

    def equip(self) -> None:
        self.flyer.refit(wake_points=round(self.flyer.traits.wake_points * 4 / 3))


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
            self._due.append((self.progress.seconds + 1, (event.loop - event.place) * 1.3 + event.place))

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
    REACH, JUMP = 10, 3  # cells; the second is the widest gap that still counts as touching

    def amend(self, event: Act) -> Act:
        if not (isinstance(event, Caught) and event.loop is not None and event.catch.fire_count):
            return event
        catch, fire = event.catch, self.world.fire
        reach = round(self.REACH * self.world.scale)
        area = Area.bounding(catch.cells).grown(reach)
        is_fuel = (fire.kinds_in(area) > ASH) & np.isin(fire.grid.picture(area), catch.colors[catch.is_fire])
        xs, ys = (catch.cells[catch.is_fire] - area[:2]).T
        reached = np.zeros_like(is_fuel)
        reached[ys, xs] = True
        reached = spread(reached, self.JUMP + 1)
        for _ in range(reach // self.JUMP):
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
        self.flyer.refit(snap=11 * self.world.scale)


@dataclass
class Hush(Upgrade):
    card = Card(
        "HUSH",
        "violet",
        "Hush",
        "When fire first touches your wake, Life stops for a second.",
        "ooooooo .o...o. ..o.o.. ...o... ..ooo.. .ooooo. ooooooo",
    )
    _is_ready: bool = True

    def think(self, events: list[Event]) -> None:
        if self._is_ready and (self.flyer.wake.scorch > 0).any():
            self.world.frozen_for, self._is_ready = max(self.world.frozen_for, 1.0), False

    def react(self, event: Act, events: list[Event]) -> None:
        self._is_ready |= isinstance(event, Caught) and event.cause == LOOP


class LongChain(Upgrade):
    card = Card(
        "LONG_CHAIN",
        "violet",
        "Long chain",
        "A chain waits longer, and climbs to 10.",
        "ooo.... o.o.... ooooo.. ..o.o.. ..ooooo ....o.o ....ooo",
    )

    def equip(self) -> None:
        self.progress.perks.chain_time, self.progress.perks.longest_chain = 14, 10


UPGRADES = {kind.card.name: kind for kind in Upgrade.__subclasses__()}
