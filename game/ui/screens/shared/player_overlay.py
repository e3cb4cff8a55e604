"""The players as they are marked on a shared board: rings around characters, pointers and names."""

import math

from game.life.geometry.cells import Point
from game.net.client.remote_session import RemoteSession
from game.net.protocol.updates import Member
from game.sim import tuning
from game.sim.world import LOCAL_PLAYER
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.painter import CENTER, Painter
from game.ui.render.rect import Rect


def draw_players(painter: Painter, camera: Camera, session: RemoteSession) -> None:
    for member in session.sight.state.players:
        color, is_me = theme.CELLS[member.color], member.id == session.client.player
        if player := session.world.players.get(LOCAL_PLAYER if is_me else member.id):
            (x, y), radius = camera.to_screen(player.character.position), max(tuning.RADIUS * camera.zoom, 5)
            painter.circle((x, y), 1.3 * radius + 1, theme.CLEAR, color, 0.25 * radius)
            if not is_me:
                _draw_name(painter, member, (x, y - radius - 19), CENTER)
        elif pointer := session.bodies.pointers.get(member.id):
            x, y = camera.to_screen(pointer)
            painter.triangle((x + 5, y + 5), 19, theme.BACKGROUND, -0.75 * math.pi)
            painter.triangle((x + 5, y + 5), 15, color, -0.75 * math.pi)
            _draw_name(painter, member, (x + 13, y + 24), 0)


def _draw_name(painter: Painter, member: Member, at: Point, align: float) -> None:
    width = painter.width_of(member.name, 12, bold=True) + 14
    rect = Rect(at[0] - align * width, at[1] - 10, width, 20)
    painter.box(rect, theme.CELLS[member.color], 7)
    painter.text(member.name, rect.center, 12, theme.BACKGROUND, bold=True, align=CENTER)
