"""The violet upgrades, which are for the loop."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from game.life.geometry.cells import Area, Path
from game.life.geometry.masks import spread
from game.play.catches import hues_of
from game.play.wildfire.progress import Card
from game.play.wildfire.upgrades.upgrade import Upgrade, is_loop
from game.sim.catch import Catch
from game.sim.events import LOOP, Act, Caught, Dashed, Event
from game.sim.flying.fire import ASH
from game.sim.wake import signed_area_of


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
        if is_loop(event) and event.loop is not None:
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
        self._is_ready |= is_loop(event)


class LongChain(Upgrade):
    card = Card(
        "LONG_CHAIN",
        "violet",
        "Long chain",
        "A chain waits longer, and climbs to 20.",
        "ooo.... o.o.... ooooo.. ..o.o.. ..ooooo ....o.o ....ooo",
    )

    def equip(self) -> None:
        self.progress.perks.chain_time, self.progress.perks.longest_chain = 45, 20


@dataclass
class FigureEight(Upgrade):
    card = Card(
        "FIGURE_EIGHT",
        "violet",
        "Figure eight",
        "A loop earns a bonus if it turns the other way from your last.",
        "....... .o...o. o.o.o.o o..o..o o.o.o.o .o...o. .......",
    )
    _was_clockwise: bool | None = None

    def amend(self, event: Act) -> Act:
        if not is_loop(event) or event.loop is None:
            return event
        was, self._was_clockwise = self._was_clockwise, signed_area_of(event.loop) > 0
        return event if was in (None, self._was_clockwise) else self._with_bonus(event)


@dataclass
class CloseShave(Upgrade):
    card = Card(
        "CLOSE_SHAVE",
        "violet",
        "Close shave",
        "A loop earns a bonus if fire is already burning through it.",
        "..ooo.. .o...o. o...... o...o.o o....o. .o..o.o ..oo...",
    )
    _is_scorched: bool = False

    def think(self, events: list[Event]) -> None:
        # A loop that has just closed has taken its scorches off the wake.
        if not any(isinstance(event, Act) and is_loop(event) for event in events):
            self._is_scorched = bool((self.flyer.wake.scorch > 0).any())

    def amend(self, event: Act) -> Act:
        return self._with_bonus(event) if is_loop(event) and self._is_scorched else event


class GlassWake(Upgrade):
    card = Card(
        "GLASS_WAKE",
        "violet",
        "Glass wake",
        "Every loop earns a bonus.",
        "...o... ..o.o.. .o...o. ooooooo .o...o. ..o.o.. ...o...",
        cost="Fire breaks your wake at once.",
    )

    def equip(self) -> None:
        self.flyer.refit(burn_generations=max(self.flyer.traits.burn_generations // 6, 1))

    def amend(self, event: Act) -> Act:
        return self._with_bonus(event) if is_loop(event) else event


class Drawstring(Upgrade):
    card = Card(
        "DRAWSTRING",
        "violet",
        "Drawstring",
        "Once your wake has curled more than halfway, a dash pulls it shut.",
        "..ooo.. .o...o. o.....o o.....o o.o.o.o ....... .......",
    )

    def react(self, event: Act, events: list[Event]) -> None:
        points = self.flyer.wake.points
        is_curled = len(points) > 60 and math.dist(points[0], points[-1]) < len(points) * self.world.scale / 2
        if isinstance(event, Dashed) and is_curled:
            events.append(replace(self._pull_wake_shut(), cause=LOOP))


class Rainbow(Upgrade):
    card = Card(
        "RAINBOW",
        "violet",
        "Rainbow",
        "A catch earns a bonus if its fire has four colors or more.",
        "..ooo.. .o...o. o..o..o o.o.o.o o.o.o.o o.o.o.o .......",
    )

    def amend(self, event: Act) -> Act:
        return (
            self._with_bonus(event) if isinstance(event, Caught) and len(hues_of(event.catch)) > 3 else event
        )
