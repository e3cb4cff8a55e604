"""The autopilot playing levels behind the title menu."""

from functools import partial
from itertools import cycle

from game.life.geometry.cells import Point
from game.modes.campaign.autopilot import Autopilot
from game.modes.campaign.level_run import LevelRun
from game.modes.campaign.stages import stages
from game.sim.world import LOCAL_PLAYER
from game.ui import theme
from game.ui.app.clock import TickClock
from game.ui.app.services import Services
from game.ui.render.camera import Camera
from game.ui.render.world_view import WorldView
from game.ui.screens.level.hud import draw_goals, zones_of
from game.ui.screens.playing.follow_camera import ZOOM

_FOLLOW_RATE = 2.0
_FADE_TIME = 0.8


class Demo:
    """Plays one level's solution after another, and fades between them."""

    def __init__(self, app: Services, left: float) -> None:
        self._left = left  # the menu covers the screen up to here
        self._opacity = 0.0
        self._painter = app.painter
        self._view = WorldView(app.painter)
        self._view.snaps_to_pixels = True
        self._clock = TickClock()
        # Only levels that the player has won, and the first, so that it gives no answer away.
        seen = [stage for stage in stages() if stage.id in app.progress.records or stage is stages()[0]]
        self._stages = cycle(reversed(seen))
        self._begin()

    def update(self, seconds: float) -> None:
        if self._painter.is_calm:  # The level is a still picture.
            self._opacity, self._view.camera.center = 1, self._center()
            self._view.forget()
            self._view.update(self._attempt.world, seconds)
            return
        for _ in range(self._clock.ticks_in(seconds)):
            self._view.react(self._attempt.tick({LOCAL_PLAYER: self._pilot.command()}))
        self._view.update(self._attempt.world, seconds)
        self._view.camera.glide(self._center(), _FOLLOW_RATE, seconds)
        change = seconds / _FADE_TIME
        self._opacity = min(self._opacity + (-change if self._attempt.outcome else change), 1)
        if self._opacity < 0:
            self._begin()

    def draw(self) -> None:
        attempt = self._attempt
        floor = partial(draw_goals, self._painter, attempt=attempt)
        self._view.draw(attempt.world, floor, zones_of(attempt))
        if self._opacity < 1:
            self._painter.box(self._painter.screen, theme.faded(theme.BACKGROUND, 1 - self._opacity))

    def _begin(self) -> None:
        stage = next(self._stages)
        self._view.accent = theme.WORLD_ACCENTS[stage.world or 1]
        self._attempt = LevelRun(stage.level)
        self._pilot = Autopilot(self._attempt)
        self._opacity = 0.0
        self._view.forget()
        self._view.camera = Camera(self._painter.screen, self._center(), ZOOM)

    def _center(self) -> Point:
        x, y = self._attempt.player.character.position
        return x - self._left / 2 / ZOOM, (y + self._attempt.level.bounds.center[1]) / 2
