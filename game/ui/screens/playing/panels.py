"""Panels of the HUD. They take no clicks, so a cell beneath one can still be cut."""

from game.sim.score import Score
from game.ui import theme
from game.ui.render.painter import CENTER, RIGHT, Painter
from game.ui.render.rect import Rect
from game.ui.theme import Color
from game.ui.widgets.widgets import GOALS_WIDTH, MARGIN, Widgets

TOP = 14
_CLOCK_WIDTH, _GAP = 270, 8
_PAST_GOALS = MARGIN + GOALS_WIDTH + _GAP
_BOLD_WIDENING = 1.09


def draw_panel(painter: Painter, rect: Rect) -> Rect:
    painter.box(rect, theme.faded(theme.PANEL, 0.92), 12, theme.EDGE)
    return rect


def draw_clock_panel(painter: Painter, width: float = _CLOCK_WIDTH) -> Rect:
    """Draws the clock's panel at the top, as near to the middle as the goals allow."""
    return draw_panel(painter, Rect(max(painter.screen.center[0] - width / 2, _PAST_GOALS), TOP, width, 44))


def draw_score(painter: Painter, score: Score, remark: str, remark_color: Color = theme.DIM) -> None:
    right = painter.screen.right - MARGIN
    width = min(right - _PAST_GOALS - _CLOCK_WIDTH - _GAP, 200)
    panel = draw_panel(painter, Rect(right - width, TOP, width, 62))
    if score.combo > 1:
        painter.text(f"×{score.combo}", (panel.x + 15, panel.y + 23), 18, theme.YELLOW, bold=True)
    painter.text(f"{score.points:,}", (panel.right - 15, panel.y + 23), 24, bold=True, align=RIGHT)
    painter.text(remark, (panel.right - 15, panel.y + 47), 13, remark_color, align=RIGHT)


def draw_prompt(widgets: Widgets, text: str, key: str, room: Rect) -> None:
    """Draws a prompt in the middle of `room`, smaller or on several lines if it is long."""
    painter = widgets.painter
    key_width = widgets.key_width(key) + 10 if key else 0
    most = room.width - key_width - 34
    size = next((size for size in (16, 15, 14) if painter.width_of(text, size) <= most), 14)
    lines = painter.wrapped(text, most, size)
    width = max(painter.width_of(line, size) for line in lines)
    rect = Rect.around(room.center, key_width + width + 34, max(room.height, 18 * len(lines) + 10))
    rect = rect._replace(y=room.bottom - rect.height)
    y = rect.center[1]
    painter.box(rect, theme.faded(theme.PANEL, 0.94), 12, theme.faded(theme.ACCENT, 0.7), 1.2)
    widgets.key_cap(key, (rect.x + 16, y), theme.ACCENT)
    for index, line in enumerate(lines):
        painter.text(line, (rect.x + 16 + key_width, y + 18 * index - 9 * (len(lines) - 1)), size)


def draw_banner(painter: Painter, headline: str, remark: str, color: Color) -> None:
    """Draws a headline under the clock, between the goals and the score if there is room."""
    screen = painter.screen
    room = Rect(_PAST_GOALS, 67, screen.width - 2 * _PAST_GOALS, 0)
    if room.width < 500:
        room = room._replace(y=82, width=screen.right - MARGIN - _PAST_GOALS)
    size = 20 if painter.width_of(headline, 20, bold=True) < room.width - 32 else 17
    lines = painter.wrapped(headline, (room.width - 32) / (1 if size == 20 else _BOLD_WIDENING), size)
    width = max(painter.width_of(remark), *(painter.width_of(line, size, bold=True) for line in lines)) + 32
    x = room.center[0]
    banner = Rect(x - width / 2, room.y, width, 40 + 22 * len(lines))
    painter.box(banner, theme.faded(theme.PANEL, 0.92), 12, theme.faded(color, 0.5))
    for index, line in enumerate(lines):
        painter.text(line, (x, banner.y + 21 + 22 * index), size, color, bold=True, align=CENTER)
    painter.text(remark, (x, banner.bottom - 16), color=theme.DIM, align=CENTER)
