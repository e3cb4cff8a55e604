"""What Arcade and Endless add to the play screen: aiming, music, offers and the HUD."""

from abc import abstractmethod
from dataclasses import replace
from functools import partial
from typing import Any, cast

from game.life.geometry.cells import Area, Box
from game.play.wildfire.run import WildfireRun
from game.play.wildfire.session import Session
from game.play.wildfire.setup import TIERS
from game.sim.commands import LOCAL_PLAYER, Command, Verb
from game.sim.events import Chose, Event, Lost
from game.sim.flying.flyer import Flyer
from game.sim.ticks import TICKS_PER_SECOND
from game.sim.vectors import Vec2d
from game.store.arcade_keeper import ArcadeKeeper
from game.ui.app.services import Services
from game.ui.input.bindings import LEVEL, MENU, TWO_PLAYERS, Bindings, Intent
from game.ui.render.camera import Camera
from game.ui.screens.playing.flying_rig import FlyingRig
from game.ui.screens.playing.pair_rig import PairRig
from game.ui.screens.playing.screen import PlayScreen
from game.ui.screens.wildfire.hud import LOW_LIGHT, WildfireHud
from game.ui.screens.wildfire.offer import draw_offer
from game.ui.screens.wildfire.seating import draw_keys, draw_seating
from game.ui.screens.wildfire.view import WildfireView
from game.ui.widgets import icons
from game.ui.widgets.dialog import Choice, Dialog
from game.ui.widgets.widgets import Spot

_TIME_BEFORE_OFFER = 0.8  # to see the catch, and to let go of the buttons
_ROOM_FOR_OFFER = 660  # On a lower screen, its heading would lie on the HUD.
_AIM_TICKS = 8  # between two searches for the best field to throw at, which are slow
_HINTS_TIME = 12  # seconds into a run


