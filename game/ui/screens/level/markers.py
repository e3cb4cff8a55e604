"""What a level draws on the board: its goals, and the way to what is left."""

import math
from collections.abc import Mapping

from game.life.color.codes import CODES, WHITE
from game.life.geometry.cells import Area, Point, as_array
from game.life.grid import Grid
from game.modes.campaign.goals import Escort, Goal, Sculpt, ZoneStyle
from game.modes.campaign.level_run import LevelRun
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.painter import CENTER, Painter
from game.ui.render.zones import Zone
from game.ui.screens.playing.pointers import point_at
from game.ui.theme import faded

_OTHER_COLORS = {"accent": theme.ACCENT, "crate": theme.CRATE_EDGE}


def color_of(look: ZoneStyle) -> theme.Color:
    return _OTHER_COLORS.get(look.color) or theme.CELLS[CODES[look.color]]


def zones_of(attempt: LevelRun) -> list[Zone]:
    pairs = zip(attempt.level.goals, attempt.statuses, strict=True)
    return [zone for goal, status in pairs if (zone := zone_of(goal, attempt.level.areas, status.is_met))]


def zone_of(goal: Goal, areas: Mapping[str | None, Area], is_met: bool = False) -> Zone | None:
    if isinstance(goal, Sculpt):
        return Zone(
            Area.bounding(as_array(goal.cells)).grown(1), "SCULPT", theme.GREEN if is_met else theme.DIM
        )
    if goal.zone is None:
        return None
    label = _named(goal.zone_look.label, goal) + " · DONE" * (is_met and goal.stays_met)
    return Zone(areas[goal.zone], label, color_of(goal.zone_look))


def draw_goals(painter: Painter, camera: Camera, attempt: LevelRun) -> None:
    for goal, status in zip(attempt.level.goals, attempt.statuses, strict=True):
        if isinstance(goal, Sculpt):
            draw_shape(painter, camera, goal, attempt.world.grid)
        elif isinstance(goal, Escort) and not status.is_met and not status.failure:
            draw_escorted(painter, camera, status.places[0])


def draw_escorted(painter: Painter, camera: Camera, place: Point) -> None:
    x, y = camera.to_screen(place)
    painter.circle((x, y), 3.4 * camera.zoom, theme.CLEAR, faded(theme.BLUE, 0.45), 1.5)
    painter.text("ESCORT", (x, y - 3.4 * camera.zoom - 11), 12, theme.BLUE, bold=True, align=CENTER)


def _named(label: str, goal: Goal) -> str:
    """The label, after the zone's name if the goal's text mentions that."""
    is_named = goal.zone and goal.zone.lower() in goal.wording.lower() and goal.zone.upper() != label
    return (f"{goal.zone} · {label}" if is_named else label).upper()


def draw_shape(painter: Painter, camera: Camera, goal: Sculpt, grid: Grid) -> None:
    for cell, code in goal.cells.items():
        color, rect = theme.CELLS[code or WHITE], camera.rect_of(Area(*cell, 1, 1))
        painter.box(rect, faded(color, 0.12), 0.26 * camera.zoom, faded(color, 0.85), 2)
        if code and grid.color_at(cell) != code:
            radius = (0.36 if painter.shows_glyphs else 0.24) * camera.zoom
            painter.circle(rect.center, radius, color, theme.BACKGROUND, 1.5)
            painter.glyph(rect.center, 2 * radius, code)


def draw_work_left(painter: Painter, camera: Camera, attempt: LevelRun, time: float) -> None:
    """Draws an arrow toward the nearest thing still to do, when none of it is on screen."""
    places = [place for status in attempt.statuses if not status.is_met for place in status.places]
    if places and not any(painter.screen.holds(camera.to_screen(place)) for place in places):
        here = attempt.player.character.position
        point_at(painter, camera, min(places, key=lambda place: math.dist(place, here)), theme.TEXT, time)
