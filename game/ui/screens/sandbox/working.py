"""A screen that can do long work behind a progress bar, one job at a time."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from game.errors import LifewakeError
from game.jobs import Job, Result
from game.ui.screens.sandbox.forms import progress_dialog
from game.ui.screens.sandbox.task import Task
from game.ui.screens.screen import Screen
from game.ui.widgets.dialog import Dialog

if TYPE_CHECKING:
    from game.ui.app.window import GameWindow


class WorkingScreen(Screen):
    def __init__(self, window: "GameWindow") -> None:
        super().__init__(window)
        self._task: Task[Any] | None = None
        self._form: Dialog | None = None  # where the task came from, to return to if it fails

    def update(self, seconds: float) -> None:
        if self._task:
            self._advance(self._task)
        elif not self.dialog:
            self._carry_on(seconds)

    def _carry_on(self, seconds: float) -> None:
        """What the screen does in a frame with no work and no dialog."""
        raise NotImplementedError

    def work(self, title: str, job: Job[Result], then: Callable[[Result], object]) -> None:
        """Closing its dialog cancels the job, and `then` is not called."""
        task = self._task = Task(job, then)
        self._form = self.dialog if self.dialog and self.dialog.field else None
        self.show_dialog(progress_dialog(title, lambda: task.progress, self.close_dialog))
        self._advance(task)

    def close_dialog(self) -> None:
        self._task = None
        self.show_dialog(None)

    def _advance(self, task: Task[Any]) -> None:
        try:
            if finish := task.advance():
                self.close_dialog()
                finish()
        except LifewakeError as error:
            self._task = None
            self.show_dialog(self._form)
            self.window.notices.add(str(error))
