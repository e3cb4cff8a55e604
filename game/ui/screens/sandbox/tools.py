"""What the pointer does to the board."""

from enum import Enum, auto

from pyglet.window import mouse

from game.life.colors import CODES
from game.life.edits import paint
from game.life.geometry import Area, Cell, Point, cell_at, line
from game.life.pattern import Pattern
from game.play.editing import BRUSH_SIZES, brushed, rectangle, spanned
from game.play.sandbox import CRATE_SIDE, Sandbox
from game.play.selection import Selection
from game.play.vectors import between
from game.ui import theme
from game.ui.drawing.painter import Painter
from game.ui.view.camera import Camera

# Farther out a stroke would cross millions of cells, none of which can be seen.
DRAWING_ZOOM = 0.5
_LONGEST_SHAPE = 20_000
_MOST_PREVIEWED = 2500


class Tool(Enum):
    DRAW = auto()
    ERASE = auto()
    LINE = auto()
    RECTANGLE = auto()
    SELECT = auto()
    PAN = auto()
    WALL = auto()
    CRATE = auto()


_SHAPES = {Tool.LINE: line, Tool.RECTANGLE: rectangle}
BRUSHES = {Tool.DRAW, Tool.ERASE, Tool.WALL, *_SHAPES}


class Toolbox:
    def __init__(self, sandbox: Sandbox, camera: Camera) -> None:
        self.tool = Tool.DRAW
        self.color = CODES["red"]
        self.brush = BRUSH_SIZES[0]
        self.stamp: Pattern | None = None  # floats under the pointer, in place of the tool
        self.selection = Selection(sandbox)
        self._sandbox, self._camera = sandbox, camera
        self._in_use: Tool | None = None
        self._moving: Pattern | None = None
        self._last_point: Point = (0, 0)
        self._first_cell = self._last_cell = (0, 0)

    def choose(self, tool: Tool) -> None:
        self.release()
        self.tool, self.stamp = tool, None
        if tool not in (Tool.SELECT, Tool.PAN):
            self.selection.area = None

    def choose_color(self, color: int) -> None:
        self.color = color
        if self.stamp:
            self.stamp = self.stamp.dyed(color)
        elif self.tool not in (Tool.SELECT, *_SHAPES):
            self.choose(Tool.DRAW)

    def next_brush(self) -> None:
        self.brush = BRUSH_SIZES[(BRUSH_SIZES.index(self.brush) + 1) % len(BRUSH_SIZES)]

    def press(self, point: Point, button: int) -> None:
        self.release()
        cell = self._first_cell = self._last_cell = cell_at(self._camera.to_board(point))
        self._last_point, tool = (
            point,
            {mouse.RIGHT: Tool.ERASE, mouse.MIDDLE: Tool.PAN}.get(button, self.tool),
        )
        if self.stamp and button == mouse.RIGHT:
            self.stamp = None
        elif self.stamp and button == mouse.LEFT:
            self._sandbox.checkpoint()
            self._sandbox.apply(_centered(self.stamp, cell).as_edit())
        elif tool is Tool.SELECT:
            self._in_use, area = tool, self.selection.area
            self._moving = self.selection.contents() if area and area.holds(cell) else None
            self.selection.area = area if self._moving else None
        elif tool is not Tool.PAN and self._camera.zoom < DRAWING_ZOOM:
            self._sandbox.complaint = "Zoom in to draw or erase."
        elif tool is Tool.CRATE:
            self._sandbox.checkpoint()
            self._sandbox.toggle_crate(cell)
        else:
            self._in_use = tool
            if tool is not Tool.PAN:
                self._sandbox.checkpoint()
            self.drag(point)

    def drag(self, point: Point) -> None:
        cell = cell_at(self._camera.to_board(point))
        if self._in_use is Tool.PAN:
            self._camera.pan(between(point, self._last_point))
        elif self._in_use is Tool.SELECT and not self._moving:
            self.selection.area = spanned(self._first_cell, cell)
        elif self._in_use in BRUSHES - _SHAPES.keys():
            self._stroke(line(self._last_cell, cell))
        self._last_point, self._last_cell = point, cell

    def release(self) -> None:
        if self._in_use in _SHAPES:
            self._stroke(self._shape())
        elif self._moving and self._last_cell != self._first_cell:
            self.selection.move(self._moving, self._offset())
        self.cancel()

    def cancel(self) -> None:
        """Ends a drag without finishing it, for when the board or the view changes under it."""
        self._in_use = self._moving = None

    def end_stroke(self) -> None:
        """For a zoom, after which a stroke would join two far places."""
        if self._in_use in BRUSHES - _SHAPES.keys():
            self.cancel()

    def _offset(self) -> Cell:
        return self._last_cell[0] - self._first_cell[0], self._last_cell[1] - self._first_cell[1]

    def _shape(self) -> list[Cell]:
        if self._in_use not in _SHAPES or max(map(abs, self._offset())) > _LONGEST_SHAPE:
            return []
        return _SHAPES[self._in_use](self._first_cell, self._last_cell)

    def _stroke(self, path: list[Cell]) -> None:
        cells = brushed(path, self.brush)
        if self._in_use is Tool.ERASE:
            self._sandbox.erase(cells)
        elif self._in_use is Tool.WALL:
            self._sandbox.build_walls(cells)
        else:
            self._sandbox.apply(paint(cells, self.color))

    def draw_preview(self, painter: Painter, pointer: Point | None) -> None:
        camera = self._camera
        if area := self.selection.area:
            painter.box(camera.rect_of(area).grown(1), theme.faded(theme.ACCENT, 0.08), 2, theme.ACCENT, 1.5)
        if self._moving and (bounds := self._moving.bounds):
            x, y = self._offset()
            self._draw_ghost(painter, self._moving.placed((bounds.x + x, bounds.y + y)))
        elif shape := self._shape():
            self._draw_ghost(painter, Pattern(*paint(brushed(shape, self.brush), self.color)))
        if pointer is None:
            return
        cell = cell_at(camera.to_board(pointer))
        if self.stamp:
            self._draw_ghost(painter, _centered(self.stamp, cell))
        elif self.tool not in (Tool.PAN, Tool.SELECT) and camera.zoom >= 2 and not self._sandbox.player:
            tip = (
                Area(*cell, CRATE_SIDE, CRATE_SIDE)
                if self.tool is Tool.CRATE
                else Area.around(cell, self.brush // 2)
            )
            color = theme.CELLS[self.color] if self.tool in (Tool.DRAW, *_SHAPES) else theme.DIM
            painter.box(
                camera.rect_of(tip).grown(1), theme.CLEAR, camera.zoom * (tip.width - 0.5) / 2.5, color, 1.5
            )

    def _draw_ghost(self, painter: Painter, pattern: Pattern) -> None:
        """Of a large pattern, only some cells and a frame."""
        camera, every = self._camera, len(pattern.cells) // _MOST_PREVIEWED + 1
        for (x, y), color in zip(
            pattern.cells[::every].tolist(), pattern.colors[::every].tolist(), strict=True
        ):
            rect = camera.rect_of(Area(x, y, 1, 1)).grown(max(1 - camera.zoom, 0))
            painter.box(rect, theme.faded(theme.CELLS[color], 0.55), 0.22 * camera.zoom)
        if every > 1 and (bounds := pattern.bounds):
            painter.box(camera.rect_of(bounds), theme.CLEAR, 0, theme.DIM)


def _centered(stamp: Pattern, cell: Cell) -> Pattern:
    bounds = stamp.bounds or Area(0, 0, 0, 0)
    return stamp.placed((cell[0] - bounds.width // 2, cell[1] - bounds.height // 2))
