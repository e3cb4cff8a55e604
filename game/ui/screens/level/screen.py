"""Playing one level, with retries, rewinds and a look at its solution."""

from functools import partial
from typing import Any

from game.life.geometry.cells import Area, center_of
from game.modes.campaign.autopilot import Autopilot
from game.modes.campaign.level_run import LevelRun
from game.modes.campaign.prompts import PromptQueue
from game.modes.campaign.rewind import RewindableRun
from game.modes.campaign.stages import Stage, stage_after, stages
from game.sim.events import Event, Lost, Won
from game.sim.tuning import TICK
from game.sim.world import World
from game.ui import theme
from game.ui.app.services import Services
from game.ui.input.bindings import LEVEL, Intent
from game.ui.render.camera import Camera
from game.ui.render.zones import Zone
from game.ui.screens.editor.sharing import add_to_own
from game.ui.screens.level import hud, markers, results
from game.ui.screens.playing.panels import draw_banner
from game.ui.screens.playing.pointers import point_at
from game.ui.screens.playing.screen import PlayScreen
from game.ui.widgets.dialog import Choice, Dialog

_WAITING = 4  # seconds without a move, after which it says how to hurry
_GIVING_UP = 10  # seconds into an attempt after which a retry counts as a loss


class LevelScreen(PlayScreen):
    way_out = "Levels"
    losses_before_help = 2

    def __init__(self, app: "Services | Any", stage: Stage) -> None:
        super().__init__(app)
        self.stage = stage
        self._accent = self.view.accent = theme.WORLD_ACCENTS.get(stage.world or 0, theme.ACCENT)
        self._losses = 0
        self._begin(show_all=True)

    @property
    def attempt(self) -> LevelRun:
        return self._timeline.attempt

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
        return markers.zones_of(self.attempt)

    # Starting again

    def _begin(self, show_all: bool = False) -> None:
        self._timeline = RewindableRun(self.stage.level)
        self._prompts = PromptQueue(self.stage.level)
        self._pilot: Autopilot | None = None
        self._idle_for = 0.0
        self.get_ready(show_all)

    def _retry(self) -> None:
        self._losses += not (self.outcome or self._pilot) and self.world.ticks * TICK > _GIVING_UP
        self._begin()

    def _rewind(self) -> None:
        if self._pilot is None and not isinstance(self.outcome, Won):
            self._timeline.rewind()
            self.app.speaker.play("rewind")
            self.get_ready()

    def _show_solution(self) -> None:
        self._begin()
        self._pilot, self._has_begun = Autopilot(self.attempt), True

    def on_intent(self, intent: Intent) -> None:
        if intent is Intent.RETRY:
            self._retry()
        elif intent is Intent.REWIND:
            self._rewind()
        else:
            super().on_intent(intent)

    def on_back(self) -> None:
        self.app.navigation.level_map(self.stage)

    # Play and its results

    def tick(self) -> list[Event]:
        command = self._pilot.command() if self._pilot else self._controls.command(self.world)
        events = self._timeline.tick(command)
        is_busy = command.move != (0, 0) or command.focus or command.cut or command.throw
        self._idle_for = 0 if is_busy else self._idle_for + TICK
        self._prompts.watch(self.attempt, command, events)
        return events

    def result(self, outcome: Won | Lost) -> Dialog:
        leave = Choice(self.way_out, self.on_back, self.key_for(Intent.BACK))
        if self._pilot:
            choices = [self._retry_choice("Your turn"), Choice("Watch again", self._show_solution), leave]
            return Dialog("That is one way", choices, self.on_back, self.stage.level.lesson, at_bottom=True)
        if isinstance(outcome, Won):
            return self._win(leave)
        self._losses += 1
        choices = [self._retry_choice(), self._rewind_choice(), *self._help_choices(), leave]
        return Dialog(
            "Not this time", choices, self.on_back, outcome.cause, theme.RED, width=580, at_bottom=True
        )

    def _win(self, leave: Choice) -> Dialog:
        attempt, progress, navigation = self.attempt, self.app.progress, self.app.navigation
        best = progress.records[self.stage.id].best_score if self.stage.id in progress.records else None
        if self.stage.id:
            progress.add_win(self.stage.id, attempt.medals, attempt.player.score.points)
        self.view.effects.celebrate(attempt.player.character.position)
        choices, enter = [self._retry_choice(), leave], self.key_for(Intent.CONFIRM)
        if following := stage_after(self.stage):
            name = "Next level" if following.world == self.stage.world else "Next world"
            choices.insert(0, Choice(name, partial(navigation.level, following), enter))
        elif self.stage.id == stages()[-1].id:
            choices.insert(0, Choice("Go on", navigation.ending, enter))
        choices += self._keep_choices()
        return Dialog(
            "Level complete",
            choices,
            self.on_back,
            message=attempt.level.lesson,
            color=self._accent,
            body=partial(results.draw_results, attempt, best),
            body_height=results.HEIGHT,
        )

    def pause_dialog(self, resume: Choice) -> Dialog:
        choices = [
            resume,
            self._retry_choice(),
            self._rewind_choice(),
            *self._help_choices(),
            *self._keep_choices(),
            Choice(self.way_out, self.on_back),
        ]
        return Dialog("Paused", choices, resume.action, self.stage.level.lesson, width=640)

    def _retry_choice(self, name: str = "Retry") -> Choice:
        return Choice(name, self._retry, self.key_for(Intent.RETRY))

    def _rewind_choice(self) -> Choice:
        return Choice("Rewind", self._rewind, self.key_for(Intent.REWIND))

    def _keep_choices(self) -> list[Choice]:
        """For a level opened from a file."""
        return [] if self.stage.id else [Choice("Keep it", partial(add_to_own, self, self.stage.level))]

    def _help_choices(self) -> list[Choice]:
        is_offered = self._losses >= self.losses_before_help and self.stage.level.solution
        return [Choice("Show me", self._show_solution)] if is_offered else []

    # Drawing

    def draw_floor(self, camera: Camera) -> None:
        point, time = self._prompts.point, self.window.time
        markers.draw_goals(self.painter, camera, self.attempt)
        if self.outcome or self._pilot:
            return
        if point and not self.player.cutter.is_focused:
            point_at(self.painter, camera, center_of(point), theme.YELLOW, time)
        else:
            markers.draw_work_left(self.painter, camera, self.attempt, time)

    def draw_hud(self) -> None:
        hud.draw_top(self.widgets, self.attempt, self.stage.title, self._accent)
        if self.outcome:
            return
        self.draw_status(
            (Intent.REWIND, "rewind"),
            (Intent.RETRY, "retry"),
            (Intent.BACK, "pause"),
            (Intent.HURRY, "hurry"),
        )
        if self._pilot:
            self.draw_prompt(
                "Watching a solution. Press to try it yourself.", self.key_for(Intent.RETRY, LEVEL)
            )
        elif prompt := self._prompts.prompt:
            self.draw_prompt(prompt.text, self.prompt_key(prompt.control) if prompt.control else "")
        elif self._idle_for > _WAITING and self.stage.level.generations:
            rewind, retry = self.key_for(Intent.REWIND, LEVEL), self.key_for(Intent.RETRY, LEVEL)
            text = f"Waiting? This hurries. Stuck? {rewind} rewinds and {retry} retries."
            self.draw_prompt(text, self.prompt_key(Intent.HURRY))
        if not self._has_begun:
            headline = "Wound back" if self.world.ticks else self.stage.level.lesson
            draw_banner(self.painter, headline, "The board starts when you move.", self._accent)
