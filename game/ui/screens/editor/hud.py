"""What the level editor draws on and around its board: the plan, the buttons, and what to do next."""

from game.level_editor.plan import Plan
from game.level_editor.session import EditorSession, Flaw
from game.life.color.codes import CODES
from game.life.geometry.cells import Area, Box, center_of
from game.life.grid import Grid
from game.modes.campaign.goals import Escort, Sculpt
from game.modes.sandbox.session import Session
from game.sim.walking.tuning import BEAD_RADIUS
from game.ui import theme
from game.ui.board_editor.bars import Bars
from game.ui.input.bindings import Intent
from game.ui.render.camera import Camera
from game.ui.render.cell_marks import Zone
from game.ui.render.goal_marks import draw_roof
from game.ui.render.painter import CENTER, RIGHT, Painter
from game.ui.screens.editor.placing import Placing
from game.ui.screens.level.hud import draw_escorted, draw_shape, zone_of
from game.ui.widgets import icons
from game.ui.widgets.widgets import Spot

MORE = (Intent.IDENTIFY, "Identify"), (Intent.SETTINGS, "Settings"), (Intent.HELP, "Help")
HELP = (
    "Draw with the tools on the left, or place patterns from the Library tab. Drag the character to where "
    "it starts. Add goals on the right, and choose the verbs and the pace under Setup. Then test. "
    "Your win becomes the level's solution and par. The level saves itself under My levels, on the level map."
)
_SMALLEST_START = 7  # layout units


def draw_bars(bars: Bars, placing: Placing, way_out: str, is_saved: bool) -> None:
    """Draws the bars above and to the left of the board. `way_out` labels the first button."""
    is_placing = placing.request is not None
    main = [
        (Intent.BACK, way_out, "Leave the editor; the level is kept under My levels"),
        (Intent.SAVE, "Saved" if is_saved else "Save", "It also saves by itself, under My levels"),
        (Intent.EXPORT, "Share", "As a file, or through the clipboard"),
        (Intent.MORE, "More", "Identify, settings and help"),
    ]
    bars.draw_top_row(main)
    bars.draw_second_row(bars.history_buttons() + bars.tool_buttons())
    bars.draw_tools(character=(Intent.START, "Place the start"), is_in_hand=not is_placing)
    if bars.editor.toolbox.stamp and not is_placing:
        bars.draw_hints()


def draw_bottom_bar(
    bars: Bars, session: EditorSession, placing: Placing, preview: Session | None, flaws: list[Flaw]
) -> None:
    widgets, painter, spot = bars.widgets, bars.widgets.painter, bars.spot
    panel, request = bars.layout.bottom_bar(), placing.request
    widgets.panel(panel, theme.YELLOW if request else theme.EDGE)
    play = Box(panel.x + 9, panel.y + 9, 38, 38)
    step, main = play._replace(x=play.right + 2), play._replace(x=panel.right - 129, width=120)
    tip = "Stop, and go back" if preview else "Watch the board run, without changing the level"
    widgets.flat_button(spot(Intent.PLAY, play, tip), icons.pause if preview else icons.play)
    widgets.flat_button(spot(Intent.STEP, step, "Make the level begin one generation later"), icons.step)
    text, color = (request.prompt, theme.YELLOW) if request else _next_step(session, preview, flaws)
    middle, room = (step.right + main.x) / 2, main.x - step.right - 16
    painter.text(text, (middle, play.center[1]), color=color, align=CENTER, room=room)
    if request:
        name = "Done" if request.paint else "Cancel"
        widgets.button(Spot(name, main, placing.cancel), size=15, large=True)
        return
    test = spot(Intent.MAKE_LEVEL, main, "Play it now, and come back here")._replace(name="Test")
    painter.box(main.grown(widgets.declare(test)), theme.RAISED if flaws else theme.ACCENT, 12)
    color = theme.DIM if flaws else theme.BACKGROUND
    painter.text("Test", main.center, 15, color, bold=True, align=CENTER)


def _next_step(session: EditorSession, preview: Session | None, flaws: list[Flaw]) -> tuple[str, theme.Color]:
    goals = session.plan.terms.goals
    if preview:
        generation = preview.grid.generation
        return f"A preview, at generation {generation}. The level is not changed.", theme.ACCENT
    if session.is_empty and not goals:
        return "Draw cells and walls on the map, or take a pattern from the Library.", theme.TEXT
    if flaws:
        return flaws[0].text, theme.ORANGE if goals else theme.TEXT
    if session.draft().solution:
        return f"Solved, with par {session.draft().par}. It is ready to share.", theme.GREEN
    return "Ready to test. Your win becomes the level's solution and par.", theme.TEXT


def zones_in(plan: Plan) -> list[Zone]:
    return [zone for goal in plan.terms.goals if (zone := zone_of(goal, plan.terms.areas))]


def draw_plan(painter: Painter, camera: Camera, plan: Plan, grid: Grid) -> None:
    frame = camera.rect_of(plan.frame)
    painter.box(frame.grown(2), theme.CLEAR, 6, theme.WALL_EDGE, 2)
    painter.text("MAP", (frame.right - 4, frame.bottom + 13), 11, theme.DIM, bold=True, align=RIGHT)
    for roof in plan.terms.roofs:
        draw_roof(painter, camera.rect_of(Area(*roof)))
    for goal in plan.terms.goals:
        if isinstance(goal, Sculpt):
            draw_shape(painter, camera, goal, grid)
        elif isinstance(goal, Escort):
            draw_escorted(painter, camera, center_of(goal.ship))
    for bead in plan.terms.loose_beads:
        at, color = camera.to_screen(center_of(bead.at)), theme.CELLS[CODES[bead.color]]
        painter.circle(at, max(BEAD_RADIUS * camera.zoom, 2), color, theme.TEXT)
    (x, y), radius = camera.to_screen(center_of(plan.start)), max(camera.zoom / 2, _SMALLEST_START)
    painter.glow((x, y), 3 * radius, theme.faded(theme.ACCENT, 0.4))
    painter.circle((x, y), radius, theme.TEXT)
    for side in (-1, 1):
        painter.circle((x + side * 0.32 * radius, y - 0.15 * radius), 0.2 * radius, theme.BACKGROUND)
    painter.text("START", (x, y - radius - 11), 12, theme.ACCENT, bold=True, align=CENTER)
