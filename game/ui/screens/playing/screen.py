"""The base of the screens on which the player steers the character until there is a result."""

from abc import ABC, abstractmethod
from functools import partial

from pyglet.window import mouse

from game.life.geometry.cells import Area, Point
from game.modes.hit_stop import HitStop
from game.sim.commands import Command, Verb
from game.sim.events import Event, Lost, Won
from game.sim.player import Player
from game.sim.world import LOCAL_PLAYER, World
from game.ui import theme
from game.ui.app.clock import TickClock
from game.ui.app.services import Services
from game.ui.input.bindings import LEVEL, MENU, Bindings, Intent
from game.ui.input.controls import Controls
from game.ui.input.state import TOGGLABLE
from game.ui.render.camera import Camera
from game.ui.render.cell_marks import Zone
from game.ui.render.rect import Rect
from game.ui.render.world_view import WorldView
from game.ui.screens.playing import follow_camera, panels
from game.ui.screens.playing.follow_camera import FollowCamera
from game.ui.screens.playing.pointers import Lanes, point_at
from game.ui.screens.screen import ROOMY, Screen
from game.ui.widgets.dialog import Choice, Dialog
from game.ui.widgets.widgets import MARGIN

_NARROWEST_PROMPT = 300  # layout units; many cuts and pulses can leave less beside the status
_HURRY = 4  # times the usual speed
_NOT_A_MOVE = {
    Intent.RETRY,
    Intent.REWIND,
    Intent.BACK,
    Intent.HELP,
    Intent.INTERRUPT,
    Intent.CONFIRM,
    Intent.HINT,
}


