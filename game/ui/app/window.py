"""The window. It makes the shared services, passes input on, and runs the current screen."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import arcade
import pyglet
from arcade.clock import GLOBAL_CLOCK
from pyglet.window import mouse

from game.life.geometry.cells import Point
from game.ui import theme
from game.ui.app.clock import LONGEST_FRAME, FramePacer
from game.ui.app.navigation import Navigation
from game.ui.app.services import Clipboard, Services
from game.ui.app.sound import Speaker
from game.ui.app.window_frame import WindowFrame
from game.ui.input.bindings import Intent
from game.ui.input.chords import MOUSE_BUTTONS
from game.ui.input.gamepad import Gamepads
from game.ui.input.input_router import InputRouter
from game.ui.platforms.base import Platform
from game.ui.render.painter import Painter
from game.ui.screens.screen import LAYOUT_SIZE, Screen
from game.ui.screens.title import TitleScreen
from game.ui.widgets.widgets import Widgets

_FADE_TIME = 0.22
_MAC_TIMER = 0.002  # seconds between looks at the clock, where pyglet cannot sleep until a frame is due
_STIRRING_EVENTS = (
    *("on_key_press", "on_key_release", "on_text", "on_text_motion", "on_file_drop", "on_resize"),
    *("on_mouse_motion", "on_mouse_press", "on_mouse_drag", "on_mouse_release", "on_mouse_scroll"),
)


class _TakesFileDrops(pyglet.window.Window):  # type: ignore[misc]
    """A class between arcade's window and pyglet's, since arcade does not pass `file_drops` on."""

    def __init__(self, **options: Any) -> None:
        super().__init__(file_drops=True, **options)


class GameWindow(arcade.Window, _TakesFileDrops):
    """The game's one window. `scene` is the screen that it shows."""

    def __init__(self, has_sound: bool, platform: Platform) -> None:
        self.platform = platform
        self._pacer, self._is_hidden = FramePacer(time.perf_counter()), False
        self._still_for = 0.0  # seconds since the player did anything, or the screen was in motion
        size = _first_size(platform.room_on(pyglet.display.get_display().get_default_screen()))
        # The shaders smooth their own edges, and multisampling is very slow under software GL.
        super().__init__(*size, "Lifewake", resizable=True, antialiasing=False, vsync=True)
        self.background_color = arcade.types.Color.from_normalized(theme.BACKGROUND)
        self.painter = Painter(self.ctx, platform.font_with)
        speaker = Speaker(has_sound)
        self.widgets = Widgets(self.painter, on_action=partial(speaker.play, "button"))
        self.app = app = Services(self.painter, self.widgets, speaker, Clipboard(self, platform))
        shortcuts = {
            Intent.FULL_SCREEN: lambda: app.change_settings(full_screen=not app.settings.now.full_screen),
            Intent.SETTINGS: lambda: app.navigation.settings(),
        }
        self._router = InputRouter(app.input, app.widgets, shortcuts, app.clipboard.read)
        self.gamepads = Gamepads(app.input, self._router.pad_button, self._router.release, app.notices.add)
        self.navigation = app.navigation = Navigation(app, self, self._router.release_all)
        platform.attach(self, self.navigation.shut_down)
        self.push_handlers(**dict.fromkeys(_STIRRING_EVENTS, self._stir))
        self._read_keyboard()
        self._frame = WindowFrame(self, platform, app)
        if unusable := app.input.keymap.unusable():
            app.notices.add(f"These bindings in settings.json are ignored: {', '.join(unusable)[:200]}")
        self.show_view(TitleScreen(app))
        self._fade = 0.0  # There is nothing to fade from, and the menu is up that much sooner.

    @property
    def scene(self) -> Screen:
        return self.navigation.screen

    def show_view(self, new_view: arcade.View) -> None:
        super().show_view(new_view)
        self._router.target, self._fade = self.scene, 1.0
        self.scene.fit_layout()
        self._stir()

    def run(self, view: arcade.View | None = None) -> None:
        """Runs until the window closes. Frames follow the display, in place of the libraries' timers."""
        loop = pyglet.app.event_loop
        pyglet.clock.unschedule(self._dispatch_frame)
        pyglet.clock.schedule_once(self._run_scheduled_frame, 0)
        # On Apple's processors the interval of redrawing is also that of the timer that drives the loop.
        loop.push_handlers(on_enter=lambda: pyglet.clock.unschedule(loop._redraw_windows))
        self._read_displays()
        loop.run(_MAC_TIMER)

    def _run_scheduled_frame(self, _seconds: float) -> None:
        if not self.closed:
            wait = self.run_frame()
            pyglet.clock.get_default().update_time()  # The wait is counted from here.
            pyglet.clock.schedule_once(self._run_scheduled_frame, wait)

    def run_frame(self, now: Callable[[], float] = time.perf_counter) -> float:
        """Updates and draws. Returns the seconds to wait before the next frame."""
        GLOBAL_CLOCK.tick(seconds := self._pacer.begin_frame(now()))
        self.on_update(seconds)
        if not (self.closed or self._is_hidden):
            self.switch_to()
            self.on_draw()
            self.flip()
        return self._pacer.end_frame(now(), self._is_hidden or self._still_for > self.scene.rests_after)

    def set_vsync(self, vsync: bool) -> None:
        """In a window on Windows, pyglet leaves it off and counts on the desktop, which does not wait."""
        super().set_vsync(vsync)
        self.context.set_vsync(vsync)

    def _read_displays(self) -> None:
        modes = (screen.get_mode() for screen in self.display.get_screens())
        self._pacer.fit_displays(mode and mode.rate for mode in modes)

    def _stir(self, *_event: object) -> None:
        self._still_for = 0

    def on_update(self, delta_time: float) -> None:
        seconds = min(delta_time, LONGEST_FRAME)
        self._frame.update()
        self.gamepads.swap_sticks(self.app.settings.now.swapped_sticks)
        self.scene.fit_layout()
        self._fade = max(self._fade - seconds / _FADE_TIME, 0)
        for intent in self.app.input.holding.repeats(seconds, self.scene.repeating):
            self.scene.on_intent(intent)
        self.scene.update(seconds)
        self.navigation.update(seconds)
        self.app.update(seconds)
        self._still_for += seconds
        state = self.app.input
        if self.scene.is_in_motion or state.holding.is_any_down or any(map(any, state.sticks.values())):
            self._stir()

    def on_draw(self) -> None:
        self.painter.begin_frame()
        # A button under a dialog may share its name with the selected one.
        selected = self.widgets.selected
        self.widgets.selected = None if self.scene.dialog else selected
        self.scene.draw()
        self.widgets.selected = selected
        dialog = self.scene.dialog
        self.app.notices.draw(self.painter, partial(dialog.draw, self.widgets) if dialog else None)
        self.widgets.end_frame()
        if self._fade:
            self.painter.box(self.painter.screen, theme.faded(theme.BACKGROUND, self._fade))
        self.painter.flush()
        self.ctx.gc()

    def close(self) -> None:
        if not self.closed:
            self.navigation.shut_down()
        super().close()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths and not self.scene.take_file(paths[0]):  # A dragged link has none.
            self.navigation.open_file(paths[0])

    def on_text(self, text: str) -> None:
        if self.widgets.typing_in:
            self.widgets.typing_in.type(text)

    def on_text_motion(self, motion: int) -> None:
        if self.widgets.typing_in:
            self.widgets.typing_in.move(motion)

    def on_key_press(self, symbol: int | None, modifiers: int) -> None:
        self._read_keyboard()  # pyglet has no event for a change of layout.
        self._router.press_key(*self.platform.key_event(symbol, modifiers))

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        symbol, keyboard = self.platform.key_event(symbol, modifiers)[0], self.app.input.keyboard
        self._router.release_key(symbol)
        # Under X11 pyglet misses the release of a + that comes as =, and would take the next + for a repeat.
        pressed: set[int] = getattr(self, "pressed_keys", set())
        pressed -= {each for each in pressed if keyboard.key_of(each) == keyboard.key_of(symbol)}

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._router.move_to(self._point(x, y))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._router.mouse_button(button, self._point(x, y))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self._router.move_to(self._point(x, y))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button in MOUSE_BUTTONS:
            self._router.release(MOUSE_BUTTONS[button])
        if button == mouse.LEFT:
            self.widgets.release(self._point(x, y))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        across, up, notches = self.platform.scroll_event(self, x, y, scroll_y)
        point = self._point(across, up)
        if not self.widgets.scroll(point, notches) and not self.scene.dialog:
            self.scene.on_scroll(point, notches)

    def on_scale(self, scale: float, dpi: int) -> None:
        """A move to another display changes the pixels, and macOS sends no resize for that."""
        self.viewport = 0, 0, *self.get_size()

    def on_hide(self) -> None:
        self._is_hidden = True

    def on_show(self) -> None:
        self._is_hidden = False

    def on_activate(self) -> None:
        self._is_hidden = False  # Windows does not report every way back from the taskbar.
        self._read_keyboard()
        self._read_displays()

    def on_mouse_leave(self, x: int, y: int) -> None:
        self.widgets.pointer = None

    def on_deactivate(self) -> None:
        """Lets go of everything held, since the releases will go to another window."""
        self._router.release_all()
        self.scene.on_intent(Intent.INTERRUPT)

    def _read_keyboard(self) -> None:
        self.app.input.use_keyboard(self.platform.keyboard(self))

    def _point(self, x: float, y: float) -> Point:
        """The middle of the pixel under the pointer, in layout units."""
        units = self.painter.screen.width / self.width
        return (x + 0.5) * units, (self.height - y + 0.5) * units


def _first_size(room: Point | None) -> tuple[int, int]:
    """The layout's own size, or as much of it as the screen has room for."""
    width, height = LAYOUT_SIZE
    share = min(room[0] / width, room[1] / height, 1) if room else 1
    return int(width * share), int(height * share)
