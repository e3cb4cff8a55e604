"""How far a board and its files may grow before they are refused."""

from game.errors import LifewakeError

MAX_COORDINATE = 10**12
MAX_LIVE_CELLS = 50_000_000
MAX_BOARD_BYTES = 2 * 2**30
MAX_TEXT_BYTES = 256 * 2**20


def check_coordinate(value: int) -> None:
    if abs(value) > MAX_COORDINATE:
        raise LifewakeError(f"the coordinate {value:,} is past the board's limit of ±{MAX_COORDINATE:,}")
