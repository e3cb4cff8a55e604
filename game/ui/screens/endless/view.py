"""A run of Endless on screen: its flowers, and what is coming at them."""

import math
from collections.abc import Sequence

from game.life.geometry.cells import Point
from game.modes.endless.events import Rained, Wilted
from game.modes.endless.garden import FLOWERS
from game.modes.endless.run import EndlessRun
from game.modes.endless.waves import WAVE_TIME
from game.sim.events import Event
from game.sim.vectors import Vec2d
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.flying.figures import draw_arc
from game.ui.render.painter import Painter
from game.ui.screens.wildfire.hud import WildfireHud
from game.ui.screens.wildfire.view import WildfireView
from game.ui.theme import faded
from game.ui.widgets import icons

_PETAL = (1.0, 0.72, 0.86, 1.0)
_GUIDED_WAVES = 2  # in which each firebreak is shown


class EndlessView(WildfireView):
    """The view of a run of Endless."""

    _run: EndlessRun

    def react(self, events: Sequence[Event]) -> None:
        (effects := self.effects).on_unlit_fuel = "firebreak"
        super().react(events)
        for event in events:
            if isinstance(event, Wilted):
                effects.burst(event.place, _PETAL, count=30, spread=14, lifetime=1.4)
                effects.say(event.place, theme.RED, "a flower fell", 20, 1.8)
                effects.shake(12)
            elif isinstance(event, Rained):
                for flower in self._run.flowers:
                    effects.ring(flower.place, theme.BLUE, 1.3, radius=70)

    @property
    def _held_on(self) -> Vec2d | None:
        """Toward the garden, so that most of it stays in sight."""
        return self.world.middle * 0.6

    def _draw_goal(self, camera: Camera) -> None:
        painter, unit = self._painter, camera.zoom * self.world.scale
        for flower in self._run.standing:
            at, is_threatened = camera.to_screen(flower.place), flower.front is not None
            painter.glow(at, 8 * unit, faded(theme.RED if is_threatened else _PETAL, 0.3))
            _draw_blossom(painter, at, (3 - 1.4 * flower.wilt) * unit, self.time / 3)
            if is_threatened:
                draw_arc(painter, at, 4.4 * unit, 1 - flower.wilt, theme.RED, 3)
        for place in self._run.warnings():
            painter.circle(
                camera.to_screen(place), (7 + math.sin(8 * self.time)) * unit, theme.CLEAR, theme.ORANGE, 3
            )
        if self._run.wave.number <= _GUIDED_WAVES:
            super()._draw_goal(camera)


class EndlessHud(WildfireHud):
    """The HUD of Endless, with its flowers and its wave."""

    _run: EndlessRun

    @property
    def _stage(self) -> str:
        return f"wave {self._run.wave.number}"

    def _draw_goal(self, camera: Camera) -> None:
        painter, run = self._painter, self._run
        self._draw_task(f"Rain in {math.ceil(WAVE_TIME - max(run.wave_time, 0))} s", None)
        for flower in run.flowers:
            at = painter.screen.center[0] + 24 * (flower.index - (FLOWERS - 1) / 2), 100
            if flower.is_standing:
                painter.remembered(_draw_blossom, at, 9, 0)
            else:
                icons.cross(painter, at, theme.DIM)
        self._point_to(camera, [mark.place for mark in run.marks()], "", theme.RED)
        self._point_to(camera, run.warnings(), "", theme.ORANGE)
        if not any(painter.screen.holds(camera.to_screen(flower.place)) for flower in run.standing):
            self._point_to(camera, [Vec2d(0, 0)], "garden", _PETAL)


def _draw_blossom(painter: Painter, center: Point, radius: float, turn: float) -> None:
    """No cell is pink or round, so no debris can be taken for a flower."""
    for petal in range(5):
        at = Vec2d(0.58 * radius, 0).rotated(turn + petal * math.tau / 5) + center
        painter.circle(at, 0.44 * radius, _PETAL, theme.BACKGROUND, 1)
    painter.circle(center, 0.34 * radius, theme.YELLOW)
