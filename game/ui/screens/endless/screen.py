"""A run of endless mode."""

import secrets
from functools import partial

from game.life.geometry.cells import Area
from game.modes.endless.endless_run import EndlessRun
from game.modes.endless.upgrades import Upgrade
from game.sim.commands import Verb
from game.sim.events import Event, Lost, Won
from game.sim.world import World
from game.store.scores import EndlessScore
from game.ui import theme
from game.ui.app.services import Services
from game.ui.input.bindings import Intent
from game.ui.render.camera import Camera
from game.ui.render.zones import Zone
from game.ui.screens.endless import hud
from game.ui.screens.endless.lobby import clock_time, today
from game.ui.screens.playing.panels import draw_banner, draw_score
from game.ui.screens.playing.screen import PlayScreen
from game.ui.widgets.dialog import Choice, Dialog

_IN_VIEW = Area(-38, -17, 76, 35)


class EndlessScreen(PlayScreen):
    def __init__(self, app: Services, is_daily: bool) -> None:
        super().__init__(app)
        self._is_daily = is_daily
        self._begin()

    @property
    def world(self) -> World:
        return self.endless_run.world

    @property
    def outcome(self) -> Won | Lost | None:
        return self.endless_run.outcome

    @property
    def bounds(self) -> Area:
        return _IN_VIEW

    @property
    def zones(self) -> list[Zone]:
        return [hud.GARDEN]

    def _begin(self) -> None:
        self._day, self._is_assisted = today(), False
        self.endless_run = EndlessRun(f"daily {self._day}" if self._is_daily else secrets.token_hex(8))
        self.get_ready()

    def on_intent(self, intent: Intent) -> None:
        # A long run is too dear to lose to one stray key, so retry works only once it is over.
        if intent is Intent.RETRY and self.outcome:
            self._begin()
        else:
            super().on_intent(intent)

    def on_back(self) -> None:
        self.app.navigation.endless_lobby()

    def tick(self) -> list[Event]:
        self._is_assisted |= bool(self.app.settings.now.assists)
        events = self.endless_run.tick(self._controls.command(self.world))
        if self.endless_run.offer:
            choices = [
                Choice(upgrade.name, partial(self._choose, upgrade), upgrade.effect)
                for upgrade in self.endless_run.offer
            ]
            self.show_dialog(
                Dialog(
                    "Order filled",
                    choices,
                    lambda: None,
                    "Choose an upgrade: point at one, or move left and right.",
                    theme.GREEN,
                    width=840,
                )
            )
            self.widgets.selected = None  # The dash key also confirms, and may be on its way down.
        return events

    def _choose(self, upgrade: Upgrade) -> None:
        self.endless_run.choose(upgrade)
        self.get_ready()

    def result(self, outcome: Won | Lost) -> Dialog:
        run, table = self._record(), self.app.scores.table
        rank = f" That is number {table.index(run) + 1} in your high scores." if run in table else ""
        cause = outcome.cause if isinstance(outcome, Lost) else ""
        message = f"{cause} You held out for {clock_time(run.seconds)}, to wave {run.wave}.{rank}"
        choices = [
            Choice("Again", self._begin, self.key_for(Intent.RETRY)),
            Choice("High scores", self.on_back, self.key_for(Intent.BACK)),
        ]
        return Dialog(
            f"{run.points:,} points", choices, self.on_back, message, theme.YELLOW, 560, at_bottom=True
        )

    def pause_dialog(self, resume: Choice) -> Dialog:
        taken = ", ".join(
            each.name + f" ×{count}" * (count > 1) for each, count in self.endless_run.taken.items() if count
        )
        return Dialog("Paused", [resume, Choice("End the run", self.on_back)], resume.action, taken)

    def on_leave(self) -> None:
        """A run that is cut short still counts. The scores pass over one that they have already."""
        if not self.outcome:
            self._record()

    def _record(self) -> EndlessScore:
        endless_run = self.endless_run
        points, seconds = endless_run.player.score.points, int(endless_run.seconds)
        run = EndlessScore(
            points=points,
            wave=endless_run.wave.number,
            seconds=seconds,
            day=self._day,
            is_daily=self._is_daily,
            is_assisted=self._is_assisted,
        )
        if points:
            self.app.scores.add(run)
        return run

    def draw_floor(self, camera: Camera) -> None:
        hud.draw_field(self.painter, camera, self.endless_run, self.window.time)

    def draw_hud(self) -> None:
        endless_run, scores = self.endless_run, self.app.scores
        best = scores.best_daily(self._day) if self._is_daily else next(iter(scores.table), None)
        hud.draw_top(self.painter, endless_run)
        draw_score(self.painter, endless_run.player.score, f"best {best.points:,}" if best else "first run")
        if self.outcome or self.dialog:
            return
        self.draw_status((Intent.BACK, "pause"))
        if not self._has_begun:
            draw_banner(
                self.painter, "Keep the flowers standing", "The board starts when you move.", theme.ACCENT
            )
        if endless_run.wave.number == 1:
            text = 'Focus beside a ship and try its cells. Cut the one that says "dies".'
            self.draw_prompt(text, self.prompt_key(Verb.FOCUS))
        elif endless_run.order.number == 1 and endless_run.player.string.beads:
            self.draw_prompt("Carry beads of the ordered colors into the garden to earn an upgrade.")