class PlayScreen(Screen, ABC):
    """Runs a mode's ticks in real time, with the controls, the camera, pausing and the result dialog.

    A mode's screen fills in the abstract methods and calls `get_ready` whenever it has a new world.
    """

    smallest_layout = ROOMY
    time_before_result = 0.9

    def __init__(self, app: Services) -> None:
        super().__init__(app)
        self.view = WorldView(self.painter)
        self.view.snaps_to_pixels = True
        self.has_begun = False  # The board waits for the first move.
        self._lanes, self._clock = Lanes(), TickClock()
        self._owed = 0.0  # ticks
        self._paused: Dialog | None = None
        self._hints: list[tuple[str, str]] = []
        self._beside_status = self.painter.screen

    # What each mode provides

    @property
    @abstractmethod
    def world(self) -> World: ...

    @property
    @abstractmethod
    def outcome(self) -> Won | Lost | None: ...

    @property
    @abstractmethod
    def bounds(self) -> Area:
        """What the camera keeps in view if it can."""

    @property
    @abstractmethod
    def zones(self) -> list[Zone]: ...

    @abstractmethod
    def tick(self) -> list[Event]:
        """Runs one tick of the mode, usually with `self.command()`."""

    @abstractmethod
    def result(self, outcome: Won | Lost) -> Dialog:
        """The dialog to show shortly after the outcome. It is asked for once."""

    @abstractmethod
    def pause_dialog(self, resume: Choice) -> Dialog:
        """The mode's part of the pause dialog, to which the keys and Settings are added."""

    @abstractmethod
    def draw_floor(self, camera: Camera) -> None:
        """Draws what lies on the board, under the bodies."""

    @abstractmethod
    def draw_hud(self) -> None: ...

    # Time

    @property
    def player(self) -> Player:
        return self.world.players[LOCAL_PLAYER]

    @property
    def bindings(self) -> Bindings:
        return MENU if self.dialog else LEVEL

    def command(self) -> Command:
        """What the player asks of the character in this tick."""
        return self._controls.command(self.world)

    def get_ready(self, show_all: bool = False) -> None:
        """Shows the world as it is and waits for the first move, which leaves time to read."""
        self.has_begun = False
        self._hit_stop = HitStop()
        self._result: Dialog | None = None
        self._over_for = 0.0
        self.show_dialog(None)
        self.view.forget()
        self.app.input.holding.toggled.clear()
        self._take_controls(show_all)

    def replace_result(self, dialog: Dialog) -> None:
        self._result = dialog
        if self.dialog:
            self.show_dialog(dialog)

    def update(self, seconds: float) -> None:
        held, sticks = self.app.input.held, self.app.input.sticks
        is_steering = bool(held - _NOT_A_MOVE) or any(map(any, sticks.values()))
        self.has_begun |= is_steering and not self.dialog
        if self.has_begun and not self._hit_stop.is_active:
            self._owed += self._haste * self._clock.ticks_in(seconds)
            haste = self._haste
            while self._owed >= 1 and self._haste == haste:
                self._owed -= 1
                self._run_tick()
            self._owed %= 1
        self._hit_stop.update(seconds)
        self._update_view(seconds)
        if self._result and not self.dialog:
            self._over_for += seconds
            if self._over_for > self.time_before_result:
                self.show_dialog(self._result)

    @property
    def _haste(self) -> float:
        """How many times the usual speed the world runs at."""
        return (_HURRY if Intent.HURRY in self.app.input.held else 1) * self.app.settings.now.game_speed / 100

    def _run_tick(self) -> None:
        # After a loss the board stays as it was, to show the cause. After a win it runs on.
        if isinstance(self.outcome, Lost) or (self.dialog and not self.outcome):
            return
        events = self.tick()
        self._show(events)
        if not self.app.settings.now.reduced_motion:
            self._hit_stop.react(events)
        if not self._result:
            self._sound(events)
        if self.outcome and not self._result:
            self._result = self.result(self.outcome)

    # What depends on the kind of character, which here walks

    def _take_controls(self, show_all: bool) -> None:
        self._controls = Controls(self.app, self.view.camera)
        self._camera = FollowCamera(self.view.camera, show_all)
        self._frame_board()

    def _frame_board(self) -> None:
        self._camera.reset(self.player.character, self.bounds, self.painter.screen)

    def _update_view(self, seconds: float) -> None:
        self.view.update(self.world, seconds)
        if self.has_begun:
            self._camera.close_in(self.player.character, self.bounds)
        if isinstance(self.outcome, Lost):
            self._camera.look_at(self.outcome.place, seconds)
        else:
            self._camera.follow(self.player.character, self.bounds, seconds)

    def _show(self, events: list[Event]) -> None:
        self.view.react(events)

    def _sound(self, events: list[Event]) -> None:
        self.app.speaker.react(events, self.world.pace)

    def _press(self, intent: Intent) -> None:
        if not self.has_begun:
            self.command()  # Puts the keyboard's aim in place.
        self._controls.press(intent)

    def _draw_board(self) -> None:
        self.view.draw(self.world, self._draw_under_bodies, self.zones, shows_aim=self.outcome is None)
        if isinstance(self.outcome, Lost):
            point_at(self.painter, self.view.camera, self.outcome.place, theme.TEXT, self.window.time)
        elif self.outcome is None and self.has_begun:
            self._controls.draw_cursor(self.painter)

    def _uncover_cells(self) -> None:
        panels.draw_cells_over_panels(self.painter, self.view.camera, self.world.terrain.live)

    # Input

    def on_intent(self, intent: Intent) -> None:
        if self.dialog:
            super().on_intent(intent)
        elif intent in (Intent.BACK, Intent.HELP) or (intent is Intent.INTERRUPT and self.has_begun):
            self._pause()
        elif intent not in _NOT_A_MOVE:
            self._press(intent)
            self.has_begun = True

    def _pause(self) -> None:
        resume = Choice("Resume", partial(self.show_dialog, None), self.key_for(Intent.BACK))
        settings = Choice("Settings", self.app.navigation.settings, self.key_for(Intent.SETTINGS))
        self._paused = panels.full_pause_dialog(
            self.pause_dialog(resume), settings, self.app.settings.now, self._pause_hints
        )
        self.show_dialog(self._result or self._paused)

    def _pause_hints(self) -> list[tuple[str, str]]:
        return [*self.verb_hints(self.world.rules.verbs), (self.key_for(Intent.HURRY, LEVEL), "hurry")]

    def on_return(self) -> None:
        """Frames the board and builds the pause dialog again, since text size and keys may have changed."""
        self._frame_board()
        if self.dialog and self.dialog is self._paused:
            self._pause()
        else:
            super().on_return()

    def on_press(self, point: Point, button: int) -> None:
        if button in (mouse.LEFT, mouse.RIGHT):
            self._controls.click(point, Intent.CUT if button == mouse.LEFT else Intent.THROW)
            self.has_begun = True

    def on_release(self) -> None:
        self._controls.is_button_down = False

    def prompt_key(self, control: Verb | Intent) -> str:
        """The key to name in a prompt, after "Hold" if it must be held."""
        keymap, device = self.app.input.keymap, self.app.input.device
        key = (
            keymap.verb_label(control, device) if isinstance(control, Verb) else self.key_for(control, LEVEL)
        )
        is_held = control.name in {intent.name for intent in TOGGLABLE}
        return f"Hold {key}" if key and is_held and not self.app.settings.now.toggles else key

    # Drawing

    def draw(self) -> None:
        self._draw_board()
        self._hints = []
        self.draw_hud()
        if self._hints:
            self.widgets.key_hints(self._hints, self._beside_status.center, self._beside_status.width)
        self._uncover_cells()

    def _draw_under_bodies(self, camera: Camera) -> None:
        self._lanes.draw(self.painter, camera, self.world.terrain)
        self.draw_floor(camera)

    def draw_status(self, *other_hints: tuple[Intent, str]) -> None:
        self._beside_status = panels.draw_status(self.widgets, self.player, self.world.rules.verbs)
        others = [(self.key_for(intent, LEVEL), action) for intent, action in other_hints]
        self._hints = self.verb_hints(self.world.rules.verbs) + others

    def draw_prompt(self, text: str, key: str = "") -> None:
        """Draws a prompt above the key hints, or in their place if it would hide some of the board."""
        screen = self.painter.screen
        has_room = self._beside_status.width >= _NARROWEST_PROMPT
        if self.has_begun and has_room and follow_camera.is_tall(self.bounds, screen):
            room, self._hints = self._beside_status, []
        else:
            room = Rect.around((screen.center[0], screen.bottom - 89), screen.width - 2 * MARGIN, 42)
        panels.draw_prompt(self.widgets, text, key, room)
