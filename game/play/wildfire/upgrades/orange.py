"""The orange upgrades, which are for throwing and dashing."""

from dataclasses import dataclass, field, replace

import numpy as np

from game.life.color.blends import wheel
from game.life.color.codes import name_of
from game.life.geometry.cells import Point
from game.life.geometry.masks import disk
from game.play.catalog import PRIMARIES
from game.play.events import Destroyed
from game.play.wildfire import tuning
from game.play.wildfire.events import ItemLanded
from game.play.wildfire.hand import automatic_aim
from game.play.wildfire.items import GUN, MATCH, SEEDS, Landing, dye, scatter_embers
from game.play.wildfire.progress import Card
from game.play.wildfire.upgrades.upgrade import Upgrade, is_good_catch, is_loop
from game.sim.catch import Catch
from game.sim.events import DASH, Act, Dashed, Event, Plowed, Thrown
from game.sim.vectors import Vec2d, between, with_length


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
            self._throw_match(self._due.pop(0)[1], PRIMARIES[self.world.ticks % 3])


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
        elif is_loop(event) and self._haul:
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
                self._throw_match(aside * side + event.target, color)


class Kindling(Upgrade):
    card = Card(
        "KINDLING",
        "orange",
        "Kindling",
        "A match that lands on bare ground plants a fast thicket, and lights it.",
        "...o... ..oo... ..ooo.o .oooooo ooo.ooo oo...oo .oo.oo.",
    )
    _BARE = 0.06  # Ground is bare if less than this share of it is alive, counting the match.

    def react(self, event: Act, events: list[Event]) -> None:
        if isinstance(event, ItemLanded) and event.kind == MATCH.name:
            area, is_near = disk(event.place, 12 * self.world.scale)
            if np.mean(self.world.fire.kinds_in(area)[is_near] > 0) < self._BARE:
                SEEDS.land(Landing(self.world, Vec2d(*event.place), self.flyer.facing, event.color))


@dataclass
class Bellows(Upgrade):
    card = Card(
        "BELLOWS",
        "orange",
        "Bellows",
        "For a second after a throw lands, Life runs twice as fast.",
        "oo..... o.oo... o...o.o o....oo o...o.o o.oo... oo.....",
    )
    _until: float = 0

    def react(self, event: Act, events: list[Event]) -> None:
        if isinstance(event, ItemLanded):
            self._until = self.progress.seconds + 1

    def tick(self, events: list[Event]) -> None:
        if self.progress.seconds < self._until:
            self._hurry_life(2)


class Firebomb(Upgrade):
    card = Card(
        "FIREBOMB",
        "orange",
        "Firebomb",
        "A match lights a wide patch all at once.",
        ".....o. ....o.o .ooo... ooooo.. ooooo.. ooooo.. .ooo...",
        cost="A throw takes three times the light.",
    )

    def equip(self) -> None:
        self.progress.perks.throw_cost = 3 * tuning.THROW_COST

    def react(self, event: Act, events: list[Event]) -> None:
        if isinstance(event, ItemLanded) and event.kind == MATCH.name:
            scatter_embers(self.world, *disk(event.place, 7 * self.world.scale), event.color)


class Sparks(Upgrade):
    card = Card(
        "SPARKS",
        "orange",
        "Sparks",
        "A good catch throws a free match at the next field.",
        "o.....o ..o.o.. .o...o. ...o... .o...o. ..o.o.. o.....o",
    )

    def react(self, event: Act, events: list[Event]) -> None:
        if is_good_catch(event):
            aim = automatic_aim(self.world.fire, self.flyer, MATCH, self.flyer.view)
            self._throw_match(aim, PRIMARIES[self.progress.loops % 3])


class Flint(Upgrade):
    card = Card(
        "FLINT",
        "orange",
        "Flint",
        "A creature that you dash through gives light, and fills your hand.",
        "....oo. ...oo.. ..oo... .ooooo. ...oo.. ..oo... .oo....",
    )

    def react(self, event: Act, events: list[Event]) -> None:
        if isinstance(event, Destroyed) and event.cause == DASH:
            self.progress.add_light(3 * tuning.DASH_COST)
            while len(self.hand.items) < tuning.HAND_SIZE:
                self.hand.deal()


class Palette(Upgrade):
    card = Card(
        "PALETTE",
        "orange",
        "Palette",
        "A throw also dyes its field, in a color that mixes toward your fullest ring.",
        ".ooooo. o.....o o.o.o.o o.....o o.o..o. o...o.. .ooo...",
    )

    def react(self, event: Act, events: list[Event]) -> None:
        if isinstance(event, ItemLanded):
            progress, radius = self.progress, 1.6 * tuning.DYE_RADIUS
            area, _ = disk(event.place, radius * self.world.scale)
            if self.world.fire.is_sheltered(area):
                return  # A guardian's field may need the color that was thrown.
            colors = self.world.grid.within(area).colors
            ground = max(PRIMARIES, key=lambda color: int(np.count_nonzero(colors == color)))
            hues = {each: wheel((name_of(ground), name_of(each))) for each in PRIMARIES if each != ground}
            best = max(hues, key=lambda each: progress.rings[hues[each]] / progress.ring_size(hues[each]))
            dye(Landing(self.world, Vec2d(*event.place), self.flyer.facing, best), radius)
