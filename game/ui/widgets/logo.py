"""The game's name, made of cells."""

import math

from game.life.color.codes import HUES
from game.life.geometry.cells import Point
from game.ui import theme
from game.ui.render.painter import Painter
from game.ui.render.rect import Rect

_LOGO = """\
o...ooo.ooo.ooo.o...o..o..o..o.ooo
o....o..o...o...o...o.o.o.o.o..o..
o....o..oo..oo..o.o.o.ooo.oo...oo.
o....o..o...o...o.o.o.o.o.o.o..o..
ooo.ooo.o...ooo..o.o..o.o.o..o.ooo""".splitlines()
_LOGO_CELLS = [(x, y) for y, row in enumerate(_LOGO) for x, mark in enumerate(row) if mark == "o"]


def draw_logo(painter: Painter, center: Point, cell: float, seconds: float) -> None:
    """Draws the name in live cells, with the hues drifting through it."""
    seconds = 0 if painter.is_calm else seconds
    columns, rows = len(_LOGO[0]), len(_LOGO)
    cells = [
        (
            (center[0] + (x + 0.5 - columns / 2) * cell, center[1] + (y + 0.5 - rows / 2) * cell),
            theme.CELLS[1 + math.floor(x * 6 - seconds * 8) % HUES],
        )
        for x, y in _LOGO_CELLS
    ]
    for at, color in cells:
        painter.glow(at, 1.7 * cell, theme.faded(color, 0.22))
    for at, color in cells:
        painter.box(Rect.around(at, 0.86 * cell), color, 0.2 * cell)
