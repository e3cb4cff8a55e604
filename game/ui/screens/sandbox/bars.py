"""The sandbox's buttons. Each does just what its key does, and its tooltip names that key."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from game.life.colors import CODES
from game.play.command import Verb
from game.play.sandbox import SPEEDS
from game.ui import theme
from game.ui.drawing import icons
from game.ui.drawing.painter import CENTER, RIGHT
from game.ui.drawing.rect import Rect
from game.ui.drawing.widgets import MARGIN, Spot
from game.ui.input.bindings import COLORS, Intent, verb_hints
from game.ui.screens.sandbox.tools import BRUSHES, Tool

if TYPE_CHECKING:
    from game.ui.screens.sandbox.screen import SandboxScreen

Buttons = Iterable[tuple[Intent, str, str]]  # each with its label and its tip

_STROKES_TO_LEARN = 8  # then the first hints go
_TOOLS = (
    (Tool.DRAW, icons.pencil, "Draw"),
    (Tool.ERASE, icons.eraser, "Erase; or drag with the right button"),
    (Tool.LINE, icons.line, "Line"),
    (Tool.RECTANGLE, icons.rectangle, "Rectangle"),
    (Tool.SELECT, icons.select, "Select; drag a selection to move it"),
    (Tool.PAN, icons.pan, "Pan; or drag with the middle button"),
    (Tool.WALL, icons.wall, "Walls, which hold cells dead"),
    (Tool.CRATE, icons.crate, "A crate for the character to push"),
)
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
_PASTE = (Intent.PASTE, "Paste", "Paste RLE from the clipboard")


class Bars:
    def __init__(self, screen: "SandboxScreen") -> None:
        self._screen, self._sandbox, self._toolbox = screen, screen.sandbox, screen.toolbox
        self._widgets, self._painter = screen.widgets, screen.painter

    def draw(self) -> None:
        self._draw_row(self._main_buttons(), Rect(MARGIN, 14, 0, 36), size=14)
        end = self._draw_row(self._context_buttons(), Rect(MARGIN, 58, 0, 30), size=13)
        self._painter.text(self._remark(), (end + 6, 73), 13, theme.DIM)
        self._draw_tools()
        self._draw_transport()
        if hints := self._hints():
            self._widgets.key_hints(hints, (self._painter.screen.center[0], self._painter.screen.bottom - 96))

    def _spot(self, intent: Intent, rect: Rect, tip: str) -> Spot:
        action = partial(self._screen.on_intent, intent)
        if intent is Intent.BACK:  # Esc first puts down whatever is held, but the button just leaves.
            action = partial(self._screen.window.routes.title)
        return Spot(intent.name.capitalize(), rect, action, tip=tip, key=self._screen.key_label(intent))

    def _draw_row(self, buttons: Buttons, first: Rect, size: int) -> float:
        x = first.x
        for intent, label, tip in buttons:
            rect = first._replace(x=x, width=round(self._painter.width_of(label, size)) + 26)
            self._widgets.button(self._spot(intent, rect, tip), label, size)
            x = rect.right + 6
        return x

    def _main_buttons(self) -> Buttons:
        return (
            (Intent.BACK, "Menu", "Leave the sandbox; the board waits for you"),
            (Intent.OPEN, "Open", "Open a pattern; or drop a file on the window"),
            (Intent.SAVE, "Save", "Save the board as RLE"),
            (Intent.EXPORT, "Export", "Export a PNG or a GIF"),
            (Intent.UNDO, "Undo", "Undo an edit or a run"),
            (Intent.REDO, "Redo", "Redo"),
            (Intent.CLEAR, "Clear", "Empty the board"),
            (Intent.FIT, "Fit", "Show every live cell"),
            (
                Intent.FOLLOW,
                "Following" if self._screen.follower else "Follow",
                "Follow the selected spaceship, or the whole pattern",
            ),
            (Intent.CENSUS, "Census", "Count the objects"),
            (Intent.BLEND, f"Blend: {self._sandbox.grid.blend}", "How a newborn mixes its parents' colors"),
            (Intent.HELP, "Help", "Show the keys"),
        )

    def _context_buttons(self) -> Buttons:
        toolbox = self._toolbox
        if toolbox.stamp:
            return _TURNING
        if self._sandbox.player:
            armor = ", ".join(sorted(self._sandbox.world.terrain.armored)) or "none"
            return (
                (
                    Intent.HEALTH,
                    f"Health: {'on' if self._sandbox.grid.keeps_ages else 'off'}",
                    "Old cells take up to three cuts",
                ),
                (
                    Intent.ARMOR,
                    f"Armor: {armor}",
                    "Cells of the chosen color must be dyed before they are cut",
                ),
            )
        if toolbox.selection.area:
            return (*_ON_SELECTION, _PASTE)
        if toolbox.tool in BRUSHES:
            return (Intent.BRUSH, f"Brush: {toolbox.brush}", "The next brush size"), _PASTE
        return (Intent.SELECT_ALL, "Select all", "Select every live cell"), _PASTE

    def _remark(self) -> str:
        if player := self._sandbox.player:
            return f"Score {player.score.points:,}" + (
                f"  ×{player.score.combo}" if player.score.combo > 1 else ""
            )
        area = self._toolbox.stamp.bounds if self._toolbox.stamp else self._toolbox.selection.area
        return f"{area.width:,} × {area.height:,}" if area else ""

    def _draw_tools(self) -> None:
        widgets, toolbox, has_character = self._widgets, self._toolbox, self._sandbox.player is not None
        panel = Rect(MARGIN, 100, 52, 526)
        widgets.panel(panel)
        rows = (Rect(panel.x + 6, panel.y + 6 + 34 * index, 40, 33) for index in range(len(_TOOLS) + 1))
        for tool, icon, tip in _TOOLS:
            is_on = toolbox.tool is tool and not has_character and not toolbox.stamp
            widgets.flat_button(self._spot(Intent[tool.name], next(rows), tip), icon, is_on)
        tip = "Lift the character out" if has_character else "Drop the character in"
        widgets.flat_button(self._spot(Intent.CHARACTER, next(rows), tip), icons.face, has_character)
        self._painter.box(Rect(panel.x + 10, panel.y + 316, 32, 1), theme.EDGE)
        for index, intent in enumerate(COLORS):
            rect, code = Rect(panel.x + 6, panel.y + 322 + 28 * index, 40, 28), CODES[intent.name.lower()]
            is_lit = widgets.declare(self._spot(intent, rect, intent.name.capitalize()))
            self._painter.circle(
                rect.center, 11.5 if is_lit and code != toolbox.color else 10, theme.CELLS[code]
            )
            if code == toolbox.color:
                self._painter.circle(rect.center, 13.5, theme.CLEAR, theme.TEXT, 1.5)

    def _draw_transport(self) -> None:
        widgets, painter, sandbox = self._widgets, self._painter, self._sandbox
        panel = Rect.around((painter.screen.center[0], painter.screen.bottom - 44), 820, 56)
        widgets.panel(panel)

        def slot(x: float, width: float = 38) -> Rect:
            return Rect.around((panel.x + x, panel.center[1]), width, 38)

        widgets.flat_button(self._spot(Intent.STEP_BACK, slot(32), "Step back"), icons.step_back)
        is_lit = widgets.declare(self._spot(Intent.PLAY, slot(78), "Pause" if sandbox.is_running else "Play"))
        painter.circle(slot(78).center, 21 if is_lit else 19.5, theme.ACCENT)
        (icons.pause if sandbox.is_running else icons.play)(painter, slot(78).center, theme.BACKGROUND)
        widgets.flat_button(self._spot(Intent.STEP, slot(124), "Step one generation"), icons.step)
        widgets.flat_button(self._spot(Intent.RESET, slot(176, 58), "Back to before it first ran"), "Reset")
        self._draw_timeline(slot(400, 360))
        if sandbox.destination is None:
            widgets.flat_button(self._spot(Intent.GO_TO, slot(622, 58), "Go to a generation"), "Go to")
        else:
            widgets.flat_button(
                Spot(
                    "Stop",
                    slot(622, 58),
                    sandbox.stop_traveling,
                    tip="Stop here",
                    key=self._screen.key_label(Intent.BACK),
                ),
                "Stop",
            )
        widgets.flat_button(self._spot(Intent.SLOWER, slot(672, 26), "Slower"), "–")
        widgets.flat_button(self._spot(Intent.FASTER, slot(798, 26), "Faster"), "+")

        (x, y), is_full = slot(735).center, sandbox.speed == SPEEDS[-1]
        is_held_back = sandbox.is_running and (is_full or sandbox.speed_limit < sandbox.speed)
        painter.text(
            "Full speed" if is_full else f"{sandbox.speed:,} gen/s",
            (x, y - 8 * is_held_back),
            bold=True,
            align=CENTER,
        )
        if is_held_back:
            painter.text(
                f"{self._screen.true_speed:,.0f} gen/s now", (x, y + 11), 11, theme.DIM, align=CENTER
            )

    def _draw_timeline(self, rect: Rect) -> None:
        sandbox, first = self._sandbox, self._sandbox.history.first_generation
        last = max(sandbox.history.end.generation, sandbox.grid.generation, sandbox.destination or 0)

        def scrub(share: float) -> None:
            self._screen.jump(partial(sandbox.go_to, first + round(share * (last - first))))

        share = (sandbox.grid.generation - first) / (last - first) if last > first else 0
        self._widgets.slider(
            "Timeline",
            rect._replace(y=rect.y + 4, height=18),
            share,
            scrub,
            "Drag to go back and forth in time",
            sandbox.checkpoint,
        )
        self._painter.text(f"{first:,}", (rect.x - 2, rect.bottom - 4), 11, theme.DIM)
        self._painter.text(f"{last:,}", (rect.right + 2, rect.bottom - 4), 11, theme.DIM, align=RIGHT)

    def _hints(self) -> list[tuple[str, str]]:
        key = self._screen.key_label
        if self._toolbox.stamp:
            turn = f"{key(Intent.TURN_LEFT)} {key(Intent.TURN_RIGHT)}"
            return [("Click", "place"), (turn, "turn"), ("1 to 7", "color"), (key(Intent.BACK), "put down")]
        if self._sandbox.player:
            verbs = verb_hints(set(Verb), self._screen.window.device)
            return [*verbs, ("Hold", "clear"), (key(Intent.CHARACTER), "lift out")]
        if self._screen.strokes >= _STROKES_TO_LEARN:
            return []
        return [
            (key(Intent.PLAY), "pause" if self._sandbox.is_running else "play"),
            ("Drag", "draw"),
            ("Wheel", "zoom"),
            (key(Intent.CHARACTER), "jump in"),
            (key(Intent.HELP), "more keys"),
        ]
