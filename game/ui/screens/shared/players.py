"""The dialog that lists the players. The host sets what each may do there, and removes them."""

from collections.abc import Container
from functools import partial
from typing import TYPE_CHECKING

from game.net.protocol.messages import Allow, Profile, Relink, Remove, Right
from game.net.protocol.updates import Member
from game.store.visits import last_visit
from game.ui import theme
from game.ui.render.rect import Rect
from game.ui.screens.shared.player_overlay import draw_member
from game.ui.widgets.dialog import Choice, Dialog
from game.ui.widgets.scrolling import ScrollingList
from game.ui.widgets.text_field import TextField
from game.ui.widgets.widgets import Spot, Widgets

if TYPE_CHECKING:
    from game.ui.screens.shared.screen import SharedScreen

_ROW, _FORM = 38, 56
_FEWEST_ROWS, _MOST_ROWS = 3, 6
_NAMES, _SWITCH = 260, 68


class Players:
    def __init__(self, screen: "SharedScreen") -> None:
        self._screen, self._client = screen, screen.mirror.client
        self._list = ScrollingList("players", _ROW)
        self._name = TextField()

    def show(self) -> None:
        screen, me = self._screen, self._client.me
        self._name = TextField(me.name if me else "")
        # One row is to spare, for someone who comes while it is open.
        rows = min(max(len(self._client.sight.state.players) + 1, _FEWEST_ROWS), _MOST_ROWS)
        screen.show_dialog(
            Dialog(
                "Players",
                [Choice("Done", self._close)],
                self._close,
                width=680 if screen.is_host else 500,
                body=self._draw,
                body_height=_FORM + _ROW * (rows + screen.is_host),
                field=self._name,
            )
        )

    def _close(self) -> None:
        self._rename()
        self._screen.close_dialog()

    def _rename(self) -> None:
        if (me := self._client.me) and self._name.text.strip() not in ("", me.name):
            self._client.send(Profile(name=self._name.text))
            last_visit(self._screen.window.notices.add, name=self._name.text)

    def _ask_to_remove(self, member: Member) -> None:
        def remove(changes_link: bool) -> None:
            self._client.send(Remove(player=member.id))
            if changes_link:
                self._client.send(Relink())
            self._screen.close_dialog()

        self._rename()
        choices = [
            Choice("Cancel", self.show),
            Choice("Remove", partial(remove, False)),
            Choice("Remove, change link", partial(remove, True)),
        ]
        message = f"While the link works, {member.name} could come back as someone new."
        self._screen.show_dialog(Dialog("Remove this player?", choices, self.show, message, width=700))

    def _go_to(self, member: Member) -> None:
        self._close()
        self._screen.go_to(member)

    def _draw(self, widgets: Widgets, rect: Rect) -> None:
        painter, state, is_host = widgets.painter, self._screen.mirror.sight.state, self._screen.is_host
        painter.text("Your name", (rect.x, rect.y + 24), color=theme.DIM)
        widgets.text_field("Your name", Rect(rect.x + 84, rect.y + 6, 260, 36), self._name)
        row = Rect(rect.x, rect.y + _FORM, rect.width, _ROW)
        if is_host:
            painter.text("Every guest may", (row.x + 8, row.center[1]), bold=True)
            self._draw_rights(widgets, row, None, state.rights)
            row = row._replace(y=row.bottom)
        painter.box(row._replace(height=1), theme.EDGE)
        for member, place in self._list.rows(
            widgets, row._replace(height=rect.bottom - row.y + 1), state.players
        ):
            label = place._replace(width=_NAMES - 8 if is_host else place.width).grown(-2)
            draw_member(widgets, label, member, self._client.player, partial(self._go_to, member), "Find")
            if is_host and not member.host:
                self._draw_rights(widgets, place, member.id, member.rights)
                button = Rect(place.right - 80, place.y + 4, 80, _ROW - 8)
                remove = Spot(
                    f"Remove {member.id}", button, partial(self._ask_to_remove, member), is_option=True
                )
                widgets.button(remove, "Remove", 13)

    def _draw_rights(self, widgets: Widgets, row: Rect, player: int | None, rights: Container[str]) -> None:
        for index, right in enumerate(Right):
            rect = Rect(row.x + _NAMES + _SWITCH * index, row.y + 4, _SWITCH - 4, _ROW - 8)
            order = Allow(player=player, right=right, allowed=right not in rights)
            tip = f"May {'' if right in rights else 'not '}{right.deed}"
            name = f"May {right} {player or 'all'}"
            spot = Spot(name, rect, partial(self._client.send, order), tip=tip, is_option=True)
            with widgets.painter.fading(1 if right in rights else 0.6):
                widgets.flat_button(spot, right.capitalize(), is_on=right in rights)
