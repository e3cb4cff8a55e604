"""Steering the character through one world, until there is a result."""

import math
from functools import partial

from pyglet.window import mouse

from game.life.geometry.cells import Area, Point
from game.sim.events import Event, Lost, Won
from game.sim.player import Player
from game.sim.world import LOCAL_PLAYER, World
from game.ui import theme
from game.ui.app.clock import TickClock
from game.ui.app.services import Services
from game.ui.input.bindings import LEVEL, MENU, Bindings, Intent
from game.ui.input.controls import Controls
from game.ui.render.camera import Camera
from game.ui.render.rect import Rect
from game.ui.render.world_view import WorldView
from game.ui.render.zones import Zone
from game.ui.screens.playing import follow_camera, panels, pause
from game.ui.screens.playing.lanes import Lanes
from game.ui.screens.playing.pointers import point_at
from game.ui.screens.playing.status import draw_status
from game.ui.screens.screen import ROOMY, Screen
from game.ui.widgets.dialog import Choice, Dialog
from game.ui.widgets.widgets import MARGIN

_TIME_BEFORE_RESULT = 0.9
_CLOSING_IN = 6.0  # how fast the camera leaves its view of the whole level
_NARROWEST_PROMPT = 300  # layout units; many cuts and pulses can leave less beside the status
_HURRY = 4  # times the usual speed
_NOT_A_MOVE = {Intent.RETRY, Intent.REWIND, Intent.BACK, Intent.HELP, Intent.INTERRUPT, Intent.CONFIRM}


