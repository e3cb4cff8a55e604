"""Asking the maker of a level to point at a place, an area or some cells, in place of the tool in hand."""

from collections.abc import Callable
from typing import NamedTuple

from game.life.geometry.cells import Area, Cell, as_array, line
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.painter import Painter

_CLICKED_RADIUS = 2  # a click where a drag was asked for gives a small area
_LONGEST_STROKE = 100


class Request(NamedTuple):
    prompt: str
    take_area: Callable[[Area], object] | None = None  # at the end of a drag
    take_cell: Callable[[Cell], object] | None = None  # at the end of a click
    paint: Callable[[list[Cell], bool], object] | None = None  # all along a stroke; True at its start


class Placing:
    def __init__(self) -> None:
        self.request: Request | None = None
        self._ends: tuple[Cell, Cell] | None = None

    def ask(self, request: Request | None) -> None:
        self.request, self._ends = request, None

    def press(self, cell: Cell) -> None:
        self._ends = cell, cell
        if self.request and self.request.paint:
            self.request.paint([cell], True)

    def drag(self, cell: Cell) -> None:
        if self._ends and self.request and cell != (last := self._ends[1]):
            self._ends = self._ends[0], cell
            if self.request.paint and max(abs(cell[0] - last[0]), abs(cell[1] - last[1])) < _LONGEST_STROKE:
                self.request.paint(line(last, cell), False)

    def release(self) -> None:
        """Painting goes on until it is put down. The others end here, and may ask for something more."""
        request, ends, self._ends = self.request, self._ends, None
        if request and ends and not request.paint:
            self.request = None
            if request.take_area:
                is_click = ends[0] == ends[1]
                request.take_area(Area.around(ends[0], _CLICKED_RADIUS) if is_click else _spanned(ends))
            elif request.take_cell:
                request.take_cell(ends[1])

    def draw(self, painter: Painter, camera: Camera, pointed: Cell | None) -> None:
        if self._ends and self.request and self.request.take_area:
            area = _spanned(self._ends)
        elif pointed:
            area = Area(*pointed, 1, 1)
        else:
            return
        painter.box(camera.rect_of(area).grown(1), theme.faded(theme.YELLOW, 0.12), 5, theme.YELLOW, 2)


def _spanned(ends: tuple[Cell, Cell]) -> Area:
    return Area.bounding(as_array(ends))
