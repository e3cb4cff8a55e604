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
}


class Controls:
    """Presses wait for the next tick, so that none is lost when a frame is slow."""

    def __init__(self) -> None:
        self.is_sweeping = False
        self._taps: set[Intent] = set()
        self._clicks: deque[tuple[Point, bool]] = deque()

    def press(self, intent: Intent) -> None:
        if intent is Intent.DASH or intent in DIRECTIONS:
            self._taps.add(intent)

    def click(self, place: Point, held: Set[Intent]) -> None:
        self._clicks.append((place, Intent.FOCUS in held))
        self.is_sweeping = True

    def command(self, held: Set[Intent], aim: Point | None) -> Command:
        taps, self._taps = self._taps, set()
        is_click, focus = bool(self._clicks), Intent.FOCUS in held
        if is_click:
            aim, focus = self._clicks.popleft()
        return Command(direction_of(held | taps), aim, Intent.DASH in taps, is_click, self.is_sweeping, focus)
