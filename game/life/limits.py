"""How far a board and its files may grow before they are refused."""

from dataclasses import dataclass

from game.errors import LifewakeError

MAX_COORDINATE = 10**12
MAX_LIVE_CELLS = 50_000_000
MAX_TEXT_BYTES = 256 * 2**20


@dataclass
class MemoryLimit:
    """The most memory that one board may take.

    Boards share the object that they are given, so a change to `bytes` reaches all of them at once.
    """

    bytes: int = 2 * 2**30


def check_coordinate(value: int) -> None:
    if abs(value) > MAX_COORDINATE:
        raise LifewakeError(f"the coordinate {value:,} is past the board's limit of ±{MAX_COORDINATE:,}")
