"""Patterns: lists of cells that are read from files and stamped on boards."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace

import numpy as np

from game.life.color.blends import DEFAULT_BLEND
from game.life.edits import Edit
from game.life.geometry.cells import Ages, Area, Cell, Cells, Colors, Decay
from game.life.geometry.lattice import SQUARE
from game.life.marks import Marks
from game.life.rules.rule import LIFE, Rule


@dataclass(frozen=True)
class Caption:
    """A pattern's name, author and comments."""

    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Pattern:
    """A list of colored cells, with the rule and the settings that they run under."""

    cells: Cells
    colors: Colors
    decay: Decay | None = None  # as in an `Edit`
    _: KW_ONLY
    rule: Rule = LIFE
    ages: Ages | None = None  # None while health is off
    is_hardy: bool = False
    generation: int = 0
    blend: str = DEFAULT_BLEND
    caption: Caption = Caption()
    marks: Marks | None = None

    @property
    def bounds(self) -> Area | None:
        return Area.bounding(self.cells) if len(self.cells) else None

    def as_edit(self) -> Edit:
        return Edit(self.cells, self.colors, self.decay)

    def placed(self, corner: Cell) -> "Pattern":
        """Returns the pattern with the top-left corner of its bounds at a cell."""
        if (bounds := self.bounds) is None:
            return self
        return self.mapped(lambda cells: cells + np.array([corner[0] - bounds.x, corner[1] - bounds.y]))

    def mapped(self, move: Callable[[Cells], Cells]) -> "Pattern":
        """Returns the pattern with its cells and its marks moved."""
        return replace(self, cells=move(self.cells), marks=self.marks and self.marks.mapped(move))

    def turned(self, quarters: int = 1) -> "Pattern":
        """Returns the pattern turned clockwise about the origin."""
        return self.mapped(lambda cells: SQUARE.turned(cells, quarters))

    def flipped(self) -> "Pattern":
        """Returns the pattern with left and right exchanged."""
        return self.mapped(SQUARE.flipped)

    def dyed(self, color: int) -> "Pattern":
        return replace(self, colors=np.full_like(self.colors, color))
