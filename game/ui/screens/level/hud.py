"""A level's HUD: its goals, its clock, the score, and the medals after a win."""

from game.modes.campaign.level_run import LevelRun, Medal
from game.sim.commands import Verb
from game.ui import theme
from game.ui.render.painter import CENTER, RIGHT, Painter
from game.ui.render.rect import Rect
from game.ui.screens.playing.panels import TOP, draw_clock_panel, draw_panel, draw_score
from game.ui.theme import Color
from game.ui.widgets import icons
from game.ui.widgets.widgets import GOALS_WIDTH, MARGIN, Widgets

RESULTS_HEIGHT = 138

_GOAL_LINE = 19
_HURRY = 0.2  # the share of the time left when the clock turns red


def _moves_made(attempt: LevelRun) -> str:
    count = attempt.player.score.moves
    noun = "move" if {Verb.THROW, Verb.PULSE} & attempt.level.verbs else "cut"
    return f"{count} {noun}{'s' * (count != 1)}"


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
