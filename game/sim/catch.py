"""Cells that a character has taken off the board."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from game.life.color.codes import name_of
from game.life.geometry.cells import Cell, Cells, Colors, Mask, as_array


@dataclass(frozen=True)
class Catch:
    """Cells that were taken off the board together."""

    cells: Cells
    colors: Colors
    is_fire: Mask

    @staticmethod
    def of(colors: Mapping[Cell, int]) -> "Catch":
        """A catch with no fire in it."""
        return Catch(
            as_array(colors), np.array(list(colors.values()), np.uint8), np.zeros(len(colors), np.bool_)
        )

    @staticmethod
    def joined(catches: Iterable["Catch"]) -> "Catch":
        parts = zip(*((each.cells, each.colors, each.is_fire) for each in catches), strict=True)
        return Catch(*map(np.concatenate, parts))

    @property
    def fire_count(self) -> int:
        return int(np.count_nonzero(self.is_fire))

    @property
    def ash_count(self) -> int:
        return len(self.cells) - self.fire_count

    @property
    def fire_by_hue(self) -> Counter[str]:
        return Counter(map(name_of, self.colors[self.is_fire].tolist()))

    def items(self) -> list[tuple[Cell, int]]:
        """Each cell with its color."""
        return [
            ((x, y), color) for (x, y), color in zip(self.cells.tolist(), self.colors.tolist(), strict=True)
        ]
