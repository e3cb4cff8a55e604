"""Before a run of endless mode: its rules, the daily seed and the high scores."""

from functools import partial

from game.modes.endless.endless_run import today
from game.ui import theme
from game.ui.app.services import Services
from game.ui.render.painter import CENTER
from game.ui.render.rect import Rect
from game.ui.screens.score_table import clock_time, draw_score_table
from game.ui.screens.screen import ROOMY, Screen
from game.ui.widgets.widgets import Spot

_RULES = (
    "Spaceships come at your garden in waves. Find the cell that kills each one: a careless cut leaves "
    "debris for the next wave to set off.",
    "Cut cells follow you as beads. Throw one at a ship to mix the color ordered, and choose an upgrade.",
    "The run ends with the last flower, or with your hull.",
)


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
        rows = [
            (
                "* " * run.is_assisted + f"{run.points:,}",
                str(run.wave),
                clock_time(run.seconds),
                "daily  " * run.is_daily + str(run.day),
            )
            for run in self.app.scores.table
        ]
        draw_score_table(
            self.widgets, Rect(middle, top, half, height), ("Score", "Wave", "Time", "Day"), rows
        )
