"""Something that can be pressed, with its name on screen and its name in the settings file."""

import sys
from enum import Enum
from typing import NamedTuple

from pyglet.window import key, mouse

Symbol = int | str  # a key's code, or the name of something on a mouse or a gamepad

CONTROL_NAME, CONTROL = ("Cmd", key.MOD_COMMAND) if sys.platform == "darwin" else ("Ctrl", key.MOD_CTRL)
CONTROL_KEYS = (key.LCOMMAND, key.RCOMMAND) if sys.platform == "darwin" else (key.LCTRL, key.RCTRL)
MODIFIER_KEYS = {key.LSHIFT, key.RSHIFT, *CONTROL_KEYS}
MOUSE_BUTTONS = {
    mouse.LEFT: "mouse left",
    mouse.RIGHT: "mouse right",
    mouse.MIDDLE: "mouse middle",
    mouse.MOUSE4: "mouse 4",
    mouse.MOUSE5: "mouse 5",
}
# X11 reports a key as the character that it types, and Shift is held for focus. This is the US layout.
UNSHIFTED: dict[Symbol, Symbol] = {
    ord(shifted): ord(plain)
    for shifted, plain in zip('~!@#$%^&*()_+{}|:"<>?', "`1234567890-=[]\\;',./", strict=True)
}

_MOUSE_LABELS = dict(
    zip(MOUSE_BUTTONS.values(), ("Click", "Right click", "Middle click", "Mouse 4", "Mouse 5"), strict=True)
)
_PAD_LABELS = {
    **{name: name.capitalize() for name in ("a", "b", "x", "y", "start", "back", "guide")},
    **{f"dpad {way}": f"D-pad {way}" for way in ("up", "down", "left", "right")},
    "leftshoulder": "LB",
    "rightshoulder": "RB",
    "lefttrigger": "LT",
    "righttrigger": "RT",
    "leftstick": "L3",
    "rightstick": "R3",
}
_KEY_LABELS = {
    key.ESCAPE: "Esc",
    key.ENTER: "Enter",
    key.DELETE: "Del",
    key.LSHIFT: "Shift",
    key.RSHIFT: "Right Shift",
    key.LCTRL: "Ctrl",
    key.RCTRL: "Right Ctrl",
    key.LALT: "Alt",
    key.RALT: "Right Alt",
    key.LCOMMAND: "Cmd",
    key.RCOMMAND: "Right Cmd",
    key.PAGEUP: "Page Up",
    key.PAGEDOWN: "Page Down",
    key.CAPSLOCK: "Caps Lock",
}
_KEY_NAMES = {code: name.lower().lstrip("_") for code, name in key._key_names.items()}
_KEY_CODES = {name: code for code, name in _KEY_NAMES.items()}


class Device(Enum):
    """A kind of input device. Hints name the buttons of the one that the player last aimed with."""

    KEYS = "keys"
    MOUSE = "mouse"
    PAD = "pad"


class Chord(NamedTuple):
    """A key or button, with the modifier keys that must be held with it."""

    symbol: Symbol
    with_control: bool = False
    with_shift: bool = False

    @property
    def device(self) -> Device:
        if isinstance(self.symbol, int):
            return Device.KEYS
        return Device.MOUSE if self.symbol in _MOUSE_LABELS else Device.PAD

    @property
    def is_button(self) -> bool:
        """False for a push on a stick, which cannot be rebound."""
        return self.device is not Device.PAD or self.symbol in _PAD_LABELS

    @property
    def label(self) -> str:
        if isinstance(self.symbol, str):
            return (_MOUSE_LABELS | _PAD_LABELS).get(self.symbol, "Stick")
        return f"{CONTROL_NAME}+" * self.with_control + "Shift+" * self.with_shift + _key_label(self.symbol)

    @property
    def name(self) -> str:
        if isinstance(self.symbol, str):
            return self.symbol
        plain = _KEY_NAMES.get(self.symbol, f"#{self.symbol}")
        return "ctrl+" * self.with_control + "shift+" * self.with_shift + plain


def chord_named(name: str, device: Device) -> Chord | None:
    """Parses a `Chord.name`. Returns None if the device has no such key or button."""
    name = name.strip().lower()
    if device is not Device.KEYS:
        is_known = Chord(name).is_button or name.startswith("leftstick ")
        return Chord(name) if is_known and Chord(name).device is device else None
    *modifiers, plain = name.split("+")
    is_code = plain.startswith("#") and plain[1:].isdecimal() and len(plain) < 20
    code = int(plain[1:]) if is_code else _KEY_CODES.get(plain)
    if code is None or set(modifiers) - {"ctrl", "shift"}:
        return None
    return Chord(code, "ctrl" in modifiers, "shift" in modifiers)


def changes_with_shift(symbol: Symbol) -> bool:
    return isinstance(symbol, int) and ord(" ") < symbol <= 0xFF and not chr(symbol).isalpha()


def _key_label(code: int) -> str:
    if ord(" ") < code <= ord("~"):
        return chr(code).upper()
    # pyglet has no name for a key such as é, and gives its place on the keyboard in the high bits.
    name = _KEY_NAMES.get(code, f"key {code >> 32 or code}")
    return _KEY_LABELS.get(code, name.replace("_", " ").capitalize())
