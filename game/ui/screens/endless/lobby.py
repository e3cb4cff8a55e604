"""Before a run of endless mode: its rules, the daily seed and the high scores."""

from functools import partial

from game.modes.endless.endless_run import today
from game.ui import theme
from game.ui.app.services import Services
from game.ui.render.painter import CENTER, RIGHT
from game.ui.render.rect import Rect
from game.ui.screens.screen import ROOMY, Screen
from game.ui.widgets.widgets import Spot

_RULES = (
    "Spaceships come at your garden in waves. Find the cell that kills each one: a careless cut leaves "
    "debris for the next wave to set off.",
    "Cut cells follow you as beads. Bring the garden the colors that it asks for, and choose an upgrade.",
    "The run ends with the last flower, or with your hull.",
)
_ROW = 31
_COLUMN_ENDS = (0.09, 0.31, 0.45, 0.6, 0.96)


def clock_time(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


class LobbyScreen(Screen):
    """Offers a new run or the daily run, beside the table of high scores."""

    smallest_layout = ROOMY

    def __init__(self, app: Services) -> None:
        super().__init__(app)
        self.widgets.selected = "New run"

    def draw(self) -> None:
        self.clear()
        self.draw_back_button()
        painter, (middle, y) = self.painter, self.painter.screen.center
        half = min(middle - 24, 520)
        left, top = middle - half, max(y - 220, 56)
        painter.text("Endless", (left, top + 20), 36, theme.ACCENT, bold=True)
        y = top + 66
        for rule in _RULES:
            for line in painter.wrapped(rule, half - 44, 16):
                painter.text(line, (left, y), 16)
                y += 23
            y += 10
        height, stride = min(painter.screen.bottom - top - 12, 430), (half - 30) / 2
        best = self.app.scores.best_daily(today())
        remarks = {"New run": "New waves each time", "Daily run": f"For all on {today()}"}
        for index, (name, remark) in enumerate(remarks.items()):
            rect = Rect(left + stride * index, top + height - 100, stride - 12, 50)
            self.widgets.button(
                Spot(name, rect, partial(self.app.navigation.endless, bool(index))), size=18, large=True
            )
            painter.text(remark, (rect.center[0], rect.bottom + 20), 13, theme.DIM, align=CENTER)
            if index and best:
                painter.text(
                    f"Your best: {best.points:,}", (rect.center[0], rect.bottom + 40), 13, align=CENTER
                )
        self._draw_scores(Rect(middle, top, half, height))

    def _draw_scores(self, panel: Rect) -> None:
        painter, table = self.painter, self.app.scores.table
        self.widgets.panel(panel)
        painter.text("High scores", (panel.x + 24, panel.y + 32), 20, bold=True)
        if not table:
            painter.text("No runs yet.", panel.center, 16, theme.DIM, align=CENTER)
            return
        rows = [("", "Score", "Wave", "Time", "Day")] + [
            (
                str(place),
                "* " * run.is_assisted + f"{run.points:,}",
                str(run.wave),
                clock_time(run.seconds),
                "daily  " * run.is_daily + str(run.day),
            )
            for place, run in enumerate(table, 1)
        ]
        for index, row in enumerate(rows):
            color = theme.DIM if index == 0 else theme.YELLOW if index == 1 else theme.TEXT
            for text, share in zip(row, _COLUMN_ENDS, strict=True):
                at = panel.x + share * panel.width, panel.y + 72 + _ROW * index
                painter.text(text, at, 15, color, align=RIGHT)
        if any(run.is_assisted for run in table):
            painter.text("* with assists", (panel.right - 20, panel.y + 34), 13, theme.DIM, align=RIGHT)
