"""Turning real time into ticks, at a pace that does not depend on the frame rate."""

from game.play.tuning import TICK

# After a longer stall the game carries on from where it was. Catching up would only stall it again.
LONGEST_FRAME = 0.25


class TickClock:
    def __init__(self) -> None:
        self._owed = 0.0

    def ticks_in(self, seconds: float) -> int:
        ticks, self._owed = divmod(self._owed + min(seconds, LONGEST_FRAME), TICK)
        return int(ticks)


class Throttle:
    """Finds the speed at which stepping takes half of the time, which leaves the window able to answer."""

    _CAUTIOUS = 120.0
    _SHARE = 0.5

    def __init__(self) -> None:
        self.limit = self._CAUTIOUS  # generations a second

    def restart(self) -> None:
        """For when the board may have become far heavier."""
        self.limit = min(self.limit, self._CAUTIOUS)

    def observe(self, generations: int, seconds: float) -> None:
        if generations > 0:
            self.limit = min(self._SHARE * generations / max(seconds, 1e-6), 2 * self.limit)
