"""The window. It holds what the screens share, applies the settings, and runs the present screen."""

from collections.abc import Callable
from functools import partial
from typing import Any

import arcade
import pyglet
from pyglet.window import mouse

from game.life import limits
from game.life.geometry.cells import Point
from game.store.places import Places
from game.store.progress import Progress
from game.store.scores import Scores
from game.store.settings import SavedSettings
from game.ui import theme
from game.ui.app.clock import LONGEST_FRAME
from game.ui.app.navigation import Navigation
from game.ui.app.notices import Notices
from game.ui.app.sound import Speaker
from game.ui.app.warmup import Warmup
from game.ui.input.bindings import Device, Intent
from game.ui.input.chords import MOUSE_BUTTONS
from game.ui.input.gamepad import Gamepads
from game.ui.input.held_intents import HeldIntents
from game.ui.input.input_router import InputRouter
from game.ui.input.keymap import Keymap
from game.ui.render.painter import Painter
from game.ui.screens.screen import Screen
from game.ui.widgets.widgets import Widgets

# Screens are laid out for at least this many units, or fewer for larger text, and scaled to the window.
LAYOUT_SIZE = (1280, 720)
SMALLEST_SIZE = (800, 480)
_FADE_TIME = 0.22


class _Options(pyglet.window.Window):  # type: ignore[misc]
    """Comes between arcade's window and pyglet's, to set what arcade does not pass on."""

    def __init__(self, *, config: pyglet.gl.Config, **options: Any) -> None:
        config.depth_size = config.stencil_size = 0  # Either would rule out software GL's fast paths.
        super().__init__(config=config, file_drops=True, **options)


