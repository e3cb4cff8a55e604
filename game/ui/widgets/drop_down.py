"""A menu that drops down from a button."""

from dataclasses import dataclass

from game.life.geometry.cells import Point
from game.ui import theme
from game.ui.render.painter import RIGHT
from game.ui.render.rect import Rect
from game.ui.widgets.dialog import Dialog
from game.ui.widgets.widgets import Spot, Widgets

_ROW, _PADDING, _WIDTH = 32, 6, 250


@dataclass(frozen=True)
class DropDown(Dialog):
    """A dialog that lists its choices in a column, and closes on a click anywhere else."""

    corner: Point = (0, 0)

    def draw(self, widgets: Widgets) -> None:
        painter = widgets.painter
        widgets.cover(0)
        widgets.declare(Spot("", painter.screen, on_grab=self.on_back))
        panel = Rect(*self.corner, _WIDTH, _ROW * len(self.choices) + 2 * _PADDING)
        widgets.panel(panel, theme.WALL_EDGE)
        for index, choice in enumerate(self.choices):
            row = Rect(panel.x + _PADDING, panel.y + _PADDING + _ROW * index, _WIDTH - 2 * _PADDING, _ROW)
            if widgets.declare(Spot(choice.name, row, choice.action)):
                painter.box(row, theme.RAISED, 8)
            painter.text(choice.name, (row.x + 10, row.center[1]))
            painter.text(choice.key, (row.right - 10, row.center[1]), 12, theme.DIM, align=RIGHT)
