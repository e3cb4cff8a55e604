"""Something that can be pressed, and its name in the settings file."""

from enum import Enum
from typing import NamedTuple

from pyglet.window import key, mouse

Symbol = int | str  # a key's code, or the name of something on a mouse or a gamepad

MOUSE_BUTTONS = {
    mouse.LEFT: "mouse left",
    mouse.RIGHT: "mouse right",
    mouse.MIDDLE: "mouse middle",
    mouse.MOUSE4: "mouse 4",
    mouse.MOUSE5: "mouse 5",
}
MOUSE_LABELS = dict(
    zip(MOUSE_BUTTONS.values(), ("Click", "Right click", "Middle click", "Mouse 4", "Mouse 5"), strict=True)
)
PAD_LABELS = {
    **{name: name.capitalize() for name in ("a", "b", "x", "y", "start", "back", "guide")},
    **{f"dpad {way}": f"D-pad {way}" for way in ("up", "down", "left", "right")},
    "leftshoulder": "LB",
    "rightshoulder": "RB",
    "lefttrigger": "LT",
    "righttrigger": "RT",
    "leftstick": "L3",
    "rightstick": "R3",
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
        return Device.MOUSE if self.symbol in MOUSE_LABELS else Device.PAD

    @property
    def is_button(self) -> bool:
        """False for a push on a stick, which cannot be rebound."""
        return self.device is not Device.PAD or self.symbol in PAD_LABELS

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


def key_name(code: int) -> str | None:
    return _KEY_NAMES.get(code)
