"""What a shared board allows each client. docs/protocol.md states these figures."""

import time

MOST_PLAYERS = 40
LONGEST_NAME = 24
FASTEST = 1000  # generations a second

LARGEST_MESSAGE = 512 * 1024  # bytes
MESSAGE_RATE, MESSAGE_BURST = 300, 600
BYTES_PER_MESSAGE = 2048  # A longer message counts as several.

MOST_EDITED = 10_000  # cells in one edit
EDIT_RATE, EDIT_BURST = 20_000, 60_000
# Each block that an edit touches counts as more cells, since scattered cells take more memory.
BLOCK_SIDE, BLOCK_COST = 64, 40
PRESSES_PER_SECOND = 20
LONGEST_LEAD = 0.3  # seconds of walking that a client shows ahead of the server
MOST_FLOWN = 30  # ticks in one message
FLIGHT_RATE, FLIGHT_BURST = 126, 240  # ticks; a little over real time, since clocks differ
# Life at the board's very edge would pause it, which not every guest may do.
FARTHEST_BIRTH = 9 * 10**11

LONGEST_SIDE = 4096
LARGEST_VIEW = 2**21  # blocks
FARTHEST_SHIFT = 40

UPDATES_PER_SECOND = 30
MOST_UNACKNOWLEDGED = 2  # updates on their way to one client; with more, a slow one would lag
HEARTBEAT = 2.0  # seconds between updates when nothing changes
PATIENCE = 15.0  # seconds for a client to say hello, or to acknowledge an update

HISTORY_SECONDS = 600  # how far back a host can go
HISTORY_EVERY = 10  # seconds between moments, or more on a board too large for that
HISTORY_BYTES = 256 * 2**20
MOST_UNDOS = 10  # boards kept from before going back


class TokenBucket:
    """A rate limiter: a stock of tokens that refills at a steady rate."""

    def __init__(self, rate: float, most: float) -> None:
        self._rate, self._most = rate, most
        self._stock, self._counted_at = most, time.monotonic()

    def take(self, amount: float) -> bool:
        """Takes all of the amount, or none."""
        self._refill()
        if amount > self._stock:
            return False
        self._stock -= amount
        return True

    def borrow(self, amount: float) -> float:
        """Takes the amount whatever is left, and returns the seconds until that is paid back."""
        self._refill()
        self._stock -= amount
        return max(-self._stock / self._rate, 0)

    def _refill(self) -> None:
        now = time.monotonic()
        self._stock = min(self._stock + (now - self._counted_at) * self._rate, self._most)
        self._counted_at = now
