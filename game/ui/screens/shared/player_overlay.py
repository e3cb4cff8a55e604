"""The other players on screen: their pointers and names on the board, and the list beside it."""

import math
from functools import partial
from typing import TYPE_CHECKING

from game.life.geometry.cells import Point
from game.net.client.remote_session import RemoteSession
from game.net.protocol.updates import Member
from game.sim import tuning
from game.sim.world import LOCAL_PLAYER
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.painter import CENTER, Painter
from game.ui.render.rect import Rect
from game.ui.screens.sandbox.population_panel import draw_figures
from game.ui.widgets.widgets import Action, Spot, Widgets

if TYPE_CHECKING:
    from game.ui.screens.shared.screen import SharedScreen

_FIGURES, _ROW, _MOST_LISTED = 68, 26, 4


def draw_on_board(painter: Painter, camera: Camera, mirror: RemoteSession) -> None:
    for member in mirror.sight.state.players:
        color, is_me = theme.CELLS[member.color], member.id == mirror.client.player
        if player := mirror.world.players.get(LOCAL_PLAYER if is_me else member.id):
            (x, y), radius = camera.to_screen(player.character.position), max(tuning.RADIUS * camera.zoom, 5)
            painter.circle((x, y), 1.3 * radius + 1, theme.CLEAR, color, 0.25 * radius)
            if not is_me:
                _draw_name(painter, member, (x, y - radius - 19), CENTER)
        elif pointer := mirror.puppets.pointers.get(member.id):
            x, y = camera.to_screen(pointer)
            painter.triangle((x + 5, y + 5), 19, theme.BACKGROUND, -0.75 * math.pi)
            painter.triangle((x + 5, y + 5), 15, color, -0.75 * math.pi)
            _draw_name(painter, member, (x + 13, y + 24), 0)


def _draw_name(painter: Painter, member: Member, at: Point, align: float) -> None:
    width = painter.width_of(member.name, 12, bold=True) + 14
    rect = Rect(at[0] - align * width, at[1] - 10, width, 20)
    painter.box(rect, theme.CELLS[member.color], 7)
    painter.text(member.name, rect.center, 12, theme.BACKGROUND, bold=True, align=CENTER)


def draw_panel(screen: "SharedScreen", room: Rect) -> Rect:
    """The generation, the population and the first few players. Returns what it covers."""
    widgets, painter, state = screen.widgets, screen.painter, screen.mirror.sight.state
    me = screen.mirror.client.player
    listed = sorted(state.players, key=lambda member: member.id != me)[
        : _MOST_LISTED - (len(state.players) > _MOST_LISTED)
    ]
    panel = room._replace(height=_FIGURES + _ROW * min(len(state.players), _MOST_LISTED) + 8)
    widgets.panel(panel)
    draw_figures(painter, panel, state.generation, state.population)
    painter.box(Rect(panel.x + 15, panel.y + _FIGURES - 4, panel.width - 30, 1), theme.EDGE)
    row = Rect(panel.x + 7, panel.y + _FIGURES + 1, panel.width - 14, _ROW)
    for member in listed:
        action = screen.players.show if member.id == me else partial(screen.go_to, member)
        draw_member(widgets, row, member, me, action, "Player")
        row = row._replace(y=row.bottom)
    if others := len(state.players) - len(listed):
        widgets.flat_button(Spot("Other players", row, screen.players.show), f"and {others} more")
    return panel


def draw_member(widgets: Widgets, row: Rect, member: Member, me: int, action: Action, kind: str) -> None:
    """The button goes by the player's id, since a name could be that of another button."""
    painter, y = widgets.painter, row.center[1]
    tip = "" if member.id == me else "See where they are"
    if widgets.declare(Spot(f"{kind} {member.id}", row, action, tip=tip, is_option=True)):
        painter.box(row, theme.RAISED, 8)
    painter.circle((row.x + 14, y), 6, theme.CELLS[member.color])
    painter.glyph((row.x + 14, y), 12, member.color)
    role = ", ".join(["you"] * (member.id == me) + ["host"] * member.host)
    name = painter.shortened(member.name, row.width - 42 - painter.width_of(role, 12))
    painter.text(role, (row.x + 35 + painter.text(name, (row.x + 28, y)), y), 12, theme.DIM)
