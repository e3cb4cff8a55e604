"""A flyer's world on screen: the camera, the board, the flyer and the effects. It only reads the world."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import permutations

import numpy as np

from game.life.geometry.cells import Box, Path, Point
from game.play.catches import is_good
from game.play.creatures import Creature
from game.play.scenery import Scenery
from game.sim.commands import LOCAL_PLAYER
from game.sim.events import Caught, Event, Lost
from game.sim.flying.fire import FIRE
from game.sim.flying.flyer import VIEW, Flyer
from game.sim.flying.world import TETHER, FlightWorld
from game.sim.vectors import ZERO, Vec2d
from game.ui import theme
from game.ui.render.camera import Camera, eased
from game.ui.render.flying import figures
from game.ui.render.flying.board import FireRenderer
from game.ui.render.flying.effects import FlightEffects, color_of, draw_outlined, prepare_prizes
from game.ui.render.painter import Painter
from game.ui.render.scenery import draw_motes
from game.ui.render.wake import draw_closing, draw_wake

_PREVIEW_REACH = 17  # cells from which a closing is shown
# The camera looks ahead of a straight flight, but at the middle of a curving one, so a loop stays in view.
_FOLLOW_RATE, _LEAD_TIME, _TRAIL_TIME = 1.5, 0.8, 2.2
_SCROLLING_SPEED = 4.0  # cells a second, at which passing cells change a pixel as often as a flash
_GROWING_RATE = 1.1
_LEASH = 0.3  # of the view; the flyer is never farther from its middle
_ROOM_FOR_TWO = (0.8, 0.66)  # of the view, which two flyers are kept within
# For two, the camera stays pulled back, since a zoom that followed them would never rest.
_PULL_BACK, _WIDEST = 1.2, (198, 119)  # The fire renderer's frame covers no more cells than these.
_SLACK = 0.15  # of the tether, at which it starts to show


class FlyingView:
    """A camera that follows one flyer or two, and what it shows. `known` has the finds of earlier runs."""

    def __init__(
        self, painter: Painter, world: FlightWorld, scenery: Scenery, known: Iterable[str] = ()
    ) -> None:
        self.world, self.flyer = world, world.flyer_of(LOCAL_PLAYER)
        self.camera = Camera(painter.screen, world.middle)
        self.offset: Point = (0, 0)  # of the flyer's usual place from the middle, as shares of the view
        self.effects = FlightEffects(world, known)
        self.figures = {flyer.key: figures.FlyerFigure() for flyer in world.flyers}
        self._painter, self._shown_scale = painter, world.scale
        self._is_pair = len(world.flyers) > 1
        # By a flyer's key: where its own wake would close, where the other's would, and the loop of either.
        self._closes_at: dict[int, int | None] = {}
        self._joins_at: dict[int, Point] = {}
        self._closing: dict[int, Path] = {}
        self._clock = self._camera_speed = 0.0
        self._lean = ZERO  # of the camera's focus from the flyer
        prepare_prizes(painter)
        self.enter(scenery)
        self.update(0)

    def enter(self, scenery: Scenery) -> None:
        """Turns to a new board, with the flyer where it was on screen. The camera then eases to its scale."""
        self._scenery, self._board = scenery, FireRenderer(self._painter, scenery, self.world.scale)
        self._trail = np.empty((0, 3))  # when the flyer has lately been where
        self._focus = self.world.middle + self._lean
        self.effects.scale = self.world.scale

    @property
    def time(self) -> float:
        """The seconds for which things have drifted and turned."""
        return 0 if self._painter.is_calm else self._clock

    def react(self, events: Sequence[Event]) -> None:
        for event in events:
            self.effects.react(event)
            if isinstance(event, Caught) and is_good(event):
                self.figures[event.actor].cheer()
                if event.loop is not None and not self._painter.is_calm:
                    self._board.flash(event.loop, color_of(event))

    def update(self, seconds: float) -> None:
        self._clock += seconds
        self.effects.is_calm = self._painter.is_calm
        self.effects.update(seconds)
        for each in self.world.flyers:
            self.figures[each.key].update(
                each, self.world.fire.worst_near(each.position, 5 * each.traits.scale) == FIRE, seconds
            )
        self._find_closings()
        self._move_camera(seconds)
        self._board.update(
            seconds, self.world, self.world.fire, self.camera.center, [*self._closing.values()]
        )

    def _find_closings(self) -> None:
        flyers, reach = self.world.flyers, _PREVIEW_REACH * self.world.scale
        self._closes_at = {flyer.key: flyer.wake.closing_point(reach) for flyer in flyers}
        self._closing = {
            flyer.key: flyer.wake.points[start:]
            for flyer in flyers
            if (start := self._closes_at[flyer.key]) is not None
        }
        self._joins_at = {}
        for flyer, other in permutations(flyers, 2):
            if flyer.key not in self._closing and (joint := flyer.wake.joint_with(other.wake, reach)):
                self._closing[flyer.key] = joint.loop
                self._joins_at[flyer.key] = other.wake.points[joint.met].tolist()

    def draw(self, floor: Callable[[Camera], None] = lambda _camera: None, loss: Lost | None = None) -> None:
        """`floor` draws what lies under the wakes."""
        painter, camera = self._painter, self.camera.shaken(self.effects.jolt)
        self._board.draw(camera, min(max(self._camera_speed / _SCROLLING_SPEED, self.world.pace / 8 - 1), 1))
        if not painter.is_calm:
            draw_motes(painter, camera, self._scenery, self.time, self._shown_scale)
        floor(camera)
        if self._is_pair and not loss:
            self._draw_tether(camera)
        for flyer in self.world.flyers:
            key, head, tint = flyer.key, camera.place_of(flyer.body), figures.tint_of(flyer.key)
            draw_wake(painter, camera, flyer.wake, head, self._closes_at[key], tint, is_beaded=key > 0)
            if end := self._joins_at.get(key):
                unit = camera.zoom * self.world.scale
                draw_closing(painter, camera.to_screen(head), camera.to_screen(end), unit, tint)
        self._draw_bodies(camera)
        self.effects.draw(painter, camera)
        for flyer in self.world.flyers:
            self._draw_flyer(camera, flyer, is_lost=loss is not None)
        if loss:
            painter.circle(
                camera.to_screen(loss.place), 5 * camera.zoom * self.world.scale, theme.CLEAR, theme.TEXT, 2
            )

    def _draw_flyer(self, camera: Camera, flyer: Flyer, is_lost: bool) -> None:
        painter, (x, y) = self._painter, camera.point_of(flyer.body)
        is_down = self._is_pair and not (flyer.hull or is_lost)
        with painter.fading(0.55 if is_down else 1):
            self.figures[flyer.key].draw(
                painter, camera, flyer, is_lost or is_down, figures.tint_of(flyer.key)
            )
        side = 1 if flyer.key else -1  # They start one above the other.
        if self._is_pair:
            figures.draw_badge(painter, (x, y + 28 * side), flyer.key)
        if is_down:
            half = painter.width_of(plea := "Loop me to bring me back", 15, bold=True) / 2 + 8
            x = min(max(x, half), painter.screen.width - half)
            draw_outlined(painter, plea, (x, y - 32 * side), 15, figures.tint_of(flyer.key))

    def _draw_tether(self, camera: Camera) -> None:
        """A rope between two flyers, which appears and straightens as it pulls taut."""
        world, painter = self.world, self._painter
        stretch = max(gap / reach for gap, reach in zip(world.spread, TETHER, strict=True)) / world.scale
        if (tautness := min(1 - (1 - stretch) / _SLACK, 1)) > 0:
            start, end = (Vec2d(*camera.point_of(flyer.body)) for flyer in world.flyers)
            sag = (end - start).perpendicular_normal() * math.copysign(160, end.x - start.x) * (1 - tautness)
            shares = np.linspace(0, 1, 42).tolist()
            points = [start.interpolate_to(end, share) + sag * share * (1 - share) for share in shares]
            for ends in zip(points[::2], points[1::2], strict=True):
                painter.path(ends, theme.faded(theme.TEXT, 0.7 * tautness), 2.5)
            if tautness > 0.9:
                words = "too far apart" if all(flyer.hull for flyer in world.flyers) else "towing"
                draw_outlined(painter, words, (start + end) / 2 - (0, 16), 15, theme.TEXT)

    def _draw_bodies(self, camera: Camera) -> None:
        for creature in self.world.all(Creature):
            figures.draw_creature(self._painter, camera, creature, self.time)

    @property
    def _leads(self) -> bool:
        """Whether the camera looks ahead of the flyer."""
        return True

    @property
    def _held_on(self) -> Vec2d | None:
        """A place that the camera stays on, as far as the flyer lets it."""
        return None

    def _move_camera(self, seconds: float) -> None:
        world, camera, screen = self.world, self.camera, self._painter.screen
        flyers, is_calm = world.flyers, self._painter.is_calm
        self._shown_scale += (world.scale - self._shown_scale) * (
            1 if is_calm else eased(_GROWING_RATE, seconds)
        )
        camera.screen = screen
        camera.jump_to(_usual_zoom(screen, self._is_pair) / self._shown_scale)
        place = sum((camera.place_of(flyer.body) for flyer in flyers), ZERO) / len(flyers)
        velocity = sum((flyer.body.velocity for flyer in flyers), ZERO) / len(flyers)
        if seconds or not len(self._trail):
            stale = self._trail[:, 0].searchsorted(self._clock - _TRAIL_TIME)
            self._trail = np.concatenate((self._trail[stale:], [(self._clock, *place)]))
        places = self._trail[:, 1:]
        recent = places[len(places) // 2 :]
        flown = float(np.hypot(*np.diff(recent, axis=0).T).sum())
        straightness = min(max((math.dist(recent[0], recent[-1]) / (flown + 0.01) - 0.84) / 0.13, 0), 1)
        # Leading a slow flyer would carry a resting pointer ahead of it, and so speed it up without end.
        lead = _LEAD_TIME * self._leads * min(velocity.length / self.flyer.traits.speed, 1) ** 4
        ahead = place + velocity * lead
        wanted = Vec2d(*places.mean(axis=0).tolist()).interpolate_to(ahead, straightness)
        self._focus += ((self._held_on or wanted) - self._focus) * eased(_FOLLOW_RATE, seconds)
        width, height = screen.width / camera.zoom, screen.height / camera.zoom
        sides = zip((width, height), _ROOM_FOR_TWO, world.spread, strict=True)
        allowed = Box.around(
            place, *(max(min(2 * _LEASH * side, share * side - gap), 0) for side, share, gap in sides)
        )
        self._focus = Vec2d(*allowed.nearest(self._focus))
        self._lean = self._focus - place
        center = self._focus - (self.offset[0] * width, self.offset[1] * height)
        # Nothing is known of the cells outside the fire map.
        known = Box.around(
            world.fire.area.center, world.fire.area.width - width, world.fire.area.height - height
        )
        before, camera.center = camera.center, known.nearest(center)
        speed = math.dist(before, camera.center) / seconds if seconds and len(self._trail) > 1 else 0
        self._camera_speed += (speed - self._camera_speed) * eased(3, seconds)


def _usual_zoom(screen: Box, is_pair: bool) -> float:
    """The zoom that shows about `VIEW`, whatever the window's shape, or more of the board for two."""
    across, down = screen.width / VIEW[0], screen.height / VIEW[1]
    zoom = max(min(across, down), max(across, down) / 1.15)
    return max(zoom / _PULL_BACK, screen.width / _WIDEST[0], screen.height / _WIDEST[1]) if is_pair else zoom
