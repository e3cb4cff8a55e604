"""The window. It turns raw input into intents and points, and hands them to the present screen."""

from collections.abc import Callable

import arcade
from pyglet.window import mouse

from game.life.geometry import Point
from game.store.places import Places
from game.store.progress import Progress
from game.store.scores import Scores
from game.ui import theme
from game.ui.clock import LONGEST_FRAME
from game.ui.drawing.painter import Painter
from game.ui.drawing.text_field import TextField
from game.ui.drawing.widgets import Widgets
from game.ui.input.bindings import AIMS, REPEATING, SANDBOX, Device, Intent, Symbol, intent_of
from game.ui.input.gamepad import Gamepads
from game.ui.notices import Notices
from game.ui.routes import Routes
from game.ui.screens.screen import Screen
from game.ui.sound import Speaker
from game.ui.warmup import Warmup

# Screens are laid out for at least this many units, and scaled to the window.
LAYOUT_SIZE = (1280, 720)
SMALLEST_SIZE = (800, 480)
_FADE_TIME = 0.22
_REPEAT_DELAY, _REPEAT_EVERY = 0.3, 0.08


class GameWindow(arcade.Window):
    def _create(self) -> None:
        self._file_drops = True  # arcade does not pass pyglet's option on
        super()._create()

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
        self.speaker = Speaker(has_sound)
        self.device = Device.MOUSE
        self.gamepads = Gamepads(self._on_pad_press, self._release)
        self.warmup = Warmup()
        self.routes = Routes(self)
        self._held: dict[Symbol, Intent] = {}
        self._board_button: int | None = None
        self._fade = 0.0
        self._repeat_in = _REPEAT_DELAY
        self._fit_layout()
        self.routes.title()

    @property
    def held(self) -> set[Intent]:
        return set(self._held.values())

    def show(self, make_screen: Callable[[], Screen]) -> None:
        self.widgets.start_over()
        self._held.clear()
        self.scene = make_screen()
        self._fade = 1.0

    def on_update(self, delta_time: float) -> None:
        seconds = min(delta_time, LONGEST_FRAME)
        self._fit_layout()
        self._fade = max(self._fade - seconds / _FADE_TIME, 0)
        self._repeat_keys(seconds)
        self.scene.update(seconds)
        self.routes.update(seconds)
        self.speaker.update(seconds)
        for notices in (self.progress.notices, self.scores.notices, self.places.notices):
            while notices:
                self.notices.add(notices.pop())
        self.notices.update(seconds)

    def on_draw(self) -> None:
        self.painter.words.clear()
        # A button under a dialog may share its name with the selected one.
        selected, self.widgets.selected = (
            self.widgets.selected,
            None if self.scene.dialog else self.widgets.selected,
        )
        self.scene.draw()
        self.widgets.selected = selected
        if self.scene.dialog:
            self.scene.dialog.draw(self.widgets)
        self.notices.draw(self.painter)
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
            self.routes.shut_down()
        super().close()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self.routes.dropped(paths[0])

    def on_text(self, text: str) -> None:
        if self.widgets.typing_in:
            self.widgets.typing_in.type(text)

    def on_text_motion(self, motion: int) -> None:
        if self.widgets.typing_in:
            self.widgets.typing_in.move(motion)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if self.widgets.typing_in:
            self._edit_text(self.widgets.typing_in, symbol, modifiers)
            return
        intent = intent_of(self.scene.bindings, symbol, modifiers)
        if intent in AIMS or intent in (Intent.CUT, Intent.THROW) or self.device is Device.PAD:
            self.device = Device.KEYS
        self._press(symbol, intent)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._release(symbol)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.device = Device.MOUSE
        self.widgets.point_at(self._point(x, y))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.device = Device.MOUSE
        point = self.widgets.pointer = self._point(x, y)
        if not self.scene.dialog:
            self.widgets.typing_in = None
        if self.widgets.spot_at(point) is None and not self.scene.dialog:
            self._board_button = button
            self.scene.on_press(point, button)
        elif button == mouse.LEFT:
            self.widgets.press(point)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)
        if self._board_button is not None:
            self.scene.on_drag(self._point(x, y))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == self._board_button:
            self._release_board()
        elif button == mouse.LEFT:
            self.widgets.release(self._point(x, y))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        point = self._point(x, y)
        if not self.widgets.scroll(point, scroll_y) and not self.scene.dialog:
            self.scene.on_scroll(point, scroll_y)

    def on_mouse_leave(self, x: int, y: int) -> None:
        self.widgets.pointer = None

    def on_deactivate(self) -> None:
        """Releases go to the other window from now on, so nothing may stay held."""
        self._held.clear()
        self.widgets.release(None)
        self._release_board()
        self.scene.on_intent(Intent.INTERRUPT)

    def _edit_text(self, field: TextField, symbol: int, modifiers: int) -> None:
        """While a field has the keys, none of them reaches the board."""
        intent = intent_of(SANDBOX, symbol, modifiers)
        if intent is Intent.PASTE:
            field.type(self.clipboard())
        elif intent is Intent.SELECT_ALL:
            field.is_selected = True
        elif intent in (Intent.PLAY, Intent.BACK) and self.scene.dialog:
            self.scene.on_intent(Intent.BACK if intent is Intent.BACK else Intent.CONFIRM)
        elif intent in (Intent.PLAY, Intent.BACK):
            self.widgets.typing_in = None
            if intent is Intent.PLAY:
                field.on_enter()

    def _on_pad_press(self, name: str) -> None:
        self.device = Device.PAD
        self._press(name, intent_of(self.scene.bindings, name, 0))

    def _press(self, symbol: Symbol, intent: Intent | None) -> None:
        if intent:
            self._held[symbol], self._repeat_in = intent, _REPEAT_DELAY
            self.scene.on_intent(intent)

    def _release(self, symbol: Symbol) -> None:
        if self._held.pop(symbol, None) is None and _changes_with_shift(symbol):
            # A key pressed as + is released as = if Shift comes up first. Under X11 pyglet is fooled
            # too, and would take the next + for a repeat.
            pressed: set[int] = getattr(self, "pressed_keys", set())
            pressed -= {each for each in pressed if _changes_with_shift(each)}
            self._held = {
                held: intent for held, intent in self._held.items() if not _changes_with_shift(held)
            }

    def _repeat_keys(self, seconds: float) -> None:
        self._repeat_in -= seconds
        if self._repeat_in <= 0:
            self._repeat_in = _REPEAT_EVERY
            for intent in self.held & REPEATING:
                self.scene.on_intent(intent)

    def _release_board(self) -> None:
        self._board_button = None
        self.scene.on_release()

    def _fit_layout(self) -> None:
        width, height = (max(side, 1) for side in self.get_framebuffer_size())
        self.painter.resize((width, height), max(min(width / LAYOUT_SIZE[0], height / LAYOUT_SIZE[1]), 0.25))

    def _point(self, x: float, y: float) -> Point:
        """The middle of the pixel under the pointer, in layout units."""
        units = self.painter.screen.width / self.width
        return (x + 0.5) * units, (self.height - y + 0.5) * units


def _changes_with_shift(symbol: Symbol) -> bool:
    return isinstance(symbol, int) and ord(" ") < symbol <= 0xFF and not chr(symbol).isalpha()