class PlayScreen(Screen):
    smallest_layout = ROOMY

    def __init__(self, app: Services) -> None:
        super().__init__(app)
        self.view = WorldView(self.window.ctx, self.painter)
        self._lanes = Lanes()
        self._shows_all = False
        self._clock = TickClock()
        self._controls = Controls(self.app, self.view.camera)
        self._has_begun = False
        self._result: Dialog | None = None
        self._paused: Dialog | None = None
        self._over_for = 0.0
        self._hints: list[tuple[str, str]] = []
        self._beside_status = self.painter.screen

    # What each mode provides

    @property
    def world(self) -> World:
        raise NotImplementedError

    @property
    def outcome(self) -> Won | Lost | None:
        raise NotImplementedError

    @property
    def bounds(self) -> Area:
        """What the camera keeps in view if it can."""
        raise NotImplementedError

    @property
    def zones(self) -> list[Zone]:
        raise NotImplementedError

    def tick(self) -> list[Event]:
        raise NotImplementedError

    def result(self, outcome: Won | Lost) -> Dialog:
        raise NotImplementedError

    def pause_dialog(self, resume: Choice) -> Dialog:
        raise NotImplementedError

    def draw_floor(self, camera: Camera) -> None:
        raise NotImplementedError

    def draw_hud(self) -> None:
        raise NotImplementedError

    # Time

    @property
    def player(self) -> Player:
        return self.world.players[LOCAL_PLAYER]

    @property
    def bindings(self) -> Bindings:
        return MENU if self.dialog else LEVEL

    def get_ready(self, show_all: bool = False) -> None:
        """Shows the world as it is and waits for the first move, which leaves time to read."""
        self._controls = Controls(self.app, self.view.camera)
        self._has_begun, self._result, self._over_for = False, None, 0
        self.show_dialog(None)
        self.view.forget()
        self.app.input.holding.toggled.clear()
        self._shows_all = show_all
        self._frame_board()

    def _frame_board(self) -> None:
        camera = self.view.camera
        camera.jump_to(zoom := follow_camera.zoom_for(self.bounds, self.painter.screen))
        follow_camera.follow(camera, self.player.character, self.bounds, seconds=math.inf)
        if self._shows_all:
            camera.fit(self.bounds, follow_camera.clear_of_hud(self.painter.screen), zoom)

    def update(self, seconds: float) -> None:
        is_steering = bool(self.app.input.held - _NOT_A_MOVE) or any(map(any, self.app.input.sticks.values()))
        self._has_begun |= is_steering and not self.dialog
        if self._has_begun and not self.view.effects.frozen_for:
            haste = _HURRY if Intent.HURRY in self.app.input.held else 1
            speed = self.app.settings.now.game_speed / 100
            for _ in range(haste * self._clock.ticks_in(speed * seconds)):
                self._run_tick()
        self.view.update(self.world, seconds)
        self._move_camera(seconds)
        if self._result and not self.dialog:
            self._over_for += seconds
            if self._over_for > _TIME_BEFORE_RESULT:
                self.show_dialog(self._result)

    def _move_camera(self, seconds: float) -> None:
        camera, character = self.view.camera, self.player.character
        if self._shows_all and self._has_begun:
            self._shows_all = False
            camera.zoom_to(
                follow_camera.zoom_for(self.bounds, self.painter.screen),
                camera.to_screen(character.position),
                _CLOSING_IN,
            )
        if isinstance(self.outcome, Lost):
            follow_camera.look_at(camera, self.outcome.place, seconds)
        elif not self._shows_all:
            follow_camera.follow(camera, character, self.bounds, seconds)

    def _run_tick(self) -> None:
        # After a loss the board stays as it was, to show the cause. After a win it runs on.
        if isinstance(self.outcome, Lost) or (self.dialog and not self.outcome):
            return
        events = self.tick()
        self.view.react(events)
        if not self._result:
            self.app.speaker.react(events, self.world.pace)
        if self.outcome and not self._result:
            self._result = self.result(self.outcome)

    # Input

    def on_intent(self, intent: Intent) -> None:
        if self.dialog:
            super().on_intent(intent)
        elif intent in (Intent.BACK, Intent.HELP) or (intent is Intent.INTERRUPT and self._has_begun):
            self._pause()
        elif intent not in _NOT_A_MOVE:
            if not self._has_begun:
                self._controls.command(self.world)  # Puts the keyboard's aim in place.
            self._controls.press(intent)
            self._has_begun = True

    def _pause(self) -> None:
        resume = Choice("Resume", partial(self.show_dialog, None), self.key_for(Intent.BACK))
        self._paused = pause.completed(self.pause_dialog(resume), self)
        self.show_dialog(self._result or self._paused)

    def on_return(self) -> None:
        """The keys may have changed, and so may the room that the board has."""
        self.view.camera.screen = self.painter.screen
        self._frame_board()
        if self.dialog and self.dialog is self._paused:
            self._pause()
        else:
            super().on_return()

    def on_press(self, point: Point, button: int) -> None:
        if button in (mouse.LEFT, mouse.RIGHT):
            self._controls.click(point, Intent.CUT if button == mouse.LEFT else Intent.THROW)
            self._has_begun = True

    def on_release(self) -> None:
        self._controls.is_button_down = False

    # Drawing

    def draw(self) -> None:
        self.view.draw(
            self.world, self._draw_under_bodies, self.zones, self.bounds, shows_aim=self.outcome is None
        )
        if isinstance(self.outcome, Lost):
            point_at(self.painter, self.view.camera, self.outcome.place, theme.TEXT, self.window.time)
        elif self.outcome is None and self._has_begun:
            self._controls.draw_cursor(self.painter)
        self._hints = []
        self.draw_hud()
        if self._hints:
            self.widgets.key_hints(self._hints, self._beside_status.center, self._beside_status.width)

    def _draw_under_bodies(self, camera: Camera) -> None:
        self._lanes.draw(self.painter, camera, self.world.terrain)
        self.draw_floor(camera)

    def draw_status(self, *other_hints: tuple[Intent, str]) -> None:
        self._beside_status = draw_status(self.widgets, self.player, self.world.settings.verbs)
        others = [(self.key_for(intent, LEVEL), deed) for intent, deed in other_hints]
        self._hints = self.verb_hints(self.world.settings.verbs) + others

    def draw_prompt(self, text: str, key: str = "") -> None:
        """Above the keys, or in their place if it would hide some of the board there."""
        screen = self.painter.screen
        has_room = self._beside_status.width >= _NARROWEST_PROMPT
        if self._has_begun and has_room and follow_camera.is_tall(self.bounds, screen):
            room, self._hints = self._beside_status, []
        else:
            room = Rect.around((screen.center[0], screen.bottom - 89), screen.width - 2 * MARGIN, 42)
        panels.draw_prompt(self.widgets, text, key, room)
