"""Shown when a screen is asked for before the kernels are ready."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from game.life.geometry.cells import Point
from game.ui import theme
from game.ui.app.warmup import Warmup
from game.ui.render.rect import Rect
from game.ui.screens.screen import ROOMY, Screen
from game.ui.widgets.logo import draw_logo
from game.ui.widgets.widgets import Widgets

if TYPE_CHECKING:
    from game.ui.app.window import GameWindow


def draw_warmup(widgets: Widgets, warmup: Warmup, center: Point, room: float) -> None:
    if warmup.is_compiling:
        widgets.meter(Rect.around(center, min(room - 40, 320), 6), warmup.progress)
        text = "Compiling the engine for this computer. This happens only once."
        widgets.paragraph(text, (center[0], center[1] + 30), room - 40, 13, theme.DIM)


class LoadingScreen(Screen):
    smallest_layout = ROOMY

    def __init__(self, window: "GameWindow", make_next: Callable[[], Screen]) -> None:
        super().__init__(window)
        self._make_next = make_next

    def update(self, seconds: float) -> None:
        if self.window.warmup.is_ready:
            self.window.show(self._make_next)

    def draw(self) -> None:
        self.window.clear()
        x, y = self.painter.screen.center
        draw_logo(self.painter, (x, y - 50), 14, self.window.time)
        draw_warmup(self.widgets, self.window.warmup, (x, y + 40), self.painter.screen.width)
