"""The editor's panel: the level's name, and under it the goals, the setup or the patterns."""

from functools import partial

from game.modes.campaign.drafting import UNTITLED
from game.modes.campaign.editor_session import EditorSession, Flaw
from game.modes.campaign.fields import LONGEST_NAME
from game.ui.board_editor.library_panel import LibraryPanel
from game.ui.render.rect import Rect
from game.ui.screens.editor.controls import Column, PlanText
from game.ui.screens.editor.goal_panel import GoalPanel
from game.ui.screens.editor.setup_panel import SetupPanel
from game.ui.widgets.switches import draw_options
from game.ui.widgets.widgets import Widgets

GOALS, SETUP, LIBRARY = "Goals", "Setup", "Library"
_TIPS = {GOALS: "What the player must do", SETUP: "Verbs, pace and limits", LIBRARY: "Patterns to place"}
_HEAD = 88


class SidePanel:
    """The name, and the three tabs."""

    WIDTH = 312

    def __init__(
        self,
        widgets: Widgets,
        session: EditorSession,
        goals: GoalPanel,
        setup: SetupPanel,
        library: LibraryPanel,
    ) -> None:
        self.tab = GOALS
        self._widgets, self._session = widgets, session
        self._goals, self._setup, self._library = goals, setup, library
        self._name = PlanText("Level name", LONGEST_NAME, session.checkpoint)

    def show_goal(self, index: int) -> None:
        self.tab, self._goals.open_goal = GOALS, index

    def search(self) -> None:
        self.tab, self._widgets.typing_in = LIBRARY, self._library.search

    def pass_on_typing(self) -> None:
        for wording in (self._name, self._setup.lesson, self._goals.wording):
            wording.pass_on()

    def draw(self, room: Rect, flaws: list[Flaw]) -> None:
        widgets, session = self._widgets, self._session

        def rename(name: str) -> None:
            session.revise(session.plan.with_terms(name=name or UNTITLED))

        widgets.panel(room._replace(height=_HEAD) if self.tab == LIBRARY else room)
        column, name = Column(widgets, room.grown(-12)), session.plan.terms.name
        self._name.draw(widgets, column.row("Name"), "" if name == UNTITLED else name, UNTITLED, rename)
        column.take(4)
        tabs = [(tab, tip, partial(setattr, self, "tab", tab)) for tab, tip in _TIPS.items()]
        draw_options(widgets, column.row(), tabs, self.tab)
        column.take(6)
        if self.tab == LIBRARY:
            self._library.draw(room._replace(y=room.y + _HEAD + 8, height=room.height - _HEAD - 8))
        elif self.tab == GOALS:
            self._goals.draw(column, flaws)
        else:
            self._setup.draw(column)
