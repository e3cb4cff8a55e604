"""The editor's panel: the level's name, and under it the goals, the setup or the patterns."""

from functools import partial
from typing import TYPE_CHECKING

from game.modes.campaign.drafting import UNTITLED
from game.modes.campaign.fields import LONGEST_NAME
from game.ui.render.rect import Rect
from game.ui.screens.editor.controls import Column, Wording
from game.ui.screens.editor.goal_panel import GoalPanel
from game.ui.screens.editor.setup_panel import SetupPanel
from game.ui.widgets.switches import draw_options

if TYPE_CHECKING:
    from game.ui.screens.editor.screen import EditorScreen

GOALS, SETUP, LIBRARY = "Goals", "Setup", "Library"
_TIPS = {GOALS: "What the player must do", SETUP: "Verbs, pace and limits", LIBRARY: "Patterns to place"}
_HEAD = 88


class SidePanel:
    WIDTH = 312

    def __init__(self, screen: "EditorScreen") -> None:
        self.tab = GOALS
        self.goals, self._setup = GoalPanel(screen), SetupPanel(screen)
        self._screen, self._name = screen, Wording("Level name", LONGEST_NAME, screen.bench.checkpoint)

    def pass_on_typing(self) -> None:
        for wording in (self._name, self._setup.lesson, self.goals.wording):
            wording.pass_on()

    def draw(self, room: Rect) -> None:
        widgets, bench = self._screen.widgets, self._screen.bench

        def rename(name: str) -> None:
            bench.revise(bench.plan.with_terms(name=name or UNTITLED))

        widgets.panel(room._replace(height=_HEAD) if self.tab == LIBRARY else room)
        column, name = Column(widgets, room.grown(-12)), bench.plan.terms.name
        self._name.draw(widgets, column.row("Name"), "" if name == UNTITLED else name, UNTITLED, rename)
        column.take(4)
        tabs = [(tab, tip, partial(setattr, self, "tab", tab)) for tab, tip in _TIPS.items()]
        draw_options(widgets, column.row(), tabs, self.tab)
        column.take(6)
        if self.tab == LIBRARY:
            self._screen.library.draw(room._replace(y=room.y + _HEAD + 8, height=room.height - _HEAD - 8))
        else:
            (self.goals if self.tab == GOALS else self._setup).draw(column)
