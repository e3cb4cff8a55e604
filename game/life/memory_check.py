"""Refuses a pattern that would not fit in a board's memory, before the board is built."""

from functools import partial

import numpy as np

from game.errors import LifewakeError
from game.life.engine import BlockCounter, Feature
from game.life.geometry.cells import Cells
from game.life.grid import DEFAULT_ENGINE
from game.life.limits import MAX_COORDINATE, MemoryLimit
from game.life.pattern import Pattern
from game.life.rules.rule import LIFE, Rule

_MIXER = 0x1E3779B97F4A7C15  # odd, so that blocks in one column never share a key


def check_blocks_fit(
    count_blocks: BlockCounter, limit: MemoryLimit | None, rule: Rule = LIFE, features: Feature = Feature.NONE
) -> None:
    """Raises if a pattern is too large, given only a way to count the blocks that its cells touch."""
    most = (limit or MemoryLimit()).bytes
    if (needed := DEFAULT_ENGINE.memory_for(count_blocks, rule, features)) > most:
        raise LifewakeError(
            f"its cells need {-(-needed // 2**20):,} MiB, more than the board's limit of "
            f"{most // 2**20:,} MiB of memory"
        )


def check_pattern_fits(pattern: Pattern, limit: MemoryLimit | None) -> None:
    """Raises if a pattern lies past the largest coordinate, or would pass the memory limit."""
    cells = pattern.cells
    if not len(cells):
        return
    features = Feature.NONE if pattern.ages is None else Feature.AGES
    if pattern.colors.min() != pattern.colors.max():
        features |= Feature.COLORS
    low, high = int(cells.min()), int(cells.max())
    if max(-low, high) > MAX_COORDINATE:
        raise LifewakeError(f"a cell is past the limit of ±{MAX_COORDINATE:,}")

    def upper_bound(shift: int) -> int:
        return min(len(cells), ((high >> shift) - (low >> shift) + 1) ** 2)

    # Counting exactly takes a sort, which most patterns can be spared.
    if DEFAULT_ENGINE.memory_for(upper_bound, pattern.rule, features) > (limit or MemoryLimit()).bytes:
        check_blocks_fit(partial(_count_blocks, cells), limit, pattern.rule, features)


def _count_blocks(cells: Cells, shift: int) -> int:
    keys = (cells[:, 1] >> shift) * _MIXER
    keys += cells[:, 0] >> shift
    keys.sort()
    return 1 + int(np.count_nonzero(keys[1:] != keys[:-1]))
