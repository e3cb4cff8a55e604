"""Hit-stop: the world holds still for a moment after a heavy event, so that the player feels it."""

from collections.abc import Iterable

from game.modes.arcade.events import Caught, CoreCaught
from game.sim.events import Collapsed, Encircled, Event, Hurt, Pulsed

_SECONDS: dict[type, float] = {Collapsed: 0.05, Encircled: 0.05, Pulsed: 0.07, Hurt: 0.12, CoreCaught: 0.12}
_LARGE_CATCH = 60  # fire cells


class HitStop:
    """Counts down the real time for which no tick should run."""

    def __init__(self) -> None:
        self._seconds_left = 0.0

    @property
    def is_active(self) -> bool:
        return self._seconds_left > 0

    def react(self, events: Iterable[Event]) -> None:
        for event in events:
            is_prize = isinstance(event, Caught) and event.catch.fire_count >= _LARGE_CATCH
            self._seconds_left = 0.06 if is_prize else _SECONDS.get(type(event), self._seconds_left)

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds
