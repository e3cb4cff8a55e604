"""What events sound like. Each hue has a note, so a collapse plays a chord."""

from collections.abc import Iterable
from typing import Any

import pyglet.media

from game.life.colors import HUE_NAMES, NAMES, name_of
from game.play import events
from game.resources import ASSETS
from game.store.settings import DEFAULTS

_MOST_VOICES = 20
_CHORD_SIZE = 3
_FASTEST_BEAT = 6  # generations a second; past this it would be a buzz
_PLAIN_SOUNDS: dict[type, str] = {
    events.Chipped: "chip",
    events.Marked: "mark",
    events.Refused: "refuse",
    events.Dashed: "dash",
    events.Thrown: "throw",
    events.Kicked: "kick",
    events.Hurt: "hurt",
    events.Wilted: "hurt",
    events.Pulsed: "pulse",
    events.Achieved: "achieve",
    events.Announced: "wave",
    events.Won: "win",
    events.Lost: "lose",
}


def sounds_of(event: events.Event, pace: float) -> list[str]:
    match event:
        case events.Beat():
            return ["beat"] if pace <= _FASTEST_BEAT else []
        case events.Cut(color=color):
            return ["cut", name_of(color)]
        case events.Landed(color=color) | events.PickedUp(color=color):
            return [name_of(color)]
        case events.Collapsed(cells=cells):
            return ["collapse", *_chord([name_of(color) for _, color in cells])]
    return [_PLAIN_SOUNDS[type(event)]] if type(event) in _PLAIN_SOUNDS else []


def _chord(colors: list[str]) -> list[str]:
    """The colors' own notes, filled up with every other note above the first."""
    root = HUE_NAMES.index(colors[0]) if colors[0] in HUE_NAMES else 1
    filling = [HUE_NAMES[(root + step) % len(HUE_NAMES)] for step in (2, 4)]
    notes = list(dict.fromkeys(colors + filling))
    return notes[: max(len(set(colors)), _CHORD_SIZE)]


class Speaker:
    """With no sound device, or a driver that fails, it is silent."""

    def __init__(self, is_on: bool) -> None:
        self.is_on = is_on
        self.preferences = DEFAULTS
        self._sources: dict[str, Any] = {}
        self._voices: list[tuple[float, Any]] = []  # seconds left, and a player
        self._waiting: set[str] = set()

    def play(self, name: str) -> None:
        self._waiting.add(name)

    def react(self, happened: Iterable[events.Event], pace: float) -> None:
        self._waiting.update(name for event in happened for name in sounds_of(event, pace))

    def volume_of(self, name: str) -> float:
        chosen = self.preferences
        volumes = {"beat": chosen.beat_volume} | dict.fromkeys(NAMES, chosen.notes_volume)
        # Squared, since the ear hears half of the amplitude as much more than half as loud.
        return (chosen.volume / 100 * volumes.get(name, chosen.effects_volume) / 100) ** 2

    def update(self, seconds: float) -> list[str]:
        """Starts each sound asked for since the last frame once, and returns their names."""
        names, self._waiting = sorted(filter(self.volume_of, self._waiting if self.is_on else ())), set()
        try:
            for left, player in self._voices:
                if left <= seconds:
                    player.delete()
            self._voices = [(left - seconds, player) for left, player in self._voices if left > seconds]
            for name in names[: _MOST_VOICES - len(self._voices)]:
                self._start(name)
        except Exception:  # Each audio backend raises errors of its own.
            self.is_on, self._voices = False, []
        return names

    def _start(self, name: str) -> None:
        if name not in self._sources:
            self._sources[name] = pyglet.media.load(str(ASSETS / "sounds" / f"{name}.wav"), streaming=False)
        player = pyglet.media.Player()
        player.queue(self._sources[name])
        player.volume = self.volume_of(name)
        player.play()
        self._voices.append((self._sources[name].duration + 0.3, player))
