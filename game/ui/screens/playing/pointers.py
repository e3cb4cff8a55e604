"""Zones and arrows on the board."""

import math

from game.life.geometry import Point
from game.play.vectors import between, moved, with_length
from game.ui import theme
from game.ui.drawing.painter import Painter
from game.ui.drawing.rect import Rect
from game.ui.drawing.widgets import MARGIN
from game.ui.screens.playing.framing import clear_of_hud
from game.ui.screens.playing.panels import GOALS_WIDTH
from game.ui.theme import Color, faded
from game.ui.view.camera import Camera

_LOWEST_PANEL = 114  # the bottom of a list of three goals


def draw_zone(painter: Painter, rect: Rect, label: str, color: Color) -> None:
    if rect.overlaps(painter.screen):
        # Only a border is tinted. Under software GL, tinting a whole meadow costs a tenth of the frame.
        painter.floor(rect, theme.CLEAR, 10, faded(color, 0.08), 10)
        painter.floor(rect, theme.CLEAR, 10, faded(color, 0.6), 2)
        width = painter.width_of(label, 12, bold=True) + 12
        is_under_hud = rect.y - 20 < _LOWEST_PANEL and rect.x < MARGIN + GOALS_WIDTH
        y = rect.y + 14 if is_under_hud else rect.y - 11
        if any(Rect(rect.x + 3, y - 9, width, 18).overlaps(other) for other in painter.word_rects):
            y = rect.bottom + 12  # A neighbor's label is there.
        painter.box(Rect(rect.x + 3, y - 9, width, 18), faded(theme.BACKGROUND, 0.8), 5)
        painter.text(label, (rect.x + 8, y), 12, color, bold=True)


def point_at(painter: Painter, camera: Camera, place: Point, color: Color, time: float) -> None:
    """A pulsing ring on a place, or an arrow at the screen's edge if it is beyond."""
    at, pulse = camera.to_screen(place), 0 if painter.is_calm else math.sin(5 * time)
    if painter.screen.holds(at):
        painter.circle(at, camera.zoom * (1 + 0.12 * pulse), theme.CLEAR, faded(color, 0.85), 2)
        painter.triangle((at[0], at[1] - camera.zoom - 14 - 3 * pulse), 13, color, math.pi / 2)
        return
    edge = clear_of_hud(painter.screen).nearest(at)
    onward = with_length(between(edge, at), 1)
    painter.triangle(moved(edge, onward, 4 * pulse), 20, color, math.atan2(onward[1], onward[0]))
