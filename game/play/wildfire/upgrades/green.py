"""The green upgrades, which are for staying alive."""

import math

import numpy as np

from game.life.geometry.masks import disk
from game.play.catalog import PRIMARIES
from game.play.creatures import THINKING_TICKS, Creature, Mite
from game.play.events import Destroyed
from game.play.wildfire import tuning
from game.play.wildfire.events import Mended
from game.play.wildfire.items import Landing, plant_thicket
from game.play.wildfire.progress import Card
from game.play.wildfire.upgrades.upgrade import Upgrade, is_good_catch
from game.sim.events import FIRE_TOUCH, LOOP, Act, Caught, Event, Hurt, Plowed
from game.sim.flying.fire import ASH, FIRE
from game.sim.ticks import TICK
from game.sim.vectors import Vec2d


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
        if is_good_catch(event):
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
            events.append(self._pull_wake_shut())


class SecondWind(Upgrade):
    card = Card(
        "SECOND_WIND",
        "green",
        "Second wind",
        "When your light runs out, half of it comes back.",
        "....oo. ......o oooooo. ....... ooooo.. .....o. ...oo..",
        cost="Each time takes a hull point.",
    )

    def tick(self, events: list[Event]) -> None:
        if self.progress.light < 1 and self.flyer.hull > 1:
            self.flyer.hull -= 1
            self.progress.add_light(tuning.FULL_LIGHT / 2)
            events.append(Hurt(self.flyer.position, self.card.title, actor=self.flyer.key))

    def react(self, event: Act, events: list[Event]) -> None:
        self.tick(events)  # A bite or a burn can take the last light at once.


class Salamander(Upgrade):
    card = Card(
        "SALAMANDER",
        "green",
        "Salamander",
        "Fire cannot harm your hull.",
        "...oo.. .o.oo.o ..oooo. ...oo.. ..oooo. .o.oo.o ..oo...",
        cost="Each touch burns a fifth of your light.",
    )

    def amend(self, event: Act) -> Act:
        if isinstance(event, Hurt) and event.cause == FIRE_TOUCH and not self.flyer.is_shielded:
            self.flyer.hull += 1
            self.progress.add_light(-tuning.FULL_LIGHT / 5)
        return event


class Daredevil(Upgrade):
    card = Card(
        "DAREDEVIL",
        "green",
        "Daredevil",
        "Flying close beside a fire gives light.",
        "o...oo. .o.oooo .o.oooo .o..oo. .o.oooo .o.oooo o...oo.",
    )
    REACH, LIGHT = 7, 7  # the second, in a second

    def think(self, events: list[Event]) -> None:
        if self.world.fire.worst_near(self.flyer.position, self.REACH * self.world.scale) == FIRE:
            haste = min(self.flyer.body.velocity.length / self.flyer.traits.speed, 1)
            self.progress.add_light(self.LIGHT * haste * THINKING_TICKS * TICK)


class SecondCrop(Upgrade):
    card = Card(
        "SECOND_CROP",
        "green",
        "Second crop",
        "A good catch leaves a fast thicket on its ground, for you to light again.",
        "o.o.o.o .o...o. o.o.o.o .o...o. .o...o. .o...o. ooooooo",
    )

    def react(self, event: Act, events: list[Event]) -> None:
        if is_good_catch(event) and event.cause == LOOP:
            color = PRIMARIES[self.progress.loops % 3]
            plant_thicket(Landing(self.world, Vec2d(*event.place), self.flyer.facing, color), radius=12)


class Trophy(Upgrade):
    card = Card(
        "TROPHY",
        "green",
        "Trophy",
        "A loop around a creature mends all of your hull.",
        "ooooooo o.ooo.o .ooooo. ..ooo.. ...o... ...o... .ooooo.",
    )

    def react(self, event: Act, events: list[Event]) -> None:
        if isinstance(event, Caught) and event.bodies and self.flyer.hull < self.flyer.traits.hull:
            self.flyer.hull = self.flyer.traits.hull
            events.append(Mended(actor=self.flyer.key))


class Thorns(Upgrade):
    card = Card(
        "THORNS",
        "green",
        "Thorns",
        "Your wake stuns the creatures that touch it.",
        ".o...o. .o...o. ooooooo ...o... o..o..o o.....o ooooooo",
    )

    def think(self, events: list[Event]) -> None:
        points = self.flyer.wake.points
        for creature in self.world.all(Creature) if len(points) else ():
            gap = np.hypot(*(points - creature.body.position).T).min()
            if creature.is_awake and gap < creature.body.radius + 1.5 * self.world.scale:
                creature.knock(self.flyer.position, 0, stun=4)
