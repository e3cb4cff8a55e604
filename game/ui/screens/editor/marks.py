"""What the editor draws on its board: the map's frame, the goals, the beads and the start."""

from game.life.color.codes import CODES
from game.life.geometry.cells import center_of
from game.life.grid import Grid
from game.modes.campaign.goals import Escort, Sculpt
from game.modes.campaign.plan import Plan
from game.sim.tuning import BEAD_RADIUS
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.painter import CENTER, RIGHT, Painter
from game.ui.render.zones import Zone
from game.ui.screens.level import markers

_SMALLEST_START = 7  # layout units


def zones_in(plan: Plan) -> list[Zone]:
    return [zone for goal in plan.terms.goals if (zone := markers.zone_of(goal, plan.terms.areas))]


def draw_plan(painter: Painter, camera: Camera, plan: Plan, grid: Grid) -> None:
    frame = camera.rect_of(plan.frame)
    painter.box(frame.grown(2), theme.CLEAR, 6, theme.WALL_EDGE, 2)
    painter.text("MAP", (frame.right - 4, frame.bottom + 13), 11, theme.DIM, bold=True, align=RIGHT)
    for goal in plan.terms.goals:
        if isinstance(goal, Sculpt):
            markers.draw_shape(painter, camera, goal, grid)
        elif isinstance(goal, Escort):
            markers.draw_escorted(painter, camera, center_of(goal.ship))
    for bead in plan.terms.loose_beads:
        at, color = camera.to_screen(center_of(bead.at)), theme.CELLS[CODES[bead.color]]
        painter.circle(at, max(BEAD_RADIUS * camera.zoom, 2), color, theme.TEXT)
    (x, y), radius = camera.to_screen(center_of(plan.start)), max(camera.zoom / 2, _SMALLEST_START)
    painter.glow((x, y), 3 * radius, theme.faded(theme.ACCENT, 0.4))
    painter.circle((x, y), radius, theme.TEXT)
    for side in (-1, 1):
        painter.circle((x + side * 0.32 * radius, y - 0.15 * radius), 0.2 * radius, theme.BACKGROUND)
    painter.text("START", (x, y - radius - 11), 12, theme.ACCENT, bold=True, align=CENTER)
