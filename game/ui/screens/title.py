"""The title menu. It needs no kernels, so it is up at once even on the first launch."""

from typing import TYPE_CHECKING

from game.ui import theme
from game.ui.drawing import pictures
from game.ui.drawing.painter import CENTER
from game.ui.drawing.rect import Rect
from game.ui.drawing.widgets import Spot
from game.ui.screens.loading import draw_warmup
from game.ui.screens.screen import Screen

if TYPE_CHECKING:
    from game.ui.screens.demo import Demo
    from game.ui.window import GameWindow

MENU_WIDTH = 520
_BUTTON_STRIDE = 58


class TitleScreen(Screen):
    def __init__(self, window: "GameWindow") -> None:
        super().__init__(window)
        self._demo: Demo | None = None
        self.widgets.selected = "Play"

    def update(self, seconds: float) -> None:
        if self._demo is None and self.window.warmup.is_ready:
            from game.ui.screens.demo import Demo

            self._demo = Demo(self.window, left=MENU_WIDTH)
        if self._demo:
            self._demo.update(seconds)

    def draw(self) -> None:
        screen, routes = self.painter.screen, self.window.routes
        x, y = MENU_WIDTH / 2, screen.center[1]
        if self._demo:
            self._demo.draw()
        else:
            self.window.clear()
            draw_warmup(self.widgets, self.window.warmup, (x + screen.width / 2, y))
        self.painter.box(
            Rect(-2, -2, MENU_WIDTH + 2, screen.height + 4),
            theme.faded(theme.BACKGROUND, 0.93),
            0,
            theme.EDGE,
        )
        pictures.logo(self.painter, (x, y - 180), 13, self.window.time)
        self.painter.text(
            "Cut the right cell, and the rest follow.", (x, y - 114), 17, theme.DIM, align=CENTER
        )
        actions = {
            "Play": routes.level_map,
            "Endless": routes.endless_lobby,
            "Sandbox": routes.sandbox,
            "Quit": self.window.close,
        }
        for index, (name, action) in enumerate(actions.items()):
            rect = Rect.around((x, y - 50 + index * _BUTTON_STRIDE), 280, 48)
            self.widgets.button(Spot(name, rect, action), size=18, large=True)
        speaker = self.window.speaker
        toggle = Spot(
            "Sound",
            Rect.around((x, screen.bottom - 40), 120, 36),
            lambda: setattr(speaker, "is_on", not speaker.is_on),
        )
        self.widgets.button(toggle, "Sound: on" if speaker.is_on else "Sound: off")

    def on_back(self) -> None:
        self.widgets.selected = "Quit"
