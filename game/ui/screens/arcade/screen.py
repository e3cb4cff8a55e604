"""The screen on which a run of Arcade is played."""

import math
from functools import partial

from pyglet.window import mouse

from game.life.geometry.cells import Point
from game.modes.arcade.events import GuardianBeaten, GuardianWoke, LandEntered, RingFilled
from game.modes.arcade.guardians import guardian
from game.modes.arcade.lands import LANDS, land_of
from game.modes.arcade.session import ArcadeSession
from game.modes.arcade.tutorial import GUIDE_RADIUS
from game.modes.arcade.upgrades import Upgrade
from game.modes.hit_stop import HitStop
from game.sim.commands import Command, Verb
from game.sim.events import Event, Lost, Won
from game.sim.vectors import Vec2d
from game.store.arcade_keeper import ArcadeKeeper
from game.ui import theme
from game.ui.app.arcade_sounds import sounds_of
from game.ui.app.clock import TickClock
from game.ui.app.services import Services
from game.ui.input.bindings import LEVEL, MENU, Bindings, Intent
from game.ui.render.arcade.scenery import scenery_of
from game.ui.render.arcade.view import ArcadeView
from game.ui.render.rect import Rect
from game.ui.screens.arcade import results
from game.ui.screens.arcade.controls import FlightControls
from game.ui.screens.arcade.hud import ArcadeHud
from game.ui.screens.arcade.offer import draw_offer
from game.ui.screens.playing import panels
from game.ui.screens.screen import ROOMY, Screen
from game.ui.widgets import icons
from game.ui.widgets.dialog import Choice, Dialog
from game.ui.widgets.widgets import Spot

_TIME_BEFORE_RESULT = {Lost: 1.6, Won: 5.0}
_TIME_BEFORE_OFFER = 0.8  # to see the catch, and to let go of the buttons
_HINTS_TIME = 12  # seconds into a run


