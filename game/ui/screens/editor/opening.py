"""The ways into the editor."""

from functools import partial
from typing import TYPE_CHECKING

from game.errors import LifewakeError
from game.life.grid import Grid
from game.life.rules.rule import LIFE
from game.modes.campaign.drafting import first_board
from game.modes.campaign.editor_session import EditorSession
from game.modes.sandbox.history import Snapshot
from game.store.own_levels import OwnLevel
from game.ui.screens.editor.screen import EditorScreen
from game.ui.screens.sandbox.screen import SandboxScreen
from game.ui.widgets.dialog import Choice, Dialog

if TYPE_CHECKING:
    from game.ui.app.window import GameWindow


def edit(window: "GameWindow", file: OwnLevel, origin: Choice) -> None:
    """A level of the player's, or a new one if the file has none."""
    try:
        bench = EditorSession.of(file.draft) if file.draft else EditorSession(first_board(Snapshot(Grid())))
    except LifewakeError as error:
        window.notices.add(f"This level cannot be edited. {error}")
    else:
        window.show(lambda: EditorScreen(window, bench, file, origin))


def ask_to_make_level(screen: SandboxScreen) -> None:
    """The editor works on a copy, and the sandbox's own board waits as it is."""
    window, grid, selection = screen.window, screen.sandbox.grid, screen.toolbox.selection

    def begin(board: Snapshot) -> None:
        try:
            bench = EditorSession(first_board(board))
        except LifewakeError as error:
            window.notices.add(f"{error} Select a part of the board first.")
            return
        screen.editor = EditorScreen(
            window, bench, OwnLevel(), Choice("Sandbox", partial(window.show, lambda: screen))
        )
        resume()

    def resume() -> None:
        screen.close_dialog()
        window.show(lambda: screen.editor or screen)

    def begin_with_selection() -> None:
        whole = screen.sandbox.snapshot()
        crates = tuple(crate for crate in whole.crates if all(map(selection.holds, crate.corner_cells)))
        begin(
            Snapshot(Grid.of(selection.contents()), frozenset(filter(selection.holds, whole.walls)), crates)
        )

    choices = [Choice("Empty map", lambda: begin(Snapshot(Grid()))), Choice("Cancel", screen.close_dialog)]
    if selection.area:
        choices.insert(0, Choice("The selection", begin_with_selection))
    elif grid.population or screen.sandbox.world.terrain.blocked:
        choices.insert(screen.shows_a_starter, Choice("This board", lambda: begin(screen.sandbox.snapshot())))
    message = "What should it begin with? Your sandbox stays as it is."
    if grid.rule != LIFE or grid.blend != "wheel":
        message += " A level always runs Life, with the wheel blend."
    if screen.editor and screen.editor.file.is_as_last_seen():
        choices.insert(0, Choice("Carry on", resume))
        message += f' Or carry on with "{screen.editor.bench.plan.terms.name}".'
    screen.show_dialog(
        Dialog("Make a level", choices, screen.close_dialog, message, width=160 * len(choices) + 60)
    )
