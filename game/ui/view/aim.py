"""What the player is about to do: the reach, the target, the marks, a throw's path and the forecast."""

from collections.abc import Iterable

from game.life.edits import Edit, erase, paint
from game.life.geometry import Area, Cell, as_array, center_of, gap_to
from game.life.grid import Grid
from game.play import health
from game.play.command import Verb
from game.play.forecast import Fate, Forecast, forecast
from game.play.player import Player
from game.play.throwing import Arc
from game.play.world import World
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
    Fate.DYES: theme.TEXT,
}
_DOT_SPACING = 0.6
_NEAR_MISS = 0.2  # an aim this near a live cell still means that cell


class AimDisplay:
    def __init__(self) -> None:
        self._asked: object = None
        self._forecast: Forecast | None = None

    def draw(self, painter: Painter, camera: Camera, world: World, player: Player) -> None:
        can_cut = Verb.CUT in world.settings.verbs and player.cutter.capacity > 0
        origin, arc = camera.to_screen(player.character.position), player.arc()
        if can_cut:
            ring = faded(theme.ACCENT, 0.55 if player.cutter.is_focused else 0.22)
            painter.circle(origin, player.traits.reach * camera.zoom, theme.CLEAR, ring, 1.5)
        if Verb.PULSE in world.settings.verbs and player.pulses and not world.settings.unlimited:
            painter.circle(
                origin, player.traits.pulse_radius * camera.zoom, theme.CLEAR, faded(theme.YELLOW, 0.35)
            )

        verb, edit = _considered(world, player, arc)
        outlook = self._outlook(world.grid, edit) if edit and len(edit.cells) else None
        if outlook:
            _draw_ghost(painter, camera, outlook, in_true_colors=player.next_bead is not None)
        if arc and player.next_bead:
            _draw_arc(painter, camera, arc, theme.CELLS[player.next_bead])
        if can_cut:
            _draw_cuts(painter, camera, player)
        if outlook:
            change = f"  ·  {outlook.removed:+}" if outlook.removed and verb is not Verb.THROW else ""
            text = f"{'' if verb is Verb.CUT else f'{verb}: '}{outlook.fate}{change}"
            _draw_label(painter, camera, text, _FATE_COLORS[outlook.fate], outlook.pattern, origin[0])
        elif edit:
            _draw_label(painter, camera, "hard: only cracks", theme.DIM, player.cutter.planned, origin[0])

    def _outlook(self, grid: Grid, edit: Edit) -> Forecast | None:
        if self._asked != (asked := (grid, grid.revision, edit.cells.tolist(), edit.colors.tolist())):
            self._asked, self._forecast = asked, forecast(grid, edit)
        return self._forecast


def _considered(world: World, player: Player, arc: Arc | None) -> tuple[Verb, Edit | None]:
    """What focus is asking about: a cut, unless the aim is on a dead cell with a bead in hand."""
    cutter, verbs = player.cutter, world.settings.verbs
    if not cutter.is_focused:
        return Verb.CUT, None
    cuts = cutter.planned if Verb.CUT in verbs else []
    is_on_a_cut = any(player.aim and gap_to(cell, player.aim) < _NEAR_MISS for cell in cuts)
    if arc and player.next_bead and not is_on_a_cut:
        changes = erase(health.fragile(world.grid, cutter.marks)), paint([arc.landing], player.next_bead)
        return Verb.THROW, Edit.joined(changes)
    if not cuts and Verb.PULSE in verbs and player.pulses and (cleared := player.pulse_targets()):
        return Verb.PULSE, erase(cleared)
    return Verb.CUT, erase(health.fragile(world.grid, cuts)) if cuts else None


def _frame(camera: Camera, cell: Cell) -> Rect:
    return camera.rect_of(Area(*cell, 1, 1))


def _draw_cuts(painter: Painter, camera: Camera, player: Player) -> None:
    cutter = player.cutter
    for cell in cutter.marks:
        painter.box(_frame(camera, cell), faded(theme.BACKGROUND, 0.7), 0.25 * camera.zoom, theme.ACCENT, 2)
        icons.cross(painter, camera.to_screen(center_of(cell)), theme.ACCENT)
    if target := cutter.target:
        is_ready = target.cell in cutter.planned
        frame, color = (
            _frame(camera, target.cell).grown(2),
            theme.ACCENT if is_ready else faded(theme.DIM, 0.8),
        )
        if target.in_reach:
            painter.line(camera.to_screen(player.character.position), frame.center, faded(color, 0.6), 1.2)
        painter.box(frame, theme.CLEAR, 0.28 * camera.zoom, color, 2.5 if is_ready else 1.5)


def _draw_arc(painter: Painter, camera: Camera, arc: Arc, color: Color) -> None:
    for dot in range(2, int(arc.length / _DOT_SPACING)):
        painter.circle(camera.to_screen(arc.point_at(dot * _DOT_SPACING)), 1.5, faded(color, 0.55))
    landing = camera.to_screen(center_of(arc.landing))
    painter.circle(landing, 0.32 * camera.zoom, faded(theme.BACKGROUND, 0.6), color, 2.5)


def _draw_ghost(painter: Painter, camera: Camera, outlook: Forecast, in_true_colors: bool) -> None:
    """A wash over all that the pattern will pass through, and a frame for each cell that it ends as."""

    def square(cell: Cell, fill: Color, edge: Color = theme.CLEAR) -> None:
        painter.box(_frame(camera, cell).grown(-0.06 * camera.zoom), fill, 0.2 * camera.zoom, edge, 1.5)

    for cell in outlook.swept - outlook.pattern:
        square(cell, faded(_FATE_COLORS[outlook.fate], 0.11))
    for cell in outlook.pattern - outlook.remains.keys():
        square(cell, faded(theme.BACKGROUND, 0.5))
    for cell, code in outlook.remains.items():
        color = theme.CELLS[code] if in_true_colors else _FATE_COLORS[outlook.fate]
        square(cell, faded(color, 0.25), color)


def _draw_label(
    painter: Painter, camera: Camera, text: str, color: Color, cells: Iterable[Cell], character_x: float
) -> None:
    """Beside the cells, on the side away from the character."""
    width, near = painter.width_of(text, bold=True) + 36, camera.rect_of(Area.bounding(as_array(cells)))
    x = near.right + 18 + width / 2 if near.center[0] >= character_x else near.x - 18 - width / 2
    x = min(max(x, width / 2 + 8), painter.screen.width - width / 2 - 8)
    rect = Rect.around((x, min(max(near.y - 12, 24), painter.screen.height - 24)), width, 30)
    painter.box(rect, theme.BACKGROUND, 9, color, 1.2)
    painter.text(text, rect.center, color=color, bold=True, align=CENTER)
