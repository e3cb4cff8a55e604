"""Walls, drawn as one piece where they touch."""

from collections.abc import Set
from functools import lru_cache

from game.life.geometry import Area, Cell
from game.ui import theme
from game.ui.drawing.painter import Painter
from game.ui.view.camera import Camera


@lru_cache(maxsize=64)
def slabs(walls: frozenset[Cell]) -> list[Area]:
    """Overlapping rectangles that cover the walls, so that no seam shows at a joint."""
    turned = {(y, x) for x, y in walls}
    return sorted(
        _thickened_runs(walls) | {Area(a.y, a.x, a.height, a.width) for a in _thickened_runs(turned)}
    )


def draw_walls(painter: Painter, camera: Camera, walls: frozenset[Cell], accent: theme.Color) -> None:
    rects = [rect for rect in map(camera.rect_of, slabs(walls)) if rect.overlaps(painter.screen)]
    for inset, color in (
        (0, theme.mixed(theme.WALL_EDGE, accent, 0.35)),
        (1.5, theme.mixed(theme.WALL, accent, 0.07)),
    ):
        for rect in rects:
            painter.box(rect.grown(-inset), color, 0.2 * camera.zoom - inset)


def _thickened_runs(walls: Set[Cell]) -> set[Area]:
    """Each run along a row, grown up and down as far as it stays all wall."""
    areas = set()
    for x, y in walls:
        if (x - 1, y) in walls:
            continue
        width = 1
        while (x + width, y) in walls:
            width += 1
        top = bottom = y
        while all((x + step, top - 1) in walls for step in range(width)):
            top -= 1
        while all((x + step, bottom + 1) in walls for step in range(width)):
            bottom += 1
        areas.add(Area(x, top, width, bottom - top + 1))
    return areas