class ArcadeScreen(Screen):
    """Runs a session in real time. It waits for a move at the start, and after each pause or choice."""

    smallest_layout = ROOMY

    def __init__(self, app: Services, keeper: ArcadeKeeper, session: ArcadeSession) -> None:
        super().__init__(app)
        self._keeper, self._clock, self._hit_stop = keeper, TickClock(), HitStop()
        self._begin(session)

    def _begin(self, session: ArcadeSession) -> None:
        self.session, self.run = session, session.run
        self._known = set(self._keeper.records.finds)
        self.view, self._hud = (
            ArcadeView(self.painter, self.run, self._known),
            ArcadeHud(self.painter, self.run),
        )
        self._wait_for_move()

    def _wait_for_move(self) -> None:
        self.show_dialog(None)
        self.has_begun, self._stopped_for, self._is_paused = False, 0.0, False
        self._controls = FlightControls(self.app, self.view.camera)

    @property
    def bindings(self) -> Bindings:
        return MENU if self.dialog or self._is_choosing else LEVEL

    @property
    def _is_choosing(self) -> bool:
        return bool(self.run.offer) and self._stopped_for > _TIME_BEFORE_OFFER

    # Time

    def command(self) -> Command:
        """What the player asks of the flyer in this tick."""
        return self._controls.command(self.run.flyer)

    def update(self, seconds: float) -> None:
        run, chosen = self.run, self.app.settings.now
        if run.outcome or run.offer:
            self._stopped_for += seconds
        if not (self.dialog or run.offer):
            self.has_begun = self.has_begun or self._controls.is_steering
            if self.has_begun and not self._hit_stop.is_active:
                for _ in range(self._clock.ticks_in(seconds * chosen.game_speed / 100)):
                    self._react(self.session.tick(self.command(), bool(chosen.assists)))
        self._hit_stop.update(seconds)
        self.view.update(seconds)
        self._hud.update(seconds)
        if run.outcome and not self.dialog and self._stopped_for > _TIME_BEFORE_RESULT[type(run.outcome)]:
            self.show_dialog(self._result(run.outcome))
        for notice in self._keeper.take_notices():
            self.app.notices.add(notice)

    def _react(self, events: list[Event]) -> None:
        self.view.react(events)
        if not self.app.settings.now.reduced_motion:
            self._hit_stop.react(events)
        for event in events:
            for name in sounds_of(event, self.run):
                self.app.speaker.play(name)
            match event:
                case LandEntered(ring):
                    self._hud.announce(land_of(ring).name, land_of(ring).motto, scenery_of(ring).accent)
                case GuardianWoke(number):
                    self._hud.announce(guardian(number).name, guardian(number).hint, theme.TEXT)
                case GuardianBeaten(number):
                    remark = "Your light and your hull are full again."
                    self._hud.announce(f"{guardian(number).name}: beaten", remark, theme.YELLOW, delay=1.1)
                case Won():
                    self._hud.announce("The board is yours", "No guardian is left.", theme.YELLOW, delay=0.8)
            if isinstance(event, GuardianBeaten | RingFilled | Lost):
                self._keeper.keep(self.session)

    # Input

    def on_intent(self, intent: Intent) -> None:
        if intent is Intent.RETRY and isinstance(self.run.outcome, Lost):
            self._again()  # A run is too dear to lose to one stray key, so this works only once it is over.
        elif self.dialog or (self._is_choosing and intent is not Intent.BACK):
            super().on_intent(intent)
        elif intent in (Intent.BACK, Intent.HELP) or (intent is Intent.INTERRUPT and self.has_begun):
            self._pause()
        else:
            self._controls.press(intent)

    def on_press(self, point: Point, button: int) -> None:
        if button in (mouse.LEFT, mouse.RIGHT) and not self.has_begun:
            self._controls.follows_pointer = True
        elif button in (mouse.LEFT, mouse.RIGHT):
            self._controls.press(Intent.DASH if button == mouse.LEFT else Intent.THROW)

    def on_back(self) -> None:
        self.app.navigation.arcade_lobby()

    def on_leave(self) -> None:
        if self.run.progress.seconds:
            self._keeper.keep(self.session)

    def on_return(self) -> None:
        if self._is_paused:
            self._pause()  # The keys may have changed.
        else:
            super().on_return()

    def _choose(self, upgrade: Upgrade) -> None:
        self.run.choose(upgrade)
        self.app.speaker.play("achieve")
        self._wait_for_move()

    def _again(self) -> None:
        self._keeper.end(self.session)
        self._begin(self._keeper.begin(is_daily=self.session.is_daily))

    # Dialogs

    def _pause(self) -> None:
        if self.run.outcome:
            return
        self._keeper.keep(self.session)
        resume = Choice("Resume", self._wait_for_move, self.key_for(Intent.BACK))
        choices = [resume, Choice("Save and leave", self.on_back), Choice("Start again", self._again)]
        taken = ", ".join(upgrade.card.title for upgrade in self.run.progress.upgrades)
        settings = Choice("Settings", self.app.navigation.settings, self.key_for(Intent.SETTINGS))
        dialog = Dialog("Paused", choices, resume.action, taken)
        self.show_dialog(panels.full_pause_dialog(dialog, settings, self.app.settings.now, self._key_hints))
        self._is_paused = True

    def _result(self, outcome: Won | Lost) -> Dialog:
        run, leave = self.run, Choice("High scores", self.on_back, self.key_for(Intent.BACK))
        copy, title = Choice("Copy result", self._copy_result), f"{run.progress.score:,} points"
        if isinstance(outcome, Lost):
            rank = self._keeper.rank_of(self.session)
            message = outcome.cause + (f" That is number {rank} in your high scores." if rank else "")
            choices = [Choice("Again", self._again, self.key_for(Intent.RETRY)), copy, leave]
        else:
            message = f"All {len(LANDS)} guardians are beaten. The board has no edge, so you may fly on."
            choices = [Choice("Fly on", self._fly_on), copy, Choice("End the run", self._finish)]
            title = f"You won, with {title}"
        body = partial(results.draw_results, run, len(run.progress.finds - self._known))
        return Dialog(title, choices, self.on_back, message, theme.YELLOW, 760, body, results.HEIGHT)

    def _fly_on(self) -> None:
        self.run.fly_on()
        self._wait_for_move()

    def _finish(self) -> None:
        self._keeper.end(self.session)
        self.on_back()

    def _copy_result(self) -> None:
        self.app.clipboard.write(self.session.summary())
        self.app.notices.add("The result is on the clipboard.")

    # Drawing

    def draw(self) -> None:
        run, screen, tutorial = self.run, self.painter.screen, self.session.tutorial
        shows_target = not run.outcome and (tutorial is None or tutorial.has_reached(Verb.THROW))
        self.view.draw(run.throw_target(self._controls.aim(run.flyer)) if shows_target else None)
        self._hud.draw(self.view.camera, shows_arrow=not run.is_peaceful and not run.outcome)
        if self._is_choosing and not self.dialog:
            draw_offer(self.widgets, run.offer, self._choose)
        if not (run.outcome or run.offer or self.dialog):
            # Small and at the very edge, so that a dash is not taken for it.
            pause = Spot("Pause", Rect(screen.right - 30, screen.bottom - 110, 28, 28), self._pause)
            self.widgets.flat_button(pause, icons.pause)
            self._draw_advice(Rect.around((screen.center[0], screen.bottom - 44), screen.width - 420, 42))

    def _draw_advice(self, room: Rect) -> None:
        """Draws the lesson, or else the keys while they may be needed."""
        tutorial, seconds, key_for = self.session.tutorial, self.run.progress.seconds, self._controls.key_for
        if tutorial and (lesson := tutorial.lesson):
            panels.draw_prompt(self.widgets, lesson.text, key_for(lesson.verb) if lesson.verb else "", room)
            if tutorial.number == 0 and tutorial.subject_at:
                self._draw_guide(tutorial.subject_at)
        elif not self.has_begun:
            hint = key_for(Verb.MOVE), "Move to fly on" if seconds else "Move to begin"
            self.widgets.key_hints([hint], room.center, room.width)
        elif seconds < _HINTS_TIME:
            self.widgets.key_hints(self._key_hints(), room.center, room.width)

    def _draw_guide(self, center: Vec2d) -> None:
        """Arrowheads that show the first loop."""
        camera, turn = self.view.camera, 0 if self.painter.is_calm else self.window.time * 0.6
        for index in range(14):
            outward = Vec2d(GUIDE_RADIUS, 0).rotated(turn + index * math.tau / 14)
            at, angle = camera.to_screen(center + outward), outward.perpendicular().angle
            self.painter.triangle(at, 11, theme.faded(theme.ACCENT, 0.55), angle)

    def _key_hints(self) -> list[tuple[str, str]]:
        names = {Verb.MOVE: "fly", Verb.DASH: "dash", Verb.THROW: "throw"}
        hints = [(self._controls.key_for(verb), name) for verb, name in names.items()]
        return [*hints, (self.key_for(Intent.BACK, LEVEL), "pause")]
