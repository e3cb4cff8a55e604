"""Refusing a pattern that is past a limit, before a board is built for it."""

import numpy as np

from game.errors import LifewakeError
from game.life import limits
from game.life.geometry.cells import Cells
from game.life.pattern import Pattern
from game.life.tiles.pool import TILE_SHIFT, Planes, bytes_per_tile

_MIXER = 0x1E3779B97F4A7C15  # odd, so that tiles in one column never share a key


def too_many_cells() -> str:
    return f"it has more than the limit of {limits.MAX_LIVE_CELLS:,} live cells"


def too_far() -> str:
    return f"a cell is past the limit of ±{limits.MAX_COORDINATE:,}"


def check_population(population: int) -> None:
    if population > limits.MAX_LIVE_CELLS:
        raise LifewakeError(too_many_cells())


def check_tiles(count: int, planes: Planes | None = None) -> None:
    if (needed := count * bytes_per_tile(planes or Planes())) > limits.MAX_BOARD_BYTES:
        raise LifewakeError(
            f"its cells need {-(-needed // 2**20):,} MiB, more than the board's limit of "
            f"{limits.MAX_BOARD_BYTES // 2**20:,} MiB of memory"
        )


def check_pattern(pattern: Pattern) -> None:
    cells = pattern.cells
    if not len(cells):
        return
    check_population(len(cells))
    low, high = int(cells.min()), int(cells.max())
    if max(-low, high) > limits.MAX_COORDINATE:
        raise LifewakeError(too_far())
    planes = Planes(
        colors=bool(pattern.colors.min() != pattern.colors.max()),
        born=pattern.ages is not None,
        decay=pattern.rule.decay_bits,
    )
    at_most = min(len(cells), ((high >> TILE_SHIFT) - (low >> TILE_SHIFT) + 1) ** 2)
    if at_most * bytes_per_tile(planes) > limits.MAX_BOARD_BYTES:
        check_tiles(_tile_count(cells), planes)


def _tile_count(cells: Cells) -> int:
    keys = (cells[:, 1] >> TILE_SHIFT) * _MIXER
    keys += cells[:, 0] >> TILE_SHIFT
    keys.sort()
    return 1 + int(np.count_nonzero(keys[1:] != keys[:-1]))
