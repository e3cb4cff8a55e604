"""Draws the wake behind a character, and the loops that it closes."""

from itertools import pairwise

import numpy as np

from game.life.geometry.cells import Path, Point
from game.sim.flying.flyer import USUAL_TRAITS
from game.sim.vectors import between
from game.sim.wake import FIREPROOF, Wake
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.painter import Painter
from game.ui.theme import WHITE, faded

_WIDEST_UNIT = 9  # layout units; a wake is as wide as the cells, up to this


def on_screen(camera: Camera, path: Path) -> list[Point]:
    points: list[Point] = (path * camera.zoom + camera.to_screen((0, 0))).tolist()
    return points


def draw_wake(
    painter: Painter,
    camera: Camera,
    wake: Wake,
    head: Point,
    closes_at: int | None,
    tint: theme.Color = theme.ACCENT,
) -> None:
    """The wake thins toward its tail. When it is about to close, dots show where."""
    unit = min(camera.zoom * wake.spacing, _WIDEST_UNIT)
    points = [*on_screen(camera, wake.points), camera.to_screen(head)]
    # Far out, every other point is enough. Their lasting numbers keep the same ones from frame to frame.
    step = 2 if camera.zoom < 2 * _WIDEST_UNIT else 1
    indexes = [0, *range(1 + (len(points) - wake.laid) % step, len(points) - 1, step), len(points) - 1]
    for first, second in pairwise(indexes):
        freshness = 1 - (len(points) - second) / (wake.length + 1)
        is_proof = first < len(wake.points) and wake.scorch[first] == FIREPROOF
        is_closing = closes_at is not None and first >= closes_at
        brightness = min(0.34 + 0.66 * freshness + 0.3 * is_closing, 1)
        draw_stretch(painter, unit, (points[first], points[second]), tint, freshness, brightness, is_proof)
    for index in np.flatnonzero(wake.scorch > 0)[::2].tolist():
        heat = min(wake.scorch[index] / USUAL_TRAITS.burn_generations / wake.spacing, 1)
        painter.glow(points[index], (2 + 3 * heat) * unit, faded(theme.ORANGE, 0.75))
        painter.circle(points[index], (0.45 + 0.4 * heat) * unit, theme.mixed(theme.ORANGE, WHITE, heat))
    if closes_at is not None:
        gap = between(points[-1], points[closes_at])
        for dot in range(1, int(gap.length / (1.6 * unit)) + 1):
            painter.circle(gap.normalized() * dot * 1.6 * unit + points[-1], 0.22 * unit, theme.ACCENT)
        painter.circle(points[closes_at], 0.7 * unit, theme.CLEAR, WHITE, 1.5)


def draw_stretch(
    painter: Painter,
    zoom: float,
    ends: tuple[Point, Point],
    tint: theme.Color,
    freshness: float,
    brightness: float,
    is_white: bool = False,
) -> None:
    """One short piece of a wake or a trail, between two points on screen."""
    unit = min(zoom, _WIDEST_UNIT)
    color = theme.mixed(theme.BACKGROUND, WHITE if is_white else tint, brightness)
    painter.line(*ends, color, (0.22 + 0.48 * freshness + 0.2 * is_white) * unit)


def draw_closed_loop(painter: Painter, camera: Camera, loop: Path, color: theme.Color, left: float) -> None:
    """A loop that pulls tight and fades, as `left` goes from 1 to 0."""
    middle, size = loop.mean(axis=0), 1 if painter.is_calm else 1 - (1 - left) ** 2.5
    points = on_screen(camera, (loop[:: len(loop) // 40 + 1] - middle) * size + middle)
    color = faded(theme.mixed(color, WHITE, left**2), min(2 * left, 1))
    painter.path([*points, points[0]], color, _WIDEST_UNIT * (0.2 + 0.6 * left))
