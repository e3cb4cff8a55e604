"""Before a run of endless mode: its rules, the daily seed and the high scores."""

from datetime import UTC, date, datetime
from functools import partial
from typing import TYPE_CHECKING

from game.ui import theme
from game.ui.drawing.painter import CENTER, RIGHT
from game.ui.drawing.rect import Rect
from game.ui.drawing.widgets import Spot
from game.ui.screens.screen import Screen

if TYPE_CHECKING:
    from game.ui.window import GameWindow

_RULES = (
    "Spaceships come at your garden in waves. Find the cell that kills each one: a careless cut leaves "
    "debris for the next wave to set off.",
    "Cut cells follow you as beads. Bring the colors that are ordered to the garden, and choose an upgrade.",
    "The run ends with the last flower, or with your hull.",
)
_ROW = 31


def today() -> date:
    """In UTC, so that the daily seed is the same everywhere."""
    return datetime.now(UTC).date()


def clock_time(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


class LobbyScreen(Screen):
    def __init__(self, window: "GameWindow") -> None:
        super().__init__(window)
        self.widgets.selected = "New run"

    def draw(self) -> None:
        self.window.clear()
        self.draw_back_button()
        painter, (middle, y) = self.painter, self.painter.screen.center
        left, top = middle - 520, y - 220
        painter.text("Endless", (left, top + 16), 36, theme.ACCENT, bold=True)
        y = top + 70
        for rule in _RULES:
            for line in painter.wrapped(rule, 450, 16):
                painter.text(line, (left, y), 16)
                y += 24
            y += 14
        best = self.window.scores.best_daily(today())
        remarks = {"New run": "New waves each time", "Daily run": f"The same for all on {today()}"}
        for index, (name, remark) in enumerate(remarks.items()):
            rect = Rect(left + 232 * index, top + 340, 218, 50)
            self.widgets.button(
                Spot(name, rect, partial(self.window.routes.endless, bool(index))), size=18, large=True
            )
            painter.text(remark, (rect.center[0], rect.bottom + 20), 13, theme.DIM, align=CENTER)
            if index and best:
                painter.text(
                    f"Your best: {best.points:,}", (rect.center[0], rect.bottom + 40), 13, align=CENTER
                )
        self._draw_scores(Rect(middle + 20, top, 500, 430))

    def _draw_scores(self, panel: Rect) -> None:
        painter, table = self.painter, self.window.scores.table
        self.widgets.panel(panel)
        painter.text("High scores", (panel.x + 24, panel.y + 32), 20, bold=True)
        if not table:
            painter.text("No runs yet.", panel.center, 16, theme.DIM, align=CENTER)
            return
        rows = [("", "Score", "Wave", "Time", "Day")] + [
            (
                str(place),
                f"{run.points:,}",
                str(run.wave),
                clock_time(run.seconds),
                "daily  " * run.is_daily + str(run.day),
            )
            for place, run in enumerate(table, 1)
        ]
        for index, row in enumerate(rows):
            color = theme.DIM if index == 0 else theme.YELLOW if index == 1 else theme.TEXT
            for text, right in zip(row, (44, 150, 230, 310, 476), strict=True):
                painter.text(text, (panel.x + right, panel.y + 76 + _ROW * index), 15, color, align=RIGHT)
