"""Rings and arrows on the board."""

import math

from game.life.geometry.cells import Point
from game.sim.vectors import between, with_length
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.painter import Painter
from game.ui.screens.playing.follow_camera import clear_of_hud
from game.ui.theme import Color, faded


def point_at(painter: Painter, camera: Camera, place: Point, color: Color, time: float) -> None:
    """Draws a pulsing ring on a place, or an arrow at the screen's edge if the place is out of view."""
    at, pulse = camera.to_screen(place), 0 if painter.is_calm else math.sin(5 * time)
    if painter.screen.holds(at):
        painter.circle(at, camera.zoom * (1 + 0.12 * pulse), theme.CLEAR, faded(color, 0.85), 2)
        painter.triangle((at[0], at[1] - camera.zoom - 14 - 3 * pulse), 13, color, math.pi / 2)
        return
    edge = clear_of_hud(painter.screen).nearest(at)
    onward = with_length(between(edge, at), 1)
    painter.triangle(onward * 4 * pulse + edge, 20, color, math.atan2(onward[1], onward[0]))
