"""How far a board and its files may grow before they are refused."""

from dataclasses import dataclass

from game.errors import LifewakeError

MAX_COORDINATE = 10**12  # of tiles, and of every list of cells
MAX_TREE_COORDINATE = 10**18  # of HashLife and macrocell files
MAX_LIVE_CELLS = 50_000_000
MAX_TEXT_BYTES = 256 * 2**20


class LimitError(LifewakeError):
    """The error for a board that has run into its limit on memory or on coordinates."""


@dataclass
class MemoryLimit:
    """The most memory that one board may take.

    Boards share the object that they are given, so a change to `bytes` reaches all of them at once.
    """

    bytes: int = 2 * 2**30

    def error(self) -> LimitError:
        mebibytes = self.bytes // 2**20
        return LimitError(
            f"the board needs more than its limit of {mebibytes:,} MiB of memory, which is a setting"
        )


def check_coordinate(value: int, limit: int = MAX_COORDINATE) -> None:
    if abs(value) > limit:
        raise LifewakeError(f"the coordinate {value:,} is past the board's limit of ±{limit:,}")
