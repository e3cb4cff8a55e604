"""The screen on which endless mode is played."""

from functools import partial

from game.life.geometry.cells import Area
from game.modes.endless.endless_run import EndlessRun, EndlessSession
from game.modes.endless.pests import Pest
from game.play.run import today
from game.play.scenery import GRASS
from game.sim.commands import Command, Verb
from game.sim.events import Event, Lost, Won
from game.sim.ticks import clock_time
from game.store.scores import EndlessScore
from game.ui import theme
from game.ui.app.services import Services
from game.ui.input.bindings import Intent
from game.ui.render.camera import Camera
from game.ui.render.world_view import WorldView
from game.ui.screens.endless import hud
from game.ui.screens.playing.panels import draw_banner, draw_score
from game.ui.screens.playing.screen import PlayScreen
from game.ui.screens.playing.walking_rig import WalkingRig
from game.ui.widgets.dialog import Choice, Dialog

_IN_VIEW = Area(-38, -17, 76, 35)


def _score_of(session: EndlessSession) -> EndlessScore:
    run, about = session.run, {name: getattr(session, name) for name in ("day", "is_daily", "is_assisted")}
    return EndlessScore(
        points=run.player.score.points, wave=run.wave.number, seconds=int(run.seconds), **about
    )


class EndlessScreen(PlayScreen):
    """The play screen for an `EndlessSession`, which starts a new one on request."""

    bounds, zones = _IN_VIEW, (hud.GARDEN,)

    def __init__(self, app: Services, is_daily: bool) -> None:
        super().__init__(app, WalkingRig(app, view := WorldView(app.painter), _IN_VIEW))
        view.scenery = GRASS
        self._begin(is_daily)

    @property
    def run(self) -> EndlessRun:
        return self.session.run

    def _begin(self, is_daily: bool) -> None:
        self.session = EndlessSession(
            today(), is_daily, lambda session: self.app.scores.add(_score_of(session))
        )
        self.get_ready()

    def on_intent(self, intent: Intent) -> None:
        # A long run is too valuable to lose to one stray key, so retry works only once it is over.
        if intent is Intent.RETRY and self.run.outcome:
            self._begin(self.session.is_daily)
        else:
            super().on_intent(intent)

    def on_back(self) -> None:
        self.app.navigation.endless_lobby()

    def tick(self, command: Command) -> list[Event]:
        return self.session.tick(command, is_assisted=bool(self.app.settings.now.assists))

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if (offer := self.run.offer) and not self.dialog:
            choices = [
                Choice(each.card.name, partial(self.choose, each.name), each.card.effect) for each in offer
            ]
            message = "Choose an upgrade: point at one, or move left and right."
            self.show_dialog(Dialog("Order filled", choices, lambda: None, message, theme.GREEN, width=840))
            self.widgets.selected = None  # The dash key also confirms, and may be on its way down.

    def result(self, outcome: Won | Lost) -> Dialog:
        number = self.app.scores.rank_of(run := _score_of(self.session))
        rank = f" That is number {number} in your high scores." if number else ""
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
            each.card.name + f" ×{count}" * (count > 1) for each, count in self.run.upgrades.taken.items()
        )
        return Dialog("Paused", [resume, Choice("End the run", self.on_back)], resume.action, taken)

    def on_leave(self) -> None:
        self.session.end()

    def draw_floor(self, camera: Camera) -> None:
        hud.draw_field(self.painter, camera, self.run, self.window.time)

    def draw_hud(self) -> None:
        run, scores = self.run, self.app.scores
        best = next(iter(scores.table), None)
        best = scores.best_daily(self.session.day) if self.session.is_daily else best
        hud.draw_top(self.painter, run)
        draw_score(self.painter, run.player.score, f"best {best.points:,}" if best else "first run")
        if self.run.outcome or self.dialog:
            return
        self.draw_status((Intent.BACK, "pause"))
        if not self.rig.has_begun:
            draw_banner(
                self.painter, "Keep the flowers standing", "The board starts when you move.", theme.ACCENT
            )
        if run.wave.number == 1:
            text = 'Focus beside a ship and try its cells. Cut the one that says "dies".'
            self.draw_prompt(text, self.prompt_key(Verb.FOCUS))
        elif run.wave.number == 3 and run.world.all(Pest):
            self.draw_prompt("A mite is after the flowers. Cut it, or fly over it.")
        elif run.order.number == 1 and run.player.string.beads:
            self.draw_prompt(
                "Throw a bead onto a ship of another color. Their mix fills the order.",
                self.prompt_key(Verb.THROW),
            )
