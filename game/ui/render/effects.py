"""Turns the world's events into beams, sparks, rings, floating text and a shake of the screen."""

import math
import random
from dataclasses import dataclass

import numpy as np

from game.life.geometry.cells import Path, Point
from game.life.geometry.lattice import SQUARE, Lattice
from game.sim import events
from game.sim.vectors import ZERO, Vec2d
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.painter import CENTER, Painter
from game.ui.render.wake import draw_closed_loop
from game.ui.theme import Color, faded

_MOST_EFFECTS, _MOST_SPARKS = 150, 500
_SMALLEST_ZOOM = 18  # Farther out than this, particles shrink no more.
_SHAKE_DECAY = 12.0
_JOLT_TIME = 1 / 30  # A new jolt in every frame would flicker on a fast display.


@dataclass
class Effect:
    """A short-lived animation at a place on the board."""

    place: Point
    color: Color
    lifetime: float
    age: float = 0.0

    @property
    def left(self) -> float:
        """The share of its life still to come."""
        return max(1 - self.age / self.lifetime, 0)

    def draw(self, painter: Painter, camera: Camera) -> None:
        raise NotImplementedError


class _Sparks:
    """Dots that fly outward and shrink. There may be hundreds, so each is only a row of numbers."""

    def __init__(self) -> None:
        self._rows = np.empty((0, 10))  # its age and lifetime, its start, how far it goes, and its color
        self._new: list[tuple[float, ...]] = []

    def add(self, start: Point, way: Point, color: Color, lifetime: float) -> None:
        self._new.append((0, lifetime, *start, *way, *color))

    def update(self, seconds: float) -> None:
        if self._new:
            self._rows, self._new = np.concatenate((self._rows, self._new))[-_MOST_SPARKS:], []
        if len(rows := self._rows):
            rows[:, 0] += seconds
            self._rows = rows.compress(rows[:, 0] < rows[:, 1], axis=0)

    def draw(self, painter: Painter, camera: Camera) -> None:
        if len(rows := self._rows):
            left, starts, ways, colors = (
                1 - rows[:, :1] / rows[:, 1:2],
                rows[:, 2:4],
                rows[:, 4:6],
                rows[:, 6:],
            )
            radii = np.maximum(0.15 * max(camera.zoom, _SMALLEST_ZOOM) * left, 0.5)
            painter.boxes(camera.points_of(starts + ways * (1 - left**3)), 2 * radii, colors, radii[:, 0])


@dataclass
class _Beam(Effect):
    """A line from the character to the cell that it cut."""

    origin: Point = (0, 0)

    def draw(self, painter: Painter, camera: Camera) -> None:
        ends, width = (camera.to_screen(self.origin), camera.to_screen(self.place)), camera.zoom * self.left
        painter.line(*ends, faded(self.color, 0.4), 0.4 * width)
        painter.line(*ends, theme.TEXT, 0.12 * width)
        painter.glow(ends[1], 2 * width, faded(self.color, 0.8))


@dataclass
class _Ring(Effect):
    """A circle that widens and fades."""

    radius: float = 1.0

    def draw(self, painter: Painter, camera: Camera) -> None:
        radius = self.radius * camera.zoom * (1 if painter.is_calm else 1 - 0.8 * self.left**3)
        painter.circle(
            camera.to_screen(self.place), radius, theme.CLEAR, faded(self.color, self.left), 1 + 3 * self.left
        )


@dataclass(kw_only=True)
class _ClosedLoop(Effect):
    """A loop that pulls tight."""

    loop: Path

    def draw(self, painter: Painter, camera: Camera) -> None:
        draw_closed_loop(painter, camera, self.loop, self.color, self.left)


@dataclass
class _FloatingText(Effect):
    """Text that floats upward."""

    text: str = ""
    size: float = 18

    def draw(self, painter: Painter, camera: Camera) -> None:
        x, y = camera.to_screen(self.place)
        y -= 35 if painter.is_calm else 22 + 26 * (1 - self.left**2)
        with painter.fading(min(3 * self.left, 1)):
            painter.text(self.text, (x, y), self.size, self.color, bold=True, align=CENTER, outlined=True)


