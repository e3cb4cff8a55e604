"""Draws Life's rule on the board: each cell's number of neighbors, and what will come of it."""

import heapq
import math
from collections.abc import Mapping, Set

from game.life.geometry.cells import Area, Box, Cell, Point, cell_at, center_of
from game.sim.terrain import Terrain
from game.sim.walking.focus_preview import Preview
from game.sim.walking.neighbors import Prospect, Tally, tallies_in
from game.sim.walking.player import Player
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.painter import CENTER, LEFT, RIGHT, Painter
from game.ui.theme import faded

_SIGHT, _STRIDE = 40, 4  # cells around the aim that have numbers, and how far it goes before they follow
_MOST_SHOWN = 200
_SMALLEST_ZOOM = 8


class Counts:
    """The numbers for one board, near the player's aim.

    The `dotted` cells show a wanted color. The `framed` places have a number even while they stay empty.
    """

    def __init__(self, dotted: Set[Cell], framed: Set[Cell]) -> None:
        self._dotted, self._framed = dotted, framed
        self._asked: object = None
        self._tallies: Mapping[Cell, Tally] = {}
        self._notable: list[Cell] = []
        self._armored: set[Cell] = set()

    def update(self, terrain: Terrain, place: Point) -> None:
        middle = round(place[0] / _STRIDE) * _STRIDE, round(place[1] / _STRIDE) * _STRIDE
        if self._asked != (asked := (terrain.grid, terrain.grid.revision, middle)):
            area = Area.around(middle, _SIGHT)
            self._asked, self._tallies = asked, tallies_in(terrain, area)
            self._armored = {cell for cell, color in terrain.live(area).items() if terrain.is_armored(color)}
            notable = (
                cell
                for cell, tally in self._tallies.items()
                if tally.prospect is not Prospect.STAYS_EMPTY or cell in self._framed
            )
            self._notable = heapq.nsmallest(
                _MOST_SHOWN, notable, key=lambda cell: (math.dist(cell, middle), cell)
            )

    def draw(self, painter: Painter, camera: Camera, player: Player, labels: list[Preview]) -> list[Preview]:
        """Draws the numbers. Returns the aim's labels, after one that explains the place under the aim."""
        if camera.zoom < _SMALLEST_ZOOM:
            return labels
        if not player.is_planning:
            self._name_prospects(painter, camera, player.body.position)
        aimed = player.aim and cell_at(player.aim)
        if aimed not in self._notable and (target := player.cutter.target) and target.in_reach:
            aimed = target.cell  # The labels are then all about one cell.
        is_free = aimed not in player.cutter.marks  # A mark needs a number only if it will heal.
        for cell in dict.fromkeys([*self._notable, aimed] if aimed and is_free else self._notable):
            if tally := self._tallies.get(cell):
                has_sign = painter.shows_glyphs or cell in self._armored or cell in self._dotted
                is_marked = (tally.is_alive and has_sign) or cell in player.cutter.marks
                painter.remembered(draw_tally, camera.middle_of(cell), camera.zoom, tally, is_marked)
        if not (aimed and aimed in self._tallies):
            return labels
        around = Area.around(aimed, 1)
        painter.box(camera.rect_of(around), theme.CLEAR, 0.3 * camera.zoom, faded(theme.TEXT, 0.55), 1.2)
        # Beside the cell's own fate, a forecast must say that it is about a cut.
        named = [
            each._replace(label=f"cut: {each.label}") if each.forecast and ":" not in each.label else each
            for each in labels
        ]
        box = Box.bounding([*Box(*around).corners, *(labels[0].box.corners if labels else ())])
        return [Preview(self._tallies[aimed].reason, box, None), *named]

    def _name_prospects(self, painter: Painter, camera: Camera, here: Point) -> None:
        """Writes a word for each kind of change in the nearest pattern, with a line to one such cell."""
        nearest = min(self._notable, key=lambda cell: math.dist(center_of(cell), here), default=None)
        if nearest is None:
            return
        pattern = sorted(cell for cell in self._notable if math.dist(cell, nearest) < 5)
        box = camera.rect_of(Box.bounding(map(center_of, pattern)))
        widest = max(painter.width_of(self._tallies[cell].prospect, 15, bold=True) for cell in pattern)
        side = 1 if box.right + 2 * camera.zoom + widest < painter.screen.right else -1
        edge = box.center[0] + side * (box.width / 2 + 2 * camera.zoom)
        examples = {self._tallies[cell].prospect: cell for cell in pattern[::side]}
        for index, (prospect, cell) in enumerate(sorted(examples.items(), key=lambda each: each[1][1])):
            at = edge, box.center[1] + 24 * (index - (len(examples) - 1) / 2)
            color, (x, y) = _color_of(prospect), camera.middle_of(cell)
            painter.line((x + side * camera.zoom / 2, y), (edge - 6 * side, at[1]), faded(color, 0.6), 1.2)
            painter.text(prospect, at, 15, color, bold=True, outlined=True, align=LEFT if side > 0 else RIGHT)


def _color_of(prospect: Prospect) -> theme.Color:
    return theme.ORANGE if prospect.is_death else theme.ACCENT if prospect is Prospect.BORN else theme.TEXT


def draw_tally(painter: Painter, at: Point, zoom: float, tally: Tally, is_marked: bool = False) -> None:
    """Draws a number on a cell: on a dark disk if it will die, and in an outline if it will be born.

    On a cell that `is_marked` with a glyph, armor or a cross, the number keeps to a corner.
    """
    prospect, size = tally.prospect, round(0.62 * zoom)
    color = _color_of(prospect)
    if is_marked:
        at, size = (at[0] + 0.3 * zoom, at[1] - 0.3 * zoom), round(0.5 * zoom)
        painter.circle(at, 0.55 * size, theme.TEXT if prospect is Prospect.LIVES_ON else theme.BACKGROUND)
    elif prospect.is_death:
        painter.circle(at, 0.37 * zoom, theme.BACKGROUND)
    elif prospect is Prospect.BORN:
        painter.box(Box.around(at, 0.86 * zoom), faded(theme.BACKGROUND, 0.6), 0.2 * zoom, color, 1.5)
    color = {Prospect.LIVES_ON: theme.BACKGROUND, Prospect.STAYS_EMPTY: theme.DIM}.get(prospect, color)
    painter.text(
        str(tally.neighbors), at, size, color, bold=prospect is not Prospect.STAYS_EMPTY, align=CENTER
    )
