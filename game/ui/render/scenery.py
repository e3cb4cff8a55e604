"""Draws a scenery: its backdrop, and the motes that drift over it."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from game.life.color.codes import CODES
from game.life.geometry.cells import Area
from game.modes.arcade.tuning import LAND_WIDTH
from game.play.scenery import CINDERS, DUSK, DUST, GRASS, INFERNO, RAIN, Scenery
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.painter import Painter

WORLD_SCENERY = dict(enumerate((GRASS, DUST, RAIN, DUSK, CINDERS, INFERNO), 1))
_BLEND = 90  # cells over which one land's backdrop becomes the next's
_MOTES = [
    (chance.random(), chance.random(), chance.uniform(0.35, 1)) for chance in [Random(0)] for _ in range(36)
]


def accent_of(scenery: Scenery) -> theme.Color:
    return theme.CELLS[CODES[scenery.accent]]


def backdrop(area: Area, step: int, sceneries: Sequence[Scenery]) -> NDArray[np.float32]:
    """The ground's color over an area, a texel for each `step` cells. The sceneries lie around the origin."""
    ys, xs = np.ogrid[area.y : area.y + area.height : step, area.x : area.x + area.width : step]
    rings = np.maximum(np.hypot(xs, ys) - _BLEND / 2, 0) / LAND_WIDTH
    first = int(rings.min())
    onward = np.clip((rings - first - 1) * LAND_WIDTH / _BLEND + 1, 0, 1)[..., None]
    waves = np.sin(xs / 47 + 1.4 * np.sin(ys / 61)) + np.sin(ys / 33 + 1.2 * np.sin(xs / 73))
    height = ((waves + 2) / 4)[..., None]
    near, far = (
        np.add(each.low, height * np.subtract(each.high, each.low))
        for each in (sceneries[number % len(sceneries)] for number in (first, first + 1))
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
        painter.line(at, tail, theme.faded(accent_of(scenery), 0.22 * depth), thickness)