class WildfireScreen(PlayScreen):
    """The play screen of Arcade or of Endless. It waits for a move after each pause or choice."""

    rig: FlyingRig
    can_hurry = False
    repeating = frozenset()  # A repeat would be taken for a press by whoever pressed last.
    view_kind: type[WildfireView]
    hud_kind: type[WildfireHud]

    def __init__(self, app: Services, keeper: ArcadeKeeper, session: Session[Any]) -> None:
        self._pair = PairRig(app, self._view_of) if session.run.setup.players > 1 else None
        super().__init__(app, self._pair or FlyingRig(app, self._view_of))
        self._keeper = keeper
        self._targets: dict[int, tuple[object, Vec2d | None]] = {}  # by a flyer's key, with what was asked
        self._begin(session)

    @abstractmethod
    def _follow(self, event: Event) -> None:
        """Shows and keeps what the mode makes of an event."""

    @abstractmethod
    def _again(self) -> None:
        """Ends the run, and begins another like it."""

    @property
    @abstractmethod
    def _tension(self) -> int:
        """The least intensity of the music, whatever the chain."""

    def _view_of(self, run: WildfireRun) -> WildfireView:
        self._view = self.view_kind(self.painter, run, self._keeper.records.finds)
        return self._view

    def _begin(self, session: Session[Any]) -> None:
        self.session, self._hud = session, self.hud_kind(self.painter, session.run)
        self.get_ready()

    @property
    def run(self) -> WildfireRun:
        return cast(WildfireRun, self.session.run)

    @property
    def _holdings(self) -> str:
        """The run's upgrades and hardships, in words."""
        names = [card.title for card in self.run.progress.upgrades]
        return " ".join(
            [", ".join(names) + "." * bool(names), *(each.effect for each in TIERS[: self.run.setup.tier])]
        )

    @property
    def bindings(self) -> Bindings:
        return MENU if self._is_choosing or self.dialog else TWO_PLAYERS if self._pair else LEVEL

    @property
    def _is_choosing(self) -> bool:
        return bool(self.run.offer) and not self.run.outcome and self.stopped_for > _TIME_BEFORE_OFFER

    # Time

    def update(self, seconds: float) -> None:
        missing = len(self._pair.unplugged) if self._pair else 0
        super().update(seconds)
        if (
            self._pair
            and len(self._pair.unplugged) != missing
            and self.dialog
            and self.dialog is self._paused
        ):
            self.pause()  # which tells of the gamepads as they now are
        self._hud.update(seconds)
        run = self.run
        if not (self.dialog or isinstance(run.outcome, Lost)):
            self.app.speaker.play_music(run.land.tune, max(run.progress.chain, self._tension))
        for notice in self._keeper.take_notices():
            self.app.notices.add(notice)

    def tick(self, command: Command) -> list[Event]:
        """`command` is the first player's."""
        commands = {}
        for flyer in self.run.world.flyers:
            asked = command if flyer.key == LOCAL_PLAYER else self.rig.command_of(flyer)
            is_unaimed = (
                asked.throw and asked.aim is None
            )  # It goes where the player was shown that it would.
            commands[flyer.key] = replace(asked, aim=self._target(flyer)) if is_unaimed else asked
        events = self.session.tick(commands, bool(self.app.settings.now.assists))
        if self.run.progress.light < LOW_LIGHT and self.run.world.ticks % (TICKS_PER_SECOND // 2) == 0:
            self.app.speaker.play("mark")
        for event in events:
            self._follow(event)
        return events

    def sounds_of(self, event: Event) -> list[str]:
        return ["achieve"] if isinstance(event, Chose) else super().sounds_of(event)

    def on_intent(self, intent: Intent) -> None:
        if intent is Intent.RETRY and isinstance(self.run.outcome, Lost):
            self._again()  # A run is too dear to lose to one stray key, so this works only once it is over.
        else:
            super().on_intent(intent)

    def key_hints(self) -> list[tuple[str, str]]:
        return self._pair.hints() if self._pair else super().key_hints()

    def _full_pause_dialog(self, dialog: Dialog) -> Dialog:
        if not (pair := self._pair):
            return super()._full_pause_dialog(dialog)
        pair.follow_plugs()
        news = [f"Player {key + 1}'s gamepad is unplugged." for key in sorted(pair.unplugged)]
        advice = ["Plug one in, or resume and steer with something else."] * bool(news)
        choices = [*dialog.choices, Choice("New seats", partial(self._seat_again, pair))]
        dialog = replace(dialog, choices=choices, message=" ".join(news + advice) or dialog.message)
        return replace(super()._full_pause_dialog(dialog), width=720)

    def _seat_again(self, pair: PairRig) -> None:
        pair.empty_seats()
        self.wait_for_move()

    # Drawing

    def draw_floor(self, camera: Camera) -> None:
        run = self.run
        for flyer in run.world.flyers if not run.outcome else ():
            if (item := run.next_item(flyer)) and (target := self._target(flyer)):
                self._view.draw_aim(camera, flyer, target, item)

    def _target(self, flyer: Flyer) -> Vec2d | None:
        run, controls = self.run, self.rig.controls_of(flyer)
        aim = controls.aim(flyer) if controls else None
        asked = flyer, run.next_item(flyer), aim, run.world.ticks // (1 if aim else _AIM_TICKS)
        if flyer.key not in self._targets or self._targets[flyer.key][0] != asked:
            seen = Area(*map(round, self.rig.camera.seen))
            self._targets[flyer.key] = asked, run.throw_target(flyer, aim, seen)
        return self._targets[flyer.key][1]

    def draw_hud(self) -> None:
        run, screen = self.run, self.painter.screen
        if not (self._is_choosing and screen.height < _ROOM_FOR_OFFER):
            self._hud.draw(self.rig.camera)
        if self._is_choosing and not self.dialog:
            draw_offer(self.widgets, run.offer, self.choose)
        if not (run.outcome or run.offer or self.dialog):
            # Small and at the very edge, so that a dash is not taken for it.
            pause = Spot("Pause", Box(screen.right - 30, screen.bottom - 110, 28, 28), self.pause)
            self.widgets.flat_button(pause, icons.pause)
            self._draw_advice(Box.around((screen.center[0], screen.bottom - 44), screen.width - 420, 42))

    def _draw_advice(self, room: Box) -> None:
        """Draws the keys while they may be needed."""
        seconds = self.run.progress.seconds
        go_on = "Move to fly on" if seconds else "Move to begin"
        if self._pair and not self.rig.has_begun:
            draw_seating(self.widgets, self._pair, go_on)
        elif not self.rig.has_begun:
            self.widgets.key_hints([(self.rig.key_for(Verb.MOVE), go_on)], room.center, room.width)
        elif seconds < _HINTS_TIME and self._pair:
            draw_keys(self.widgets, self._pair)
        elif seconds < _HINTS_TIME:
            self.widgets.key_hints(self.key_hints(), room.center, room.width)
