"""What the player is about to cut: the reach, the target, the marks and the forecast."""

from collections.abc import Iterable

from game.life.geometry import Area, Cell, as_array, center_of
from game.life.grid import Grid
from game.play import tuning
from game.play.forecast import Fate, Forecast, forecast
from game.play.world import Player
from game.ui import theme
from game.ui.drawing import icons
from game.ui.drawing.painter import CENTER, Painter
from game.ui.drawing.rect import Rect
from game.ui.theme import Color, faded
from game.ui.view.camera import Camera

_FATE_COLORS = {
    Fate.DIES: theme.ACCENT,
    Fate.HEALS: theme.GREEN,
    Fate.SETTLES: theme.YELLOW,
    Fate.LAUNCHES: theme.VIOLET,
    Fate.BLOOMS: theme.ORANGE,
}


class AimDisplay:
    def __init__(self) -> None:
        self._asked: object = None
        self._forecast: Forecast | None = None

    def draw(self, painter: Painter, camera: Camera, grid: Grid, player: Player) -> None:
        cutter, origin = player.cutter, camera.to_screen(player.character.position)
        ring = faded(theme.ACCENT, 0.55 if cutter.is_focused else 0.22)
        painter.circle(origin, tuning.REACH * camera.zoom, theme.CLEAR, ring, 1.5)

        outlook = self._outlook(grid, cutter.planned if cutter.is_focused else [])
        if outlook:
            _draw_ghost(painter, camera, outlook)
        for cell in cutter.marks:
            painter.box(
                _frame(camera, cell), faded(theme.BACKGROUND, 0.7), 0.25 * camera.zoom, theme.ACCENT, 2
            )
            icons.cross(painter, camera.to_screen(center_of(cell)), theme.ACCENT)
        if target := cutter.target:
            is_ready = target.cell in cutter.planned
            frame, color = (
                _frame(camera, target.cell).grown(2),
                theme.ACCENT if is_ready else faded(theme.DIM, 0.8),
            )
            if target.in_reach:
                painter.line(origin, frame.center, faded(color, 0.6), 1.2)
            painter.box(frame, theme.CLEAR, 0.28 * camera.zoom, color, 2.5 if is_ready else 1.5)
        if outlook:
            _draw_label(painter, camera, outlook, origin[0])

    def _outlook(self, grid: Grid, cuts: list[Cell]) -> Forecast | None:
        if self._asked != (asked := (grid, grid.revision, cuts)):
            self._asked, self._forecast = asked, forecast(grid, cuts) if cuts else None
        return self._forecast


def _frame(camera: Camera, cell: Cell) -> Rect:
    return camera.rect_of(Area(*cell, 1, 1))


def _draw_ghost(painter: Painter, camera: Camera, outlook: Forecast) -> None:
    """A wash over all that the pattern will pass through, and a frame for each cell that it ends as."""

    def squares(cells: Iterable[Cell], inset: float, fill: Color, edge: Color = theme.CLEAR) -> None:
        for cell in cells:
            painter.box(_frame(camera, cell).grown(-inset * camera.zoom), fill, 0.2 * camera.zoom, edge, 1.5)

    color = _FATE_COLORS[outlook.fate]
    squares(outlook.swept - outlook.pattern, 0.05, faded(color, 0.11))
    squares(outlook.pattern - outlook.remains, 0.05, faded(theme.BACKGROUND, 0.5))
    squares(outlook.remains, 0.07, faded(color, 0.25), color)


def _draw_label(painter: Painter, camera: Camera, outlook: Forecast, character_x: float) -> None:
    """Beside the pattern, on the side away from the character."""
    text = f"{outlook.fate}  ·  {outlook.removed:+}" if outlook.removed else str(outlook.fate)
    color, width = _FATE_COLORS[outlook.fate], painter.width_of(text, bold=True) + 36
    pattern = camera.rect_of(Area.bounding(as_array(outlook.pattern)))
    x = pattern.right + 18 + width / 2 if pattern.center[0] >= character_x else pattern.x - 18 - width / 2
    x = min(max(x, width / 2 + 8), painter.screen.width - width / 2 - 8)
    rect = Rect.around((x, min(max(pattern.y - 12, 24), painter.screen.height - 24)), width, 30)
    painter.box(rect, theme.BACKGROUND, 9, color, 1.2)
    painter.text(text, rect.center, color=color, bold=True, align=CENTER)
