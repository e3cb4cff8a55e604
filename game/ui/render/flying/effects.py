"""What makes a flight's events felt. In a catch, the loop snaps shut and its cells fly to the flyer."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.life.color.codes import CODES
from game.life.geometry.cells import Path, Point
from game.life.geometry.lattice import SQUARE
from game.play.catalog import specimen
from game.play.catches import MIXED_HUES, hues_of, is_good
from game.play.events import Bitten, Destroyed
from game.sim import events
from game.sim.catch import Catch
from game.sim.events import DASH, Caught, Plowed, WakeLost
from game.sim.flying.flyer import Flyer
from game.sim.flying.world import FlightWorld
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.effects import Effect, Effects
from game.ui.render.painter import CENTER, Painter
from game.ui.theme import WHITE, faded

_MOST_FLYING_CELLS = 140
_LEAST_WASTED = 60  # cells of fuel, in a loop with no fire
_PRIZE_ROOM = 18  # cells
_PRIZE_SIZES = 16, 24, 32, 44  # of its points, from a poor catch to the best
_REMARK_SIZE = 14
_HUD_MARGIN = 125  # layout units around the screen, which points keep out of


def color_of(caught: Caught) -> theme.Color:
    """A catch's color: a mixed hue if it has one, or else its commonest."""
    hues = sorted(hues_of(caught.catch), key=lambda hue: hue not in MIXED_HUES)
    return theme.CELLS[CODES[hues[0]]] if hues else theme.ACCENT


@dataclass(kw_only=True)
class _Haul(Effect):
    """Caught cells. They flare where they were, and then stream to the flyer."""

    starts: Path
    colors: NDArray[np.float64]
    flyer: Flyer

    def draw(self, painter: Painter, camera: Camera) -> None:
        delays = np.linspace(0.12, 0.5, len(self.starts))
        flown = np.clip((1 - self.left - delays) / 0.5, 0, 1)[:, None]
        swell = (self.starts - self.place) * 0.22 * min(5 * (1 - self.left), 1)
        places = (self.starts + swell) * (1 - flown**2) + flown**2 * camera.place_of(self.flyer.body)
        points = camera.points_of(self.starts if painter.is_calm else places)
        heat, shown = max(1 - 5 * (1 - self.left), 0), flown[:, 0] < 1
        shares, tints = flown[shown, 0], (self.colors + (WHITE - self.colors) * (0.3 + 0.7 * heat))[shown]
        tints[:, 3] *= 1 - shares * painter.is_calm
        sides = max(camera.zoom, 6) * (0.95 - 0.55 * shares + 0.4 * heat)
        painter.boxes(points[shown], sides[:, None], tints, sides / 4, 3 * shares)


@dataclass(kw_only=True)
class _BurntWake(Effect):
    """A stretch of wake that was lost. It burns away from the break."""

    points: Path

    def draw(self, painter: Painter, camera: Camera) -> None:
        points = camera.points_of(self.points[: max(round(len(self.points) * self.left), 1) : 3]).tolist()
        painter.path(points, faded(self.color, 0.65 * self.left), 2.4)
        painter.glow(points[-1], 20, faded(theme.YELLOW, 0.8 * self.left))


@dataclass(kw_only=True)
class _Prize(Effect):
    """A catch's points, and a line about it."""

    points: int
    remark: str
    size: int

    def draw(self, painter: Painter, camera: Camera) -> None:
        x, y = painter.screen.grown(-_HUD_MARGIN).nearest(camera.to_screen(self.place))
        y -= 0 if painter.is_calm else 22 * (1 - self.left**3)
        with painter.fading(min(3 * self.left, 1)):
            draw_outlined(painter, f"+{self.points:,}", (x, y), self.size, self.color)
            if self.remark:
                draw_outlined(painter, self.remark, (x, y + self.size / 2 + 10), _REMARK_SIZE, theme.TEXT)


def draw_outlined(
    painter: Painter, text: str, at: Point, size: float, color: theme.Color, align: float = CENTER
) -> None:
    """Bold text with a dark outline, which can be read over fire."""
    painter.text(text, at, size, color, bold=True, align=align, outlined=True)


def prepare_prizes(painter: Painter) -> None:
    for size in (*_PRIZE_SIZES, _REMARK_SIZE):
        painter.prepare("+,0123456789", size, bold=True)


