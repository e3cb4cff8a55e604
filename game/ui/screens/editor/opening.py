"""The ways into the level editor: from My levels, and from the sandbox."""

from collections.abc import Callable
from functools import partial

from game.errors import LifewakeError
from game.life.grid import Grid
from game.life.rules.rule import LIFE
from game.modes.campaign.editor_session import EditorSession
from game.modes.sandbox.history import Snapshot
from game.modes.sandbox.local_session import LocalSession
from game.modes.sandbox.selection import Selection
from game.store.own_levels import OwnLevel
from game.ui.app.services import Services
from game.ui.board_editor.dialogs import Dialogs
from game.ui.screens.editor.screen import EditorScreen
from game.ui.widgets.dialog import Choice
from game.ui.widgets.widgets import Action


def edit(app: Services, file: OwnLevel, back: Choice) -> None:
    """Opens a level of the player's, or a new one if the file has none."""
    with app.notices.showing_errors("This level cannot be edited. "):
        session = EditorSession.of(file.draft) if file.draft else EditorSession.new(Snapshot(Grid()))
        app.navigation.show(lambda: EditorScreen(app, session, file, back))


class LevelMaker:
    """Makes a level of a copy of the sandbox's board, and offers to carry on with the last one."""

    def __init__(
        self, app: Services, dialogs: Dialogs, sandbox: LocalSession, selection: Selection, go_back: Action
    ) -> None:
        self._app, self._dialogs, self._sandbox, self._selection = app, dialogs, sandbox, selection
        self._back = Choice("Sandbox", go_back)
        self._last: EditorScreen | None = None

    def ask(self) -> None:
        sandbox, grid = self._sandbox, self._sandbox.grid
        choices = [Choice("Empty map", partial(self._begin, lambda: Snapshot(Grid())))]
        if self._selection.region:
            choices.insert(0, Choice("The selection", partial(self._begin, self._selection.snapshot)))
        elif not sandbox.is_empty:
            whole = Choice("This board", partial(self._begin, sandbox.snapshot))
            choices.insert(sandbox.shows_a_starter, whole)
        message = "What should it begin with? Your sandbox stays as it is."
        if grid.rule != LIFE or grid.blend != "wheel":
            message += " A level always runs Life, with the wheel blend."
        if self._last and self._last.file.is_as_last_seen():
            choices.insert(0, Choice("Carry on", partial(self._show, self._last)))
            message += f' Or carry on with "{self._last.session.plan.terms.name}".'
        self._dialogs.ask("Make a level", message, *choices, width=160 * len(choices) + 220)

    def _begin(self, copy_board: Callable[[], Snapshot]) -> None:
        try:
            session = EditorSession.new(copy_board())
        except LifewakeError as error:
            self._app.notices.add(f"{error} Select a part of the board first.")
        else:
            self._last = EditorScreen(self._app, session, OwnLevel(), self._back)
            self._show(self._last)

    def _show(self, screen: EditorScreen) -> None:
        self._dialogs.close()
        self._app.navigation.show(lambda: screen)
