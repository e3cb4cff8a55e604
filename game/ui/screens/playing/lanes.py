"""Where each spaceship is heading, so that none arrives unannounced."""

import math

from game.life.analysis import Spaceship, spaceships_in
from game.life.geometry import Area, cell_at
from game.play.terrain import Terrain
from game.play.vectors import moved
from game.ui import theme
from game.ui.drawing.painter import Painter
from game.ui.screens.playing.framing import clear_of_hud
from game.ui.view.camera import Camera

_LENGTH = 20  # cells
_NOSE = 3


class Lanes:
    def __init__(self) -> None:
        self._asked: object = None
        self._is_due = True
        self._ships: list[tuple[Spaceship, int]] = []  # with their colors

    def draw(self, painter: Painter, camera: Camera, terrain: Terrain) -> None:
        # The search waits a frame, since the frame of a beat has enough to do already.
        asked, is_due = (terrain.grid, terrain.grid.revision), self._is_due
        self._is_due = not is_due and self._asked != asked
        if is_due:
            width, height = (int(side / camera.zoom) for side in painter.screen[2:])
            live = terrain.live(Area(*cell_at(camera.to_board((0, 0))), width, height).grown(_LENGTH))
            self._asked, self._ships = (
                asked,
                [(ship, live[min(ship.cells)]) for ship in spaceships_in(live.keys())],
            )
        for ship, color in self._ships:
            _draw_lane(painter, camera, terrain, ship, theme.CELLS[color])


def _draw_lane(
    painter: Painter, camera: Camera, terrain: Terrain, ship: Spaceship, color: theme.Color
) -> None:
    is_seen, enters_view = painter.screen.holds(camera.to_screen(ship.center)), False
    for step in range(_NOSE, _LENGTH):
        place = moved(ship.center, ship.heading, step)
        if cell_at(place) in terrain.blocked:
            break
        at = camera.to_screen(place)
        enters_view |= painter.screen.holds(at)
        painter.circle(at, 2, theme.faded(color, 0.6 * (1 - step / _LENGTH) + 0.18))
    if enters_view and not is_seen:
        edge = clear_of_hud(painter.screen).grown(14).nearest(camera.to_screen(ship.center))
        painter.triangle(edge, 15, theme.faded(color, 0.8), math.atan2(ship.heading[1], ship.heading[0]))
