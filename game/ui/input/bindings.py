"""Which keys mean what. Screens see only intents, and every hint takes its key's name from here."""

import sys
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from pyglet.window import key

from game.life.geometry import Point


class Intent(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    CONFIRM = auto()
    BACK = auto()
    HELP = auto()

    DASH = auto()
    FOCUS = auto()
    PULSE = auto()
    RETRY = auto()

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


class Binding(NamedTuple):
    label: str
    keys: tuple[int, ...]
    with_control: bool = False


Bindings = Mapping[Intent, Binding]

CONTROL_NAME, CONTROL = ("Cmd", key.MOD_COMMAND) if sys.platform == "darwin" else ("Ctrl", key.MOD_CTRL)
DIRECTIONS: dict[Intent, Point] = {
    Intent.UP: (0, -1),
    Intent.DOWN: (0, 1),
    Intent.LEFT: (-1, 0),
    Intent.RIGHT: (1, 0),
}
COLORS = (Intent.RED, Intent.ORANGE, Intent.YELLOW, Intent.GREEN, Intent.BLUE, Intent.VIOLET, Intent.WHITE)
REPEATING = {Intent.STEP, Intent.SLOWER, Intent.FASTER}  # while their key is held

_EVERYWHERE = {
    Intent.UP: Binding("W", (key.W, key.UP)),
    Intent.LEFT: Binding("A", (key.A, key.LEFT)),
    Intent.DOWN: Binding("S", (key.S, key.DOWN)),
    Intent.RIGHT: Binding("D", (key.D, key.RIGHT)),
    Intent.BACK: Binding("Esc", (key.ESCAPE,)),
    Intent.HELP: Binding("F1", (key.F1, key.QUESTION, key.SLASH)),
}
_CHARACTER = {
    Intent.DASH: Binding("Space", (key.SPACE,)),
    Intent.PULSE: Binding("E", (key.E,)),
    Intent.FOCUS: Binding("Shift", (key.LSHIFT, key.RSHIFT)),
}

LEVEL: Bindings = _EVERYWHERE | _CHARACTER | {Intent.RETRY: Binding("R", (key.R,))}
MENU: Bindings = _EVERYWHERE | {
    Intent.CONFIRM: Binding("Enter", (key.ENTER, key.NUM_ENTER, key.SPACE)),
    Intent.RETRY: LEVEL[Intent.RETRY],
}
SANDBOX: Bindings = _EVERYWHERE | {
    Intent.PLAY: Binding("Enter", (key.ENTER, key.NUM_ENTER)),
    Intent.STEP: Binding("Space", (key.SPACE, key.TAB)),
    Intent.RESET: Binding(f"{CONTROL_NAME}+R", (key.R,), with_control=True),
    Intent.CLEAR: Binding(f"{CONTROL_NAME}+N", (key.N,), with_control=True),
    Intent.SLOWER: Binding("-", (key.MINUS, key.NUM_SUBTRACT)),
    Intent.FASTER: Binding("+", (key.PLUS, key.EQUAL, key.NUM_ADD)),
    Intent.ZOOM_OUT: Binding("[", (key.BRACKETLEFT,)),
    Intent.ZOOM_IN: Binding("]", (key.BRACKETRIGHT,)),
    Intent.FIT: Binding("F", (key.F,)),
    Intent.BLEND: Binding("M", (key.M,)),
    Intent.DRAW: Binding("B", (key.B,)),
    Intent.ERASE: Binding("E", (key.E,)),
    Intent.PAN: Binding("H", (key.H,)),
    Intent.CHARACTER: Binding("C", (key.C,)),
    Intent.TURN_LEFT: Binding("<", (key.LESS, key.COMMA)),
    Intent.TURN_RIGHT: Binding(">", (key.GREATER, key.PERIOD)),
    Intent.FLIP_ACROSS: Binding("X", (key.X,)),
    Intent.FLIP_DOWN: Binding("Y", (key.Y,)),
    **{color: Binding(str(index + 1), (key._1 + index,)) for index, color in enumerate(COLORS)},
}
SANDBOX_WITH_CHARACTER: Bindings = {**SANDBOX, **_CHARACTER, Intent.STEP: Binding("Tab", (key.TAB,))}


def intent_of(bindings: Bindings, symbol: int, modifiers: int) -> Intent | None:
    with_control = bool(modifiers & CONTROL)
    matches = (
        i
        for i, binding in bindings.items()
        if symbol in binding.keys and binding.with_control == with_control
    )
    return next(matches, None)


def direction_of(held: Iterable[Intent]) -> Point:
    steps = [DIRECTIONS[intent] for intent in set(held) if intent in DIRECTIONS]
    return sum(x for x, _ in steps), sum(y for _, y in steps)
