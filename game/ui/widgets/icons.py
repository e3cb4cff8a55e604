"""Small pictures for buttons, each about 20 units wide."""

import math
from collections.abc import Callable

from game.life.geometry.cells import Point
from game.ui import theme
from game.ui.render.painter import Painter
from game.ui.render.rect import Rect
from game.ui.theme import Color

Icon = Callable[[Painter, Point, Color], None]


def play(painter: Painter, at: Point, color: Color) -> None:
    painter.triangle((at[0] + 2, at[1]), 18, color)


def pause(painter: Painter, at: Point, color: Color) -> None:
    for side in (-4.5, 4.5):
        painter.box(Rect.around((at[0] + side, at[1]), 5, 18), color, 1)


def step(painter: Painter, at: Point, color: Color) -> None:
    painter.triangle((at[0] - 1, at[1]), 16, color)
    painter.box(Rect.around((at[0] + 7, at[1]), 3, 16), color, 1)


def step_back(painter: Painter, at: Point, color: Color) -> None:
    painter.triangle((at[0] + 1, at[1]), 16, color, math.pi)
    painter.box(Rect.around((at[0] - 7, at[1]), 3, 16), color, 1)


def face(painter: Painter, at: Point, _color: Color) -> None:
    painter.circle(at, 10, theme.TEXT)
    for side in (-3.2, 3.2):
        painter.circle((at[0] + side, at[1] - 1.5), 2, theme.BACKGROUND)


def tick(painter: Painter, at: Point, color: Color) -> None:
    painter.line((at[0] - 4, at[1]), (at[0] - 1, at[1] + 3.5), color)
    painter.line((at[0] - 1, at[1] + 3.5), (at[0] + 5, at[1] - 4), color)


def cross(painter: Painter, at: Point, color: Color) -> None:
    for side in (-4, 4):
        painter.line((at[0] - 4, at[1] - side), (at[0] + 4, at[1] + side), color)


def lock(painter: Painter, at: Point, color: Color) -> None:
    painter.box(Rect.around((at[0], at[1] - 4), 11, 14), theme.CLEAR, 6, color, 2)
    painter.box(Rect.around((at[0], at[1] + 3), 17, 12), color, 3)


def medal(painter: Painter, at: Point, is_earned: bool, size: float = 12) -> None:
    if is_earned:
        painter.glow(at, 1.4 * size, theme.faded(theme.YELLOW, 0.5))
    fill, edge = (theme.YELLOW, theme.CLEAR) if is_earned else (theme.CLEAR, theme.WALL_EDGE)
    painter.box(Rect.around(at, size), fill, size / 5, edge, 1.5, angle=math.pi / 4)
