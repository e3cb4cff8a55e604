"""What the pointer does to the board: drawing, erasing, panning, stamping, walls and crates."""

from enum import Enum, auto

from pyglet.window import mouse

from game.life.colors import CODES
from game.life.edits import paint
from game.life.geometry import Area, Cell, Point, cell_at, line
from game.life.pattern import Pattern
from game.play.sandbox import CRATE_SIDE, Sandbox
from game.play.vectors import between
from game.ui import theme
from game.ui.drawing.painter import Painter
from game.ui.view.camera import Camera

# Farther out a stroke would cross millions of cells, none of which can be seen.
DRAWING_ZOOM = 0.5


class Tool(Enum):
    DRAW = auto()
    ERASE = auto()
    PAN = auto()
    STAMP = auto()
    WALL = auto()
    CRATE = auto()


class Toolbox:
    def __init__(self, sandbox: Sandbox, camera: Camera) -> None:
        self.tool = Tool.DRAW
        self.color = CODES["red"]
        self.stamp: Pattern | None = None
        self._sandbox, self._camera = sandbox, camera
        self._in_use: Tool | None = None
        self._last_point: Point = (0, 0)
        self._last_cell = (0, 0)

    def choose(self, tool: Tool, stamp: Pattern | None = None) -> None:
        self.tool, self.stamp = tool, stamp

    def choose_color(self, color: int) -> None:
        self.color = color
        if self.tool is not Tool.STAMP:
            self.choose(Tool.DRAW)

    def press(self, point: Point, button: int) -> None:
        if button == mouse.RIGHT and self.stamp:
            self.choose(Tool.DRAW)
            return
        self._in_use = {mouse.RIGHT: Tool.ERASE, mouse.MIDDLE: Tool.PAN}.get(button, self.tool)
        self._last_point, self._last_cell = point, cell_at(self._camera.to_board(point))
        if self._in_use is Tool.STAMP and self.stamp:
            self._sandbox.apply(self._centered(self.stamp, point).as_edit())
        elif self._in_use is not Tool.PAN and self._camera.zoom < DRAWING_ZOOM:
            self._sandbox.complaint = "Zoom in to draw or erase."
        elif self._in_use is Tool.CRATE:
            self._sandbox.toggle_crate(self._last_cell)
        self.drag(point)

    def drag(self, point: Point) -> None:
        cell = cell_at(self._camera.to_board(point))
        if self._in_use is Tool.PAN:
            self._camera.pan(between(point, self._last_point))
        elif self._camera.zoom >= DRAWING_ZOOM:
            self._stroke(line(self._last_cell, cell))
        self._last_point, self._last_cell = point, cell

    def _stroke(self, cells: list[Cell]) -> None:
        if self._in_use is Tool.DRAW:
            self._sandbox.apply(paint(cells, self.color))
        elif self._in_use is Tool.ERASE:
            self._sandbox.erase(cells)
        elif self._in_use is Tool.WALL:
            self._sandbox.build_walls(cells)

    def release(self) -> None:
        self._in_use = None

    def end_stroke(self) -> None:
        """For when the view jumps, since the stroke would join two far places."""
        if self._in_use is not Tool.PAN:
            self.release()

    def draw_preview(self, painter: Painter, pointer: Point) -> None:
        camera, color = self._camera, theme.CELLS[self.color]
        if self.stamp:
            for x, y in self._centered(self.stamp, pointer).cells.tolist():
                painter.box(camera.rect_of(Area(x, y, 1, 1)), theme.faded(color, 0.5), 0.22 * camera.zoom)
        elif self.tool is not Tool.PAN and camera.zoom >= 4:
            side = CRATE_SIDE if self.tool is Tool.CRATE else 1
            frame = camera.rect_of(Area(*cell_at(camera.to_board(pointer)), side, side)).grown(1)
            painter.box(
                frame, theme.CLEAR, 0.25 * camera.zoom, color if self.tool is Tool.DRAW else theme.DIM, 1.5
            )

    def _centered(self, stamp: Pattern, point: Point) -> Pattern:
        (x, y), bounds = cell_at(self._camera.to_board(point)), stamp.bounds or Area(0, 0, 0, 0)
        return stamp.dyed(self.color).placed((x - bounds.width // 2, y - bounds.height // 2))
