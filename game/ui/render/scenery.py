"""Draws a scenery: its backdrop, and the motes that drift over it."""

from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from game.life.color.codes import CODES
from game.life.geometry.cells import Area
from game.play.scenery import CINDERS, DUSK, DUST, GRASS, INFERNO, RAIN, Scenery
from game.sim.vectors import Vec2d
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.painter import Painter

WORLD_SCENERY = dict(enumerate((GRASS, DUST, RAIN, DUSK, CINDERS, INFERNO), 1))
_SHADES = 256
_MOTES = np.array(
    [(chance.random(), chance.random(), chance.uniform(0.35, 1)) for chance in [Random(0)] for _ in range(36)]
)


def accent_of(scenery: Scenery) -> theme.Color:
    return theme.CELLS[CODES[scenery.accent]]


def backdrop(area: Area, size: tuple[int, int], scale: float, scenery: Scenery) -> NDArray[np.float32]:
    """The ground's color over an area, as a picture of some size with a blank fourth channel."""
    xs, ys = (
        np.linspace(start, start + length, count) / scale
        for start, length, count in zip(area[:2], area[2:], size, strict=True)
    )
    ys = ys[:, None]
    waves = np.sin(xs / 47 + 1.4 * np.sin(ys / 61)) + np.sin(ys / 33 + 1.2 * np.sin(xs / 73))
    shades = ((waves + 2) * (_SHADES - 1) / 5 + 0.5).astype(np.intp)
    return np.asarray(_shades_of(scenery).take(shades, axis=0))


@cache
def _shades_of(scenery: Scenery) -> NDArray[np.float32]:
    return np.linspace((*scenery.low, 0), (*scenery.high, 0), _SHADES, dtype=np.float32)


def draw_motes(painter: Painter, camera: Camera, scenery: Scenery, time: float, scale: float = 1) -> None:
    """Specks that lie deeper than the board, and so slide past more slowly."""
    _, _, width, height = painter.screen
    (wind_x, wind_y), (x, y), zoom = scenery.wind, Vec2d(*camera.center) / scale, width / 160
    places, depths = _MOTES[:, :2], _MOTES[:, 2]
    drift = (wind_x * time - x * 0.7) * zoom, (wind_y * time - y * 0.7) * zoom
    heads = (places * (width, height) + depths[:, None] * drift) % (width, height)
    colors = np.tile(accent_of(scenery), (len(heads), 1))
    colors[:, 3] *= 0.22 * depths
    tails = heads - Vec2d(wind_x, wind_y) * scenery.streak * zoom
    painter.lines(heads, tails, colors, (1.2 if scenery.streak else 3) * depths)
