"""Draws what the player is about to do: the reach, the target, a throw's path and the forecast."""

import heapq
import math
from itertools import islice
from typing import NamedTuple

from game.jobs import Job
from game.life.color.codes import DEAD
from game.life.geometry.cells import Box, Cell, Point
from game.life.grid import Grid
from game.sim.commands import Verb
from game.sim.terrain import Terrain
from game.sim.walking import tuning
from game.sim.walking.focus_preview import FocusOption, Preview, focus_options, previewing, refusal
from game.sim.walking.forecast import Fate, Forecast
from game.sim.walking.player import Player
from game.sim.walking.throwing import Arc
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.cell_marks import draw_cell
from game.ui.render.painter import CENTER, Painter
from game.ui.theme import Color, faded
from game.ui.widgets import icons

_FATE_COLORS = {
    Fate.DIES: theme.ACCENT,
    Fate.HEALS: theme.GREEN,
    Fate.SETTLES: theme.YELLOW,
    Fate.LAUNCHES: theme.VIOLET,
    Fate.BLOOMS: theme.ORANGE,
    Fate.DYES: theme.TEXT,
}
_DOT_SPACING = 0.6
_LARGEST_GHOST = 900  # cells
_WORK = 12  # steps of forecasting in each frame


class _GhostCell(NamedTuple):
    """One cell of the ghost, which is the translucent picture of a forecast."""

    cell: Cell
    fill: Color
    edge: Color = theme.CLEAR
    glyph: int = DEAD


class AimDisplay:
    """The display of the local player's aim. A forecast shows until the next is ready, a few frames on."""

    def __init__(self) -> None:
        self.shows_forecast = True
        self._asked: object = None
        self._job: Job[None] | None = None
        self._previews: list[Preview] = []
        self._ghost: list[_GhostCell] = []

    def draw(
        self, painter: Painter, camera: Camera, terrain: Terrain, player: Player, has_verdicts: bool
    ) -> list[Preview]:
        """Draws all but the labels, which it returns.

        Without verdicts there is only the ghost, whose tint then tells nothing.
        """
        grid, rules = terrain.grid, player.rules
        can_cut = Verb.CUT in rules.verbs and player.cutter.capacity > 0
        origin, arc = camera.point_of(player.character.body), player.arc(terrain)
        if can_cut:
            ring = faded(theme.ACCENT, 0.55 if player.cutter.is_focused else 0.22)
            reach = tuning.REACH * camera.zoom
            painter.circle(origin, reach, theme.CLEAR, ring, 1.5)
        if Verb.PULSE in rules.verbs and player.pulses and not rules.unlimited:
            radius = tuning.PULSE_RADIUS * camera.zoom
            painter.circle(origin, radius, theme.CLEAR, faded(theme.YELLOW, 0.35))

        options = focus_options(terrain, player) if self.shows_forecast else []
        if not options:
            self._asked, self._job, self._previews, self._ghost = None, None, [], []
        elif self._job:  # It is finished even if outdated, or a quick board would never get any.
            self._job = self._job if len(list(islice(self._job, _WORK))) == _WORK else None
        elif self._asked != (asked := (grid, grid.revision, options, has_verdicts)):
            self._asked, self._job = asked, self._forecasting(camera, grid, player, options, has_verdicts)
        _draw_ghost(painter, camera, self._ghost)
        if arc and player.next_bead:
            _draw_arc(painter, camera, arc, player.next_bead)
        if can_cut:
            _draw_cuts(painter, camera, player)
        labels = [each for each in self._previews if has_verdicts or not each.forecast]
        return labels or (refusal(terrain, player) if can_cut and not options else [])

    def _forecasting(
        self, camera: Camera, grid: Grid, player: Player, options: list[FocusOption], has_verdicts: bool
    ) -> Job[None]:
        previews = []
        for option in options:
            previews.append((yield from previewing(grid, option)))
        first = previews[0].forecast
        ghost = _ghost_of(first, Verb.THROW in player.rules.verbs, has_verdicts) if first else []
        self._previews = previews
        self._ghost = _nearest(ghost, camera, player.aim or player.character.position)


