"""What a level shows: its goals on the board and in a list, its clock, the score, and the medals of a win."""

import math
from collections.abc import Mapping

from game.life.color.codes import CODES, WHITE
from game.life.geometry.cells import Area, Point, as_array
from game.life.grid import Grid
from game.modes.campaign.goals import Escort, Goal, Sculpt, ZoneStyle
from game.modes.campaign.level_run import LevelRun, Medal
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.cell_marks import Zone
from game.ui.render.painter import CENTER, RIGHT, Painter
from game.ui.render.rect import Rect
from game.ui.screens.playing.panels import TOP, draw_clock_panel, draw_panel, draw_score
from game.ui.screens.playing.pointers import point_at
from game.ui.theme import Color, faded
from game.ui.widgets import icons
from game.ui.widgets.widgets import GOALS_WIDTH, MARGIN, Widgets

RESULTS_HEIGHT = 138

_GOAL_LINE = 19
_HURRY = 0.2  # the share of the time left when the clock turns red
_OTHER_COLORS = {"accent": theme.ACCENT, "crate": theme.CRATE_EDGE}


def _moves_made(attempt: LevelRun) -> str:
    count = attempt.player.score.moves
    return f"{count} {attempt.level.move_noun}{'s' * (count != 1)}"


def draw_top(widgets: Widgets, attempt: LevelRun, title: str, accent: Color) -> None:
    score, par = attempt.player.score, attempt.level.par
    _draw_goals(widgets.painter, attempt, title, accent)
    _draw_clock(widgets, attempt)
    if par == 0 and not attempt.level.solution:  # A level being made has no par until it is won.
        draw_score(widgets.painter, score, _moves_made(attempt))
        return
    remark_color = theme.DIM if score.moves <= par else theme.ORANGE
    draw_score(widgets.painter, score, f"{_moves_made(attempt)}  ·  par {par}", remark_color)


def _draw_goals(painter: Painter, attempt: LevelRun, title: str, accent: Color) -> None:
    goals = attempt.level.goals
    panel = draw_panel(painter, Rect(MARGIN, TOP, GOALS_WIDTH, 42 + _GOAL_LINE * len(goals)))
    painter.text(title, (panel.x + 15, panel.y + 20), 18, accent, bold=True, room=320)
    for index, (goal, status) in enumerate(zip(goals, attempt.statuses, strict=True)):
        x, y = panel.x + 22, panel.y + 44 + _GOAL_LINE * index
        if status.failure:
            icons.cross(painter, (x, y), theme.RED)
        elif status.is_met:
            icons.tick(painter, (x, y), theme.GREEN)
        else:
            painter.circle((x, y), 5, theme.CLEAR, theme.DIM, 1.5)
        detail = painter.text(status.detail, (panel.right - 14, y), 13, align=RIGHT)
        color = theme.RED if status.failure else theme.DIM if status.is_met else theme.TEXT
        painter.text(goal.wording, (x + 13, y), color=color, room=panel.width - detail - 54)


def _draw_clock(widgets: Widgets, attempt: LevelRun) -> None:
    """Draws the time left, or the progress of the beat if there is no limit. A dot flashes on each beat."""
    painter, world, level = widgets.painter, attempt.world, attempt.level
    panel = draw_clock_panel(painter)
    y = panel.center[1]
    painter.circle((panel.x + 20, y), 4 if painter.is_calm else 3 + 3 * (1 - world.beat) ** 2, theme.ACCENT)
    painter.text(f"GEN {world.grid.generation}", (panel.x + 34, y), 14, theme.DIM, bold=True)
    bar = Rect(panel.x + 108, y - 3.5, 146, 7)
    if level.generations is None:
        widgets.meter(bar, world.beat, theme.faded(theme.ACCENT, 0.45))
        return
    left = max(level.generations - world.grid.generation - world.beat, 0)
    color = theme.RED if left < _HURRY * level.generations else theme.ACCENT
    widgets.meter(bar._replace(width=104), left / level.generations, color)
    painter.text(f"{left / level.pace:.0f} s", (panel.right - 14, y), 13, color, bold=True, align=RIGHT)


def draw_results(attempt: LevelRun, best_before: int | None, widgets: Widgets, rect: Rect) -> None:
    """Draws the body of the dialog after a win: the medals and the score."""
    painter, score = widgets.painter, attempt.player.score
    captions = {
        Medal.FINISH: "Finished",
        Medal.PAR: f"{_moves_made(attempt)}, par {attempt.level.par}",
        Medal.UNHURT: "No damage",
    }
    for index, (medal, caption) in enumerate(captions.items()):
        x, is_earned = rect.x + rect.width * (index + 0.5) / len(captions), medal in attempt.medals
        icons.medal(painter, (x, rect.y + 40), is_earned, size=26)
        painter.text(caption, (x, rect.y + 78), color=theme.TEXT if is_earned else theme.DIM, align=CENTER)
    line = f"Score {score.points:,}"
    if best_before is not None:
        line += "  ·  a new best" if score.points > best_before else f"  ·  best {best_before:,}"
    painter.text(line, (rect.center[0], rect.y + 118), 18, bold=True, align=CENTER)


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
