"""Turns what the player presses into one command for each tick."""

from collections import deque
from collections.abc import Set

from game.life.geometry import Point
from game.play.command import Command, Verb
from game.ui.input.bindings import DIRECTIONS, LEVEL, Intent, direction_of

VERB_KEYS = {
    Verb.MOVE: "".join(LEVEL[intent].label for intent in (Intent.UP, Intent.LEFT, Intent.DOWN, Intent.RIGHT)),
    Verb.CUT: "Click",
    Verb.FOCUS: LEVEL[Intent.FOCUS].label,
    Verb.DASH: LEVEL[Intent.DASH].label,
    Verb.THROW: "Right click",
    Verb.PULSE: LEVEL[Intent.PULSE].label,
}


class Controls:
    """Presses wait for the next tick, so that none is lost when a frame is slow."""

    def __init__(self) -> None:
        self.is_sweeping = False
        self._taps: set[Intent] = set()
        self._clicks: deque[tuple[Point, bool, bool]] = deque()

    def press(self, intent: Intent) -> None:
        if intent in (Intent.DASH, Intent.PULSE) or intent in DIRECTIONS:
            self._taps.add(intent)

    def click(self, place: Point, held: Set[Intent], throws: bool = False) -> None:
        self._clicks.append((place, Intent.FOCUS in held, throws))
        self.is_sweeping = not throws

    def command(self, held: Set[Intent], aim: Point | None) -> Command:
        taps, self._taps = self._taps, set()
        is_click, focus, throws = bool(self._clicks), Intent.FOCUS in held, False
        if is_click:
            aim, focus, throws = self._clicks.popleft()
        return Command(
            direction_of(held | taps),
            aim,
            Intent.DASH in taps,
            is_click and not throws,
            self.is_sweeping,
            focus,
            throws,
            Intent.PULSE in taps,
        )
