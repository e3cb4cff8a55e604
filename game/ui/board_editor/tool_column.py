"""The panel at the left: places for the tools, then the colors. It squeezes to fit a low screen."""

from collections.abc import Callable

from game.life.color.codes import CODES
from game.ui import theme
from game.ui.input.bindings import COLORS, Intent
from game.ui.render.rect import Rect
from game.ui.widgets.widgets import MARGIN, Spot, Widgets

_TOP, _TOOL, _SWATCH, _PADDING = 100, 34, 28, 24


class ToolColumn:
    def __init__(self, widgets: Widgets, spot: Callable[[Intent, Rect, str], Spot], tools: int) -> None:
        self._widgets, self._spot = widgets, spot
        tall = _TOOL * tools + _SWATCH * len(COLORS)
        self._squeeze = min((widgets.painter.screen.bottom - _TOP - _PADDING - 8) / tall, 1)
        self._y: float = _TOP + 6
        widgets.panel(Rect(MARGIN, _TOP, 52, tall * self._squeeze + _PADDING))

    def next_place(self, height: float = _TOOL) -> Rect:
        top, self._y = self._y, self._y + height * self._squeeze
        return Rect(MARGIN + 6, top, 40, self._y - top - 1)

    def draw_colors(self, chosen: int) -> None:
        painter = self._widgets.painter
        painter.box(Rect(MARGIN + 10, self._y + 4, 32, 1), theme.EDGE)
        self._y += 10
        for intent in COLORS:
            rect, code = self.next_place(_SWATCH), CODES[intent.name.lower()]
            is_lit = self._widgets.declare(self._spot(intent, rect, intent.name.capitalize()))
            radius = (11.5 if is_lit and code != chosen else 10) * self._squeeze
            painter.circle(rect.center, radius, theme.CELLS[code])
            painter.glyph(rect.center, 2 * radius, code)
            if code == chosen:
                painter.circle(rect.center, 13.5 * self._squeeze, theme.CLEAR, theme.TEXT, 1.5)
