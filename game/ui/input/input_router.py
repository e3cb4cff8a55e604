"""Where a press goes: to a text field, a widget, the board under the pointer, or the screen as an intent."""

from typing import TYPE_CHECKING

from pyglet.window import key, mouse

from game.life.geometry.cells import Point
from game.ui.input.bindings import AIMS, POINTER_ROLES, SANDBOX, Device, Intent
from game.ui.input.chords import MOUSE_BUTTONS, Symbol, changes_with_shift
from game.ui.input.keymap import Keymap
from game.ui.widgets.text_field import TextField

if TYPE_CHECKING:
    from game.ui.app.window import GameWindow

_TEXT_KEYS = Keymap({})  # A text field has the usual keys, whatever the sandbox has.
_AIMED = (Intent.CUT, Intent.THROW)  # at the pointer by a mouse button, and at the cursor by anything else


class InputRouter:
    def __init__(self, window: "GameWindow") -> None:
        self._window, self._widgets = window, window.widgets
        self._on_board: Symbol | None = None  # what is pressed at the pointer

    def keyboard(self, symbol: int, modifiers: int) -> None:
        window = self._window
        if self._widgets.typing_in:
            self._edit_text(self._widgets.typing_in, symbol, modifiers)
        elif not window.scene.intercept(symbol, modifiers):
            intent = self._meaning(symbol, modifiers)
            if window.device is Device.PAD or self._means_no_mouse(intent):
                window.device = Device.KEYS
            self._press(symbol, intent)

    def mouse_button(self, button: int, point: Point) -> None:
        scene, name = self._window.scene, MOUSE_BUTTONS.get(button)
        self._window.device, self._widgets.pointer = Device.MOUSE, point
        if name is None or scene.intercept(name, 0):
            return
        if not scene.dialog:
            self._widgets.typing_in = None
        if button == mouse.LEFT and not self._is_on_board(point):
            self._widgets.press(point)
        else:
            self._press(name, self._meaning(name))

    def pad_button(self, name: str) -> None:
        self._window.device = Device.PAD
        if not self._window.scene.intercept(name, 0):
            self._press(name, self._meaning(name))

    def move_to(self, point: Point) -> None:
        self._window.device = Device.MOUSE
        self._widgets.point_at(point)
        if self._on_board is not None:
            self._window.scene.on_drag(point)

    def release(self, symbol: Symbol) -> None:
        if symbol == self._on_board:
            self._release_board()
        elif not self._window.holding.release(symbol) and changes_with_shift(symbol):
            # Under X11 pyglet misses the release of a +, and would take the next one for a repeat.
            pressed: set[int] = getattr(self._window, "pressed_keys", set())
            pressed -= {each for each in pressed if changes_with_shift(each)}

    def release_all(self) -> None:
        self._window.holding.release_all()
        self._widgets.release(None)
        self._release_board()

    def _meaning(self, symbol: Symbol, modifiers: int = 0) -> Intent | None:
        return self._window.keymap.intent_of(self._window.scene.bindings, symbol, modifiers)

    def _means_no_mouse(self, intent: Intent | None) -> bool:
        """A player who has moved a verb off the mouse still aims with it."""
        if intent in _AIMED:
            return bool(self._window.keymap.chords(self._window.scene.bindings, intent, Device.MOUSE))
        return intent in AIMS

    def _press(self, symbol: Symbol, intent: Intent | None) -> None:
        window = self._window
        if intent is Intent.FULL_SCREEN:
            window.holding.press(symbol, intent, toggles=False)
            window.change_settings(full_screen=not window.fullscreen)
        elif intent is Intent.SETTINGS:
            window.navigation.settings()
        elif intent in POINTER_ROLES and (intent not in _AIMED or symbol in MOUSE_BUTTONS.values()):
            if (point := self._widgets.pointer) and self._is_on_board(point):
                self._on_board = symbol
                window.scene.on_press(point, POINTER_ROLES[intent])
        elif intent:
            window.holding.press(symbol, intent, window.settings.now.toggles)
            window.scene.on_intent(intent)

    def _edit_text(self, field: TextField, symbol: int, modifiers: int) -> None:
        """While a field has the keys, none of them reaches the board."""
        intent, scene = _TEXT_KEYS.intent_of(SANDBOX, symbol, modifiers), self._window.scene
        if intent in (Intent.FULL_SCREEN, Intent.SETTINGS):
            self._press(symbol, intent)
        elif symbol == key.TAB:
            self._widgets.next_field()
        elif intent is Intent.PASTE:
            field.type(self._window.clipboard())
        elif intent is Intent.SELECT_ALL:
            field.is_selected = True
        elif intent in (Intent.PLAY, Intent.BACK) and scene.dialog:
            scene.on_intent(Intent.BACK if intent is Intent.BACK else Intent.CONFIRM)
        elif intent in (Intent.PLAY, Intent.BACK):
            self._widgets.typing_in = None
            if intent is Intent.PLAY:
                field.on_enter()

    def _is_on_board(self, point: Point) -> bool:
        return self._widgets.spot_at(point) is None and not self._window.scene.dialog

    def _release_board(self) -> None:
        if self._on_board is not None:
            self._on_board = None
            self._window.scene.on_release()
