"""The sandbox's buttons. Each does just what its key does, and its tooltip names that key."""

from functools import partial
from typing import TYPE_CHECKING

from game.life.colors import CODES
from game.play.sandbox import SPEEDS
from game.ui import theme
from game.ui.drawing import icons
from game.ui.drawing.painter import CENTER
from game.ui.drawing.rect import Rect
from game.ui.drawing.widgets import MARGIN, Spot
from game.ui.input.bindings import COLORS, Intent
from game.ui.screens.sandbox.tools import Tool

if TYPE_CHECKING:
    from game.ui.screens.sandbox.screen import SandboxScreen

_TOOLS = (
    (Intent.DRAW, Tool.DRAW, icons.pencil, "Draw"),
    (Intent.ERASE, Tool.ERASE, icons.eraser, "Erase; or drag with the right button"),
    (Intent.PAN, Tool.PAN, icons.pan, "Pan; or drag with the middle button"),
    (Intent.WALL, Tool.WALL, icons.wall, "Walls, which hold cells dead"),
    (Intent.CRATE, Tool.CRATE, icons.crate, "A crate for the character to push"),
)


class Bars:
    def __init__(self, screen: "SandboxScreen") -> None:
        self._screen, self._sandbox = screen, screen.sandbox
        self._widgets, self._painter = screen.widgets, screen.painter

    def draw(self) -> None:
        self._draw_top()
        self._draw_tools()
        self._draw_transport()

    def _spot(self, intent: Intent, rect: Rect, tip: str) -> Spot:
        name, key = intent.name.capitalize(), self._screen.board_bindings[intent].label
        return Spot(name, rect, partial(self._screen.on_intent, intent), tip=tip, key=key)

    def _draw_top(self) -> None:
        armored = sorted(self._sandbox.world.terrain.armored)
        armor = f"{len(armored)} colors" if len(armored) > 1 else armored[0] if armored else "none"
        buttons = (
            (Intent.BACK, "Menu", "Leave the sandbox; the board waits for you"),
            (Intent.CLEAR, "Clear", "Empty the board"),
            (Intent.FIT, "Fit", "Show every live cell"),
            (Intent.BLEND, f"Blend: {self._sandbox.grid.blend}", "How a newborn mixes its parents' colors"),
            (
                Intent.HEALTH,
                f"Health: {'on' if self._sandbox.grid.keeps_ages else 'off'}",
                "Old cells take up to three cuts",
            ),
            (Intent.ARMOR, f"Armor: {armor}", "Cells of the chosen color must be dyed before they are cut"),
            (Intent.HELP, "Help", "Show all the keys"),
        )
        x = float(MARGIN)
        for intent, label, tip in buttons:
            rect = Rect(x, 14, round(self._painter.width_of(label)) + 28, 36)
            self._widgets.button(self._spot(intent, rect, tip), label)
            x = rect.right + 8

    def _draw_tools(self) -> None:
        widgets, toolbox, has_character = (
            self._widgets,
            self._screen.toolbox,
            self._sandbox.player is not None,
        )
        panel = Rect.around((MARGIN + 26, self._painter.screen.center[1] - 20), 52, 454)
        widgets.panel(panel)
        rows = (Rect(panel.x + 6, panel.y + 6 + 36 * index, 40, 34) for index in range(len(_TOOLS) + 1))
        for intent, tool, icon, tip in _TOOLS:
            widgets.flat_button(
                self._spot(intent, next(rows), tip), icon, toolbox.tool is tool and not has_character
            )
        tip = "Lift the character out" if has_character else "Drop the character in"
        widgets.flat_button(self._spot(Intent.CHARACTER, next(rows), tip), icons.face, has_character)
        self._painter.box(Rect(panel.x + 10, panel.y + 226, 32, 1), theme.EDGE)
        for index, intent in enumerate(COLORS):
            rect, code = Rect(panel.x + 6, panel.y + 234 + 30 * index, 40, 30), CODES[intent.name.lower()]
            is_lit = widgets.declare(self._spot(intent, rect, intent.name.capitalize()))
            self._painter.circle(
                rect.center, 11.5 if is_lit and code != toolbox.color else 10, theme.CELLS[code]
            )
            if code == toolbox.color:
                self._painter.circle(rect.center, 14, theme.CLEAR, theme.TEXT, 1.5)

    def _draw_transport(self) -> None:
        widgets, painter, sandbox = self._widgets, self._painter, self._sandbox
        panel = Rect.around((painter.screen.center[0], painter.screen.bottom - 44), 640, 56)
        widgets.panel(panel)
        y = panel.center[1]

        def slot(x: float, width: float = 38) -> Rect:
            return Rect.around((panel.x + x, y), width, 38)

        is_lit = widgets.declare(self._spot(Intent.PLAY, slot(36), "Pause" if sandbox.is_running else "Play"))
        painter.circle(slot(36).center, 21 if is_lit else 19.5, theme.ACCENT)
        (icons.pause if sandbox.is_running else icons.play)(painter, slot(36).center, theme.BACKGROUND)
        widgets.flat_button(self._spot(Intent.STEP, slot(84), "Step one generation"), icons.step)
        widgets.flat_button(self._spot(Intent.RESET, slot(138, 60), "Back to before it first ran"), "Reset")
        last = len(SPEEDS) - 1
        widgets.slider(
            "Speed",
            slot(320, 260),
            SPEEDS.index(sandbox.speed) / last,
            lambda share: sandbox.set_speed(SPEEDS[round(share * last)]),
            tip="Speed",
        )
        widgets.flat_button(self._spot(Intent.SLOWER, slot(482, 30), "Slower"), "–")
        widgets.flat_button(self._spot(Intent.FASTER, slot(612, 30), "Faster"), "+")

        is_held_back = sandbox.is_running and sandbox.speed_limit < sandbox.speed
        speed = "Full speed" if sandbox.speed == SPEEDS[-1] else f"{sandbox.speed:,} gen/s"
        painter.text(speed, (panel.x + 547, y - 8 * is_held_back), bold=True, align=CENTER)
        if is_held_back:
            painter.text(
                f"{self._screen.true_speed:,.0f} gen/s now",
                (panel.x + 547, y + 11),
                11,
                theme.DIM,
                align=CENTER,
            )
