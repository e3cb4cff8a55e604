"""An Arcade run on screen: the camera, the board, the figures and the effects. It only reads the run."""

import math
from collections import deque
from collections.abc import Iterable

import numpy as np

from game.life.color.codes import CODES
from game.life.geometry.cells import Point
from game.modes.arcade.creatures import Creature
from game.modes.arcade.director import Spark
from game.modes.arcade.events import Caught
from game.modes.arcade.run import ArcadeRun
from game.modes.arcade.throws import ThrownItem
from game.modes.arcade.tuning import CHAIN_FIRE, VIEW
from game.sim.events import Event, Lost, Won
from game.sim.fire import FIRE, WINDOW
from game.sim.vectors import ZERO, Vec2d, at_most, between
from game.ui import theme
from game.ui.render.arcade import figures
from game.ui.render.arcade.board import FireRenderer
from game.ui.render.arcade.effects import ArcadeEffects, color_of
from game.ui.render.arcade.scenery import draw_motes, scenery_of
from game.ui.render.camera import Camera, eased
from game.ui.render.painter import Painter
from game.ui.render.rect import Rect
from game.ui.render.wake import draw_wake

_PREVIEW_REACH = 17  # cells from which a closing is shown
_GUARDIAN_VIEW = 1.5  # times the usual
# The camera looks ahead of a straight flight, but at the middle of a curving one, so a loop stays in view.
_FOLLOW_RATE, _LEAD_TIME, _TRAIL_TIME = 1.5, 0.8, 2.2
_SCROLLING_SPEED = 4.0  # cells a second, at which passing cells change a pixel as often as a flash
_FIREWORK_TIME = 0.35
_LEASH = 0.3  # of the view; the flyer is never farther from its middle


