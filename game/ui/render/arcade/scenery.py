"""How each land and each world of levels looks: its backdrop, and the motes that drift over it."""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.color.codes import Rgb
from game.life.geometry.cells import Area, Point
from game.modes.arcade.tuning import LAND_WIDTH
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.painter import Painter


class Scenery(NamedTuple):
    """One land's look."""

    accent: theme.Color
    low: Rgb  # the backdrop rolls between these two
    high: Rgb
    dot: Point  # half the size of a dot of its lattice, in cells
    wind: Point  # of its motes, in cells a second
    streak: float  # the seconds of its way that a mote is drawn along


SCENERY = (
    Scenery(theme.GREEN, (5, 17, 26), (9, 40, 42), (0.14, 0.14), (1.2, -0.7), 0),
    Scenery(theme.VIOLET, (13, 12, 42), (36, 16, 58), (0.45, 0.07), (-9, 0), 0.12),
    Scenery(theme.ORANGE, (14, 12, 18), (34, 24, 20), (0.22, 0.22), (3, 2), 0),
    Scenery(theme.BLUE, (5, 14, 34), (13, 31, 60), (0.07, 0.45), (-14, 34), 0.06),
    Scenery(theme.RED, (14, 5, 14), (40, 8, 16), (0.16, 0.16), (1.5, -9), 0.07),
)
_INFERNO = Scenery(theme.YELLOW, (16, 8, 10), (44, 24, 10), (0.18, 0.18), (4, -16), 0.05)
WORLD_SCENERY = dict(enumerate((*(SCENERY[index] for index in (0, 2, 3, 1, 4)), _INFERNO), 1))
_BLEND = 90  # cells over which one land's backdrop becomes the next's
_MOTES = [
    (chance.random(), chance.random(), chance.uniform(0.35, 1)) for chance in [Random(0)] for _ in range(36)
]


def scenery_of(ring: int) -> Scenery:
    return SCENERY[ring % len(SCENERY)]


def backdrop(area: Area, step: int, only: Scenery | None = None) -> NDArray[np.float32]:
    """The ground's color over an area, a texel for each `step` cells: the lands', or `only` one."""
    ys, xs = np.ogrid[area.y : area.y + area.height : step, area.x : area.x + area.width : step]
    rings = np.maximum(np.hypot(xs, ys) - _BLEND / 2, 0) / LAND_WIDTH
    first = int(rings.min())
    onward = np.clip((rings - first - 1) * LAND_WIDTH / _BLEND + 1, 0, 1)[..., None]
    waves = np.sin(xs / 47 + 1.4 * np.sin(ys / 61)) + np.sin(ys / 33 + 1.2 * np.sin(xs / 73))
    height = ((waves + 2) / 4)[..., None]
    near, far = (
        np.add(each.low, height * np.subtract(each.high, each.low))
        for each in (only or scenery_of(first), only or scenery_of(first + 1))
    )
    return np.asarray(near + onward * (far - near), np.float32)


def draw_motes(painter: Painter, camera: Camera, scenery: Scenery, time: float) -> None:
    """Specks that lie deeper than the board, and so slide past more slowly."""
    _, _, width, height = painter.screen
    (wind_x, wind_y), (x, y), zoom = scenery.wind, camera.center, width / 160
    for across, down, depth in _MOTES:
        at = (
            (across * width + (wind_x * time - x * 0.7) * depth * zoom) % width,
            (down * height + (wind_y * time - y * 0.7) * depth * zoom) % height,
        )
        tail = at[0] - wind_x * scenery.streak * zoom, at[1] - wind_y * scenery.streak * zoom
        thickness = (1.2 if scenery.streak else 3) * depth
        painter.line(at, tail, theme.faded(scenery.accent, 0.22 * depth), thickness)
