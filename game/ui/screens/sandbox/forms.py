"""The sandbox's small dialogs: a number, a random fill, a census, and work in progress."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from game.errors import LifewakeError
from game.life.color.codes import CODES
from game.modes.sandbox.soup import Symmetry, symmetries_of
from game.ui import theme
from game.ui.render.painter import RIGHT
from game.ui.render.rect import Rect
from game.ui.widgets.dialog import Choice, Dialog
from game.ui.widgets.scrolling import ScrollingList
from game.ui.widgets.text_field import TextField
from game.ui.widgets.widgets import Action, Spot, Widgets

if TYPE_CHECKING:
    from game.ui.screens.sandbox.screen import SandboxScreen

_MOST_DIGITS = 15
_CENSUS_ROW, _CENSUS_ROWS = 28, 12


def number_dialog(
    title: str, deed: str, usual: int, chosen: Callable[[int], None], screen: "SandboxScreen"
) -> Dialog:
    entry = TextField(str(usual))

    def accept() -> None:
        digits = entry.text.replace(",", "").replace("_", "").replace(" ", "")
        if digits.isdecimal() and len(digits) <= _MOST_DIGITS:
            screen.close_dialog()
            chosen(int(digits))
        else:
            screen.window.notices.add(f"Type a whole number of up to {_MOST_DIGITS} digits, such as 5,206.")

    def draw(widgets: Widgets, rect: Rect) -> None:
        widgets.text_field("Number", Rect(rect.x, rect.y + 6, rect.width, 36), entry)

    choices = [Choice(deed, accept), Choice("Cancel", screen.close_dialog)]
    return Dialog(title, choices, screen.close_dialog, width=400, body=draw, body_height=44, field=entry)


def progress_dialog(title: str, share: Callable[[], float], cancel: Action) -> Dialog:
    def draw(widgets: Widgets, rect: Rect) -> None:
        widgets.meter(Rect(rect.x, rect.y + 12, rect.width, 8), share())

    return Dialog(
        title, [Choice("Cancel", cancel)], cancel, width=400, body=draw, body_height=28, at_bottom=True
    )


def census_dialog(title: str, counts: dict[str, int], close: Action) -> Dialog:
    rows = ScrollingList("census", _CENSUS_ROW)

    def draw(widgets: Widgets, rect: Rect) -> None:
        for (name, count), row in rows.rows(widgets, rect, list(counts.items())):
            bar = row._replace(width=max(row.width * count / max(counts.values()), 4)).grown(-2)
            widgets.painter.box(bar, theme.faded(theme.ACCENT, 0.14), 4)
            widgets.painter.text(name, (row.x + 10, row.center[1]))
            widgets.painter.text(f"{count:,}", (row.right - 10, row.center[1]), bold=True, align=RIGHT)

    height = _CENSUS_ROW * min(len(counts), _CENSUS_ROWS)
    message = "" if counts else "There are no live cells."
    return Dialog(title, [Choice("Close", close)], close, message, width=440, body=draw, body_height=height)


@dataclass
class FillForm:
    """It remembers its settings from one fill to the next."""

    density: float = 0.375
    colors: set[str] = field(default_factory=lambda: {"red", "yellow", "blue"})
    symmetry: Symmetry = Symmetry.NONE

    def dialog(self, screen: "SandboxScreen") -> Dialog:
        choices = [Choice("Fill", partial(self._fill, screen)), Choice("Cancel", screen.close_dialog)]
        offered = symmetries_of(screen.sandbox.world.lattice)
        self.symmetry = self.symmetry if self.symmetry in offered else Symmetry.NONE
        body, width = partial(self._draw, offered), 140 + 104 * len(offered)
        return Dialog("Random fill", choices, screen.close_dialog, width=width, body=body, body_height=150)

    def _fill(self, screen: "SandboxScreen") -> None:
        selection, colors = screen.toolbox.selection, sorted(CODES[name] for name in self.colors)
        screen.close_dialog()
        try:
            if selection.area:
                selection.fill(self.density, colors, self.symmetry, secrets.randbits(64))
        except LifewakeError as error:
            screen.window.notices.add(str(error))

    def _toggle(self, name: str) -> None:
        self.colors = (self.colors ^ {name}) or self.colors

    def _draw(self, offered: Sequence[Symmetry], widgets: Widgets, rect: Rect) -> None:
        painter, left = widgets.painter, rect.x + 90
        for row, label in enumerate(("Density", "Colors", "Symmetry")):
            painter.text(label, (rect.x, rect.y + 26 + 48 * row), color=theme.DIM)
        widgets.slider(
            "Density",
            Rect(left + 8, rect.y + 16, rect.width - 160, 20),
            self.density,
            partial(setattr, self, "density"),
        )
        painter.text(f"{self.density:.0%}", (rect.right, rect.y + 26), bold=True, align=RIGHT)
        for index, (name, code) in enumerate(CODES.items()):
            spot = Spot(
                f"Fill {name}",
                Rect(left + 42 * index, rect.y + 56, 36, 36),
                partial(self._toggle, name),
                is_option=True,
            )
            is_lit, is_on = widgets.declare(spot), name in self.colors
            painter.circle(spot.rect.center, 11, theme.faded(theme.CELLS[code], 1 if is_on else 0.25))
            painter.glyph(spot.rect.center, 22, code)
            if is_on or is_lit:
                painter.circle(spot.rect.center, 15, theme.CLEAR, theme.ACCENT if is_lit else theme.TEXT, 1.5)
        for index, symmetry in enumerate(offered):
            spot = Spot(
                symmetry,
                Rect(left + 104 * index, rect.y + 105, 100, 34),
                partial(setattr, self, "symmetry", symmetry),
                is_option=True,
            )
            widgets.flat_button(spot, symmetry, is_on=symmetry is self.symmetry)
