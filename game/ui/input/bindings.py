"""Which keys mean what. Screens see only intents, and every hint takes its key's name from here."""

import sys
from collections.abc import Container, Iterable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from pyglet.window import key

from game.life.geometry import Point
from game.play.command import Verb


class Intent(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    CONFIRM = auto()
    BACK = auto()
    HELP = auto()

    CUT = auto()
    THROW = auto()
    DASH = auto()
    FOCUS = auto()
    PULSE = auto()
    AIM_UP = auto()
    AIM_DOWN = auto()
    AIM_LEFT = auto()
    AIM_RIGHT = auto()
    RETRY = auto()
    REWIND = auto()
    HURRY = auto()
    INTERRUPT = auto()

    PLAY = auto()
    STEP = auto()
    RESET = auto()
    CLEAR = auto()
    SLOWER = auto()
    FASTER = auto()
    ZOOM_OUT = auto()
    ZOOM_IN = auto()
    FIT = auto()
    BLEND = auto()
    DRAW = auto()
    ERASE = auto()
    PAN = auto()
    STEP_BACK = auto()
    GO_TO = auto()
    UNDO = auto()
    REDO = auto()
    OPEN = auto()
    SAVE = auto()
    EXPORT = auto()
    SEARCH = auto()
    FOLLOW = auto()
    CENSUS = auto()
    IDENTIFY = auto()
    LINE = auto()
    RECTANGLE = auto()
    SELECT = auto()
    BRUSH = auto()
    SELECT_ALL = auto()
    COPY = auto()
    TAKE = auto()
    PASTE = auto()
    RECOLOR = auto()
    DELETE = auto()
    DELETE_OUTSIDE = auto()
    FILL = auto()
    WALL = auto()
    CRATE = auto()
    HEALTH = auto()
    ARMOR = auto()
    CHARACTER = auto()
    TURN_LEFT = auto()
    TURN_RIGHT = auto()
    FLIP_ACROSS = auto()
    FLIP_DOWN = auto()
    RED = auto()
    ORANGE = auto()
    YELLOW = auto()
    GREEN = auto()
    BLUE = auto()
    VIOLET = auto()
    WHITE = auto()


class Device(Enum):
    """What the player last aimed with. Hints name its buttons."""

    MOUSE = auto()
    KEYS = auto()
    PAD = auto()


Symbol = int | str  # a key's code, or the name of something on a gamepad


class Binding(NamedTuple):
    label: str
    keys: tuple[Symbol, ...]
    pad_label: str = ""
    with_control: bool = False
    with_shift: bool = False


Bindings = Mapping[Intent, Binding]

CONTROL_NAME, CONTROL = ("Cmd", key.MOD_COMMAND) if sys.platform == "darwin" else ("Ctrl", key.MOD_CTRL)
DIRECTIONS: dict[Intent, Point] = {
    Intent.UP: (0, -1),
    Intent.DOWN: (0, 1),
    Intent.LEFT: (-1, 0),
    Intent.RIGHT: (1, 0),
}
COLORS = (Intent.RED, Intent.ORANGE, Intent.YELLOW, Intent.GREEN, Intent.BLUE, Intent.VIOLET, Intent.WHITE)
AIMS: dict[Intent, Point] = {
    Intent.AIM_UP: (0, -1),
    Intent.AIM_DOWN: (0, 1),
    Intent.AIM_LEFT: (-1, 0),
    Intent.AIM_RIGHT: (1, 0),
}
REPEATING = {
    Intent.STEP,
    Intent.STEP_BACK,
    Intent.UNDO,
    Intent.REDO,
    Intent.SLOWER,
    Intent.FASTER,
    *AIMS,
}  # while their key is held


def _with_control(character: str) -> Binding:
    return Binding(f"{CONTROL_NAME}+{character}", (ord(character.lower()),), with_control=True)


_EVERYWHERE = {
    Intent.UP: Binding("W", (key.W, key.UP, "dpad up", "leftstick up")),
    Intent.LEFT: Binding("A", (key.A, key.LEFT, "dpad left", "leftstick left")),
    Intent.DOWN: Binding("S", (key.S, key.DOWN, "dpad down", "leftstick down")),
    Intent.RIGHT: Binding("D", (key.D, key.RIGHT, "dpad right", "leftstick right")),
    Intent.BACK: Binding("Esc", (key.ESCAPE, "start"), "Start"),
    Intent.HELP: Binding("F1", (key.F1, key.QUESTION, key.SLASH)),
    Intent.INTERRUPT: Binding("", ("unplugged",)),
}
_CHARACTER = {
    Intent.UP: Binding("W", (key.W, "leftstick up")),
    Intent.LEFT: Binding("A", (key.A, "leftstick left")),
    Intent.DOWN: Binding("S", (key.S, "leftstick down")),
    Intent.RIGHT: Binding("D", (key.D, "leftstick right")),
    Intent.AIM_UP: Binding("Up", (key.UP, "dpad up")),
    Intent.AIM_LEFT: Binding("Left", (key.LEFT, "dpad left")),
    Intent.AIM_DOWN: Binding("Down", (key.DOWN, "dpad down")),
    Intent.AIM_RIGHT: Binding("Right", (key.RIGHT, "dpad right")),
    Intent.CUT: Binding("F", (key.F, "righttrigger"), "RT"),
    Intent.THROW: Binding("Q", (key.Q, "rightshoulder"), "RB"),
    Intent.DASH: Binding("Space", (key.SPACE, "a"), "A"),
    Intent.PULSE: Binding("E", (key.E, "b"), "B"),
    Intent.FOCUS: Binding("Shift", (key.LSHIFT, key.RSHIFT, "lefttrigger"), "LT"),
}
_SECOND_CHANCES = {
    Intent.RETRY: Binding("R", (key.R, "y"), "Y"),
    Intent.REWIND: Binding("Z", (key.Z, key.BACKSPACE, "x"), "X"),
}

LEVEL: Bindings = {
    **_EVERYWHERE,
    **_CHARACTER,
    **_SECOND_CHANCES,
    Intent.HURRY: Binding("Tab", (key.TAB, "leftshoulder"), "LB"),
}
MENU: Bindings = {
    **_EVERYWHERE,
    **_SECOND_CHANCES,
    Intent.CONFIRM: Binding("Enter", (key.ENTER, key.NUM_ENTER, key.SPACE, "a"), "A"),
    Intent.BACK: Binding("Esc", (key.ESCAPE, "b", "start"), "B"),
}
SANDBOX: Bindings = _EVERYWHERE | {
    Intent.PLAY: Binding("Enter", (key.ENTER, key.NUM_ENTER, "x"), "X"),
    Intent.STEP: Binding("Space", (key.SPACE, key.TAB)),
    Intent.STEP_BACK: Binding("Backspace", (key.BACKSPACE,)),
    Intent.RESET: _with_control("R"),
    Intent.CLEAR: _with_control("N"),
    Intent.GO_TO: _with_control("G"),
    Intent.UNDO: _with_control("Z"),
    Intent.REDO: Binding(f"{CONTROL_NAME}+Shift+Z", (key.Z,), with_control=True, with_shift=True),
    Intent.OPEN: _with_control("O"),
    Intent.SAVE: _with_control("S"),
    Intent.EXPORT: _with_control("E"),
    Intent.SEARCH: _with_control("F"),
    Intent.SELECT_ALL: _with_control("A"),
    Intent.COPY: _with_control("C"),
    Intent.TAKE: _with_control("X"),
    Intent.PASTE: _with_control("V"),
    Intent.FILL: _with_control("5"),
    Intent.DELETE: Binding("Del", (key.DELETE,)),
    Intent.DELETE_OUTSIDE: Binding("Shift+Del", (key.DELETE,), with_shift=True),
    Intent.RECOLOR: Binding("P", (key.P,)),
    Intent.IDENTIFY: Binding("I", (key.I,)),
    Intent.CENSUS: Binding("U", (key.U,)),
    Intent.FOLLOW: Binding("O", (key.O,)),
    Intent.LINE: Binding("N", (key.N,)),
    Intent.RECTANGLE: Binding("R", (key.R,)),
    Intent.SELECT: Binding("V", (key.V,)),
    Intent.BRUSH: Binding("Z", (key.Z,)),
    Intent.SLOWER: Binding("-", (key.MINUS, key.NUM_SUBTRACT)),
    Intent.FASTER: Binding("+", (key.PLUS, key.EQUAL, key.NUM_ADD)),
    Intent.ZOOM_OUT: Binding("[", (key.BRACKETLEFT,)),
    Intent.ZOOM_IN: Binding("]", (key.BRACKETRIGHT,)),
    Intent.FIT: Binding("F", (key.F,)),
    Intent.BLEND: Binding("M", (key.M,)),
    Intent.DRAW: Binding("B", (key.B,)),
    Intent.ERASE: Binding("E", (key.E,)),
    Intent.PAN: Binding("H", (key.H,)),
    Intent.WALL: Binding("L", (key.L,)),
    Intent.CRATE: Binding("K", (key.K,)),
    Intent.HEALTH: Binding("T", (key.T,)),
    Intent.ARMOR: Binding("G", (key.G,)),
    Intent.CHARACTER: Binding("C", (key.C, "y"), "Y"),
    Intent.TURN_LEFT: Binding("<", (key.LESS, key.COMMA)),
    Intent.TURN_RIGHT: Binding(">", (key.GREATER, key.PERIOD)),
    Intent.FLIP_ACROSS: Binding("X", (key.X,)),
    Intent.FLIP_DOWN: Binding("Y", (key.Y,)),
    **{color: Binding(str(index + 1), (key._1 + index,)) for index, color in enumerate(COLORS)},
}
SANDBOX_WITH_CHARACTER: Bindings = {
    **SANDBOX,
    **_CHARACTER,
    Intent.STEP: Binding("Tab", (key.TAB,)),
    Intent.FIT: Binding("", ()),
    Intent.ERASE: Binding("", ()),
}


def label_of(bindings: Bindings, intent: Intent, device: Device) -> str:
    return (device is Device.PAD and bindings[intent].pad_label) or bindings[intent].label


def verb_label(verb: Verb, device: Device) -> str:
    if verb is Verb.MOVE:
        keys = (Intent.UP, Intent.LEFT, Intent.DOWN, Intent.RIGHT)
        return "Left stick" if device is Device.PAD else "".join(LEVEL[intent].label for intent in keys)
    if device is Device.MOUSE and verb in (Verb.CUT, Verb.THROW):
        return "Click" if verb is Verb.CUT else "Right click"
    return label_of(LEVEL, Intent[verb.name], device)


def verb_hints(verbs: Container[Verb], device: Device) -> list[tuple[str, str]]:
    hints = [(verb_label(verb, device), verb.value) for verb in Verb if verb in verbs]
    if device is not Device.MOUSE:
        hints.insert(1, ("Right stick" if device is Device.PAD else "Arrows", "aim"))
    return hints


def intent_of(bindings: Bindings, symbol: Symbol, modifiers: int) -> Intent | None:
    """Shift matters only to a binding that asks for it, since it is also held for focus."""
    matches = [
        intent
        for intent, binding in bindings.items()
        if symbol in binding.keys
        and binding.with_control == bool(modifiers & CONTROL)
        and (modifiers & key.MOD_SHIFT or not binding.with_shift)
    ]
    return max(matches, key=lambda intent: bindings[intent].with_shift, default=None)


def direction_of(held: Iterable[Intent]) -> Point:
    steps = [DIRECTIONS[intent] for intent in set(held) if intent in DIRECTIONS]
    return sum(x for x, _ in steps), sum(y for _, y in steps)
