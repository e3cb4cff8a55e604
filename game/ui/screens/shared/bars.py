"""The sandbox's buttons, less those that would need a past or the whole board."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from game.net.protocol.messages import Right
from game.sim.commands import Verb
from game.ui import theme
from game.ui.board_editor.tools import Tool
from game.ui.input.bindings import COLORS, DIRECTIONS, SANDBOX, Intent
from game.ui.render.painter import CENTER
from game.ui.render.rect import Rect
from game.ui.screens.sandbox.bars import Bars, Buttons
from game.ui.screens.sandbox.help import Columns
from game.ui.screens.sandbox.rule_panel import title_of
from game.ui.screens.sandbox.transport import bottom_bar
from game.ui.widgets import icons

if TYPE_CHECKING:
    from game.ui.screens.shared.screen import SharedScreen

TOOLS = (Tool.DRAW, Tool.ERASE, Tool.LINE, Tool.RECTANGLE, Tool.PAN)
_ON_CELLS = {Intent.BRUSH, Intent.PASTE, Intent.TURN_RIGHT, Intent.FLIP_ACROSS, Intent.FLIP_DOWN}
_WITHHELD = 0.4  # the opacity of what the host has not allowed


class SharedBars(Bars):
    tools: Mapping[Tool, str] = {tool: tool.design.tip for tool in TOOLS} | {Tool.ERASE: "Erase"}

    def __init__(self, screen: "SharedScreen") -> None:
        super().__init__(screen)
        self._shared = screen

    def _main_buttons(self) -> Buttons:
        screen = self._shared
        return (
            (Intent.BACK, "Stop sharing", "Take the board back to the sandbox")
            if screen.hosting
            else (Intent.BACK, "Leave", "Back to the title"),
            (Intent.HOST, "Invite", "Show the link and its QR code"),
            (Intent.MORE, "Players", "Your name" + ", and what each guest may do" * screen.is_host),
            (Intent.RULE, title_of(self._sandbox.grid.rule), "Change the rule"),
            (Intent.HELP, "Help", "Show the keys"),
        )

    def _editing_buttons(self) -> Buttons:
        return (Intent.CLEAR, "Clear", "Empty the board for everyone"), (
            Intent.FIT,
            "Fit",
            "Show every live cell",
        )

    def _context_buttons(self) -> Buttons:
        return [button for button in super()._context_buttons() if button[0] in _ON_CELLS]

    def _remark(self) -> str:
        return "" if self._sandbox.player else super()._remark()

    def _draw_transport(self) -> None:
        widgets, painter, mirror = self._widgets, self._painter, self._shared.mirror
        panel = bottom_bar(painter.screen, 290)
        play, step, slower, faster = (
            Rect.around((panel.x + x, panel.center[1]), 38) for x in (34, 82, 134, 260)
        )
        widgets.panel(panel)
        with painter.fading(1 if mirror.may(Right.PAUSE) else _WITHHELD):
            is_lit = widgets.declare(self._spot(Intent.PLAY, play, "Pause" if mirror.is_running else "Play"))
            painter.circle(play.center, 21 if is_lit else 19.5, theme.ACCENT)
            widgets.flat_button(self._spot(Intent.STEP, step, "Step one generation"), icons.step)
        (icons.pause if mirror.is_running else icons.play)(painter, play.center, theme.BACKGROUND)
        with painter.fading(1 if mirror.may(Right.SPEED) else _WITHHELD):
            widgets.flat_button(self._spot(Intent.SLOWER, slower, "Slower"), "–")
            widgets.flat_button(self._spot(Intent.FASTER, faster, "Faster"), "+")
        painter.text(f"{mirror.speed:,} gen/s", (panel.x + 197, panel.center[1]), bold=True, align=CENTER)


def key_columns(screen: "SharedScreen") -> Columns:
    def keys(*intents: Intent) -> list[str]:
        return [screen.key_for(intent, SANDBOX) for intent in intents]

    return {
        "Together": [
            (keys(Intent.HOST), "invite"),
            (keys(Intent.MORE), "players"),
            (keys(Intent.PLAY), "play or pause"),
            (keys(Intent.STEP), "step"),
            (keys(Intent.SLOWER, Intent.FASTER), "speed"),
            (keys(Intent.RULE), "change the rule"),
            (keys(Intent.CLEAR), "clear"),
        ],
        "Your view": [
            ([screen.keys_for(DIRECTIONS, SANDBOX)], "pan"),
            (keys(Intent.ZOOM_OUT, Intent.ZOOM_IN), "zoom"),
            (keys(Intent.FIT), "fit"),
        ],
        "Editing": [
            (keys(Intent.DRAW, Intent.ERASE, Intent.PAN), "draw, erase, pan"),
            (keys(Intent.LINE, Intent.RECTANGLE), "line, rectangle"),
            ([screen.keys_for(COLORS, SANDBOX)], "your color"),
            (keys(Intent.SEARCH), "find a pattern"),
            (keys(Intent.PASTE), "paste one"),
            (keys(Intent.TURN_LEFT, Intent.TURN_RIGHT), "turn it"),
            (keys(Intent.FLIP_ACROSS, Intent.FLIP_DOWN), "flip it"),
        ],
        "The character": [
            (keys(Intent.CHARACTER), "drop in, lift out"),
            *(([key], deed) for key, deed in screen.verb_hints(set(Verb))),
        ],
    }
