"""The list of named patterns, to pick a stamp from."""

from functools import cache, partial

from game.formats.files import read_pattern
from game.formats.library import library_files
from game.life.geometry import Area
from game.life.pattern import Pattern
from game.ui import theme
from game.ui.drawing import pictures
from game.ui.drawing.rect import Rect
from game.ui.drawing.widgets import Spot, Widgets
from game.ui.screens.sandbox.tools import Tool, Toolbox

_HEADING, _ROW, _FOOT = 42, 58, 8
_MOST_ROWS = 5
# What a newcomer most wants to try comes first.
_KINDS = ("spaceships", "guns", "methuselahs", "oscillators", "still-lifes")


@cache
def _stamps() -> list[Pattern]:
    return [
        read_pattern(str(file))
        for kind in _KINDS
        for file in library_files().values()
        if file.parent.name == kind
    ]


class LibraryPanel:
    def __init__(self, toolbox: Toolbox) -> None:
        self.rect = Rect(0, 0, 0, 0)
        self._toolbox = toolbox
        self._first = 0.0
        self._rows = _MOST_ROWS

    def scroll(self, rows: float) -> None:
        self._first = min(max(self._first + rows, 0), len(_stamps()) - self._rows)

    def draw(self, widgets: Widgets, room: Rect) -> None:
        self._rows = min(int(room.height - _HEADING - _FOOT) // _ROW, _MOST_ROWS)
        self.rect = panel = room._replace(height=_HEADING + self._rows * _ROW + _FOOT)
        widgets.panel(panel)
        widgets.painter.text("Patterns", (panel.x + 15, panel.y + 23), 15, bold=True)
        first = round(self._first)
        for row, stamp in enumerate(_stamps()[first : first + self._rows]):
            self._draw_row(
                widgets, stamp, Rect(panel.x + 7, panel.y + _HEADING + row * _ROW, panel.width - 21, _ROW)
            )
        self._draw_scroll_bar(widgets, Rect(panel.right - 10, panel.y + _HEADING, 4, self._rows * _ROW))

    def _draw_row(self, widgets: Widgets, stamp: Pattern, row: Rect) -> None:
        painter, toolbox, caption = widgets.painter, self._toolbox, stamp.caption
        is_chosen = toolbox.stamp is not None and toolbox.stamp.caption == caption
        choose = (
            partial(toolbox.choose, Tool.DRAW) if is_chosen else partial(toolbox.choose, Tool.STAMP, stamp)
        )
        if widgets.declare(Spot(caption.name, row, choose, tip=caption.comments[-1])) or is_chosen:
            painter.box(row, theme.faded(theme.ACCENT, 0.2) if is_chosen else theme.RAISED, 8)
        frame = Rect(row.x + 4, row.y + 4, _ROW - 8, _ROW - 8)
        painter.box(frame, theme.BACKGROUND, 8)
        cells = ((Area(x, y, 1, 1), theme.CELLS[toolbox.color]) for x, y in stamp.cells.tolist())
        pictures.thumbnail(painter, frame.grown(-6), stamp.bounds or Area(0, 0, 1, 1), cells)
        x = frame.right + 10
        painter.text(painter.shortened(caption.name, row.right - x, 13, True), (x, row.y + 20), 13, bold=True)
        painter.text(caption.comments[0], (x, row.y + 40), 12, theme.DIM)

    def _draw_scroll_bar(self, widgets: Widgets, track: Rect) -> None:
        step = track.height / len(_stamps())

        def drag(point: tuple[float, float]) -> None:
            self.scroll((point[1] - track.y) / step - self._rows / 2 - self._first)

        is_lit = widgets.declare(Spot("Scroll patterns", track.grown(4), drag=drag))
        thumb = Rect(track.x, track.y + self._first * step, track.width, self._rows * step)
        widgets.painter.box(thumb, theme.ACCENT if is_lit else theme.WALL_EDGE, 2)
