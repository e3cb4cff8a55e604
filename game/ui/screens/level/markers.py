"""What a level draws on the board: its zones, and pointers to where to look."""

import math

from game.life.colors import CODES, WHITE
from game.life.geometry import Area, Point, as_array
from game.play.levels.attempt import Attempt
from game.play.levels.goals import Deliver, Escort, Sculpt
from game.play.vectors import between, moved, with_length
from game.ui import theme
from game.ui.drawing.painter import CENTER, Painter
from game.ui.drawing.rect import Rect
from game.ui.screens.level.framing import clear_of_hud
from game.ui.theme import Color, faded
from game.ui.view.camera import Camera

_ZONE_STYLES = {
    "clear": ("CLEAR", theme.RED),
    "protect": ("PROTECT", theme.GREEN),
    "defend": ("DEFEND", theme.GREEN),
    "cross": ("EXIT", theme.ACCENT),
    "escort": ("HARBOR", theme.BLUE),
    "cargo": ("CARGO", theme.CRATE_EDGE),
}


def draw_goals(painter: Painter, camera: Camera, attempt: Attempt) -> None:
    for goal, status in zip(attempt.level.goals, attempt.statuses, strict=True):
        if isinstance(goal, Sculpt):
            _draw_shape(painter, camera, goal, status.is_met)
        elif isinstance(goal, Deliver):
            label = f"{goal.color} here".upper() + (" · DONE" if status.is_met else "")
            draw_zone(
                painter, camera.rect_of(attempt.level.areas[goal.zone]), label, theme.CELLS[CODES[goal.color]]
            )
        elif goal.zone is not None:
            draw_zone(painter, camera.rect_of(attempt.level.areas[goal.zone]), *_ZONE_STYLES[goal.kind])
        if isinstance(goal, Escort) and not status.is_met and not status.failure:
            x, y = camera.to_screen(status.places[0])
            painter.circle((x, y), 3.4 * camera.zoom, theme.CLEAR, faded(theme.BLUE, 0.45), 1.5)
            painter.text("ESCORT", (x, y - 3.4 * camera.zoom - 11), 12, theme.BLUE, bold=True, align=CENTER)


def draw_zone(painter: Painter, rect: Rect, label: str, color: Color) -> None:
    if rect.overlaps(painter.screen):
        painter.box(rect, faded(color, 0.04), 10, faded(color, 0.6), 2)
        painter.text(label, (rect.x + 8, rect.y - 11), 12, color, bold=True)


def _draw_shape(painter: Painter, camera: Camera, goal: Sculpt, is_met: bool) -> None:
    frame = camera.rect_of(Area.bounding(as_array(goal.cells)).grown(1))
    draw_zone(painter, frame, "SCULPT", theme.GREEN if is_met else theme.DIM)
    for cell, code in goal.cells.items():
        color, rect = theme.CELLS[code or WHITE], camera.rect_of(Area(*cell, 1, 1))
        painter.box(rect, faded(color, 0.12), 0.26 * camera.zoom, faded(color, 0.75), 1.5)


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
