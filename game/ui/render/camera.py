"""Which part of the board is on screen."""

import math

from game.life.geometry.cells import Area, Box, Cell, Path, Point
from game.life.geometry.lattice import SQUARE, Lattice
from game.life.limits import MAX_COORDINATE
from game.sim.physics import Body
from game.sim.vectors import Vec2d, between

CLOSEST, FARTHEST = 96.0, 2.0**-33
_SHARPEST = 2.0**53  # the zoom times the distance from the origin at which floats are two units apart
_NOTCH = 2 ** (1 / 3)
_ZOOM_EASING = 18.0


def eased(rate: float, seconds: float) -> float:
    """Returns the share of the remaining way that a smooth approach covers in this time."""
    return 1 - math.exp(-rate * seconds)


class Camera:
    """A mapping from places on the board to layout units on screen, in floats that hold the farthest cell."""

    def __init__(
        self, screen: Box, center: Point = (0, 0), zoom: float = 16, lattice: Lattice = SQUARE
    ) -> None:
        self.lattice = lattice
        self.is_calm = False  # with reduced motion, a zoom jumps
        self.reach = MAX_COORDINATE  # how far from the origin the board's cells may be
        self.smallest_block = 1.0  # layout units; from far out, cells are drawn in blocks no smaller
        self.is_held_back = False  # whether the last update stopped a zoom that floats could not follow
        self.since_tick = 0.0  # the seconds from the world's last tick to the moment that is shown
        self.screen = screen
        self.center = center
        self.zoom = self._wanted_zoom = zoom  # layout units for each cell
        self._anchor, self._zoom_rate = screen.center, _ZOOM_EASING

    @property
    def _farthest(self) -> float:
        return FARTHEST * MAX_COORDINATE / self.reach

    def to_screen(self, place: Point) -> Point:
        # Spelled out, since this runs hundreds of times in every frame.
        (left, top, width, height), (x, y), zoom = self.screen, self.center, self.zoom
        return left + width / 2 + (place[0] - x) * zoom, top + height / 2 + (place[1] - y) * zoom

    def points_of(self, places: Path) -> Path:
        """Returns where many places are on screen."""
        return places * self.zoom + self.to_screen((0, 0))

    def place_of(self, body: Body) -> Vec2d:
        """Returns where a body is on the board at the moment that is shown, which is between two ticks."""
        return body.position_after(self.since_tick)

    def point_of(self, body: Body) -> Point:
        """Returns where a body is on screen."""
        return self.to_screen(self.place_of(body))

    def to_board(self, point: Point) -> Point:
        return between(self.screen.center, point) / self.zoom + self.center

    def cell_under(self, point: Point) -> Cell:
        return self.lattice.cell_at(self.to_board(point))

    def middle_of(self, cell: Cell) -> Point:
        """Returns where a cell's center is on screen."""
        return self.to_screen(self.lattice.center_of(cell))

    @property
    def seen(self) -> Box:
        return Box(
            *self.to_board(self.screen[:2]), self.screen.width / self.zoom, self.screen.height / self.zoom
        )

    def look_at(self, lattice: Lattice) -> None:
        """Keeps the same cell in the middle when the cells change their shape."""
        self.center, self.lattice = lattice.carried(self.center, self.lattice), lattice

    def rect_of(self, area: Area | Box) -> Box:
        """Returns where an area is on screen. On hexagons an `Area` leans, so pass its `box_of`."""
        return Box(*self.to_screen((area.x, area.y)), area.width * self.zoom, area.height * self.zoom)

    def pan(self, shift: Point) -> None:
        """Moves the view by a distance on screen."""
        x, y = Vec2d(*shift) / self.zoom + self.center
        right, bottom = self.reach * (1 + self.lattice.shear), self.reach * self.lattice.row_height
        self.center = min(max(x, -right), right), min(max(y, -bottom), bottom)

    def zoom_by(self, notches: float, anchor: Point) -> None:
        """Starts an eased zoom that keeps the same cell under the anchor."""
        self.zoom_to(self._wanted_zoom * _NOTCH**notches, anchor)

    def zoom_to(self, zoom: float, anchor: Point, rate: float = _ZOOM_EASING) -> None:
        self._wanted_zoom, self._anchor = min(max(zoom, self._farthest), CLOSEST), anchor
        self._zoom_rate = rate

    def jump_to(self, zoom: float) -> None:
        self.zoom = self._wanted_zoom = max(zoom, self._farthest)

    def fit(self, area: Area | Box, frame: Box, closest: float) -> None:
        """Shows an area in the middle of a part of the screen."""
        self.jump_to(min(frame.width / area.width, frame.height / area.height, closest))
        self.center = between(frame.center, self.screen.center) / self.zoom + area.center

    def glide(self, center: Point, rate: float, seconds: float) -> None:
        self.center = between(self.center, center) * eased(rate, seconds) + self.center

    def update(self, seconds: float) -> None:
        sharpest = _SHARPEST / max(*map(abs, self.center), 1)
        self.is_held_back = self._wanted_zoom > max(sharpest, self.zoom)
        self.zoom = max(self.zoom, self._farthest)
        self._wanted_zoom = max(min(self._wanted_zoom, sharpest), self._farthest)
        if self.zoom == self._wanted_zoom:
            return
        place, ratio = self.to_board(self._anchor), self._wanted_zoom / self.zoom
        is_there = self.is_calm or abs(math.log(ratio)) < 0.003
        self.zoom = self._wanted_zoom if is_there else self.zoom * ratio ** eased(self._zoom_rate, seconds)
        self.center = between(self._anchor, self.screen.center) / self.zoom + place
        self.pan((0, 0))

    def snapped(self, scale: float) -> "Camera":
        """Returns the nearest view that has the board's origin in the middle of a pixel."""
        x, y = self.to_screen((0, 0))
        return self.shaken(((x * scale % 1 - 0.5) / scale, (y * scale % 1 - 0.5) / scale))

    def shaken(self, offset: Point) -> "Camera":
        """Returns a shifted copy to draw with, so that a shake does not spoil the aim."""
        shifted = Camera(self.screen, Vec2d(*offset) / self.zoom + self.center, self.zoom, self.lattice)
        shifted.since_tick, shifted.smallest_block = self.since_tick, self.smallest_block
        return shifted
