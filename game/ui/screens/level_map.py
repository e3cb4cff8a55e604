"""Choosing a level: one world at a time, with a card for each of its levels."""

from functools import cache, partial
from typing import TYPE_CHECKING

from game.life.geometry import Area
from game.play.levels.attempt import Medal
from game.play.levels.campaign import WORLD_NAMES, Stage, open_stages, stages
from game.ui import theme
from game.ui.drawing import icons, pictures
from game.ui.drawing.painter import CENTER, RIGHT
from game.ui.drawing.rect import Rect
from game.ui.drawing.widgets import MARGIN, Spot
from game.ui.input.bindings import Intent
from game.ui.screens.screen import Screen
from game.ui.theme import Color
from game.ui.view.walls import slabs

if TYPE_CHECKING:
    from game.ui.window import GameWindow

_COLUMNS = 3
_CARD_WIDTH, _CARD_HEIGHT, _GAP = 360, 236, 20


class LevelMapScreen(Screen):
    def __init__(self, window: "GameWindow") -> None:
        super().__init__(window)
        self._records = window.progress.records
        self._open = open_stages(self._records)
        upcoming = next((stage for stage in self._open if stage.id not in self._records), self._open[-1])
        self._world = upcoming.world or 1
        self.widgets.selected = upcoming.id

    def draw(self) -> None:
        self.window.clear()
        painter, (middle, center_y) = self.painter, self.painter.screen.center
        back = Spot(
            "Menu",
            Rect(MARGIN, 14, 68, 36),
            self.on_back,
            tip="Back to the title",
            key=self.bindings[Intent.BACK].label,
        )
        self.widgets.button(back)
        shown = [stage for stage in stages() if stage.world == self._world]
        left, top = middle - (_COLUMNS * (_CARD_WIDTH + _GAP) - _GAP) / 2, center_y - _CARD_HEIGHT + 30

        width = painter.text(f"World {self._world}", (left, top - 42), 30, theme.DIM, bold=True)
        painter.text(WORLD_NAMES[self._world], (left + width + 16, top - 42), 30, theme.GREEN, bold=True)
        earned = sum(len(self._medals(stage)) for stage in shown)
        right = 2 * middle - left
        width = painter.text(
            f"{earned} / {len(Medal) * len(shown)}", (right, top - 40), 18, bold=True, align=RIGHT
        )
        icons.medal(painter, (right - width - 18, top - 40), is_earned=True)
        for index, stage in enumerate(shown):
            row, column = divmod(index, _COLUMNS)
            corner = left + column * (_CARD_WIDTH + _GAP), top + row * (_CARD_HEIGHT + _GAP)
            self._draw_card(stage, Rect(*corner, _CARD_WIDTH, _CARD_HEIGHT))

    def _medals(self, stage: Stage) -> tuple[str, ...]:
        return self._records[stage.id].medals if stage.id in self._records else ()

    def _draw_card(self, stage: Stage, card: Rect) -> None:
        painter, is_open = self.painter, stage in self._open
        is_lit = is_open and self.widgets.declare(
            Spot(stage.id or "", card, partial(self.window.routes.level, stage))
        )
        painter.box(
            card,
            theme.RAISED if is_lit else theme.PANEL,
            14,
            theme.ACCENT if is_lit else theme.EDGE,
            1 + is_lit,
        )
        frame = Rect(card.x + 12, card.y + 12, card.width - 24, 146)
        painter.box(frame, theme.BACKGROUND, 8)
        with painter.fading(1 if is_open else 0.2):
            pictures.thumbnail(painter, frame.grown(-8), stage.level.bounds, _picture_of(stage.id))
        painter.text(
            stage.title, (frame.x + 4, frame.bottom + 24), 18, theme.TEXT if is_open else theme.DIM, bold=True
        )
        if not is_open:
            icons.lock(painter, frame.center, theme.DIM)
            painter.text(
                "Finish an earlier level to open it.", (frame.x + 4, frame.bottom + 52), color=theme.DIM
            )
            return
        painter.text(
            painter.shortened(stage.level.lesson, frame.width - 8),
            (frame.x + 4, frame.bottom + 52),
            color=theme.DIM,
        )
        for index, medal in enumerate(Medal):
            icons.medal(
                painter, (frame.right - 54 + 22 * index, frame.bottom + 24), medal in self._medals(stage)
            )
        if stage.id in self._records:
            badge = Rect(frame.right - 96, frame.y + 6, 90, 22)
            painter.box(badge, theme.faded(theme.PANEL, 0.9), 7)
            painter.text(
                f"best {self._records[stage.id].best_score:,}", badge.center, 12, theme.DIM, align=CENTER
            )


@cache
def _picture_of(stage_id: str) -> list[tuple[Area, Color]]:
    level = next(stage.level for stage in stages() if stage.id == stage_id)
    cells, colors = level.first_grid().within(level.bounds)
    return [
        *((slab, theme.WALL_EDGE) for slab in slabs(level.walls)),
        *(
            (Area(x, y, 1, 1), theme.CELLS[color])
            for (x, y), color in zip(cells.tolist(), colors, strict=True)
        ),
        (Area(*level.start, 1, 1), theme.ACCENT),
    ]
