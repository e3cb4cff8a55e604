"""A rectangle of the sandbox's board, and what can be done to it. Each change is one step of undo."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from game.life.colors import DEAD, WHITE
from game.life.edits import Edit
from game.life.geometry import Area, Cell, as_array
from game.life.pattern import Pattern
from game.play.sandbox import Sandbox


class Selection:
    def __init__(self, sandbox: Sandbox) -> None:
        self.area: Area | None = None
        self._sandbox = sandbox

    def contents(self) -> Pattern:
        grid = self._sandbox.grid
        return Pattern(*grid.within(self.area or Area(0, 0, 0, 0)), rule=grid.rule, blend=grid.blend)

    def replace_with(self, edit: Edit) -> None:
        self._change(_erased(self.contents()), edit)

    def delete(self) -> None:
        self._change(_erased(self.contents()))

    def delete_outside(self) -> None:
        self._change(_erased(self._sandbox.grid.pattern()), self.contents().as_edit())

    def recolor(self, color: int) -> None:
        self._change(self.contents().dyed(color).as_edit())

    def move(self, lifted: Pattern, offset: Cell) -> None:
        """`lifted` is what the selection held when the move began, since the board may be running."""
        if self.area:
            self.replace_with(Edit(lifted.cells + offset, lifted.colors))
            self.area = self.area._replace(x=self.area.x + offset[0], y=self.area.y + offset[1])

    def transform(self, turn_or_flip: Callable[[Pattern], Pattern]) -> None:
        """About the middle, rounded so that four quarter turns come back to the start."""
        if (area := self.area) is None:
            return
        corners = as_array([area[:2], (area.x + area.width - 1, area.y + area.height - 1)])
        turned = Area.bounding(turn_or_flip(Pattern(corners, np.full(2, WHITE, np.uint8))).cells)
        x, y = area.x + area.width // 2 - turned.width // 2, area.y + area.height // 2 - turned.height // 2
        contents = turn_or_flip(self.contents())
        self.replace_with(
            replace(contents, cells=contents.cells + np.array([x - turned.x, y - turned.y])).as_edit()
        )
        self.area = turned._replace(x=x, y=y)

    def _change(self, *edits: Edit) -> None:
        self._sandbox.checkpoint()
        self._sandbox.apply(Edit.joined(edits))


def _erased(pattern: Pattern) -> Edit:
    return pattern.dyed(DEAD).as_edit()
