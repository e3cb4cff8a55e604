"""Playing sounds, at the volumes that the player has set."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import pyglet.media

from game.life.color.codes import NAMES
from game.resources import ASSETS
from game.store.settings import DEFAULTS

if TYPE_CHECKING:
    from game.sim.events import Event

_MOST_VOICES = 32


class Speaker:
    """The game's sound output. With no sound device, or a driver that fails, it is silent."""

    def __init__(self, is_on: bool) -> None:
        self.is_on = is_on
        self.preferences = DEFAULTS
        self._sources: dict[str, Any] = {}
        self._voices: list[tuple[float, Any]] = []  # seconds left, and a player
        self._waiting: set[str] = set()

    def play(self, *names: str) -> None:
        self._waiting.update(names)

    def react(self, events: Iterable["Event"], pace: float) -> None:
        from game.ui.app.sound_cues import sounds_of  # The menu should not wait for the events to load.

        self._waiting.update(name for event in events for name in sounds_of(event, pace))

    def volume_of(self, name: str) -> float:
        chosen = self.preferences
        volumes = {"beat": chosen.beat_volume, "music": chosen.beat_volume}
        volumes |= dict.fromkeys(NAMES, chosen.notes_volume)
        # Squared, since the ear hears half of the amplitude as much more than half as loud.
        return (chosen.volume / 100 * volumes.get(name.partition("/")[0], chosen.effects_volume) / 100) ** 2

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
