"""Before a run of Arcade: resuming, the starting hand, the daily seed and the high scores."""

from functools import partial

from game.modes.arcade.lands import FINDS, LANDS
from game.modes.arcade.session import STARTING_HANDS
from game.modes.endless.endless_run import today
from game.store.arcade_keeper import ArcadeKeeper
from game.ui import theme
from game.ui.app.services import Services
from game.ui.render.arcade.figures import draw_item
from game.ui.render.painter import CENTER
from game.ui.render.rect import Rect
from game.ui.screens.arcade.guide import FieldGuideScreen
from game.ui.screens.arcade.screen import ArcadeScreen
from game.ui.screens.score_table import clock_time, draw_score_table
from game.ui.screens.screen import ROOMY, Screen
from game.ui.widgets import icons
from game.ui.widgets.widgets import Action, Spot


class ArcadeLobbyScreen(Screen):
    """The ways to start a run, beside the high scores."""

    smallest_layout = ROOMY

    def __init__(self, app: Services, keeper: ArcadeKeeper) -> None:
        super().__init__(app)
        self._keeper = keeper
        self.widgets.selected = "Continue" if keeper.unfinished.run else "New run"

    def update(self, seconds: float) -> None:
        for notice in self._keeper.take_notices():
            self.app.notices.add(notice)

    def draw(self) -> None:
        self.clear()
        self.draw_back_button()
        painter, (middle, y) = self.painter, self.painter.screen.center
        half = min(middle - 24, 520)
        left, top = middle - half, max(y - 220, 56)
        height = min(painter.screen.bottom - top - 12, 440)
        painter.text("Arcade", (left, top + 20), 36, theme.ACCENT, bold=True)
        self._draw_buttons(Rect(left, top + 56, half - 30, height - 56 - 130))
        self._draw_hands(Rect(left, top + height - 116, half - 30, 116))
        rows = [
            (
                "* " * run.is_assisted + f"{run.points:,}",
                "won" if run.guardians >= len(LANDS) else str(run.guardians + 1),
                clock_time(run.seconds),
                "daily  " * run.is_daily + str(run.day),
            )
            for run in self._keeper.records.table
        ]
        draw_score_table(
            self.widgets, Rect(middle, top, half, height), ("Score", "Land", "Time", "Day"), rows
        )

    def _draw_buttons(self, room: Rect) -> None:
        keeper, saved, best = (
            self._keeper,
            self._keeper.unfinished.run,
            self._keeper.records.best_daily(today()),
        )
        found = len(FINDS.keys() & keeper.records.finds)
        buttons: dict[str, tuple[Action, str]] = {
            "New run": (
                partial(self.app.navigation.arcade, None, False),
                "Ends the saved run" if saved else "A new world each time",
            ),
            "Daily run": (
                partial(self.app.navigation.arcade, None, True),
                f"Your best today: {best.points:,}" if best else f"For all on {today()}",
            ),
            "Field guide": (self._open_guide, f"{found} of {len(FINDS)} found"),
        }
        if saved:
            remark = f"Land {saved.progress.guardians + 1}, {saved.progress.score:,} points"
            buttons = {
                "Continue": (
                    lambda: self.app.navigation.show(lambda: ArcadeScreen(self.app, keeper, saved.resumed())),
                    remark,
                ),
                **buttons,
            }
        stride = min(room.height / len(buttons), 62)
        for index, (name, (action, remark)) in enumerate(buttons.items()):
            rect = Rect(room.x, room.y + stride * index, 180, stride - 10)
            self.widgets.button(Spot(name, rect, action), size=18, large=True)
            self.painter.text(remark, (rect.right + 16, rect.center[1]), 14, theme.DIM)

    def _draw_hands(self, room: Rect) -> None:
        painter, stride = self.painter, (room.width + 8) / len(STARTING_HANDS)
        painter.text("Starting hand", (room.x, room.y + 8), 14, theme.DIM)
        for index, (name, hand) in enumerate(STARTING_HANDS.items()):
            card = Rect(room.x + stride * index, room.y + 24, stride - 8, room.height - 24)
            is_open, is_chosen, (x, y) = (
                name in self._keeper.open_hands,
                name == self._keeper.hand,
                card.center,
            )
            is_lit = is_open and self.widgets.declare(
                Spot(name, card, partial(self._keeper.records.choose_hand, name))
            )
            fill = theme.mixed(theme.PANEL, theme.ACCENT, 0.16 * is_chosen)
            painter.box(
                card, fill, 10, theme.ACCENT if is_lit or is_chosen else theme.EDGE, 2.5 if is_lit else 1
            )
            if is_open:
                for slot, item in reversed(list(enumerate(hand.items))):
                    draw_item(
                        painter,
                        (x + (slot - (len(hand.items) - 1) / 2) * min(stride / 4, 22), y - 12),
                        *item,
                        16,
                        False,
                    )
            else:
                icons.lock(painter, (x, y - 12), theme.DIM)
            label = name if is_open else f"{hand.finds} finds"
            painter.text(
                label, (x, card.bottom - 18), 13, theme.TEXT if is_open else theme.DIM, is_chosen, CENTER
            )

    def _open_guide(self) -> None:
        self.app.navigation.show(lambda: FieldGuideScreen(self.app, self._keeper.records.finds))
