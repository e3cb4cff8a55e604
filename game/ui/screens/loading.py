"""Shown when a screen is asked for before the kernels are ready."""

from collections.abc import Callable

from game.life.geometry.cells import Point
from game.ui import theme
from game.ui.app.services import Services
from game.ui.app.warmup import Warmup
from game.ui.render.rect import Rect
from game.ui.screens.screen import ROOMY, Screen
from game.ui.widgets.logo import draw_logo
from game.ui.widgets.widgets import Widgets


def draw_warmup(widgets: Widgets, warmup: Warmup, center: Point, room: float) -> None:
    if warmup.is_compiling:
        widgets.meter(Rect.around(center, min(room - 40, 320), 6), warmup.progress)
        text = "Compiling the engine for this computer. This happens only once."
        widgets.paragraph(text, (center[0], center[1] + 30), room - 40, 13, theme.DIM)


class LoadingScreen(Screen):
    """Shows the logo until the kernels are ready, and then the screen that was asked for."""

    smallest_layout = ROOMY

    def __init__(self, app: Services, make_next: Callable[[], Screen]) -> None:
        super().__init__(app)
        self._make_next = make_next

    def update(self, seconds: float) -> None:
        if self.app.warmup.is_ready:
            self.app.navigation.show(self._make_next)

    def draw(self) -> None:
        self.clear()
        x, y = self.painter.screen.center
        draw_logo(self.painter, (x, y - 50), 14, self.window.time)
        draw_warmup(self.widgets, self.app.warmup, (x, y + 40), self.painter.screen.width)
