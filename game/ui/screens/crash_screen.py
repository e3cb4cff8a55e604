"""Shown after an unexpected error, since a game that was started from a desktop has no terminal to tell."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.ui import theme
from game.ui.screens.screen import Screen
from game.ui.widgets.dialog import Choice, Dialog

if TYPE_CHECKING:
    from game.ui.app.window import GameWindow


class CrashScreen(Screen):
    def __init__(self, window: "GameWindow", message: str, log: Path | None) -> None:
        super().__init__(window)
        copy = [Choice("Copy the log's path", partial(self._copy, log))] if log else []
        choices = [Choice("Back to the title", self.on_back), *copy, Choice("Quit", window.close)]
        self.show_dialog(Dialog("Something went wrong", choices, self.on_back, message, theme.ORANGE, 660))

    def draw(self) -> None:
        self.window.clear()

    def _copy(self, log: Path) -> None:
        self.window.set_clipboard_text(str(log))
        self.window.notices.add("Copied", is_good=True)
