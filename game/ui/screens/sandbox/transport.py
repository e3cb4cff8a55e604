"""The bar along the bottom of the sandbox: play, step, the timeline and the speed."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.modes.sandbox.session import SPEEDS
from game.ui import theme
from game.ui.input.bindings import Intent
from game.ui.render.painter import CENTER, RIGHT
from game.ui.render.rect import Rect
from game.ui.widgets import icons
from game.ui.widgets.widgets import Spot

if TYPE_CHECKING:
    from game.ui.screens.sandbox.screen import SandboxScreen


def bottom_bar(screen: Rect, width: float = 820) -> Rect:
    return Rect.around((screen.center[0], screen.bottom - 44), width, 56)


class Transport:
    def __init__(self, screen: "SandboxScreen", spot: Callable[[Intent, Rect, str], Spot]) -> None:
        self._screen, self._sandbox, self._spot = screen, screen.sandbox, spot
        self._widgets, self._painter = screen.widgets, screen.painter

    def draw(self) -> None:
        widgets, painter, sandbox = self._widgets, self._painter, self._sandbox
        panel = bottom_bar(painter.screen)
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
