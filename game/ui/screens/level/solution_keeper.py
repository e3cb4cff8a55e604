"""Records a maker's win as the solution of their level, while its screen runs on."""

from collections.abc import Callable
from dataclasses import replace

from game.modes.campaign.level import Level
from game.modes.campaign.level_session import LevelSession
from game.modes.campaign.proof import SLOPPY_RUNS, SLOPPY_WINS_NEEDED
from game.modes.campaign.recording import Recorder
from game.modes.campaign.stages import Stage
from game.ui import theme
from game.ui.board_editor.dialogs import Task, progress_dialog
from game.ui.widgets.dialog import Choice, Dialog

Keep = Callable[[Level], None]


class SolutionKeeper:
    """The job of recording a win as the level's solution, between frames.

    It hands the solved level to `keep`.
    """

    def __init__(self, keep: Keep) -> None:
        self._keep = keep
        self._task: Task[None] | None = None

    def start(self, session: LevelSession, report: Callable[[str, str, theme.Color], None]) -> Dialog | None:
        """Returns the dialog to show until it reports a title and a message, or None to record nothing."""
        level = session.stage.level
        if level.solution and session.attempt.score.moves > level.par:
            return None
        self._session, self._report, self._recorder = session, report, Recorder(level, session.commands)
        task = self._task = Task(self._recorder.work(), lambda _: None)
        dialog = progress_dialog("Recording your solution", lambda: task.progress, self.finish)
        return replace(dialog, choices=[Choice("Skip the checks", self.finish)])

    def update(self) -> None:
        if self._task and self._task.advance():
            self._conclude()

    def finish(self) -> None:
        """Skips the checks, but goes on until it has a solution, so that a win is never lost."""
        if self._task:
            while not (self._recorder.best or self._task.advance()):
                pass
            self._conclude()

    def _conclude(self) -> None:
        old, best, self._task = self._session.stage.level, self._recorder.best, None
        if best is None:
            message = "The autopilot could not repeat it, so it is not recorded. Try with the assists off."
            self._report("You won", message, theme.ORANGE)
        elif old.solution and best.level.par >= old.par and not best.is_sound:
            self._report("You won", f"The level keeps its earlier solution, with par {old.par}.", theme.GREEN)
        else:
            self._session.stage = Stage(best.level)
            self._keep(best.level)
            self._report(f"Solution recorded: par {best.level.par}", _remarks(self._recorder), theme.GREEN)


def _remarks(recorder: Recorder) -> str:
    """What `lifewake verify` would find fault with."""
    best, remarks = recorder.best, ["The autopilot has played it back and won."]
    if best and not best.is_unhurt:
        remarks.append("It takes damage: win unhurt to show that every medal can be earned.")
    if best and (wins := best.sloppy_wins) is not None and wins < SLOPPY_WINS_NEEDED:
        remarks.append(
            f"With unsteady hands it won only {wins} of {SLOPPY_RUNS} tries; a slower pace may help."
        )
    if recorder.wins_itself:
        remarks.append("The level also wins itself, if the player just waits.")
    return " ".join(remarks)
