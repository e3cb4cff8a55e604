"""Walls, drawn as one piece where they touch."""

from collections.abc import Iterator, Set
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.life.geometry import Area, Box, Cell, as_array
from game.life.lattice import HEXAGONAL, SQUARE
from game.ui import theme
from game.ui.drawing.painter import Painter
from game.ui.theme import Color
from game.ui.view.camera import Camera

_COMB_ZOOM = 5
_BAR_END = 0.2  # past the center of a run's last hexagon, which hides it


@lru_cache(maxsize=64)
def slabs(walls: frozenset[Cell]) -> list[Area]:
    """Overlapping rectangles that cover the walls, so that no seam shows at a joint."""
    turned = {(y, x) for x, y in walls}
    return sorted(
        _thickened_runs(walls) | {Area(a.y, a.x, a.height, a.width) for a in _thickened_runs(turned)}
    )


def draw_walls(painter: Painter, camera: Camera, walls: frozenset[Cell], accent: theme.Color) -> None:
    if walls:
        edge, fill = theme.mixed(theme.WALL_EDGE, accent, 0.35), theme.mixed(theme.WALL, accent, 0.07)
        (_draw_slabs if camera.lattice is SQUARE else _draw_comb)(painter, camera, walls, edge, fill)


def _draw_slabs(painter: Painter, camera: Camera, walls: frozenset[Cell], edge: Color, fill: Color) -> None:
    rects = [rect for rect in map(camera.rect_of, slabs(walls)) if rect.overlaps(painter.screen)]
    for inset, color in ((0, edge), (1.5, fill)):
        for rect in rects:
            painter.box(rect.grown(-inset), color, 0.2 * camera.zoom - inset)


def _draw_comb(painter: Painter, camera: Camera, walls: frozenset[Cell], edge: Color, fill: Color) -> None:
    """Hexagons along the rim, and a plain bar for the rest of each row, so that a thick wall costs little."""
    is_close, seen = camera.zoom >= _COMB_ZOOM, camera.seen.grown(1)
    rim, rows = _comb(walls)
    for row in rows:
        if (rect := camera.rect_of(row)).overlaps(painter.screen):
            painter.box(rect.grown(0.5), fill if is_close else edge)
    if is_close:
        for x, y in rim[((rim >= seen[:2]) & (rim <= seen.corners[2])).all(axis=1)].tolist():
            painter.hexagon(camera.to_screen((x, y)), camera.zoom, fill, 0.12 * camera.zoom, edge, 1.2)


@lru_cache(maxsize=4)
def _comb(walls: frozenset[Cell]) -> tuple[NDArray[np.float64], list[Box]]:
    """The centers of the hexagons at the rim, and a box within each run along a row."""
    rim = as_array(cell for cell in walls if not walls.issuperset(HEXAGONAL.neighbors(cell)))
    height, rows = HEXAGONAL.row_height, []
    for run in _runs(walls):
        x, y = HEXAGONAL.center_of(run[:2])
        rows.append(Box(x - _BAR_END, y - height / 2, run.width - 1 + 2 * _BAR_END, height))
    return HEXAGONAL.centers_of(rim), rows


def _runs(walls: Set[Cell]) -> Iterator[Area]:
    for x, y in walls:
        if (x - 1, y) not in walls:
            width = 1
            while (x + width, y) in walls:
                width += 1
            yield Area(x, y, width, 1)


def _thickened_runs(walls: Set[Cell]) -> set[Area]:
    """Each run along a row, grown up and down as far as it stays all wall."""
    areas = set()
    for x, y, width, _ in _runs(walls):
        top = bottom = y
        while all((x + step, top - 1) in walls for step in range(width)):
            top -= 1
        while all((x + step, bottom + 1) in walls for step in range(width)):
            bottom += 1
        areas.add(Area(x, top, width, bottom - top + 1))
    return areas
