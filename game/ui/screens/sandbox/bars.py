"""The sandbox's buttons. Each does just what its key does, and its tooltip names that key."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from game.formats.presets import name_of_rule
from game.life.geometry.cells import Point
from game.sim.commands import Verb
from game.ui import theme
from game.ui.board_editor.tool_column import ToolColumn
from game.ui.board_editor.tools import Tool
from game.ui.input.bindings import COLORS, SANDBOX, Intent
from game.ui.render.rect import Rect
from game.ui.screens.sandbox.about import draw_label
from game.ui.screens.sandbox.rule_panel import HARDY_TIP, HEALTH_TIP, title_of
from game.ui.screens.sandbox.transport import Transport
from game.ui.widgets import icons
from game.ui.widgets.dialog import Choice, Dialog
from game.ui.widgets.drop_down import DropDown
from game.ui.widgets.widgets import MARGIN, Spot

if TYPE_CHECKING:
    from game.ui.screens.sandbox.screen import SandboxScreen

Buttons = Iterable[tuple[Intent, str, str]]  # each with its label and its tip

_SECOND_ROW, _PAST_TOOLS, _PADDING, _GAP = 58, 76, 26, 6
_HINTS = 720  # the width that the longest row of them takes
_STROKES_TO_LEARN = 8  # then the first hints go
_TURNING = (
    (Intent.TURN_RIGHT, "Turn", "Turn clockwise"),
    (Intent.FLIP_ACROSS, "Flip X", "Exchange left and right"),
    (Intent.FLIP_DOWN, "Flip Y", "Exchange top and bottom"),
)
_ON_SELECTION = (
    (Intent.COPY, "Copy", "Copy as RLE"),
    (Intent.TAKE, "Cut", "Copy as RLE, and delete"),
    *_TURNING,
    (Intent.RECOLOR, "Recolor", "Dye it in the chosen color"),
    (Intent.DELETE, "Delete", "Clear the inside"),
    (Intent.DELETE_OUTSIDE, "Keep only", "Clear the outside"),
    (Intent.FILL, "Fill", "Fill at random"),
    (Intent.IDENTIFY, "Identify", "Say what it is"),
)
_PASTE = (Intent.PASTE, "Paste", "Paste a pattern from the clipboard")


class Bars:
    tools: Mapping[Tool, str] = {tool: tool.design.tip for tool in Tool}  # those on offer, with their tips

    def __init__(self, screen: "SandboxScreen") -> None:
        self._screen, self._sandbox, self._toolbox = screen, screen.sandbox, screen.toolbox
        self._widgets, self._painter = screen.widgets, screen.painter
        self._more_at: Point = (MARGIN, _SECOND_ROW)

    def draw(self) -> None:
        right = self._screen.side_panel().x - 8
        self._draw_top_row(Rect(MARGIN, 14, self._screen.top_row_end() - MARGIN, 36))
        buttons = (*self._editing_buttons(), *self._context_buttons())
        rest = self._draw_row(buttons, Rect(MARGIN, _SECOND_ROW, right - MARGIN, 30), size=13)
        self._draw_rest_of_row(rest)
        self._draw_tools()
        self._draw_transport()
        if hints := self._hints():
            middle = min(self._painter.screen.center[0], max(right - _HINTS / 2, (right + _PAST_TOOLS) / 2))
            room = 2 * min(right - middle, middle - _PAST_TOOLS)
            self._widgets.key_hints(hints, (middle, self._painter.screen.bottom - 96), room)

    def more_menu(self) -> Dialog:
        screen = self._screen

        def choose(intent: Intent) -> None:
            screen.close_dialog()
            screen.on_intent(intent)

        choices = [
            Choice(name, partial(choose, intent), screen.key_label(intent)) for intent, name in self._more()
        ]
        return DropDown("More", choices, screen.close_dialog, corner=self._more_at)

    def _spot(self, intent: Intent, rect: Rect, tip: str) -> Spot:
        # Esc first puts down whatever is held, but the button just leaves.
        action = self._screen.leave if intent is Intent.BACK else partial(self._screen.on_intent, intent)
        return Spot(intent.name.capitalize(), rect, action, tip=tip, key=self._screen.key_label(intent))

    def _width_of(self, label: str, size: int) -> int:
        return round(self._painter.width_of(label, size)) + _PADDING

    def _draw_top_row(self, row: Rect) -> None:
        """The longest label, which is the rule's, gives way so that the row never wraps."""
        buttons = list(self._main_buttons())
        excess = sum(self._width_of(label, 14) + _GAP for _, label, _ in buttons) - _GAP - row.width
        if excess > 0:
            index = max(range(len(buttons)), key=lambda index: len(buttons[index][1]))
            intent, label, tip = buttons[index]
            room = self._painter.width_of(label) - excess - 1
            # A name or a spelling alone still tells the rule.
            parts = (part for part in reversed(label.split("  ")) if self._painter.width_of(part) <= room)
            buttons[index] = intent, next(parts, None) or self._painter.shortened(label, room), tip
        self._draw_row(buttons, row._replace(width=math.inf), size=14)

    def _draw_row(self, buttons: Buttons, row: Rect, size: int) -> Rect:
        """Wraps where it must, and returns the room that is left on its last line."""
        x, y = row[:2]
        for intent, label, tip in buttons:
            width = self._width_of(label, size)
            if x + width > row.right:
                x, y = _PAST_TOOLS, y + row.height + _GAP
            self._widgets.button(self._spot(intent, Rect(x, y, width, row.height), tip), label, size)
            if intent is Intent.MORE:
                self._more_at = x, y + row.height + 4
            x += width + _GAP
        return Rect(x, y, row.right - x, row.height)

    def _draw_rest_of_row(self, room: Rect) -> None:
        used = self._painter.text(self._remark(), (room.x + 6, room.center[1]), 13, theme.DIM) + 18
        room = room._replace(x=room.x + used, width=room.width - used)
        if self._screen.can_change_rule and (rule := self._screen.foreign_rule()):
            label = f"Made for {name_of_rule(rule) or rule}: switch to it"
            rect = room._replace(width=self._width_of(label, 13))
            rect = rect if rect.width <= room.width else rect._replace(x=_PAST_TOOLS, y=room.bottom + _GAP)
            rule = rule if rule.extent else replace(rule, extent=self._sandbox.grid.rule.extent)
            switch = partial(self._screen.rules.change, rule)
            self._widgets.button(
                Spot("Use its rule", rect, switch, tip=f"Run the board as {rule}"), label, 13
            )
        else:
            about = self._spot(Intent.ABOUT, room, "Its name, author and comments")
            draw_label(self._widgets, self._sandbox.grid.caption, room, about)

    def _main_buttons(self) -> Buttons:
        grid = self._sandbox.grid
        return (
            (Intent.BACK, "Menu", "Leave the sandbox; the board waits for you"),
            (Intent.OPEN, "Open", "Open a pattern; or drop a file on the window"),
            (Intent.SAVE, "Save", "Save the board"),
            (Intent.RULE, title_of(grid.rule), f"Change the rule, {grid.rule}"[:120]),
            (Intent.BLEND, f"Blend: {grid.blend}", "How a newborn mixes its parents' colors"),
            (Intent.MAKE_LEVEL, "Make level", "Turn the board, or the selection, into a level to play"),
            (Intent.HOST, "Host", "Share this board with friends, on their computers or phones"),
            (Intent.MORE, "More", "Export, follow, census, health, settings and help"),
        )

    def _more(self) -> Iterable[tuple[Intent, str]]:
        grid = self._sandbox.grid
        return (
            (Intent.EXPORT, "Export a picture"),
            (Intent.FOLLOW, "Stop following" if self._screen.follower else "Follow"),
            (Intent.IDENTIFY, "Identify"),
            (Intent.CENSUS, "Census"),
            (Intent.ABOUT, "About this pattern"),
            (Intent.HEALTH, f"Turn health {'off' if grid.keeps_ages else 'on'}"),
            (Intent.HARDY, f"Turn hardy {'off' if grid.is_hardy else 'on'}"),
            (Intent.SETTINGS, "Settings"),
            (Intent.HELP, "Help"),
        )

    def _editing_buttons(self) -> Buttons:
        always = (
            (Intent.UNDO, "Undo", "Undo an edit, a run or a change of rule"),
            (Intent.REDO, "Redo", "Redo"),
        )
        if self._toolbox.stamp or self._toolbox.selection.area:
            return always
        return (
            *always,
            (Intent.CLEAR, "Clear", "Empty the board"),
            (Intent.FIT, "Fit", "Show every live cell"),
        )

    def _context_buttons(self) -> Buttons:
        toolbox, grid = self._toolbox, self._sandbox.grid
        if toolbox.stamp:
            return _TURNING
        # A switch that is on stays in sight, since it changes how the board behaves.
        switches = [(Intent.HEALTH, f"Health: {'on' if grid.keeps_ages else 'off'}", HEALTH_TIP)]
        switches += [(Intent.HARDY, f"Hardy: {'on' if grid.is_hardy else 'off'}", HARDY_TIP)]
        if self._sandbox.player:
            armor = ", ".join(sorted(self._sandbox.world.terrain.armored)) or "none"
            tip = "Cells of the chosen color must be dyed before they are cut"
            return *switches, (Intent.ARMOR, f"Armor: {armor}", tip)
        if toolbox.selection.area:
            return (*_ON_SELECTION, _PASTE)
        first = (
            (Intent.BRUSH, f"Brush: {toolbox.brush}", "The next brush size")
            if toolbox.tool.has_brush
            else (Intent.SELECT_ALL, "Select all", "Select every live cell")
        )
        return first, _PASTE, *(switches if grid.keeps_ages else ())

    def _remark(self) -> str:
        if player := self._sandbox.player:
            return f"Score {player.score.points:,}" + (
                f"  ×{player.score.combo}" if player.score.combo > 1 else ""
            )
        size = self._toolbox.size
        return f"{size[0]:,} × {size[1]:,}" if size else ""

    def _tool_in_hand(self) -> Tool | None:
        return None if self._sandbox.player or self._toolbox.stamp else self._toolbox.tool

    def _draw_character_button(self, rect: Rect) -> None:
        has_character = self._sandbox.player is not None
        tip = "Lift the character out" if has_character else "Drop the character in"
        self._widgets.flat_button(self._spot(Intent.CHARACTER, rect, tip), icons.face, has_character)

    def _draw_tools(self) -> None:
        column = ToolColumn(self._widgets, self._spot, len(self.tools) + 1)
        for tool, tip in self.tools.items():
            spot = self._spot(tool.intent, column.next_place(), tip)
            self._widgets.flat_button(spot, tool.design.icon, self._tool_in_hand() is tool)
        self._draw_character_button(column.next_place())
        column.draw_colors(self._toolbox.color)

    def _draw_transport(self) -> None:
        Transport(self._screen, self._spot).draw()

    def _hints(self) -> list[tuple[str, str]]:
        key = self._screen.key_label
        if self._toolbox.stamp:
            colors = self._screen.keys_for(COLORS, SANDBOX)
            turn = f"{key(Intent.TURN_LEFT)} {key(Intent.TURN_RIGHT)}"
            return [
                (key(Intent.USE_TOOL), "place"),
                (turn, "turn"),
                (colors, "color"),
                (key(Intent.BACK), "put away"),
            ]
        if self._sandbox.player:
            verbs = self._screen.verb_hints(set(Verb))
            return [
                (key(Intent.CHARACTER), "lift out"),
                *((keys, "cut, or hold to clear" if deed == Verb.CUT else deed) for keys, deed in verbs),
            ]
        if self._screen.strokes >= _STROKES_TO_LEARN:
            return []
        return [
            (key(Intent.PLAY), "pause" if self._sandbox.is_running else "play"),
            (key(Intent.USE_TOOL), "draw"),
            ("Wheel", "zoom"),
            (key(Intent.CHARACTER), "jump in"),
            (key(Intent.HELP), "more keys"),
        ]