class FlightEffects(Effects):
    """The effects of one run. `known` has the finds that are not new to the player."""

    on_unlit_fuel = "unlit fuel is worth nothing"  # what is said of a loop with no fire in it

    def __init__(self, world: FlightWorld, known: Iterable[str]) -> None:
        super().__init__()
        self._world, self._known = world, set(known)
        self._prize: _Prize | None = None  # the latest

    def react(self, event: events.Event) -> None:
        match event:
            case Caught() if not event.is_empty:
                self._celebrate(event)
            case Plowed(catch, cause):
                self._scatter(catch, 8 if cause == DASH else 6)
            case WakeLost(points) if len(points) > 8:
                place = tuple(points[-1].tolist())
                self.add(_BurntWake(place, theme.ORANGE, 0.55, points=points))
                self.burst(place, theme.ORANGE, count=7, spread=4)
            case events.Hurt(place, cause):
                self.say(place, theme.RED, f"{cause} hit your hull", size=20, lifetime=1.8)
                self.ring(place, theme.RED, 0.6, radius=12)
                self.burst(place, WHITE, count=22, spread=12)
                self.shake(13)
            case events.Dashed(place):
                self.ring(place, WHITE, 0.3, radius=5)
                self.shake(2.5)
            case Destroyed(place):
                self.ring(place, WHITE, 0.35, radius=4)
                self.burst(place, WHITE, count=10, spread=6)
            case Bitten(place):
                self.say(place, theme.ORANGE, "light stolen")
                self.shake(3)
            case events.Refused():
                super().react(event)

    def _celebrate(self, caught: Caught) -> None:
        catch, color, weight = caught.catch, color_of(caught), caught.weight
        if caught.loop is not None:
            self.tighten(caught.loop, color)
        if len(catch.cells):
            flyer = self._world.flyer_of(caught.actor)
            nearest_first = np.argsort(np.hypot(*(catch.cells - flyer.position).T))
            chosen = nearest_first[:: len(catch.cells) // _MOST_FLYING_CELLS + 1]
            starts = SQUARE.centers_of(catch.cells[chosen])
            colors = np.array([theme.CELLS[code] for code in catch.colors[chosen].tolist()])
            self.add(_Haul(caught.place, color, 0.85, starts=starts, colors=colors, flyer=flyer))
        for place in caught.bodies:
            self.ring(place, WHITE, 0.4, radius=4)
            self.burst(place, WHITE, count=8, spread=6)
        if caught.points:
            self._show_prize(caught)
        elif caught.cause == events.LOOP and len(catch.cells) >= _LEAST_WASTED:
            self.say(caught.place, theme.TEXT, self.on_unlit_fuel, size=15, lifetime=1.4)
        if is_good(caught):
            self.burst(caught.place, color, count=min(round(20 * weight), 30), spread=10 + 6 * min(weight, 3))
            self.shake(min(1.5 + 3 * weight, 9))

    def _show_prize(self, caught: Caught) -> None:
        fire, count, hues = caught.catch.fire_count, len(caught.bodies), len(hues_of(caught.catch))
        new = [specimen(name).title.lower() for name in caught.finds if name not in self._known]
        self._known.update(caught.finds)
        remarks = {
            f"{fire:,} cells": is_good(caught) and fire,
            "too small: chain -1": caught.was_hasty and caught.chain,
            f"{count} creature{'s' * (count > 1)}": count,
            f"{hues} hues": hues > 1,
            " + ".join(caught.bonuses).lower(): caught.bonuses,
            f"new: {', '.join(new[:2])}": new,
        }
        remark = "  ·  ".join(text for text, applies in remarks.items() if applies)
        size = _PRIZE_SIZES[1 + (caught.weight >= 0.8) + (caught.weight >= 1.8) if is_good(caught) else 0]
        lifetime = 2.0 if new else 1.3
        if self._prize and math.dist(self._prize.place, caught.place) < _PRIZE_ROOM * self.scale:
            self._prize.age = self._prize.lifetime  # Two in one place could not be read.
        self._prize = _Prize(
            caught.place, color_of(caught), lifetime, points=caught.points, remark=remark, size=size
        )
        self.add(self._prize)

    def _scatter(self, catch: Catch, most: int) -> None:
        step = len(catch.cells) // most + 1
        for (x, y), code in zip(catch.cells[::step].tolist(), catch.colors[::step].tolist(), strict=True):
            self.burst((x + 0.5, y + 0.5), theme.CELLS[code], count=1, spread=5)
