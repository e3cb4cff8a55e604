"""Playing one level, with retries, rewinds and a look at its solution."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.life.geometry.cells import Area, center_of
from game.modes.campaign.level import Level
from game.modes.campaign.level_run import LevelRun
from game.modes.campaign.level_session import LevelSession
from game.modes.campaign.proof import SLOPPY_RUNS, SLOPPY_WINS_NEEDED
from game.modes.campaign.recording import Recorder
from game.modes.campaign.stages import Stage
from game.sim.commands import IDLE
from game.sim.events import Event, Lost, Won
from game.sim.world import World
from game.ui import theme
from game.ui.app.services import Services
from game.ui.board_editor.dialogs import Task, progress_dialog
from game.ui.input.bindings import LEVEL, Intent
from game.ui.render.camera import Camera
from game.ui.render.cell_marks import Zone
from game.ui.screens.editor.sharing import add_to_own
from game.ui.screens.level import hud
from game.ui.screens.playing.panels import draw_banner
from game.ui.screens.playing.pointers import point_at
from game.ui.screens.playing.screen import PlayScreen
from game.ui.widgets.dialog import Choice, Dialog

_HINTS = {Intent.REWIND: "rewind", Intent.RETRY: "retry", Intent.BACK: "pause", Intent.HURRY: "hurry"}

Keep = Callable[[Level], None]


class LevelScreen(PlayScreen):
    """Shows a `LevelSession`. The player's own levels come with a way `back`, and offer help at once.

    With `keep`, a win is recorded as the level's solution and handed to it.
    """

    def __init__(
        self, app: Services, stage: Stage, back: Choice | None = None, keep: Keep | None = None
    ) -> None:
        super().__init__(app)
        self._is_own, self._recorder = back is not None, SolutionKeeper(keep) if keep else None
        self._way_back = back or Choice("Levels", partial(self.app.navigation.level_map, stage))
        self._accent = self.view.accent = theme.WORLD_ACCENTS.get(stage.world or 0, theme.ACCENT)
        self.session = LevelSession(stage, app.progress.add_win, helps_at_once=self._is_own)
        self.get_ready(show_all=True)

    @property
    def stage(self) -> Stage:
        return self.session.stage

    @property
    def attempt(self) -> LevelRun:
        return self.session.attempt

    @property
    def world(self) -> World:
        return self.attempt.world

    @property
    def outcome(self) -> Won | Lost | None:
        return self.attempt.outcome

    @property
    def bounds(self) -> Area:
        return self.stage.level.bounds

    @property
    def zones(self) -> list[Zone]:
        return hud.zones_of(self.attempt)

    def tick(self) -> list[Event]:
        return self.session.tick(IDLE if self.session.is_showing_solution else self.command())

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._recorder:
            self._recorder.update()

    # Starting again, and leaving

    def show_solution(self) -> None:
        self.session.show_solution()
        self.get_ready()
        self.has_begun = True

    def _retry(self) -> None:
        self.on_leave()
        self.session.retry()
        self.get_ready()

    def _rewind(self) -> None:
        if self.session.rewind():
            self.app.speaker.play("rewind")
            self.get_ready()

    def on_intent(self, intent: Intent) -> None:
        if intent is Intent.RETRY:
            self._retry()
        elif intent is Intent.REWIND:
            self._rewind()
        else:
            super().on_intent(intent)

    def on_back(self) -> None:
        self._way_back.action()

    def on_leave(self) -> None:
        if self._recorder:
            self._recorder.finish()

    # Dialogs

    def result(self, outcome: Won | Lost) -> Dialog:
        leave = self._leave_choice()
        if self.session.is_showing_solution:
            choices = [self._retry_choice("Your turn"), Choice("Watch again", self.show_solution), leave]
            return Dialog("That is one way", choices, self.on_back, self.stage.level.lesson, at_bottom=True)
        if isinstance(outcome, Won):
            self.view.effects.celebrate(self.player.character.position)
            recording = self._recorder.start(self.session, self._report) if self._recorder else None
            return recording or self._win(leave)
        choices = [self._retry_choice(), self._rewind_choice(), *self._help_choices(), leave]
        return Dialog(
            "Not this time", choices, self.on_back, outcome.cause, theme.RED, width=580, at_bottom=True
        )

    def _win(self, leave: Choice) -> Dialog:
        session, navigation, enter = self.session, self.app.navigation, self.key_for(Intent.CONFIRM)
        choices = [self._retry_choice(), leave, *self._keep_choices()]
        if following := session.next_stage:
            name = "Next level" if following.world == self.stage.world else "Next world"
            choices.insert(0, Choice(name, partial(navigation.level, following), enter))
        elif session.ends_the_campaign:
            choices.insert(0, Choice("Go on", navigation.ending, enter))
        dialog = Dialog("Level complete", choices, self.on_back, self.attempt.level.lesson, self._accent)
        results = partial(hud.draw_results, self.attempt, session.previous_best)
        return replace(dialog, body=results, body_height=hud.RESULTS_HEIGHT)

    def _report(self, title: str, message: str, color: theme.Color) -> None:
        choices = [self._leave_choice(), self._retry_choice(), *self._help_choices()]
        self.replace_result(Dialog(title, choices, self.on_back, message, color, width=560))

    def pause_dialog(self, resume: Choice) -> Dialog:
        choices = [resume, self._retry_choice(), self._rewind_choice()]
        choices += [*self._help_choices(), *self._keep_choices(), self._way_back]
        return Dialog("Paused", choices, resume.action, self.stage.level.lesson, width=640)

    def _leave_choice(self) -> Choice:
        return replace(self._way_back, key=self.key_for(Intent.BACK))

    def _retry_choice(self, name: str = "Retry") -> Choice:
        return Choice(name, self._retry, self.key_for(Intent.RETRY))

    def _rewind_choice(self) -> Choice:
        return Choice("Rewind", self._rewind, self.key_for(Intent.REWIND))

    def _keep_choices(self) -> list[Choice]:
        """Offers to add a level that was opened from a file to the player's own."""
        is_from_a_file = not (self.stage.id or self._is_own)
        return [Choice("Keep it", partial(add_to_own, self.app, self.stage.level))] if is_from_a_file else []

    def _help_choices(self) -> list[Choice]:
        return [Choice("Show me", self.show_solution)] if self.session.offers_solution else []

    # Drawing

    def draw_floor(self, camera: Camera) -> None:
        point, time = self.session.prompts.point, self.window.time
        hud.draw_goals(self.painter, camera, self.attempt)
        if self.outcome or self.session.is_showing_solution:
            return
        if point and not self.player.cutter.is_focused:
            point_at(self.painter, camera, center_of(point), theme.YELLOW, time)
        else:
            hud.draw_work_left(self.painter, camera, self.attempt, time)

    def draw_hud(self) -> None:
        hud.draw_top(self.widgets, self.attempt, self.stage.title, self._accent)
        if self.outcome:
            return
        self.draw_status(*_HINTS.items())
        rewind, retry = self.key_for(Intent.REWIND, LEVEL), self.key_for(Intent.RETRY, LEVEL)
        if self.session.is_showing_solution:
            self.draw_prompt("Watching a solution. Press to try it yourself.", retry)
        elif prompt := self.session.prompts.prompt:
            self.draw_prompt(prompt.text, self.prompt_key(prompt.control) if prompt.control else "")
        elif self.session.is_waiting:
            text = f"Waiting? This hurries. Stuck? {rewind} rewinds and {retry} retries."
            self.draw_prompt(text, self.prompt_key(Intent.HURRY))
        if not self.has_begun:
            headline = "Wound back" if self.world.ticks else self.stage.level.lesson
            draw_banner(self.painter, headline, "The board starts when you move.", self._accent)


class SolutionKeeper:
    """Records a win as the level's solution, between frames, and hands the solved level to `keep`."""

    def __init__(self, keep: Keep) -> None:
        self._keep = keep
        self._task: Task[None] | None = None

    def start(self, session: LevelSession, report: Callable[[str, str, theme.Color], None]) -> Dialog | None:
        """Returns the dialog to show until it reports a title and a message, or None to record nothing."""
        level = session.stage.level
        if level.solution and session.attempt.player.score.moves > level.par:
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
        remarks.append("It takes damage: win unhurt to show that all three medals can be earned.")
    if best and (wins := best.sloppy_wins) is not None and wins < SLOPPY_WINS_NEEDED:
        remarks.append(
            f"With unsteady hands it won only {wins} of {SLOPPY_RUNS} tries; a slower pace may help."
        )
    if recorder.wins_itself:
        remarks.append("The level also wins itself, if the player just waits.")
    return " ".join(remarks)
