"""The link and its QR code."""

from functools import lru_cache, partial
from itertools import groupby
from typing import TYPE_CHECKING

from game.net.protocol.links import QUIET_ZONE, Link, qr_code
from game.net.protocol.messages import Relink
from game.net.server.addresses import LOOPBACK
from game.ui import theme
from game.ui.render.painter import CENTER, Painter
from game.ui.render.rect import Rect
from game.ui.widgets.dialog import Choice, Dialog
from game.ui.widgets.widgets import Spot, Widgets

if TYPE_CHECKING:
    from game.ui.screens.shared.screen import SharedScreen

_CODE = 270
_WHITE, _BLACK = (1.0, 1.0, 1.0, 1.0), (0.0, 0.0, 0.0, 1.0)
_REACHES_FAR = "Scan it with a phone on the same network, or send the link."
_REACHES_HERE = "Only this computer can use it. Phones need a board on the local network."


class Invitation:
    def __init__(self, screen: "SharedScreen") -> None:
        self._screen, self._client = screen, screen.mirror.client
        self._addresses = screen.hosting.server.addresses if screen.hosting else []
        self._chosen = 0

    @property
    def link(self) -> str:
        """The link that this player came by works behind a proxy, and the server's own works from afar."""
        own, hosting = self._client.link, self._screen.hosting
        if hosting:
            return Link.at(self._addresses[self._chosen], hosting.server.port, own.token).public
        return self._client.sight.state.link if _is_local(own.public) else own.public

    def show(self) -> None:
        screen = self._screen
        choices = [Choice("Close", screen.close_dialog), Choice("Copy the link", self._copy)]
        if screen.is_host:
            choices.append(Choice("Change the link", self._ask_to_change))
        height = _CODE + 70 + 32 * (len(self._addresses) > 1)
        screen.show_dialog(
            Dialog("Invite", choices, screen.close_dialog, width=580, body=self._draw, body_height=height)
        )

    def _copy(self) -> None:
        self._screen.window.set_clipboard_text(self.link)
        self._screen.close_dialog()
        self._screen.window.notices.add("Copied the link", is_good=True)

    def _ask_to_change(self) -> None:
        def change() -> None:
            self._client.send(Relink())
            self.show()

        message = "Those who are here stay. The old link stops working for everyone else."
        choices = [Choice("Cancel", self.show), Choice("Change it", change)]
        self._screen.show_dialog(Dialog("Change the link?", choices, self.show, message))

    def _draw(self, widgets: Widgets, rect: Rect) -> None:
        painter, link, x = widgets.painter, self.link, rect.center[0]
        draw_qr(painter, link, Rect(x - _CODE / 2, rect.y + 2, _CODE, _CODE))
        y = rect.y + _CODE + 26
        painter.text(painter.shortened(link, rect.width, 17, True), (x, y), 17, bold=True, align=CENTER)
        advice = _REACHES_HERE if _is_local(link) else _REACHES_FAR
        painter.text(advice, (x, y + 28), 14, theme.DIM, align=CENTER)
        if len(self._addresses) > 1:
            count = f"{self._chosen + 1} of {len(self._addresses)}"
            label = f"No luck? Try another of this computer's addresses ({count})"
            turn = partial(setattr, self, "_chosen", (self._chosen + 1) % len(self._addresses))
            widgets.flat_button(
                Spot("Address", Rect.around((x, y + 60), 440, 30), turn, is_option=True), label
            )


def _is_local(link: str) -> bool:
    return link.startswith((f"http://{LOOPBACK}:", "http://localhost:"))


def draw_qr(painter: Painter, link: str, frame: Rect) -> None:
    """On whole pixels, since a scanner needs sharp modules of one size."""
    side, runs = _runs_of(link)
    module = max(int(frame.width * painter.scale / side), 1) / painter.scale
    left, top = (
        round((middle - module * side / 2) * painter.scale) / painter.scale for middle in frame.center
    )
    painter.box(frame, _WHITE, 10)
    for x, y, length in runs:
        painter.box(Rect(left + x * module, top + y * module, length * module, module), _BLACK)


@lru_cache(maxsize=4)
def _runs_of(link: str) -> tuple[int, list[tuple[int, int, int]]]:
    """The modules on a side, and each dark run's x, y and length."""
    rows, runs = list(qr_code(link).matrix_iter(border=QUIET_ZONE)), []
    for y, row in enumerate(rows):
        for is_dark, run in groupby(enumerate(row), key=lambda module: module[1]):
            xs = [x for x, _ in run]
            runs += [(xs[0], y, len(xs))] * bool(is_dark)
    return len(rows), runs
