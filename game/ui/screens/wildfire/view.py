"""A run among fields on screen: its forecast, scars, marks and throws, over the view of any flyer."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from game.jobs import Job
from game.life.color.codes import CODES
from game.life.geometry.cells import Area
from game.play.scenery import Scenery
from game.play.wildfire import events as happened
from game.play.wildfire.ground import SCAR
from game.play.wildfire.hand import ThrownItem
from game.play.wildfire.items import GUN, MATCH, SHIPS, Item, Landing
from game.play.wildfire.run import Mark, WildfireRun
from game.play.wildfire.tuning import DYE_RADIUS, THROW_TIME
from game.sim.commands import Verb
from game.sim.events import Event
from game.sim.flying.fire import FIRE
from game.sim.flying.flyer import Flyer
from game.sim.flying.forecast import HORIZON, forecasting
from game.sim.flying.world import FlightWorld
from game.sim.vectors import Vec2d, between
from game.sim.wake import cells_inside
from game.ui import theme
from game.ui.render.camera import Camera, eased
from game.ui.render.flying.effects import draw_outlined
from game.ui.render.flying.figures import draw_badge, draw_chevron, draw_item, tint_of
from game.ui.render.flying.view import FlyingView
from game.ui.render.painter import LEFT, Painter
from game.ui.theme import WHITE, faded

_LOOK_TIME, _COUNT_TIME = 0.25, 0.1  # between two forecasts, and two counts of what a wake holds
_ARC = np.linspace(0.15, 0.88, 9)  # the shares of a throw's way at which it has a dot
_ARC_HEIGHTS = np.outer(np.sin(np.pi * _ARC), (0, 40))


class ThrowerView(FlyingView):
    """The view of flyers that throw: their aim and items, the fire's forecast, and what each wake holds."""

    def __init__(
        self, painter: Painter, world: FlightWorld, scenery: Scenery, known: Iterable[str] = ()
    ) -> None:
        self._until_look = self._until_count = 0.0
        # By a flyer's key: the fire that its wake holds, and where its aim was last shown and when.
        self._held: dict[int, int] = {}
        self._reticles = {flyer.key: (flyer.position, -math.inf) for flyer in world.flyers}
        self._looking: Job[None] | None = None
        super().__init__(painter, world, scenery, known)

    def react(self, events: Sequence[Event]) -> None:
        super().react(events)
        for event in events:
            if isinstance(event, happened.ItemLanded):
                self.effects.ring(event.place, theme.CELLS[event.color], 0.5, radius=DYE_RADIUS)
                self.effects.burst(event.place, theme.CELLS[event.color], count=16, spread=DYE_RADIUS)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._until_look, self._until_count = self._until_look - seconds, self._until_count - seconds
        if self._board.is_frame_full:
            return
        if self._until_look <= 0 and not self._looking:
            self._until_look, self._looking = _LOOK_TIME, self._look_ahead()
        if self._looking and next(self._looking, None) is None:
            self._looking = None
        if self._until_count <= 0:
            self._until_count = _COUNT_TIME
            self._held = {flyer.key: self._fire_in_wake(flyer) for flyer in self.world.flyers}

    def _look_ahead(self) -> Job[None]:
        """Makes the forecast, a step in each frame."""
        world = self.world
        area = self._board.area.grown(-round(12 * world.scale))
        forecast = yield from forecasting(world.grid, area, round(HORIZON * world.pace))
        yield 1
        self._board.show_forecast(area, forecast.reach)

    def _fire_in_wake(self, flyer: Flyer) -> int:
        """The fire cells that the wake would hold if it closed now, once it has turned far enough."""
        points = self._closing.get(flyer.key, flyer.wake.points)
        if len(points) < 30 or math.dist(points[0], points[-1]) > 0.55 * len(points) * self.world.scale:
            return 0
        area, is_inside = cells_inside(points[::3])
        return int(np.count_nonzero(is_inside & (self.world.fire.kinds_in(area) == FIRE)))

    def _draw_bodies(self, camera: Camera) -> None:
        painter, unit = self._painter, camera.zoom * self.world.scale
        super()._draw_bodies(camera)
        for thrown in self.world.all(ThrownItem):
            flown = min(thrown.flown + camera.since_tick / THROW_TIME, 1)
            x, y = camera.to_screen(thrown.start.interpolate_to(thrown.target, flown))
            height = math.sin(math.pi * flown)
            draw_item(
                painter,
                (x, y - 6 * unit * height),
                thrown.item.kind.picture,
                thrown.item.color,
                (1.6 + height) * unit,
            )
        for flyer in self.world.flyers if self._is_playing else ():
            if held := self._held.get(flyer.key):
                x, y = camera.point_of(flyer.body)
                draw_outlined(painter, f"{held:,}", (x + 24, y - 24), 22, theme.TEXT, LEFT)

    def draw_aim(self, camera: Camera, thrower: Flyer, target: Vec2d, item: Item) -> None:
        """Shows where a throw would land, with a dotted arc from the flyer, and which way it would go on."""
        painter, color = self._painter, theme.mixed(theme.CELLS[item.color], WHITE, 0.25)
        flyer, (reticle, shown_at) = camera.place_of(thrower.body), self._reticles[thrower.key]
        reticle += (target - reticle) * (1 if painter.is_calm else eased(18, self._clock - shown_at))
        self._reticles[thrower.key] = reticle, self._clock
        start, at = Vec2d(*camera.to_screen(flyer)), Vec2d(*camera.to_screen(reticle))
        dots = np.outer(_ARC, at - start) + start - _ARC_HEIGHTS
        painter.boxes(dots, 4.4, faded(color, 0.6), 2.2)
        painter.glow(at, 46, faded(color, 0.3))
        painter.circle(at, 24, theme.CLEAR, theme.BACKGROUND, 7)
        painter.circle(at, 22, theme.CLEAR, color, 3)
        draw_item(painter, at, item.kind.picture, item.color, 13, is_next=False)
        if self._is_pair:  # Each has its own side, since both may aim at one place.
            draw_badge(painter, at + (22 if thrower.key else -22, 20), thrower.key)
        heading = between(flyer, target)
        diagonal = Vec2d(math.copysign(0.7, heading.x), math.copysign(0.7, heading.y))
        way = {SHIPS: Landing(self.world, target, heading, item.color).side, GUN: diagonal}.get(item.kind)
        for step in range(1, 5 if way else 0):
            painter.triangle(
                at + (way or heading) * (16 + 26 * step),
                14,
                faded(color, 1 - step / 6),
                (way or heading).angle,
            )

    @property
    def _is_playing(self) -> bool:
        return True

    @property
    def _leads(self) -> bool:
        return self._is_playing