class GameWindow(arcade.Window, _Options):
    def __init__(self, has_sound: bool) -> None:
        # The shaders smooth their own edges, and multisampling is very slow under software GL.
        super().__init__(*LAYOUT_SIZE, "Lifewake", resizable=True, antialiasing=False, vsync=True)
        self.set_minimum_size(*SMALLEST_SIZE)
        self.background_color = arcade.types.Color.from_normalized(theme.BACKGROUND)
        self.painter = Painter(self.ctx)
        self.widgets = Widgets(self.painter, on_action=lambda: self.speaker.play("button"))
        self.notices = Notices()
        self.progress = Progress()
        self.scores = Scores()
        self.places = Places()
        self.settings = SavedSettings()
        self.speaker = Speaker(has_sound)
        self.device = Device.MOUSE
        self.presses = InputRouter(self)
        self.gamepads = Gamepads(self.presses.pad_button, self.presses.release)
        self.warmup = Warmup()
        self.navigation = Navigation(self)
        self.holding = HeldIntents()
        self._fade = 1.0
        self.scene = Screen(self)
        self._match_full_screen()
        self._apply_settings()
        if unusable := self.keymap.unusable():
            self.notices.add(f"These bindings in settings.json are ignored: {', '.join(unusable)[:200]}")
        self.navigation.title()
        self._fade = 0.0  # There is nothing to fade from, and the menu is up that much sooner.

    @property
    def held(self) -> set[Intent]:
        return self.holding.intents

    def show(self, make_screen: Callable[[], Screen]) -> None:
        self.scene.on_leave()
        self.holding.toggled.clear()
        self.visit(make_screen)

    def visit(self, make_screen: Callable[[], Screen]) -> None:
        """Changes the screen without the present one being told that it is left."""
        self.widgets.start_over()
        self.presses.release_all()
        self.scene = make_screen()
        self.fit_layout(self.scene)
        self._fade = 1.0

    def change_settings(self, **changes: object) -> None:
        self.settings.change(**changes)
        self._apply_settings()

    def _apply_settings(self) -> None:
        chosen = self.settings.now
        self.keymap = Keymap(chosen.bindings, chosen.swapped_sticks)
        self.gamepads.swap_sticks(chosen.swapped_sticks)
        self.painter.shows_glyphs, self.painter.is_calm = chosen.color_glyphs, chosen.reduced_motion
        self.speaker.preferences = chosen
        limits.MAX_BOARD_BYTES = chosen.board_bytes
        if not chosen.toggles:
            self.holding.toggled.clear()
        self.fit_layout(self.scene)

    def _match_full_screen(self) -> None:
        """It waits until no key is down, since X11 makes a new window and the release would be lost."""
        if self.settings.now.full_screen != self.fullscreen and not self.holding.is_any_down:
            self.set_fullscreen(not self.fullscreen)
            if not self.fullscreen:
                self.set_minimum_size(*SMALLEST_SIZE)

    def on_update(self, delta_time: float) -> None:
        seconds = min(delta_time, LONGEST_FRAME)
        self._match_full_screen()
        self.fit_layout(self.scene)
        self._fade = max(self._fade - seconds / _FADE_TIME, 0)
        for intent in self.holding.repeats(seconds, self.scene.repeating):
            self.scene.on_intent(intent)
        self.scene.update(seconds)
        self.navigation.update(seconds)
        self.speaker.update(seconds)
        for store in (self.progress, self.scores, self.places, self.settings):
            while store.notices:
                self.notices.add(store.notices.pop())
        self.notices.update(seconds)

    def on_draw(self) -> None:
        left_out = self.painter.hidden
        self._draw_frame()
        if not left_out <= self.painter.hidden:  # A panel has gone, and the board was not drawn under it.
            self._draw_frame()

    def _draw_frame(self) -> None:
        self.painter.words.clear()
        self.painter.word_rects.clear()
        # A button under a dialog may share its name with the selected one.
        selected, self.widgets.selected = (
            self.widgets.selected,
            None if self.scene.dialog else self.widgets.selected,
        )
        self.scene.draw()
        self.widgets.selected = selected
        dialog = self.scene.dialog
        self.notices.draw(self.painter, partial(dialog.draw, self.widgets) if dialog else None)
        self.widgets.end_frame()
        if self._fade:
            self.painter.box(self.painter.screen, theme.faded(theme.BACKGROUND, self._fade))
        self.painter.flush()
        self.ctx.gc()

    def clipboard(self) -> str:
        try:
            return str(self.get_clipboard_text())
        except UnicodeDecodeError:
            return ""

    def close(self) -> None:
        if not self.closed:
            self.navigation.shut_down()
        super().close()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if not self.scene.take_file(paths[0]):
            self.navigation.dropped(paths[0])

    def on_text(self, text: str) -> None:
        if self.widgets.typing_in:
            self.widgets.typing_in.type(text)

    def on_text_motion(self, motion: int) -> None:
        if self.widgets.typing_in:
            self.widgets.typing_in.move(motion)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.presses.keyboard(symbol, modifiers)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.presses.release(symbol)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.presses.move_to(self._point(x, y))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.presses.mouse_button(button, self._point(x, y))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.presses.move_to(self._point(x, y))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button in MOUSE_BUTTONS:
            self.presses.release(MOUSE_BUTTONS[button])
        if button == mouse.LEFT:
            self.widgets.release(self._point(x, y))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        point = self._point(x, y)
        if not self.widgets.scroll(point, scroll_y) and not self.scene.dialog:
            self.scene.on_scroll(point, scroll_y)

    def on_mouse_leave(self, x: int, y: int) -> None:
        self.widgets.pointer = None

    def on_deactivate(self) -> None:
        """Releases go to the other window from now on, so nothing may stay held."""
        self.presses.release_all()
        self.scene.on_intent(Intent.INTERRUPT)

    def fit_layout(self, screen: Screen) -> None:
        """Larger text enlarges the whole layout, as far as the screen has room for."""
        width, height = (max(side, 1) for side in self.get_framebuffer_size())
        usual, most = (min(width / x, height / y) for x, y in (LAYOUT_SIZE, screen.smallest_layout))
        self.painter.resize((width, height), max(min(usual * self.settings.now.text_size / 100, most), 0.25))

    def _point(self, x: float, y: float) -> Point:
        """The middle of the pixel under the pointer, in layout units."""
        units = self.painter.screen.width / self.width
        return (x + 0.5) * units, (self.height - y + 0.5) * units
