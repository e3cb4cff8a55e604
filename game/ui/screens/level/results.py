"""The body of the dialog after a win: the medals and the score."""

from game.modes.campaign.level_run import LevelRun, Medal
from game.ui import theme
from game.ui.render.painter import CENTER
from game.ui.render.rect import Rect
from game.ui.screens.level.hud import moves_made
from game.ui.widgets import icons
from game.ui.widgets.widgets import Widgets

HEIGHT = 138


def draw_results(attempt: LevelRun, best_before: int | None, widgets: Widgets, rect: Rect) -> None:
    painter, score = widgets.painter, attempt.player.score
    captions = {
        Medal.FINISH: "Finished",
        Medal.PAR: f"{moves_made(attempt)}, par {attempt.level.par}",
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
