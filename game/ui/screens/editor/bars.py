"""The editor's buttons, and the bar that always says what to do next."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from game.ui import theme
from game.ui.board_editor.tools import Tool
from game.ui.input.bindings import Intent
from game.ui.render.painter import CENTER
from game.ui.render.rect import Rect
from game.ui.screens.editor.guidance import next_step
from game.ui.screens.sandbox.bars import Bars, Buttons
from game.ui.screens.sandbox.transport import bottom_bar
from game.ui.widgets import icons
from game.ui.widgets.widgets import Spot

if TYPE_CHECKING:
    from game.ui.screens.editor.screen import EditorScreen


class EditorBars(Bars):
    def __init__(self, screen: "EditorScreen") -> None:
        super().__init__(screen)
        self._editor = screen

    def _main_buttons(self) -> Buttons:
        return (
            (Intent.BACK, self._editor.origin.name, "Leave the editor; the level is kept under My levels"),
            (
                Intent.SAVE,
                "Saved" if self._editor.saver.is_saved else "Save",
                "It also saves by itself, under My levels",
            ),
            (Intent.EXPORT, "Share", "As a file, or through the clipboard"),
            (Intent.MORE, "More", "Identify, settings and help"),
        )

    def _more(self) -> Iterable[tuple[Intent, str]]:
        return (Intent.IDENTIFY, "Identify"), (Intent.SETTINGS, "Settings"), (Intent.HELP, "Help")

    def _tool_in_hand(self) -> Tool | None:
        return None if self._editor.placing.request else super()._tool_in_hand()

    def _draw_character_button(self, rect: Rect) -> None:
        self._widgets.flat_button(self._spot(Intent.START, rect, "Place the start"), icons.face)

    def _hints(self) -> list[tuple[str, str]]:
        return super()._hints() if self._toolbox.stamp and not self._editor.placing.request else []

    def _draw_transport(self) -> None:
        editor, widgets, painter = self._editor, self._widgets, self._painter
        panel = bottom_bar(painter.screen)
        request = editor.placing.request
        widgets.panel(panel, theme.YELLOW if request else theme.EDGE)
        slot = Rect(panel.x + 9, panel.y + 9, 38, 38)
        tip = "Stop, and go back" if editor.preview else "Watch the board run, without changing the level"
        widgets.flat_button(self._spot(Intent.PLAY, slot, tip), icons.pause if editor.preview else icons.play)
        step = self._spot(
            Intent.STEP, slot._replace(x=slot.right + 2), "Make the level begin one generation later"
        )
        widgets.flat_button(step, icons.step)
        main = slot._replace(x=panel.right - 129, width=120)
        text, color = next_step(editor)
        painter.text(
            painter.shortened(text, main.x - step.rect.right - 16),
            ((step.rect.right + main.x) / 2, slot.center[1]),
            color=color,
            align=CENTER,
        )
        if request:
            name = "Done" if request.paint else "Cancel"
            widgets.button(Spot(name, main, lambda: editor.placing.ask(None)), size=15, large=True)
            return
        test = replace(self._spot(Intent.MAKE_LEVEL, main, "Play it now, and come back here"), name="Test")
        is_lit, is_ready = widgets.declare(test), not editor.flaws
        painter.box(main.grown(is_lit), theme.ACCENT if is_ready else theme.RAISED, 12)
        painter.text(
            "Test", main.center, 15, theme.BACKGROUND if is_ready else theme.DIM, bold=True, align=CENTER
        )