class WildfireView(ThrowerView):
    """The view of a run of Arcade or of Endless, which adds its scars, marks and companions."""

    def __init__(self, painter: Painter, run: WildfireRun, known: Iterable[str] = ()) -> None:
        self._run = run
        super().__init__(painter, run.world, run.land.scenery, known)

    def react(self, events: Sequence[Event]) -> None:
        super().react(events)
        effects = self.effects
        for event in events:
            match event:
                case happened.Mended():
                    effects.say(self.world.flyer_of(event.actor).position, theme.GREEN, "hull mended")
                case happened.Downed():
                    effects.ring(self.world.flyer_of(event.actor).position, theme.RED, 1.0, radius=24)
                case happened.Revived():
                    effects.say(self.world.flyer_of(event.actor).position, theme.GREEN, "back in the air")

    def _look_ahead(self) -> Job[None]:
        side = round(SCAR * self.world.scale)
        squares = Area(*(value // side for value in self._board.area)).grown(4)
        self._board.scars = (
            Area(*(value * side for value in squares)),
            self._run.ground.scars.picture(squares),
        )
        yield from super()._look_ahead()

    def _draw_bodies(self, camera: Camera) -> None:
        painter, run, unit = self._painter, self._run, camera.zoom * self.world.scale
        self._draw_goal(camera)
        super()._draw_bodies(camera)
        for place, name in filter(None, (upgrade.companion for upgrade in run.upgrades)):
            draw_item(painter, camera.to_screen(place), name, CODES["green"], 2.2 * unit)
        for flyer in () if run.outcome else self.world.flyers:
            if not flyer.hull:
                self._draw_loop_guide(Vec2d(*camera.point_of(flyer.body)), 112, tint_of(flyer.key))

    def _draw_goal(self, camera: Camera) -> None:
        """Draws what the player is to beat or to defend."""
        for mark in self._run.marks():
            self._draw_mark(camera, mark)

    def _draw_mark(self, camera: Camera, mark: Mark) -> None:
        painter, at = self._painter, Vec2d(*camera.to_screen(mark.place))
        color = WHITE if mark.color is None else theme.CELLS[mark.color]
        if mark.verb is Verb.THROW:
            for index in range(4):
                outward = Vec2d(36 + 3 * math.sin(5 * self.time), 0).rotated((index + 0.5) * math.tau / 4)
                painter.triangle(at + outward, 21, theme.BACKGROUND, (-outward).angle)
                painter.triangle(at + outward, 15, color, (-outward).angle)
            if mark.color:
                draw_item(painter, at, MATCH.picture, mark.color, 14)
        elif mark.verb is Verb.DASH:
            for index in range(4):
                behind = 280 - 40 * (index + 2 * self.time % 1)
                draw_chevron(painter, at - mark.way * behind, mark.way, 18, faded(color, 0.4 + 0.2 * index))
        elif mark.verb is Verb.LOOP and mark.span:
            radius = max((mark.span + 4) * self.world.scale * camera.zoom, 104)
            self._draw_loop_guide(at, radius, color)

    def _draw_loop_guide(self, at: Vec2d, radius: float, color: theme.Color) -> None:
        for index in range(count := round(radius / 9)):
            outward = Vec2d(radius, 0).rotated(self.time * 84 / radius + index * math.tau / count)
            draw_chevron(self._painter, at + outward, outward.perpendicular(), 10, color)

    @property
    def _is_playing(self) -> bool:
        return not self._run.outcome
