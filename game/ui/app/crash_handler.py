"""What happens after an unexpected error: the board is saved, a log is written, and the player is told.

They are told on a screen, since a game that was started from a desktop has no terminal.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.store import error_log
from game.ui import theme
from game.ui.app.services import Services
from game.ui.app.window import GameWindow
from game.ui.screens.screen import Screen
from game.ui.widgets.dialog import Choice, Dialog

_SAVED = "Your board is saved, and the sandbox will offer to restore it. "
_NOT_SAVED = "Your board's latest changes could not be saved. "


class CrashScreen(Screen):
    """The screen that explains an error, and offers the log's path and a way back to the title."""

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


def guard(window: GameWindow) -> None:
    """Wraps the window's handlers, so that an error leads to the crash screen and the game carries on."""

    def guarded(handler: Callable[..., object], *event: object) -> object:
        try:
            return handler(*event)
        except Exception as error:
            if window.closed or isinstance(window.scene, CrashScreen):
                raise
            message, log = rescue(window, error)
            print(f"lifewake: {message}", file=sys.stderr)
            # The old screens are not to be trusted, but are kept if they have a board's only copy.
            if all(_saves()):
                window.navigation.forget_sandbox()
            window.navigation.switch_to(lambda: CrashScreen(window.app, message, log))
            return None

    for name in window.event_types:
        if handler := getattr(window, name, None):
            setattr(window, name, partial(guarded, handler))


def rescue(window: GameWindow, error: Exception) -> tuple[str, Path | None]:
    """Saves the board and writes a log. Returns what to tell the player, and the log's path."""
    log = error_log.write(error)
    # The second time is without the screen that failed, in case leaving it fails too.
    for _ in range(2):
        with suppress(Exception):
            window.navigation.shut_down()
        with suppress(Exception):
            window.show_view(Screen(window.app))
    about = ""
    if saves := _saves():
        about = _SAVED if all(saves) else _NOT_SAVED
    return about + error_log.describe(error, log), log


def _saves() -> list[bool]:
    """Whether each board's latest autosave succeeded."""
    with suppress(Exception):  # The error may be that this cannot be imported.
        from game.store import autosave

        return autosave.outcomes()
    return []
