"""Playing a level of one's own, where a win is recorded as its solution."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from game.modes.campaign.level import Level
from game.modes.campaign.proof import SLOPPY_RUNS, SLOPPY_WINS_NEEDED
from game.modes.campaign.recording import Recorder
from game.modes.campaign.stages import Stage
from game.ui import theme
from game.ui.input.bindings import Intent
from game.ui.screens.level.screen import LevelScreen
from game.ui.screens.sandbox.forms import progress_dialog
from game.ui.screens.sandbox.task import Task
from game.ui.widgets.dialog import Choice, Dialog

if TYPE_CHECKING:
    from game.ui.app.window import GameWindow


class PlaytestScreen(LevelScreen):
    losses_before_help = 0

    def __init__(
        self, window: "GameWindow", level: Level, back: Choice, keep: Callable[[Level], None] | None
    ) -> None:
        """With no `keep`, a win changes nothing."""
        super().__init__(window, Stage(level))
        self.way_out, self._back, self._keep = back.name, back.action, keep
        self._recording: tuple[Recorder, Task[None]] | None = None

    def on_back(self) -> None:
        self._back()

    def _keep_choices(self) -> list[Choice]:
        return []

    def _win(self, leave: Choice) -> Dialog:
        level, usual = self.stage.level, super()._win(leave)
        if not self._keep or (level.solution and self.player.score.moves > level.par):
            return usual
        recorder = Recorder(level, self._timeline.commands)
        task = Task(recorder.work(), lambda _: None)
        self._recording = recorder, task
        dialog = progress_dialog("Recording your solution", lambda: task.progress, self._finish_recording)
        return replace(dialog, choices=[Choice("Skip the checks", self._finish_recording)])

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._recording and self._recording[1].advance():
            self._finish_recording(is_done=True)

    def on_intent(self, intent: Intent) -> None:
        if intent is Intent.RETRY:
            self._finish_recording()
        super().on_intent(intent)

    def on_leave(self) -> None:
        self._finish_recording()

    def _finish_recording(self, is_done: bool = False) -> None:
        """Cut short, it still goes on until it has a solution, so that a win is never lost."""
        if not self._recording or not self._keep:
            return
        (recorder, task), self._recording = self._recording, None
        while not (is_done or recorder.best):
            is_done = task.advance() is not None
        old, best = self.stage.level, recorder.best
        if best is None:
            title, message = (
                "You won",
                "The autopilot could not repeat it, so it is not recorded. Try with the assists off.",
            )
        elif old.solution and best.level.par >= old.par and not best.is_sound:
            title, message = "You won", f"The level keeps its earlier solution, with par {old.par}."
        else:
            self.stage = Stage(best.level)
            self._keep(best.level)
            title, message = f"Solution recorded: par {best.level.par}", _remarks(recorder)
        leave = Choice(self.way_out, self.on_back, self.key_for(Intent.BACK))
        choices = [leave, self._retry_choice(), *self._help_choices()]
        self._result = Dialog(
            title, choices, self.on_back, message, theme.GREEN if best else theme.ORANGE, width=560
        )
        if self.dialog:
            self.show_dialog(self._result)


def _remarks(recorder: Recorder) -> str:
    """What `lifewake verify` would find fault with."""
    best, remarks = recorder.best, ["The autopilot has played it back and won."]
    if best and not best.is_unhurt:
        remarks.append("It takes damage: win unhurt to show that all three medals can be earned.")
    if best and (wins := best.sloppy_wins) is not None and wins < SLOPPY_WINS_NEEDED:
        remarks.append(
            f"With unsteady hands it won only {wins} of {SLOPPY_RUNS} tries; a slower pace may help."
        )
    if recorder.wins_itself:
        remarks.append("The level also wins itself, if the player just waits.")
    return " ".join(remarks)
