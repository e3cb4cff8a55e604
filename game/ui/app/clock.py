"""Turning real time into ticks, at a pace that does not depend on the frame rate."""

import time

from game.sim.ticks import TICK

# After a longer stall the game carries on from where it was. Catching up would only stall it again.
LONGEST_FRAME = 0.25


class TickClock:
    """A counter of the ticks that are due in each frame, which carries the remainder over."""

    def __init__(self) -> None:
        self._owed = 0.0

    def ticks_in(self, seconds: float) -> int:
        ticks, self._owed = divmod(self._owed + min(seconds, LONGEST_FRAME), TICK)
        return int(ticks)


class Throttle:
    """A speed limit that keeps stepping to half of a short frame, and less of a long one.

    Input waits for the frame in progress and then for the one that answers it, so frames must stay short.
    """

    _CAUTIOUS = 120.0
    _BUDGET = 0.008  # seconds of stepping in a frame
    _LEAST_SHARE, _MOST_SHARE = 0.25, 0.5

    def __init__(self) -> None:
        self.limit = self._CAUTIOUS  # generations a second
        self._observed_at = time.perf_counter()

    def restart(self) -> None:
        """Lowers the limit again, for when the board may have become far slower to step."""
        self.limit = min(self.limit, self._CAUTIOUS)

    def observe(self, generations: int, seconds: float) -> None:
        """Adjusts the limit, once a frame, from the generations stepped and the time they took."""
        before, self._observed_at = self._observed_at, time.perf_counter()
        rest_of_frame = max(self._observed_at - before - seconds, 0)
        share = min(max(self._BUDGET / (self._BUDGET + rest_of_frame), self._LEAST_SHARE), self._MOST_SHARE)
        if generations > 0:
            self.limit = min(share * generations / max(seconds, 1e-6), 2 * self.limit)
