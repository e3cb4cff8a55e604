"""What a level draws on the board: its zones, and pointers to where to look."""

import math

from game.life.geometry import Point
from game.play.levels.attempt import Attempt
from game.play.vectors import between, moved, with_length
from game.ui import theme
from game.ui.drawing.painter import Painter
from game.ui.screens.level.framing import clear_of_hud
from game.ui.theme import Color, faded
from game.ui.view.camera import Camera

_ZONE_COLORS = {"protect": theme.GREEN, "clear": theme.RED}


def draw_zones(painter: Painter, camera: Camera, attempt: Attempt) -> None:
    for goal in attempt.level.goals:
        if goal.zone is None:
            continue
        rect, color = (
            camera.rect_of(attempt.level.areas[goal.zone]),
            _ZONE_COLORS.get(goal.kind, theme.ACCENT),
        )
        if rect.overlaps(painter.screen):
            painter.box(rect, faded(color, 0.04), 10, faded(color, 0.6), 2)
            painter.text(goal.zone_label, (rect.x + 8, rect.y - 11), 12, color, bold=True)


def draw_work_left(painter: Painter, camera: Camera, attempt: Attempt, time: float) -> None:
    """An arrow toward the nearest thing still to do, when none of it is on screen."""
    places = [place for status in attempt.statuses if not status.is_met for place in status.places]
    if places and not any(painter.screen.holds(camera.to_screen(place)) for place in places):
        here = attempt.player.character.position
        point_at(painter, camera, min(places, key=lambda place: math.dist(place, here)), theme.TEXT, time)


def point_at(painter: Painter, camera: Camera, place: Point, color: Color, time: float) -> None:
    """A pulsing ring on a place, or an arrow at the screen's edge if it is beyond."""
    at, pulse = camera.to_screen(place), math.sin(5 * time)
    if painter.screen.holds(at):
        painter.circle(at, camera.zoom * (1 + 0.12 * pulse), theme.CLEAR, faded(color, 0.85), 2)
        painter.triangle((at[0], at[1] - camera.zoom - 14 - 3 * pulse), 13, color, math.pi / 2)
        return
    edge = clear_of_hud(painter.screen).nearest(at)
    onward = with_length(between(edge, at), 1)
    painter.triangle(moved(edge, onward, 4 * pulse), 20, color, math.atan2(onward[1], onward[0]))