def _draw_cuts(painter: Painter, camera: Camera, player: Player) -> None:
    cutter = player.cutter
    for cell in cutter.marks:
        draw_cell(painter, camera, cell, faded(theme.BACKGROUND, 0.7), theme.ACCENT, 2, rounding=0.25)
        icons.cross(painter, camera.middle_of(cell), theme.ACCENT)
    if target := cutter.target:
        is_ready = target.cell in cutter.planned
        color = theme.ACCENT if is_ready else faded(theme.DIM, 0.8)
        if target.in_reach:
            origin = camera.point_of(player.character.body)
            painter.line(origin, camera.middle_of(target.cell), faded(color, 0.6), 1.2)
        border = 2.5 if is_ready else 1.5
        draw_cell(painter, camera, target.cell, theme.CLEAR, color, border, grown=2, rounding=0.28)


def _draw_arc(painter: Painter, camera: Camera, arc: Arc, code: int) -> None:
    color = theme.CELLS[code]
    for dot in range(2, int(arc.length / _DOT_SPACING)):
        painter.circle(camera.to_screen(arc.point_at(dot * _DOT_SPACING)), 1.5, faded(color, 0.55))
    landing = camera.middle_of(arc.landing)
    painter.circle(landing, 0.32 * camera.zoom, faded(theme.BACKGROUND, 0.6), color, 2.5)
    painter.glyph(landing, 0.64 * camera.zoom, code)


def _ghost_of(forecast: Forecast, in_true_colors: bool, has_verdict: bool) -> list[_GhostCell]:
    """Tints every cell that the pattern will pass through, and outlines those that it ends as."""
    tint = _FATE_COLORS[forecast.fate] if has_verdict else theme.TEXT
    changed = forecast.pattern | forecast.consumed
    swept = [_GhostCell(cell, faded(tint, 0.11)) for cell in forecast.swept - changed]
    gone = [_GhostCell(cell, faded(theme.BACKGROUND, 0.5)) for cell in changed - forecast.remains.keys()]
    ends = []
    for cell, code in forecast.remains.items():
        color = theme.CELLS[code] if in_true_colors else tint
        ends.append(_GhostCell(cell, faded(color, 0.25), color, code if in_true_colors else DEAD))
    return swept + gone + ends


def _nearest(ghost: list[_GhostCell], camera: Camera, place: Point) -> list[_GhostCell]:
    """Keeps the cells nearest to a place, since under an exploding rule all of them would hide the board."""
    if len(ghost) <= _LARGEST_GHOST:
        return ghost
    return heapq.nsmallest(
        _LARGEST_GHOST, ghost, key=lambda each: math.dist(camera.lattice.center_of(each.cell), place)
    )


def _draw_ghost(painter: Painter, camera: Camera, ghost: list[_GhostCell]) -> None:
    for cell, fill, edge, code in ghost:
        draw_cell(painter, camera, cell, fill, edge, grown=-0.06 * camera.zoom, rounding=0.2)
        if code:
            painter.glyph(camera.middle_of(cell), 0.8 * camera.zoom, code)


def draw_labels(
    painter: Painter, camera: Camera, previews: list[Preview], character_x: float, room: Box
) -> None:
    """Names each outcome beside its cells, away from the character and within `room`'s sides."""
    width = max(painter.width_of(each.label, bold=True) for each in previews) + 36
    near = camera.rect_of(previews[0].box)
    left, right = near.x - 18 - width / 2, near.right + 18 + width / 2
    fits_left, fits_right = left - width / 2 > room.x, right + width / 2 < room.right
    x = right if (near.center[0] >= character_x and fits_right) or not fits_left else left
    x = min(max(x, room.x + width / 2 + 8), room.right - width / 2 - 8)
    y = min(max(near.y - 12, 110), painter.screen.height - 150)
    for index, each in enumerate(previews):
        color = _FATE_COLORS[each.forecast.fate] if each.forecast else theme.DIM
        rect = Box.around((x, y + 34 * index), width, 30)
        painter.box(rect, theme.BACKGROUND, 9, color, 1.2)
        painter.text(each.label, rect.center, color=color, bold=True, align=CENTER)
