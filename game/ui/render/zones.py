"""Draws the areas of the board that a level's goals refer to."""

from collections.abc import Iterable
from typing import NamedTuple

from game.life.geometry.cells import Area
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.painter import Painter
from game.ui.render.rect import Rect
from game.ui.theme import Color, faded
from game.ui.widgets.widgets import GOALS_WIDTH, MARGIN

_LOWEST_PANEL = 114  # the bottom of a list of three goals


class Zone(NamedTuple):
    """An outlined area with a label."""

    area: Area
    label: str
    color: Color


def draw_zones(painter: Painter, camera: Camera, zones: Iterable[Zone]) -> None:
    for area, _, color in zones:
        painter.box(camera.rect_of(area), faded(color, 0.05), 10, faded(color, 0.6), 2)


def label_zones(painter: Painter, camera: Camera, zones: Iterable[Zone]) -> None:
    for area, label, color in zones:
        rect = camera.rect_of(area)
        if not rect.overlaps(painter.screen):
            continue
        width = painter.width_of(label, 12, bold=True) + 12
        is_under_hud = rect.y - 20 < _LOWEST_PANEL and rect.x < MARGIN + GOALS_WIDTH
        y = rect.y + 14 if is_under_hud else rect.y - 11
        if any(map(Rect(rect.x + 3, y - 9, width, 18).overlaps, painter.word_rects)):
            y = rect.bottom + 12  # A neighbor's label is there.
        painter.box(Rect(rect.x + 3, y - 9, width, 18), faded(theme.BACKGROUND, 0.8), 5)
        painter.text(label, (rect.x + 8, y), 12, color, bold=True)
