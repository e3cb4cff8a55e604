"""Short messages that show for a while over any screen."""

from game.ui import theme
from game.ui.drawing.painter import CENTER, Painter
from game.ui.drawing.rect import Rect

_WIDTH, _LINE = 560, 20


class Notices:
    def __init__(self) -> None:
        self._time_left: dict[str, float] = {}
        self._good: set[str] = set()

    def add(self, message: str, is_good: bool = False) -> None:
        self._good = (self._good & self._time_left.keys()) | ({message} if is_good else set())
        self._time_left[message] = 2.5 + len(message) / 15

    def update(self, seconds: float) -> None:
        self._time_left = {
            message: left - seconds for message, left in self._time_left.items() if left > seconds
        }

    def draw(self, painter: Painter) -> None:
        x, top = painter.screen.center[0], 108.0
        for message, left in self._time_left.items():
            lines = painter.wrapped(message, _WIDTH)
            width = max(map(painter.width_of, lines)) + 32
            rect = Rect(x - width / 2, top, width, _LINE * len(lines) + 18)
            with painter.fading(min(3 * left, 1)):
                painter.box(rect, theme.PANEL, 10, theme.GREEN if message in self._good else theme.ORANGE)
                for index, line in enumerate(lines):
                    painter.text(line, (x, top + 19 + _LINE * index), align=CENTER)
            top = rect.bottom + 8
