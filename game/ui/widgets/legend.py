"""The seven colors with their names, which is where a player learns the glyphs."""

from game.life.color.codes import CODES
from game.life.geometry.cells import Point
from game.ui import theme
from game.ui.render.painter import CENTER, Painter
from game.ui.render.rect import Rect

HEIGHT = 42
_STRIDE, _SWATCH = 46, 22


def draw_legend(painter: Painter, center: Point) -> None:
    for index, (name, code) in enumerate(CODES.items()):
        x, y = center[0] + _STRIDE * (index - len(CODES) // 2), center[1] - 8
        painter.box(Rect.around((x, y), _SWATCH), theme.CELLS[code], 5)
        painter.glyph((x, y), _SWATCH, code)
        painter.text(name, (x, y + 21), 12, theme.DIM, align=CENTER)
