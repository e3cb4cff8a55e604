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
from game.ui.drawing.widgets import Spot
from game.ui.screens.screen import Screen
from game.ui.theme import Color
from game.ui.view.walls import slabs

if TYPE_CHECKING:
    from game.ui.window import GameWindow

_COLUMNS = 3
_CARD_WIDTH, _CARD_HEIGHT, _GAP = 360, 236, 20


class LevelMapScreen(Screen):
    def __init__(self, window: "GameWindow", last_played: Stage | None) -> None:
        super().__init__(window)
        self._records = window.progress.records
        self._open = open_stages(self._records)
        upcoming = next((stage for stage in self._open if stage.id not in self._records), self._open[-1])
        chosen = last_played if last_played and last_played in self._open else upcoming
        self._world = chosen.world or 1
        self.widgets.selected = chosen.id

    def draw(self) -> None:
        self.window.clear()
        self.draw_back_button()
        middle, center_y = self.painter.screen.center
        width = _COLUMNS * (_CARD_WIDTH + _GAP) - _GAP
        left, top = middle - width / 2, center_y - _CARD_HEIGHT + 50
        stride = (width + _GAP / 2) / len(WORLD_NAMES)
        for index, world in enumerate(WORLD_NAMES):
            self._draw_tab(world, Rect(left + index * stride, top - 92, stride - _GAP / 2, 66))
        for index, stage in enumerate(_stages_of(self._world)):
            row, column = divmod(index, _COLUMNS)
            corner = left + column * (_CARD_WIDTH + _GAP), top + row * (_CARD_HEIGHT + _GAP)
            self._draw_card(stage, Rect(*corner, _CARD_WIDTH, _CARD_HEIGHT))

    def _draw_tab(self, world: int, tab: Rect) -> None:
        painter, accent, members = self.painter, theme.WORLD_ACCENTS[world], _stages_of(world)
        is_lit = self.widgets.declare(Spot(WORLD_NAMES[world], tab, partial(setattr, self, "_world", world)))
        fill = theme.mixed(theme.PANEL, accent, 0.16) if world == self._world else theme.PANEL
        edge = theme.ACCENT if is_lit else accent if world == self._world else theme.EDGE
        painter.box(tab, fill, 12, edge, 1 + is_lit)
        painter.text(f"WORLD {world}", (tab.x + 16, tab.y + 19), 11, theme.DIM, bold=True)
        painter.text(WORLD_NAMES[world], (tab.x + 16, tab.y + 43), 21, accent, bold=True)
        if not any(stage in self._open for stage in members):
            icons.lock(painter, (tab.right - 26, tab.center[1]), theme.DIM)
            return
        earned = f"{sum(len(self._medals(stage)) for stage in members)} / {len(Medal) * len(members)}"
        width = painter.text(earned, (tab.right - 14, tab.y + 19), 12, theme.DIM, bold=True, align=RIGHT)
        icons.medal(painter, (tab.right - width - 25, tab.y + 19), is_earned=True, size=8)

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


def _stages_of(world: int) -> list[Stage]:
    return [stage for stage in stages() if stage.world == world]


@cache
def _picture_of(stage_id: str) -> list[tuple[Area, Color]]:
    level = next(stage.level for stage in stages() if stage.id == stage_id)
    cells, colors, _ = level.first_grid().within(level.bounds)
    return [
        *((slab, theme.WALL_EDGE) for slab in slabs(level.walls)),
        *((Area(*crate), theme.CRATE_EDGE) for crate in level.crates),
        *(
            (Area(x, y, 1, 1), theme.CELLS[color])
            for (x, y), color in zip(cells.tolist(), colors, strict=True)
        ),
        (Area(*level.start, 1, 1), theme.ACCENT),
    ]
