"""Before a run of Arcade: resuming, the starting hand, the daily seed and the high scores."""

from functools import partial

from game.modes.arcade.lands import FINDS, LANDS
from game.modes.arcade.session import STARTING_HANDS
from game.modes.endless.endless_run import today
from game.store.arcade_keeper import ArcadeKeeper
from game.store.arcade_run import SavedRun
from game.store.scores import ArcadeScore
from game.ui import theme
from game.ui.app.services import Services
from game.ui.render.arcade.figures import draw_item
from game.ui.render.painter import CENTER
from game.ui.render.rect import Rect
from game.ui.screens.arcade.guide import FieldGuideScreen
from game.ui.screens.arcade.screen import ArcadeScreen
from game.ui.screens.demo import Demo
from game.ui.screens.score_table import clock_time, draw_score_table
from game.ui.screens.screen import ROOMY, Screen
from game.ui.widgets import icons
from game.ui.widgets.widgets import Action, Spot

_HANDS_HEIGHT = 110


class ArcadeLobbyScreen(Screen):
    """The ways to start a run, beside the high scores, over a run that a bot plays."""

    smallest_layout = ROOMY

    def __init__(self, app: Services, keeper: ArcadeKeeper) -> None:
        super().__init__(app)
        self._keeper, self._demo = keeper, Demo(self.painter, left=0)
        self.widgets.selected = "Continue" if keeper.saved_runs else "New run"

    def update(self, seconds: float) -> None:
        self._demo.update(seconds)
        for notice in self._keeper.take_notices():
            self.app.notices.add(notice)

    def draw(self) -> None:
        painter, (middle, y) = self.painter, self.painter.screen.center
        self._demo.draw()
        painter.box(painter.screen, theme.faded(theme.BACKGROUND, 0.72))
        self.draw_back_button()
        half = min(middle - 24, 520)
        left, top = middle - half, max(y - 220, 56)
        height = min(painter.screen.bottom - top - 12, 440)
        self.widgets.panel(panel := Rect(left, top, half - 12, height))
        room = panel.grown(-20)
        painter.text("Arcade", (room.x, room.y + 14), 32, theme.ACCENT, bold=True)
        self._draw_buttons(room._replace(y=room.y + 48, height=room.height - 48 - _HANDS_HEIGHT))
        self._draw_hands(room._replace(y=room.bottom - _HANDS_HEIGHT, height=_HANDS_HEIGHT))
        headings, rows = ("Score", "Land", "Time", "Day"), list(map(_row_of, self._keeper.records.table))
        draw_score_table(self.widgets, Rect(middle, top, half, height), headings, rows)

    def _draw_buttons(self, room: Rect) -> None:
        saved, best = next(iter(self._keeper.saved_runs), None), self._keeper.records.best_daily(today())
        found, begin = len(FINDS.keys() & self._keeper.records.finds), self.app.navigation.arcade
        daily = f"Your best today: {best.points:,}" if best else f"For all on {today()}"
        buttons: list[tuple[str, Action, str]] = [
            (
                "New run",
                partial(begin, None, False),
                "Ends the saved run" if saved else "A new world each time",
            ),
            ("Daily run", partial(begin, None, True), daily),
            ("Field guide", self._open_guide, f"{found} of {len(FINDS)} found"),
        ]
        if saved:
            land = saved.progress.guardians + 1
            remark = f"{'Won' if land > len(LANDS) else f'Land {land}'}, {saved.progress.score:,} points"
            buttons.insert(0, ("Continue", partial(self._resume, saved), remark))
        stride = min(room.height / len(buttons), 62)
        for index, (name, action, remark) in enumerate(buttons):
            rect = Rect(room.x, room.y + stride * index, min(room.width * 0.42, 180), stride - 10)
            self.widgets.button(Spot(name, rect, action), size=18, large=True)
            self.painter.text(remark, (rect.right + 16, rect.center[1]), 14, theme.DIM)

    def _draw_hands(self, room: Rect) -> None:
        stride = (room.width + 8) / len(STARTING_HANDS)
        self.painter.text("Starting hand", (room.x, room.y + 8), 14, theme.DIM)
        for index, name in enumerate(STARTING_HANDS):
            self._draw_hand(name, Rect(room.x + stride * index, room.y + 24, stride - 8, room.height - 24))

    def _draw_hand(self, name: str, card: Rect) -> None:
        painter, keeper, hand, (x, y) = self.painter, self._keeper, STARTING_HANDS[name], card.center
        if name not in keeper.open_hands:
            painter.box(card, theme.CLEAR, 10, theme.EDGE)
            icons.lock(painter, (x, y - 12), theme.DIM)
            painter.text(f"{hand.finds} finds", (x, card.bottom - 18), 13, theme.DIM, align=CENTER)
            return
        is_chosen = name == keeper.hand
        is_lit = self.widgets.declare(Spot(name, card, partial(keeper.records.choose_hand, name)))
        fill = theme.mixed(theme.PANEL, theme.ACCENT, 0.16 * is_chosen)
        painter.box(card, fill, 10, theme.ACCENT if is_lit or is_chosen else theme.EDGE, 2.5 if is_lit else 1)
        for slot, item in reversed(list(enumerate(hand.items))):
            offset = (slot - (len(hand.items) - 1) / 2) * min(card.width / 4.5, 22)
            draw_item(painter, (x + offset, y - 12), *item, 16, is_next=False)
        painter.text(name, (x, card.bottom - 18), 13, bold=is_chosen, align=CENTER)

    def _resume(self, saved: SavedRun) -> None:
        self.app.navigation.show(lambda: ArcadeScreen(self.app, self._keeper, saved.resumed()))

    def _open_guide(self) -> None:
        self.app.navigation.show(lambda: FieldGuideScreen(self.app, self._keeper.records.finds))


def _row_of(run: ArcadeScore) -> tuple[str, ...]:
    points, day = "* " * run.is_assisted + f"{run.points:,}", "daily  " * run.is_daily + str(run.day)
    return (
        points,
        "won" if run.guardians >= len(LANDS) else str(run.guardians + 1),
        clock_time(run.seconds),
        day,
    )