class ArcadeView:
    """`known` has the finds that the player made in earlier runs."""

    def __init__(self, painter: Painter, run: ArcadeRun, known: Iterable[str] = ()) -> None:
        self.camera = Camera(painter.screen, run.flyer.position)
        self.offset: Point = (0, 0)  # of the flyer's usual place from the middle, as shares of the view
        self._painter, self._run = painter, run
        self._board = FireRenderer(painter, run.world, lambda: run.world.fire)
        self._effects = ArcadeEffects(run.flyer, set(known))
        self._figure = figures.FlyerFigure()
        self._focus, self._widening = run.flyer.position, 1.0
        self._trail: deque[tuple[float, Point]] = deque()  # where the flyer has lately been, and when
        self._closes_at: int | None = None
        self._clock = self._camera_speed = 0.0
        self.update(0)

    def react(self, events: Iterable[Event]) -> None:
        for event in events:
            self._effects.react(event)
            if isinstance(event, Caught) and (event.catch.fire_count >= CHAIN_FIRE or event.creatures):
                self._figure.happy_for = 0.7
                if event.loop is not None and not self._painter.is_calm:
                    self._board.flash(event.loop, color_of(event))

    def update(self, seconds: float) -> None:
        flyer, is_calm = self._run.flyer, self._painter.is_calm
        self._clock += seconds
        self._effects.is_calm = is_calm
        if isinstance(self._run.outcome, Won) and self._clock % _FIREWORK_TIME < seconds:
            self._effects.firework()
            self._figure.happy_for = 0.7
        self._effects.update(seconds)
        self._figure.update(flyer, self._run.world.fire.worst_near(flyer.position, 5) == FIRE, seconds)
        self._closes_at = flyer.wake.closing_point(_PREVIEW_REACH)
        self._board.update(seconds, None if self._closes_at is None else flyer.wake.points[self._closes_at :])
        self._move_camera(seconds)

    def draw(self, target: Point | None = None) -> None:
        """`target` is where a throw would go."""
        painter, run, world = self._painter, self._run, self._run.world
        time = 0 if painter.is_calm else self._clock
        camera, scenery = self.camera.shaken(self._effects.jolt), scenery_of(run.ring)
        self._board.draw(camera, scenery, min(self._camera_speed / _SCROLLING_SPEED, 1))
        if not painter.is_calm:
            draw_motes(painter, camera, scenery, time)
        for spark in world.all(Spark):
            figures.draw_spark(painter, camera, spark)
        if target:
            self._draw_target(camera, target)
        draw_wake(painter, camera, run.flyer.wake, run.flyer.position, self._closes_at)
        for core in run.cores:
            figures.draw_core(painter, camera, core, time)
        for creature in world.all(Creature):
            figures.draw_creature(painter, camera, creature, time)
        for thrown in world.all(ThrownItem):
            figures.draw_item(painter, camera.to_screen(thrown.body.position), *thrown.item, 2 * camera.zoom)
        if eater := run.eater:
            figures.draw_item(painter, camera.to_screen(eater), "eater", CODES["green"], 2.2 * camera.zoom)
        self._effects.draw(painter, camera)
        self._figure.draw(painter, camera, run.flyer, is_out=isinstance(run.outcome, Lost))
        if isinstance(run.outcome, Lost):
            painter.circle(camera.to_screen(run.outcome.place), 5 * camera.zoom, theme.CLEAR, theme.TEXT, 2)

    def _draw_target(self, camera: Camera, target: Point) -> None:
        at = Vec2d(*camera.to_screen(target))
        color = theme.faded(theme.CELLS[self._run.hand.items[0].color], 0.8)
        for way in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            corner = at + Vec2d(*way) * 1.9 * camera.zoom
            arm = 0.9 * camera.zoom
            self._painter.path([corner - (way[0] * arm, 0), corner, corner - (0, way[1] * arm)], color, 2)

    def _move_camera(self, seconds: float) -> None:
        run, camera, screen = self._run, self.camera, self._painter.screen
        flyer, is_calm = run.flyer, self._painter.is_calm
        widening = _GUARDIAN_VIEW if run.cores else 1
        self._widening += (widening - self._widening) * (1 if is_calm else eased(1.2, seconds))
        camera.screen = screen
        camera.jump_to(_usual_zoom(screen) / self._widening)
        self._trail.append((self._clock, flyer.position))
        while self._trail[0][0] < self._clock - _TRAIL_TIME:
            self._trail.popleft()
        places = np.array([place for _, place in self._trail])
        recent = places[len(places) // 2 :]
        flown = float(np.hypot(*np.diff(recent, axis=0).T).sum())
        straightness = min(max((math.dist(recent[0], recent[-1]) / (flown + 0.01) - 0.84) / 0.13, 0), 1)
        ahead = flyer.position + flyer.body.velocity * _LEAD_TIME * (not run.outcome)
        wanted = Vec2d(*places.mean(axis=0).tolist()).interpolate_to(ahead, straightness)
        if run.cores:
            middle = sum((core.body.position for core in run.cores), ZERO) / len(run.cores)
            wanted += at_most(between(wanted, middle) * 0.5, 30)
        self._focus += (wanted - self._focus) * eased(_FOLLOW_RATE, seconds)
        width, height = screen.width / camera.zoom, screen.height / camera.zoom
        allowed = Rect.around(flyer.position, 2 * _LEASH * width, 2 * _LEASH * height)
        self._focus = Vec2d(*allowed.nearest(self._focus))
        center = self._focus - (self.offset[0] * width, self.offset[1] * height)
        # Nothing is known of the cells outside the fire map.
        known = Rect.around(run.world.fire.area.center, WINDOW[0] - width, WINDOW[1] - height)
        before, camera.center = camera.center, known.nearest(center)
        speed = math.dist(before, camera.center) / seconds if seconds else 0
        self._camera_speed += (speed - self._camera_speed) * eased(3, seconds)


def _usual_zoom(screen: Rect) -> float:
    """The zoom that shows about `VIEW`, whatever the window's shape."""
    across, down = screen.width / VIEW[0], screen.height / VIEW[1]
    return max(min(across, down), max(across, down) / 1.15)
