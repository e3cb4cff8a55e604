"""An Arcade run on screen: its creatures, cores and throws, over the view of any flyer."""

from collections.abc import Iterable
from functools import partial

from game.life.color.codes import CODES
from game.life.geometry.cells import Point
from game.modes.arcade.creatures import Creature
from game.modes.arcade.director import Spark
from game.modes.arcade.run import ArcadeRun
from game.modes.arcade.throws import ThrownItem
from game.sim.events import Lost, Won
from game.sim.vectors import ZERO, Vec2d
from game.ui import theme
from game.ui.render.arcade import figures
from game.ui.render.arcade.flying_view import FlyingView
from game.ui.render.arcade.scenery import scenery_of
from game.ui.render.camera import Camera
from game.ui.render.painter import Painter

_GUARDIAN_VIEW = 1.5  # times the usual
_FIREWORK_TIME = 0.35


class ArcadeView(FlyingView):
    """`known` has the finds that the player made in earlier runs."""

    def __init__(self, painter: Painter, run: ArcadeRun, known: Iterable[str] = ()) -> None:
        self._run = run
        super().__init__(painter, run.world, known)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if isinstance(self._run.outcome, Won) and self._clock % _FIREWORK_TIME < seconds:
            self.effects.firework()
            self.figure.cheer()

    def draw(self, target: Point | None = None) -> None:
        """`target` is where a throw would go."""
        run = self._run
        loss = run.outcome if isinstance(run.outcome, Lost) else None
        self.draw_world(scenery_of(run.ring), loss, partial(self._draw_floor, target), self._draw_bodies)

    def _draw_floor(self, target: Point | None, camera: Camera) -> None:
        for spark in self._world.all(Spark):
            figures.draw_spark(self._painter, camera, spark)
        if target:
            self._draw_target(camera, target)

    def _draw_bodies(self, camera: Camera) -> None:
        painter, run, world, time = self._painter, self._run, self._world, self.time
        for core in run.cores:
            figures.draw_core(painter, camera, core, time)
        for creature in world.all(Creature):
            figures.draw_creature(painter, camera, creature, time)
        for thrown in world.all(ThrownItem):
            figures.draw_item(painter, camera.to_screen(thrown.body.position), *thrown.item, 2 * camera.zoom)
        if eater := run.eater:
            figures.draw_item(painter, camera.to_screen(eater), "eater", CODES["green"], 2.2 * camera.zoom)

    def _draw_target(self, camera: Camera, target: Point) -> None:
        at = Vec2d(*camera.to_screen(target))
        color = theme.faded(theme.CELLS[self._run.hand.items[0].color], 0.8)
        for way in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            corner = at + Vec2d(*way) * 1.9 * camera.zoom
            arm = 0.9 * camera.zoom
            self._painter.path([corner - (way[0] * arm, 0), corner, corner - (0, way[1] * arm)], color, 2)

    def _interest(self) -> tuple[Point | None, float]:
        if not (cores := self._run.cores):
            return None, 1
        return sum((core.body.position for core in cores), ZERO) / len(cores), _GUARDIAN_VIEW

    @property
    def _leads(self) -> bool:
        return not self._run.outcome
