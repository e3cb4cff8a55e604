"""The screen on which endless mode is played."""

from dataclasses import asdict
from functools import partial

from game.life.geometry.cells import Area
from game.modes.arcade.events import Charged, Destroyed, Warned
from game.modes.endless.endless_run import EndlessResult, EndlessRun, EndlessSession, today
from game.modes.endless.pests import Pest
from game.modes.endless.upgrades import EndlessUpgrade
from game.sim.commands import Verb
from game.sim.events import Event, Lost, Won
from game.sim.world import World
from game.store.scores import EndlessScore
from game.ui import theme
from game.ui.app.arcade_sounds import flight_sounds_of
from game.ui.app.services import Services
from game.ui.input.bindings import Intent
from game.ui.render.arcade.scenery import WORLD_SCENERY
from game.ui.render.camera import Camera
from game.ui.render.cell_marks import Zone
from game.ui.screens.endless import hud
from game.ui.screens.playing.panels import draw_banner, draw_score
from game.ui.screens.playing.screen import PlayScreen
from game.ui.screens.score_table import clock_time
from game.ui.widgets.dialog import Choice, Dialog

_IN_VIEW = Area(-38, -17, 76, 35)


def _stored(result: EndlessResult) -> EndlessScore:
    return EndlessScore(**asdict(result))


class EndlessScreen(PlayScreen):
    """Shows an `EndlessSession`, and starts a new one on request."""

    def __init__(self, app: Services, is_daily: bool) -> None:
        super().__init__(app)
        self.view.scenery = WORLD_SCENERY[1]
        self._begin(is_daily)

    @property
    def endless_run(self) -> EndlessRun:
        return self.session.run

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

    def _begin(self, is_daily: bool) -> None:
        self.session = EndlessSession(today(), is_daily, lambda result: self.app.scores.add(_stored(result)))
        self.get_ready()

    def on_intent(self, intent: Intent) -> None:
        # A long run is too valuable to lose to one stray key, so retry works only once it is over.
        if intent is Intent.RETRY and self.outcome:
            self._begin(self.session.is_daily)
        else:
            super().on_intent(intent)

    def on_back(self) -> None:
        self.app.navigation.endless_lobby()

    def tick(self) -> list[Event]:
        events = self.session.tick(self.command(), is_assisted=bool(self.app.settings.now.assists))
        if offer := self.endless_run.offer:
            choices = [
                Choice(each.card.name, partial(self._choose, each), each.card.effect) for each in offer
            ]
            message = "Choose an upgrade: point at one, or move left and right."
            self.show_dialog(Dialog("Order filled", choices, lambda: None, message, theme.GREEN, width=840))
            self.widgets.selected = None  # The dash key also confirms, and may be on its way down.
        return events

    def _show(self, events: list[Event]) -> None:
        super()._show(events)
        for event in events:
            if isinstance(event, Destroyed):
                self.view.effects.burst(event.place, theme.WHITE, count=12, spread=3)
            for name in flight_sounds_of(event) if isinstance(event, Destroyed | Warned | Charged) else ():
                self.app.speaker.play(name)

    def _choose(self, upgrade: EndlessUpgrade) -> None:
        self.endless_run.choose(upgrade)
        self.get_ready()

    def result(self, outcome: Won | Lost) -> Dialog:
        run, table = _stored(self.session.result), self.app.scores.table
        rank = f" That is number {table.index(run) + 1} in your high scores." if run in table else ""
        cause = outcome.cause if isinstance(outcome, Lost) else ""
        message = f"{cause} You held out for {clock_time(run.seconds)}, to wave {run.wave}.{rank}"
        choices = [
            Choice("Again", partial(self._begin, self.session.is_daily), self.key_for(Intent.RETRY)),
            Choice("High scores", self.on_back, self.key_for(Intent.BACK)),
        ]
        return Dialog(
            f"{run.points:,} points", choices, self.on_back, message, theme.YELLOW, 560, at_bottom=True
        )

    def pause_dialog(self, resume: Choice) -> Dialog:
        taken = ", ".join(
            each.card.name + f" ×{count}" * (count > 1)
            for each, count in self.endless_run.upgrades.taken.items()
        )
        return Dialog("Paused", [resume, Choice("End the run", self.on_back)], resume.action, taken)

    def on_leave(self) -> None:
        self.session.end()

    def draw_floor(self, camera: Camera) -> None:
        hud.draw_field(self.painter, camera, self.endless_run, self.window.time)

    def draw_hud(self) -> None:
        endless_run, scores = self.endless_run, self.app.scores
        best = next(iter(scores.table), None)
        best = scores.best_daily(self.session.day) if self.session.is_daily else best
        hud.draw_top(self.painter, endless_run)
        draw_score(self.painter, endless_run.player.score, f"best {best.points:,}" if best else "first run")
        if self.outcome or self.dialog:
            return
        self.draw_status((Intent.BACK, "pause"))
        if not self.has_begun:
            draw_banner(
                self.painter, "Keep the flowers standing", "The board starts when you move.", theme.ACCENT
            )
        if endless_run.wave.number == 1:
            text = 'Focus beside a ship and try its cells. Cut the one that says "dies".'
            self.draw_prompt(text, self.prompt_key(Verb.FOCUS))
        elif endless_run.wave.number == 3 and endless_run.world.all(Pest):
            self.draw_prompt("A mite is after the flowers. Cut it, or fly over it.")
        elif endless_run.order.number == 1 and endless_run.player.string.beads:
            self.draw_prompt(
                "Throw a bead onto a ship of another color. Their mix fills the order.",
                self.prompt_key(Verb.THROW),
            )
