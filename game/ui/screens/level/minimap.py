"""A small map of a level that is far larger than the screen: its walls, zones, fires and prizes."""

from collections.abc import Sequence

import numpy as np

from game.life.geometry.cells import Area, Box, Point
from game.modes.campaign.flight_run import FlightRun
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.cell_marks import Zone
from game.ui.render.painter import Painter
from game.ui.render.walls import slabs
from game.ui.widgets.widgets import MARGIN

_WIDEST, _TALLEST = 230, 96
_SHIFT = 3  # A dot stands for 8 × 8 cells.
_EVERY = 4  # generations
_MOST_DOTS = 400


class Minimap:
    """A small map of a flying level.

    It finds the fire only now and then, since that steps a copy of the whole board.
    """

    def __init__(self, attempt: FlightRun) -> None:
        self._attempt, self._walls = attempt, slabs(attempt.level.walls)
        self._found_at = -1
        self._fire: list[tuple[Point, theme.Color]] = []

    def draw(self, painter: Painter, zones: Sequence[Zone]) -> None:
        attempt, bounds = self._attempt, self._attempt.level.bounds
        if self._found_at != attempt.world.grid.generation // _EVERY:
            self._find_fire()
        zoom = min(_WIDEST / bounds.width, _TALLEST / bounds.height)
        width, height = zoom * bounds.width, zoom * bounds.height
        frame = Box(painter.screen.right - MARGIN - width, 88, width, height)
        camera = Camera(painter.screen)
        camera.fit(bounds, frame, zoom)
        painter.box(frame, theme.faded(theme.BACKGROUND, 0.94), 3)
        for wall in self._walls:
            painter.box(camera.rect_of(wall).grown(0.3), theme.WALL_EDGE)
        for zone in zones:
            painter.box(camera.rect_of(zone.area), theme.faded(zone.color, 0.25), 1, zone.color, 1)
        for place, color in self._fire:
            painter.box(Box.around(camera.to_screen(place), 3), color)
        painter.circle(camera.to_screen(attempt.position), 3.5, theme.WHITE, theme.BACKGROUND, 1)

    def _find_fire(self) -> None:
        grid, bounds = self._attempt.world.grid, self._attempt.level.bounds
        self._found_at, later, side = grid.generation // _EVERY, grid.copy(), 2**_SHIFT
        later.step(2)
        now = grid.picture(bounds)
        changed = now * ((later.picture(bounds) == 0) | np.isin(now, self._attempt.wanted_colors))
        padded = np.pad(changed, [(0, -length % side) for length in changed.shape])
        colors = padded.reshape(len(padded) // side, side, -1, side).max(axis=(1, 3))
        dots = np.argwhere(colors)
        self._fire = [
            (Area(x * side, y * side, side, side).center, theme.CELLS[colors[y, x]])
            for y, x in dots[:: len(dots) // _MOST_DOTS + 1].tolist()
        ]
