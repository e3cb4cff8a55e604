"""Panels of the HUD. They take no clicks, so a cell beneath one can still be cut."""

from game.play.score import Score
from game.ui import theme
from game.ui.drawing.painter import CENTER, RIGHT, Painter
from game.ui.drawing.rect import Rect
from game.ui.drawing.widgets import MARGIN, Widgets
from game.ui.theme import Color

TOP = 14


def draw_panel(painter: Painter, rect: Rect) -> Rect:
    painter.box(rect, theme.faded(theme.PANEL, 0.92), 12, theme.EDGE)
    return rect


def draw_score(painter: Painter, score: Score, remark: str, remark_color: Color = theme.DIM) -> None:
    panel = draw_panel(painter, Rect(painter.screen.right - MARGIN - 200, TOP, 200, 62))
    if score.combo > 1:
        painter.text(f"×{score.combo}", (panel.x + 15, panel.y + 23), 18, theme.YELLOW, bold=True)
    painter.text(f"{score.points:,}", (panel.right - 15, panel.y + 23), 24, bold=True, align=RIGHT)
    painter.text(remark, (panel.right - 15, panel.y + 47), 13, remark_color, align=RIGHT)


def draw_prompt(widgets: Widgets, text: str, key: str = "") -> None:
    painter = widgets.painter
    x, y = painter.screen.center[0], painter.screen.bottom - 94
    key_width = widgets.key_width(key) + 10 if key else 0
    rect = Rect.around((x, y), key_width + painter.width_of(text, 16) + 34, 42)
    painter.box(rect, theme.faded(theme.PANEL, 0.94), 12, theme.faded(theme.ACCENT, 0.7), 1.2)
    if key:
        widgets.key_cap(key, (rect.x + 16, y), theme.ACCENT)
    painter.text(text, (rect.x + 16 + key_width, y), 16)


def draw_banner(painter: Painter, headline: str, remark: str, color: Color) -> None:
    x = painter.screen.center[0]
    width = max(painter.width_of(headline, 20, bold=True), painter.width_of(remark)) + 40
    banner = Rect.around((x, 98), width, 62)
    painter.box(banner, theme.faded(theme.PANEL, 0.92), 12, theme.faded(color, 0.5))
    painter.text(headline, (x, banner.y + 21), 20, color, bold=True, align=CENTER)
    painter.text(remark, (x, banner.y + 46), color=theme.DIM, align=CENTER)
