"""An Arcade run on screen: its guardian, sparks and throws, over the view of any flyer."""

import math
import random
from collections.abc import Iterable, Sequence

from game.life.geometry.cells import Point
from game.life.geometry.lattice import SQUARE
from game.modes.arcade import events as happened
from game.modes.arcade.director import Spark
from game.modes.arcade.guardians import Core
from game.modes.arcade.lands import LANDS
from game.modes.arcade.run import ArcadeRun
from game.modes.arcade.throws import ThrownItem
from game.modes.arcade.tuning import DYE_RADIUS
from game.play.creatures import WARNING_TIME
from game.sim.events import Event, Won
from game.sim.vectors import ZERO, Vec2d
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.flying.figures import draw_item
from game.ui.render.flying.view import FlyingView
from game.ui.render.painter import Painter
from game.ui.render.rect import Rect
from game.ui.render.wake import on_screen
from game.ui.theme import WHITE, faded

_GUARDIAN_VIEW = 1.5  # times the usual
_FIREWORK_TIME = 0.35


class ArcadeView(FlyingView):
    """The view of a run of Arcade."""

    def __init__(self, painter: Painter, run: ArcadeRun, known: Iterable[str] = ()) -> None:
        self._run = run
        super().__init__(painter, run.world, [land.scenery for land in LANDS], known)

    def react(self, events: Sequence[Event]) -> None:
        super().react(events)
        effects = self.effects
        for event in events:
            match event:
                case happened.Unpacked(place, code):
                    effects.ring(place, theme.CELLS[code], 0.5, radius=DYE_RADIUS)
                    effects.burst(place, theme.CELLS[code], count=16, spread=DYE_RADIUS)
                case happened.Mended():
                    effects.say(self.world.flyer_of(event.actor).position, theme.GREEN, "hull mended")
                case happened.GuardianStruck(place, remark, is_heavy):
                    effects.ring(place, WHITE, 0.7, radius=26 if is_heavy else 12)
                    effects.burst(place, WHITE, count=30, spread=22 if is_heavy else 10, lifetime=0.9)
                    effects.say(place, theme.TEXT, remark, 16, 1.5)
                    effects.shake(10 if is_heavy else 6)
                case happened.GuardianWoke(place):
                    effects.ring(place, WHITE, 1.1, radius=150)
                    effects.shake(8)
                case happened.GuardianBeaten(_, place):
                    for index, color in enumerate(theme.HUES):
                        effects.ring(place, color, 0.9 + 0.15 * index, radius=30 + 9 * index)
                        effects.burst(place, color, count=16, spread=50, lifetime=1.6)
                    effects.shake(16)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.scenery = self._run.land.scenery
        if isinstance(self._run.outcome, Won) and self._clock % _FIREWORK_TIME < seconds:
            place = self.flyer.position + (random.uniform(-60, 60), random.uniform(-32, 32))
            self.effects.ring(place, color := random.choice(theme.HUES), 1.1, radius=random.uniform(8, 16))
            self.effects.burst(place, color, count=36, spread=22, lifetime=1.6)
            self.figures[self.flyer.key].cheer()

    def _draw_bodies(self, camera: Camera) -> None:
        painter, world = self._painter, self.world
        for spark in world.all(Spark):
            _draw_spark(painter, camera, spark)
        for core in world.all(Core):
            _draw_core(painter, camera, core, self.time)
        super()._draw_bodies(camera)
        for thrown in world.all(ThrownItem):
            draw_item(painter, camera.to_screen(thrown.body.position), *thrown.item, 2 * camera.zoom)
        for place, item in filter(None, (upgrade.companion for upgrade in self._run.upgrades)):
            draw_item(painter, camera.to_screen(place), *item, 2.2 * camera.zoom)

    def _interest(self) -> tuple[Point | None, float]:
        if not (targets := self._run.guardian.targets):
            return None, 1
        return sum((each.body.position for each in targets), ZERO) / len(targets), _GUARDIAN_VIEW

    @property
    def _leads(self) -> bool:
        return not self._run.outcome


def draw_target(painter: Painter, camera: Camera, target: Point, code: int) -> None:
    """Marks where a throw would go."""
    at, color, arm = Vec2d(*camera.to_screen(target)), faded(theme.CELLS[code], 0.8), 0.9 * camera.zoom
    for way in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        corner = at + Vec2d(*way) * 1.9 * camera.zoom
        painter.path([corner - (way[0] * arm, 0), corner, corner - (0, way[1] * arm)], color, 2)


def _draw_core(painter: Painter, camera: Camera, core: Core, time: float) -> None:
    at, size = camera.to_screen(core.body.position), core.body.radius * camera.zoom
    painter.glow(at, 5 * size, faded(WHITE, 0.35))
    if not core.is_cracked:
        shell = Rect.around(at, 2.5 * size)
        painter.box(shell, faded(theme.BACKGROUND, 0.75), 3, WHITE, 3, math.pi / 4 + time)
    painter.box(Rect.around(at, 1.35 * size), theme.CELLS[core.color], 2, WHITE, 2, math.pi / 4 - time)
    for dot in range(12):
        offset = Vec2d(3 * size, 0).rotated(dot * math.tau / 12 + time / 2)
        painter.circle(offset + at, 1.8, faded(WHITE, 0.8))


def _draw_spark(painter: Painter, camera: Camera, spark: Spark) -> None:
    """The outline of cells that are coming, in a ring that closes on them."""
    left, color = spark.time_left / WARNING_TIME, theme.CELLS[spark.edit.colors[0]]
    radius = (spark.body.radius + 5 * left * (not painter.is_calm)) * camera.zoom
    middle = camera.to_screen(spark.body.position)
    painter.circle(middle, radius, theme.CLEAR, faded(color, 0.5 * (1 - left)), 1.5)
    for at in on_screen(camera, SQUARE.centers_of(spark.edit.cells)):
        painter.circle(at, (0.42 - 0.3 * left) * camera.zoom, faded(color, 0.8 - 0.5 * left))
