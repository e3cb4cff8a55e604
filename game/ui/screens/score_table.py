"""The table of high scores in a mode's lobby."""

from collections.abc import Sequence

from game.ui import theme
from game.ui.render.painter import CENTER, RIGHT
from game.ui.render.rect import Rect
from game.ui.widgets.widgets import Widgets

_ROW = 31
_COLUMN_ENDS = (0.09, 0.31, 0.45, 0.6, 0.96)


def clock_time(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def draw_score_table(
    widgets: Widgets, panel: Rect, headings: Sequence[str], rows: Sequence[Sequence[str]]
) -> None:
    """Draws four columns after the rank. A score that starts with a star had assists."""
    painter = widgets.painter
    widgets.panel(panel)
    painter.text("High scores", (panel.x + 24, panel.y + 32), 20, bold=True)
    if not rows:
        painter.text("No runs yet.", panel.center, 16, theme.DIM, align=CENTER)
        return
    for rank, row in enumerate((headings, *rows)):
        color = theme.DIM if rank == 0 else theme.YELLOW if rank == 1 else theme.TEXT
        for text, share in zip((str(rank or ""), *row), _COLUMN_ENDS, strict=True):
            painter.text(
                text, (panel.x + share * panel.width, panel.y + 72 + _ROW * rank), 15, color, align=RIGHT
            )
    if any(row[0].startswith("*") for row in rows):
        painter.text("* with assists", (panel.right - 20, panel.y + 34), 13, theme.DIM, align=RIGHT)
