"""Draws the flyers of a shared board and, in a round, its field as Arcade draws one."""

import math
from collections import defaultdict

from game.life.geometry.cells import Area, Box, Point
from game.net.client.remote_session import RemoteSession
from game.play.scenery import GRASS
from game.sim.flying.fire import FIRE, WINDOW, FireMap, window_at
from game.sim.flying.flyer import Flyer
from game.sim.vectors import between
from game.ui import theme
from game.ui.render.camera import Camera, eased
from game.ui.render.flying.board import FireRenderer
from game.ui.render.flying.figures import FlyerFigure
from game.ui.render.painter import CENTER, Painter
from game.ui.render.wake import draw_wake
from game.ui.screens.shared.players import draw_name

_CELLS_ACROSS = 150
_CLOSING_SHOWN = 14  # cells from where a loop would close
_STILL_SHARE = 0.3  # of the view, within which the flyer does not move it
_SCROLLING_SPEED = 4.0  # cells a second


class FlightView:
    """The view of a shared board's flyers and of a round's field, with the camera that follows a flight."""

    def __init__(self, painter: Painter, camera: Camera, session: RemoteSession) -> None:
        self._painter, self._camera, self._session = painter, camera, session
        self._figures: defaultdict[int, FlyerFigure] = defaultdict(FlyerFigure)
        self.fire: FireMap | None = None  # of a round
        self._field: FireRenderer | None = None
        self._mapped = -1, -1  # the grid's revision and generation
        self._camera_speed = self._since_tick = 0.0

    @property
    def _flyers(self) -> dict[int, Flyer]:
        session = self._session
        return session.bodies.flyers | (
            {session.client.player: session.flight.flyer} if session.flight else {}
        )

    def _place_of(self, flyer: Flyer) -> Point:
        """Only the player's own flyer moves in ticks. The others are eased along in every frame."""
        session = self._session
        if not (session.flight and flyer is session.flight.flyer):
            return flyer.position
        place = flyer.body.position_after(self._since_tick)
        return Box(*session.arena).nearest(place) if session.arena else place

    def update(self, seconds: float, since_tick: float) -> None:
        session, self._since_tick = self._session, since_tick
        if session.arena:
            self._update_field(seconds)
        else:
            self.fire = self._field = None
        for key, flyer in self._flyers.items():
            is_threatened = self.fire is not None and self.fire.worst_near(flyer.position, 5) == FIRE
            self._figures[key].update(flyer, is_threatened, seconds)
        if session.flight:
            self._follow(session.flight.flyer, seconds)

    def draw_field(self, arena: Area) -> None:
        if self._field:
            self._field.draw(self._camera, min(self._camera_speed / _SCROLLING_SPEED, 1))
        self._painter.box(self._camera.rect_of(arena), theme.CLEAR, 6, theme.WALL_EDGE, 3)

    def draw_flyers(self) -> None:
        painter, camera, flyers, me = self._painter, self._camera, self._flyers, self._session.client.player
        for member in sorted(self._session.latest.state.players, key=lambda member: member.id == me):
            if flyer := flyers.get(member.id):
                tint, place = theme.CELLS[member.color], self._place_of(flyer)
                x, y = camera.to_screen(place)
                closes_at = flyer.wake.closing_point(_CLOSING_SHOWN) if member.id == me else None
                if len(flyer.wake.points):
                    draw_wake(painter, camera, flyer.wake, place, closes_at, tint)
                self._figures[member.id].draw(painter, camera, flyer, False, tint, place)
                if member.id != me:
                    draw_name(painter, member, (x, y - 1.6 * camera.zoom - 20), CENTER)

    def _update_field(self, seconds: float) -> None:
        world = self._session.world
        grid, clock = world.grid, world.clock
        clock.beat = min(clock.beat + world.pace * seconds, 1) * (self._mapped[1] == grid.generation)
        if self.fire is None or self._mapped != (grid.revision, grid.generation):
            self.fire, self._mapped = FireMap(grid, window_at((0, 0))), (grid.revision, grid.generation)
        self._field = self._field or FireRenderer(self._painter, GRASS)
        self._field.update(seconds, world, self.fire, self._camera.center)

    def _follow(self, flyer: Flyer, seconds: float) -> None:
        camera, screen, before = self._camera, self._painter.screen, self._camera.center
        camera.jump_to(max(screen.width / _CELLS_ACROSS, screen.height / (0.8 * WINDOW[1])))
        still = Box.around(screen.center, _STILL_SHARE * screen.width, _STILL_SHARE * screen.height)
        at = camera.to_screen(self._place_of(flyer))
        camera.pan(between(still.nearest(at), at) * eased(5, seconds))
        if self._session.arena:  # Nothing is drawn outside the fire map.
            room = (side - shown / camera.zoom for side, shown in zip(WINDOW, screen[2:], strict=True))
            camera.center = Box.around((0, 0), *room).nearest(camera.center)
        speed = math.dist(before, camera.center) / seconds if seconds else 0
        self._camera_speed += (speed - self._camera_speed) * eased(3, seconds)
