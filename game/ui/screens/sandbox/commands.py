"""What each of the sandbox's keys and buttons does."""

from functools import partial
from typing import TYPE_CHECKING

from game.formats.framing import box_of_life
from game.formats.naming import Identity, census, identify
from game.life.color.blends import BLENDS
from game.life.color.codes import CODES, name_of
from game.life.pattern import Pattern
from game.modes.sandbox.brushes import Move
from game.ui.board_editor.tools import Tool
from game.ui.input.bindings import COLORS, Intent
from game.ui.screens.sandbox.about import about_dialog
from game.ui.screens.sandbox.forms import FillForm, census_dialog, number_dialog
from game.ui.screens.sandbox.help import help_dialog
from game.ui.widgets.dialog import Choice, Dialog
from game.ui.widgets.widgets import Action

if TYPE_CHECKING:
    from game.ui.screens.sandbox.screen import SandboxScreen

_TOO_SMALL_TO_SEE = 6  # layout units


class Commands:
    def __init__(self, screen: "SandboxScreen") -> None:
        self._screen, self._sandbox = screen, screen.sandbox
        self._toolbox, self._selection = screen.toolbox, screen.toolbox.selection
        self.by_intent: dict[Intent, Action] = self._of_time() | self._of_editing() | self._of_the_rest()

    def _of_time(self) -> dict[Intent, Action]:
        sandbox, jump = self._sandbox, self._screen.jump
        return {
            Intent.PLAY: sandbox.toggle_running,
            Intent.STEP: sandbox.step,
            Intent.STEP_BACK: partial(jump, sandbox.step_back),
            Intent.RESET: self._reset,
            Intent.UNDO: partial(jump, sandbox.undo),
            Intent.REDO: partial(jump, sandbox.redo),
            Intent.GO_TO: self._ask_generation,
            Intent.SLOWER: partial(sandbox.change_speed, -1),
            Intent.FASTER: partial(sandbox.change_speed, 1),
        }

    def _of_editing(self) -> dict[Intent, Action]:
        screen, toolbox, selection, fill = self._screen, self._toolbox, self._selection, FillForm()
        on_selection: dict[Intent, Action] = {
            Intent.COPY: lambda: screen.files.copy(selection.contents()),
            Intent.TAKE: self._take,
            Intent.DELETE: selection.delete,
            Intent.DELETE_OUTSIDE: selection.delete_outside,
            Intent.RECOLOR: lambda: selection.recolor(toolbox.color),
            Intent.FILL: lambda: screen.show_dialog(fill.dialog(screen)),
        }
        return {
            **{intent: partial(self._with_selection, action) for intent, action in on_selection.items()},
            **{tool.intent: partial(self._take_up, tool) for tool in Tool},
            **{color: partial(toolbox.choose_color, CODES[color.name.lower()]) for color in COLORS},
            Intent.BRUSH: toolbox.next_brush,
            Intent.SELECT_ALL: self._select_all,
            Intent.PASTE: self._paste,
            **{Intent[move.name]: partial(self._transform, move) for move in Move},
            Intent.CLEAR: partial(screen.jump, self._sandbox.clear),
            Intent.BLEND: self._next_blend,
            Intent.RULE: screen.rules.toggle,
            Intent.HEALTH: self._sandbox.toggle_health,
            Intent.HARDY: self._sandbox.toggle_hardy,
            Intent.ARMOR: lambda: self._sandbox.toggle_armor(name_of(toolbox.color)),
        }

    def _of_the_rest(self) -> dict[Intent, Action]:
        screen = self._screen
        return {
            Intent.BACK: screen.on_back,
            Intent.HELP: lambda: screen.show_dialog(help_dialog(screen)),
            Intent.OPEN: screen.files.ask_open,
            Intent.SAVE: screen.files.ask_save,
            Intent.EXPORT: screen.files.ask_export,
            Intent.SEARCH: self._search,
            Intent.ABOUT: self._tell_about,
            Intent.MAKE_LEVEL: self._make_level,
            Intent.HOST: self._host,
            Intent.MORE: screen.show_more,
            Intent.SETTINGS: screen.window.navigation.settings,
            Intent.ZOOM_OUT: partial(screen.zoom, -3),
            Intent.ZOOM_IN: partial(screen.zoom, 3),
            Intent.FIT: screen.fit,
            Intent.FOLLOW: screen.toggle_following,
            Intent.CHARACTER: screen.toggle_character,
            Intent.IDENTIFY: self._identify,
            Intent.CENSUS: self._count,
        }

    def _reset(self) -> None:
        """It also fits the view, if the board would otherwise look empty."""
        screen = self._screen
        screen.jump(self._sandbox.reset)
        if box := box_of_life(self._sandbox.grid):
            seen = screen.view.camera.rect_of(box)
            if not seen.overlaps(screen.free_area()) or max(seen[2:]) < _TOO_SMALL_TO_SEE:
                screen.fit()

    def _make_level(self) -> None:
        from game.ui.screens.editor.opening import ask_to_make_level  # The editor is built on this screen.

        ask_to_make_level(self._screen)

    def _host(self) -> None:
        from game.ui.screens.shared.hosting import ask_to_host  # And so is the shared board.

        ask_to_host(self._screen)

    def _search(self) -> None:
        self._screen.rules.is_open, self._screen.widgets.typing_in = False, self._screen.library.search

    def _tell_about(self) -> None:
        screen = self._screen
        screen.show_dialog(about_dialog(screen.widgets, self._sandbox.grid.caption, screen.close_dialog))

    def _with_selection(self, action: Action) -> None:
        self._toolbox.cancel()
        if self._selection.area:
            action()
        else:
            self._screen.window.notices.add(
                f"Select a part of the board first, with {self._screen.key_label(Intent.SELECT)}."
            )

    def _take_up(self, tool: Tool) -> None:
        if self._sandbox.player:
            self._sandbox.lift_character()
        self._toolbox.choose(tool)

    def _select_all(self) -> None:
        self._take_up(Tool.SELECT)
        self._selection.select_all()

    def _take(self) -> None:
        if self._screen.files.copy(self._selection.contents()):
            self._selection.delete()

    def _paste(self) -> None:
        if pattern := self._screen.files.pasted():
            self._screen.take_stamp(pattern)

    def _transform(self, move: Move) -> None:
        turn = partial(self._toolbox.transform, move)
        if self._toolbox.stamp:
            turn()
        else:
            self._with_selection(turn)

    def _next_blend(self) -> None:
        names = list(BLENDS)
        self._sandbox.set_blend(names[(names.index(self._sandbox.grid.blend) + 1) % len(names)])

    def _ask_generation(self) -> None:
        def go(generation: int) -> None:
            self._sandbox.checkpoint()
            self._screen.jump(partial(self._sandbox.go_to, generation))
            if generation < (first := self._sandbox.history.first_generation):
                self._screen.window.notices.add(
                    f"This board begins at generation {first:,}, and it cannot run backward."
                )

        self._screen.show_dialog(
            number_dialog("Go to generation", "Go", self._sandbox.grid.generation, go, self._screen)
        )

    def _subject(self) -> tuple[str, Pattern]:
        return (
            ("selection", self._selection.contents())
            if self._selection.area
            else ("board", self._sandbox.grid.pattern())
        )

    def _identify(self) -> None:
        def show(identity: Identity) -> None:
            close, title = (
                self._screen.close_dialog,
                identity.name or identity.kind.replace("other", "not periodic"),
            )
            dialog = Dialog(
                title[0].upper() + title[1:],
                [Choice("Close", close)],
                close,
                identity.description,
                at_bottom=True,
            )
            self._screen.show_dialog(dialog)

        self._screen.work("Identifying", identify(self._subject()[1]), show)

    def _count(self) -> None:
        screen, (subject, pattern) = self._screen, self._subject()
        screen.work(
            "Counting",
            census(pattern),
            lambda counts: screen.show_dialog(
                census_dialog(f"Census of the {subject}", counts, screen.close_dialog)
            ),
        )