class Effects:
    """The effects under way in one view. They never change the world."""

    def __init__(self) -> None:
        self.lattice: Lattice = SQUARE
        self.scale = 1.0  # It multiplies each radius and spread.
        self.is_calm = False  # no sparks or shake, and what is left fades where it is
        self.jolt: Point = (0, 0)
        self._shake, self._since_jolt = 0.0, 0.0
        self._effects: list[Effect] = []
        self._sparks = _Sparks()
        self._random = random.Random()  # its own, so that looks can never change play

    def react(self, event: events.Event) -> None:
        center_of = self.lattice.center_of
        match event:
            case events.Cut(origin, cell, color):
                self.add(_Beam(center_of(cell), theme.CELLS[color], 0.18, origin=origin))
                self.burst(center_of(cell), theme.CELLS[color], count=7, spread=1.8)
                self.shake(1.5)
            case events.Chipped(origin, cell):
                self.add(_Beam(center_of(cell), theme.TEXT, 0.18, origin=origin))
                self.burst(center_of(cell), theme.TEXT, count=6, spread=1.4)
            case events.Pulsed(place, radius, cells):
                self.ring(place, theme.ACCENT, 0.35, radius=radius)
                self.ring(place, theme.TEXT, 0.55, radius=1.8 * radius)
                for cell, color in cells:
                    self.burst(center_of(cell), theme.CELLS[color], count=4, spread=3)
                self.shake(8)
            case events.Landed(cell, color):
                self.ring(center_of(cell), theme.CELLS[color], 0.35, radius=1.5)
                self.burst(center_of(cell), theme.CELLS[color], count=6, spread=1.3)
            case events.PickedUp(place, color):
                self.ring(place, theme.CELLS[color], 0.3, radius=1.2)
            case events.Achieved(place):
                self.ring(place, theme.GREEN, 0.7, radius=4)
            case events.Caught(_, loop, catch) if loop is not None and not event.is_empty:
                self.tighten(loop, theme.ACCENT)
                cells = tuple(catch.items())
                for cell, color in cells[:: len(cells) // 60 + 1]:
                    self.burst(center_of(cell), theme.CELLS[color], count=4, spread=2.6)
                self.shake(4)
            case events.Collapsed(place, cells):
                self.ring(place, theme.ACCENT, 0.5, radius=2.5 + len(cells) / 12)
                for cell, color in cells:
                    self.burst(center_of(cell), theme.CELLS[color], count=3, spread=2.6)
                self.shake(4)
            case events.Scored(place, points, combo, is_daring):
                text = f"{points:+,}" + (f"  ×{combo}" if combo > 1 else "") + "  by eye: double!" * is_daring
                self.say(place, theme.YELLOW if points > 0 else theme.RED, text, lifetime=1.0)
            case events.Marked(cell):
                self.ring(center_of(cell), theme.ACCENT, 0.25, radius=1.1)
            case events.Refused(place, events.Reason.NO_TARGET):
                self.ring(place, theme.DIM, 0.25, radius=0.6)
            case events.Refused(place, reason):
                self.say(place, theme.ORANGE, reason, size=14, lifetime=0.8)
            case events.Dashed(place) | events.Kicked(place):
                self.ring(place, theme.TEXT, 0.25, radius=1.3)
            case events.Hurt(place):
                self.ring(place, theme.RED, 0.6, radius=3)
                self.say(place, theme.RED, "born on you!", 15, 1.2)
                self.burst(place, theme.TEXT, count=14, spread=3)
                self.shake(9)

    def celebrate(self, place: Point) -> None:
        for index, color in enumerate(theme.HUES):
            self.ring(place, color, 0.6 + 0.1 * index, radius=3 + index)
            self.burst(place, color, count=14, spread=9, lifetime=1.2)

    def update(self, seconds: float) -> None:
        if self.is_calm:
            self._shake = 0
        self._shake *= math.exp(-_SHAKE_DECAY * seconds)
        jolts, self._since_jolt = divmod(self._since_jolt + seconds, _JOLT_TIME)
        if jolts or self._shake <= 0.3:
            self.jolt = self._random_vector(self._shake) if self._shake > 0.3 else (0, 0)
        self._sparks.update(seconds)
        for effect in self._effects:
            effect.age += seconds
        self._effects = [effect for effect in self._effects if effect.left][-_MOST_EFFECTS:]

    def draw(self, painter: Painter, camera: Camera) -> None:
        """Words go over rings and sparks."""
        self._sparks.draw(painter, camera)
        for effect in sorted(self._effects, key=lambda effect: isinstance(effect, _FloatingText)):
            effect.draw(painter, camera)

    def add(self, effect: Effect) -> None:
        self._effects.append(effect)

    def shake(self, strength: float) -> None:
        self._shake = max(self._shake, strength)

    def ring(self, place: Point, color: Color, lifetime: float, radius: float) -> None:
        self.add(_Ring(place, color, lifetime, radius=radius * self.scale))

    def tighten(self, loop: Path, color: Color) -> None:
        self.add(_ClosedLoop(ZERO, color, 0.38, loop=loop))

    def say(self, place: Point, color: Color, text: str, size: float = 18, lifetime: float = 1.0) -> None:
        """It replaces the same words nearby, which it would otherwise make unreadable."""
        for effect in self._effects:
            is_same = isinstance(effect, _FloatingText) and effect.text == text
            if is_same and math.dist(effect.place, place) < 12 * self.scale:
                effect.age = effect.lifetime
        self.add(_FloatingText(place, color, lifetime, text=text, size=size))

    def burst(self, place: Point, color: Color, count: int, spread: float, lifetime: float = 0.55) -> None:
        for _ in range(0 if self.is_calm else count):
            share = self._random.uniform(0.4, 1)
            self._sparks.add(place, self._random_vector(spread * share * self.scale), color, lifetime * share)

    def _random_vector(self, length: float) -> Vec2d:
        return Vec2d(length, 0).rotated(self._random.uniform(0, math.tau))
