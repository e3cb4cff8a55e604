"""Draws the wake behind a character, and the loops that it closes."""

import math

import numpy as np
from numpy.typing import NDArray

from game.life.geometry.cells import Box, Mask, Path, Point
from game.sim.flying.flyer import USUAL_TRAITS
from game.sim.vectors import between
from game.sim.wake import FIREPROOF, Wake
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.painter import Painter
from game.ui.theme import WHITE, faded

_WIDEST_UNIT = 9  # layout units; a wake is as wide as the cells, up to this
_BEAD_GAP = 7  # points


def draw_wake(
    painter: Painter,
    camera: Camera,
    wake: Wake,
    head: Point,
    closes_at: int | None,
    tint: theme.Color = theme.ACCENT,
    is_beaded: bool = False,
) -> None:
    """The wake thins toward its tail. When it is about to close, dots show where. Beads tell two apart."""
    unit, count = min(camera.zoom * wake.spacing, _WIDEST_UNIT), len(wake.points)
    points = camera.points_of(np.concatenate((wake.points, [head])))
    # Far out, every other point is enough. Their lasting numbers keep the same ones from frame to frame.
    step = 2 if camera.zoom < 2 * _WIDEST_UNIT else 1
    if count >= wake.length:  # The tail slides on as the head does, and does not jump from point to point.
        points[0] += (points[1] - points[0]) * min(math.dist(head, wake.points[-1]) / wake.spacing, 1)
    if count:
        indexes = np.array([0, *range(1 + (count + 1 - wake.laid) % step, count, step), count])
        firsts, freshness = indexes[:-1], 1 - (count + 1 - indexes[1:]) / (wake.length + 1)
        is_closing = firsts >= (count if closes_at is None else closes_at)
        brightness = np.minimum(0.34 + 0.66 * freshness + 0.3 * is_closing, 1)
        draw_trail(
            painter, unit, points[indexes], tint, freshness, brightness, wake.scorch[firsts] == FIREPROOF
        )
    if is_beaded:
        beads = np.arange((count - wake.laid) % _BEAD_GAP, count, _BEAD_GAP)
        for index, at in zip(beads.tolist(), points[beads].tolist(), strict=True):
            size = (1.5 - 0.7 * (count - index) / wake.length) * unit
            painter.box(Box.around(at, size), theme.BACKGROUND, 1, tint, 2)
    for index in np.flatnonzero(wake.scorch > 0)[::2].tolist():
        at, heat = (
            points[index].tolist(),
            min(int(wake.scorch[index]) / USUAL_TRAITS.burn_generations / wake.spacing, 1),
        )
        painter.glow(at, (2 + 3 * heat) * unit, faded(theme.ORANGE, 0.75))
        painter.circle(at, (0.45 + 0.4 * heat) * unit, theme.mixed(theme.ORANGE, WHITE, heat))
    if closes_at is not None:
        draw_closing(painter, points[-1].tolist(), points[closes_at].tolist(), unit, tint)


def draw_closing(painter: Painter, start: Point, end: Point, unit: float, tint: theme.Color) -> None:
    """Dots from a wake's head to where it would close a loop."""
    gap = between(start, end)
    for dot in range(1, int(gap.length / (1.6 * unit)) + 1):
        painter.circle(gap.normalized() * dot * 1.6 * unit + start, 0.22 * unit, tint)
    painter.circle(end, 0.7 * unit, theme.CLEAR, WHITE, 1.5)


def draw_trail(
    painter: Painter,
    zoom: float,
    points: Path,
    tint: theme.Color,
    freshness: NDArray[np.float64],
    brightness: NDArray[np.float64],
    is_white: Mask,
) -> None:
    """A line through some points on screen. The arrays have a value for each stretch between two."""
    colors = (np.where(is_white[:, None], WHITE, tint) - theme.BACKGROUND) * brightness[
        :, None
    ] + theme.BACKGROUND
    widths = (0.22 + 0.48 * freshness + 0.2 * is_white) * min(zoom, _WIDEST_UNIT)
    painter.lines(points[:-1], points[1:], colors, widths)


def draw_closed_loop(painter: Painter, camera: Camera, loop: Path, color: theme.Color, left: float) -> None:
    """A loop that pulls tight and fades, as `left` goes from 1 to 0."""
    middle, size = loop.mean(axis=0), 1 if painter.is_calm else 1 - (1 - left) ** 2.5
    points = camera.points_of((loop[:: len(loop) // 40 + 1] - middle) * size + middle).tolist()
    color = faded(theme.mixed(color, WHITE, left**2), min(2 * left, 1))
    painter.path([*points, points[0]], color, _WIDEST_UNIT * (0.2 + 0.6 * left))
