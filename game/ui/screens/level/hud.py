"""The panels around a level. They take no clicks, so a cell beneath one can still be cut."""

from game.play.command import Verb
from game.play.levels.attempt import Attempt
from game.play.levels.level import Prompt
from game.ui import theme
from game.ui.drawing import icons
from game.ui.drawing.painter import RIGHT
from game.ui.drawing.rect import Rect
from game.ui.drawing.widgets import MARGIN, Widgets
from game.ui.input.bindings import LEVEL, Intent
from game.ui.input.controls import VERB_KEYS
from game.ui.screens.level.status import draw_status

_TOP = 14
_GOAL_LINE = 20
_HURRY = 0.2  # the share of the time left when the clock turns red


def moves_made(attempt: Attempt) -> str:
    count = attempt.player.score.moves
    noun = "move" if {Verb.THROW, Verb.PULSE} & attempt.level.verbs else "cut"
    return f"{count} {noun}{'s' * (count != 1)}"


class Hud:
    def __init__(self, widgets: Widgets, attempt: Attempt, title: str) -> None:
        self._widgets, self._painter = widgets, widgets.painter
        self._attempt = attempt
        self._title = title

    def draw(self) -> None:
        self._draw_goals()
        self._draw_clock()
        self._draw_score()

    def draw_status(self) -> None:
        verbs = self._attempt.level.verbs
        hints = [(VERB_KEYS[verb], verb.value) for verb in Verb if verb in verbs]
        hints += [(LEVEL[Intent.RETRY].label, "retry"), (LEVEL[Intent.BACK].label, "pause")]
        draw_status(self._widgets, self._attempt.player, verbs, hints)

    def draw_prompt(self, prompt: Prompt, y: float) -> None:
        key = VERB_KEYS[prompt.control] if prompt.control else ""
        key_width = self._widgets.key_width(key) + 10 if key else 0
        width = key_width + self._painter.width_of(prompt.text, 16) + 34
        rect = Rect.around((self._painter.screen.center[0], y), width, 42)
        self._painter.box(rect, theme.faded(theme.PANEL, 0.94), 12, theme.faded(theme.ACCENT, 0.7), 1.2)
        if key:
            self._widgets.key_cap(key, (rect.x + 16, y), theme.ACCENT)
        self._painter.text(prompt.text, (rect.x + 16 + key_width, y), 16)

    def _panel(self, rect: Rect) -> Rect:
        self._painter.box(rect, theme.faded(theme.PANEL, 0.92), 12, theme.EDGE)
        return rect

    def _draw_goals(self) -> None:
        painter, goals = self._painter, self._attempt.level.goals
        panel = self._panel(Rect(MARGIN, _TOP, 340, 44 + _GOAL_LINE * len(goals)))
        painter.text(
            painter.shortened(self._title, 310, 18, True), (panel.x + 15, panel.y + 21), 18, bold=True
        )
        for index, (goal, status) in enumerate(zip(goals, self._attempt.statuses, strict=True)):
            x, y = panel.x + 22, panel.y + 46 + _GOAL_LINE * index
            if status.failure:
                icons.cross(painter, (x, y), theme.RED)
            elif status.is_met:
                icons.tick(painter, (x, y), theme.GREEN)
            else:
                painter.circle((x, y), 5, theme.CLEAR, theme.DIM, 1.5)
            detail = painter.text(status.detail, (panel.right - 14, y), 13, align=RIGHT)
            wording = painter.shortened(goal.wording, panel.width - detail - 58)
            painter.text(wording, (x + 13, y), color=theme.RED if status.failure else theme.DIM)

    def _draw_clock(self) -> None:
        """The time that is left, or the beat where there is no limit."""
        painter, world, level = self._painter, self._attempt.world, self._attempt.level
        panel = self._panel(Rect.around((painter.screen.center[0], _TOP + 22), 250, 44))
        y = panel.center[1]
        painter.text(f"GEN {world.grid.generation}", (panel.x + 15, y), 14, theme.DIM, bold=True)
        bar = Rect(panel.x + 90, y - 3.5, 144, 7)
        if level.generations is None:
            self._widgets.meter(bar, world.beat, theme.faded(theme.ACCENT, 0.45))
            return
        left = max(level.generations - world.grid.generation - world.beat, 0)
        color = theme.RED if left < _HURRY * level.generations else theme.ACCENT
        self._widgets.meter(bar._replace(width=104), left / level.generations, color)
        painter.text(f"{left / level.pace:.0f} s", (panel.right - 14, y), 13, color, bold=True, align=RIGHT)

    def _draw_score(self) -> None:
        painter, score, par = self._painter, self._attempt.player.score, self._attempt.level.par
        panel = self._panel(Rect(painter.screen.right - MARGIN - 200, _TOP, 200, 62))
        if score.combo > 1:
            painter.text(f"×{score.combo}", (panel.x + 15, panel.y + 23), 18, theme.YELLOW, bold=True)
        painter.text(f"{score.points:,}", (panel.right - 15, panel.y + 23), 24, bold=True, align=RIGHT)
        tally = f"{moves_made(self._attempt)}  ·  par {par}"
        painter.text(
            tally,
            (panel.right - 15, panel.y + 47),
            13,
            theme.DIM if score.moves <= par else theme.ORANGE,
            align=RIGHT,
        )
