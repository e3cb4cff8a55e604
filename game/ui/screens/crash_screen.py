"""Shown after an unexpected error, since a game that was started from a desktop has no terminal to tell."""

from functools import partial
from pathlib import Path

from game.ui import theme
from game.ui.app.services import Services
from game.ui.screens.screen import Screen
from game.ui.widgets.dialog import Choice, Dialog


class CrashScreen(Screen):
    """Explains an error, and offers the log's path and a way back to the title."""

    def __init__(self, app: Services, message: str, log: Path | None) -> None:
        super().__init__(app)
        copy = [Choice("Copy the log's path", partial(self._copy, log))] if log else []
        choices = [Choice("Back to the title", self.on_back), *copy, Choice("Quit", app.navigation.quit)]
        self.show_dialog(Dialog("Something went wrong", choices, self.on_back, message, theme.ORANGE, 660))

    def draw(self) -> None:
        self.clear()

    def _copy(self, log: Path) -> None:
        self.app.clipboard.write(str(log))
        self.app.notices.add("Copied", is_good=True)
