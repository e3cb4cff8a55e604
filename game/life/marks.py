"""The marked cells of a LifeHistory or LifeSuper diagram.

They stay in place, and change nothing that lives.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.life.geometry.cells import Area, Cells, Mask, as_set

States = NDArray[np.uint8]
ENVELOPE, BOUNDARY = 2, 6
HISTORY_STATES, SUPER_STATES = 7, 26
# What a state becomes when its cell is born or dies. Odd states are alive.
_OPPOSITES = np.array([1, 0, 1, 4, 3, 4, 1, 8, 7, 10, 9, 12, 11, *[0, 1] * 6, 0], np.uint8)


@dataclass(frozen=True, eq=False)
class Marks:
    """Distinct cells in reading order, each with its state in the diagram, from 2 up."""

    cells: Cells
    states: States

    @staticmethod
    def of(cells: Cells, states: States) -> "Marks | None":
        """Sorts marks. Of two on one cell the later stays."""
        order = np.lexsort(cells.T)
        cells, states = cells[order], states[order]
        is_last = np.append((cells[1:] != cells[:-1]).any(axis=1), True)
        return Marks(cells[is_last], states[is_last]) if len(cells) else None

    @property
    def family(self) -> str:
        """The ending of a rule's name that has room for these states."""
        return "History" if self.states.max() < HISTORY_STATES else "Super"

    def where(self, is_kept: Mask) -> "Marks | None":
        return Marks(self.cells[is_kept], self.states[is_kept]) if is_kept.any() else None

    def without(self, cells: Cells) -> "Marks | None":
        if not len(cells):
            return self
        near, gone = np.flatnonzero(Area.bounding(cells).holds_each(self.cells)), as_set(cells)
        is_kept = np.ones(len(self.cells), np.bool_)
        is_kept[near] = [(x, y) not in gone for x, y in self.cells[near].tolist()]
        return self if is_kept.all() else self.where(is_kept)

    def mapped(self, move: Callable[[Cells], Cells]) -> "Marks | None":
        return Marks.of(move(self.cells), self.states)

    def under(self, others: "Marks | None") -> "Marks | None":
        """These marks with others laid over them."""
        if others is None:
            return self
        return Marks.of(
            np.concatenate((self.cells, others.cells)), np.concatenate((self.states, others.states))
        )

    def picture(self, blocks: Area, shift: int) -> States:
        """A state for each block of 2**shift cells a side, indexed [y, x], or 0 where there is no mark."""
        rows = np.array([blocks.y, blocks.y + blocks.height], float) * 2**shift
        first, last = np.searchsorted(self.cells[:, 1], rows)
        places, picture = self.cells[first:last] >> shift, np.zeros((blocks.height, blocks.width), np.uint8)
        is_seen = blocks.holds_each(places)
        xs, ys = (places[is_seen] - blocks[:2]).T
        picture[ys, xs] = self.states[first:last][is_seen]
        return picture


def with_marks(live: Cells, marks: Marks | None) -> tuple[Cells, States]:
    """Live cells and marks together, in reading order, each with the state that it has now."""
    if marks is None:
        return live, np.ones(len(live), np.uint8)
    cells, states = np.concatenate((live, marks.cells)), np.append(np.ones(len(live), np.uint8), marks.states)
    order = np.lexsort(cells.T)
    cells, states = cells[order], states[order]
    is_repeat = np.append(False, (cells[1:] == cells[:-1]).all(axis=1))  # a mark, just after its live cell
    states = np.where((states == 1) | (states % 2 == is_repeat), states, _OPPOSITES[states])
    is_kept = ~np.append(is_repeat[1:], False) & (states > 0)
    return cells[is_kept], states[is_kept]
