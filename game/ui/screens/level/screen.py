"""Playing one level, from its first frame to the win or the loss."""

from functools import partial
from typing import TYPE_CHECKING

from pyglet.window import mouse

from game.life.geometry import Point, center_of
from game.play.events import Lost, Won
from game.play.levels.attempt import Attempt
from game.play.levels.campaign import Stage, stage_after
from game.play.levels.coach import Coach
from game.ui import theme
from game.ui.clock import TickClock
from game.ui.drawing.dialog import Choice, Dialog
from game.ui.drawing.painter import CENTER
from game.ui.drawing.rect import Rect
from game.ui.input.bindings import LEVEL, MENU, Bindings, Intent
from game.ui.input.controls import Controls
from game.ui.screens.level import framing, markers, results
from game.ui.screens.level.hud import Hud
from game.ui.screens.screen import Screen
from game.ui.view.camera import Camera
from game.ui.view.world_view import WorldView

if TYPE_CHECKING:
    from game.ui.window import GameWindow

_TIME_BEFORE_RESULT = 0.9


class LevelScreen(Screen):
    def __init__(self, window: "GameWindow", stage: Stage) -> None:
        super().__init__(window)
        self.stage = stage
        self.view = WorldView(window.ctx, window.painter)
        self._clock = TickClock()
        self.retry()

    @property
    def bindings(self) -> Bindings:
        return MENU if self.dialog else LEVEL

    def retry(self) -> None:
        self.attempt = Attempt(self.stage.level)
        self._coach = Coach(self.attempt)
        self._hud = Hud(self.widgets, self.attempt, self.stage.title)
        self._controls = Controls()
        self._has_begun = False  # The board waits for the first move, which leaves time to read.
        self._result: Dialog | None = None
        self._over_for = 0.0
        self.show_dialog(None)
        self.view.forget()
        framing.frame_start(self.view.camera, self.attempt)

    # Time

    def update(self, seconds: float) -> None:
        outcome = self.attempt.outcome
        self._has_begun |= not self.dialog and bool(
            self.window.held - {Intent.RETRY, Intent.BACK, Intent.HELP}
        )
        if self._has_begun and (outcome or not self.dialog) and not self.view.effects.frozen_for:
            for _ in range(self._clock.ticks_in(seconds)):
                self._tick()
        self.view.update(self.attempt.world, seconds)
        if isinstance(outcome, Lost):
            framing.look_at(self.view.camera, outcome.place, seconds)
        else:
            framing.follow(self.view.camera, self.attempt, seconds)
        if self._result and not self.dialog:
            self._over_for += seconds
            if self._over_for > _TIME_BEFORE_RESULT:
                self.show_dialog(self._result)

    def _tick(self) -> None:
        if isinstance(self.attempt.outcome, Lost):
            return  # The board stays as it was, to show the cause.
        pointer = self.widgets.pointer
        command = self._controls.command(self.window.held, pointer and self.view.camera.to_board(pointer))
        events = self.attempt.tick(command)
        self._coach.watch(command, events)
        self.view.react(events)
        for event in events:
            if isinstance(event, Won):
                self._win()
            elif isinstance(event, Lost):
                self._lose(event)

    def _win(self) -> None:
        attempt, progress, routes = self.attempt, self.window.progress, self.window.routes
        best = progress.records[self.stage.id].best_score if self.stage.id in progress.records else None
        if self.stage.id:
            progress.add_win(self.stage.id, attempt.medals, attempt.player.score.points)
        self.view.effects.celebrate(attempt.player.character.position)
        retry, leave = self._ways_out()
        following = stage_after(self.stage)
        self._result = Dialog(
            "Level complete",
            [Choice("Next level", partial(routes.level, following), "Enter"), retry, leave]
            if following
            else [leave, retry],
            on_back=routes.level_map,
            message=attempt.level.lesson,
            color=theme.ACCENT,
            body=partial(results.draw_results, attempt, best),
            body_height=results.HEIGHT,
        )

    def _lose(self, loss: Lost) -> None:
        on_back = self.window.routes.level_map
        self._result = Dialog(
            "Not this time", self._ways_out(), on_back, loss.cause, theme.RED, at_bottom=True
        )

    def _pause(self) -> None:
        resume = partial(self.show_dialog, None)
        choices = [Choice("Resume", resume, LEVEL[Intent.BACK].label), *self._ways_out(leave_key="")]
        self.show_dialog(Dialog("Paused", choices, on_back=resume, message=self.stage.level.lesson))

    def _ways_out(self, leave_key: str = MENU[Intent.BACK].label) -> list[Choice]:
        return [
            Choice("Retry", self.retry, LEVEL[Intent.RETRY].label),
            Choice("Levels", self.window.routes.level_map, leave_key),
        ]

    # Input

    def on_intent(self, intent: Intent) -> None:
        if intent is Intent.RETRY:
            self.retry()
        elif self.dialog:
            super().on_intent(intent)
        elif intent in (Intent.BACK, Intent.HELP):
            self.show_dialog(self._result) if self._result else self._pause()
        else:
            self._controls.press(intent)
            self._has_begun = True

    def on_press(self, point: Point, button: int) -> None:
        if button in (mouse.LEFT, mouse.RIGHT):
            self._controls.click(self.view.camera.to_board(point), self.window.held, button == mouse.RIGHT)
            self._has_begun = True

    def on_release(self) -> None:
        self._controls.is_sweeping = False

    def on_focus_lost(self) -> None:
        if self._has_begun and not self.dialog and not self.attempt.outcome:
            self._pause()

    # Drawing

    def draw(self) -> None:
        outcome = self.attempt.outcome
        self.view.draw(self.attempt.world, self._draw_markers, shows_aim=outcome is None)
        self._hud.draw()
        if outcome is None:
            self._hud.draw_status()
            self._draw_guidance()

    def _draw_markers(self, camera: Camera) -> None:
        painter, outcome, prompt, time = (
            self.painter,
            self.attempt.outcome,
            self._coach.prompt,
            self.window.time,
        )
        markers.draw_goals(painter, camera, self.attempt)
        if isinstance(outcome, Lost):
            markers.point_at(painter, camera, outcome.place, theme.RED, time)
        elif outcome is None and prompt and prompt.point and not self.attempt.player.cutter.is_focused:
            markers.point_at(painter, camera, center_of(prompt.point), theme.YELLOW, time)
        elif outcome is None:
            markers.draw_work_left(painter, camera, self.attempt, time)

    def _draw_guidance(self) -> None:
        screen = self.painter.screen
        if prompt := self._coach.prompt:
            is_in_the_way = (
                self.view.camera.to_screen(self.attempt.player.character.position)[1] > screen.bottom - 150
            )
            with self.painter.fading(0.35 if is_in_the_way else 1):
                self._hud.draw_prompt(prompt, screen.bottom - 94)
        if not self._has_begun:
            lesson = self.stage.level.lesson
            banner = Rect.around(
                (screen.center[0], 98), max(self.painter.width_of(lesson, 20, True) + 40, 280), 62
            )
            self.painter.box(banner, theme.faded(theme.BACKGROUND, 0.85), 12)
            self.painter.text(
                lesson, (banner.center[0], banner.y + 21), 20, theme.ACCENT, bold=True, align=CENTER
            )
            self.painter.text(
                "The board starts when you move.",
                (banner.center[0], banner.y + 46),
                color=theme.DIM,
                align=CENTER,
            )
