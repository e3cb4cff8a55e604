"""Draws the bodies on the board: characters, beads and crates."""

import math
from collections import deque

import numpy as np

from game.life.geometry.cells import Box, Point
from game.life.geometry.lattice import SQUARE
from game.sim.terrain import Terrain
from game.sim.vectors import Vec2d, between, with_length
from game.sim.walking import tuning
from game.sim.walking.crates import Crate
from game.sim.walking.player import Player
from game.sim.walking.throwing import ThrownBead
from game.sim.world import World
from game.ui import theme
from game.ui.render.camera import Camera
from game.ui.render.figure import Figure
from game.ui.render.painter import Painter
from game.ui.render.wake import draw_trail
from game.ui.theme import faded

_TRAIL_TIME = 0.5
_DRAWN_RADIUS = 0.5
_JUMP = 5  # cells in one frame; farther, it was put there and leaves no trail
_SMALLEST_RADIUS = 5  # far out, it must still be found


class Avatar(Figure):
    """A walking character's looks: eyes that follow the aim, and a short trail."""

    def __init__(self) -> None:
        super().__init__()
        self._trail: deque[tuple[float, float, float]] = deque()  # when it was where

    def update(self, player: Player, terrain: Terrain, camera: Camera, seconds: float) -> None:
        character, target, lattice = player.character, player.cutter.target, terrain.lattice
        interest = between(character.position, lattice.center_of(target.cell)) if target else character.facing
        is_crowded = len(terrain.live(lattice.area_near(character.position, 1.5))) > 2
        self.animate(character.body.velocity / tuning.SPEED, with_length(interest, 1), is_crowded, seconds)
        x, y = camera.place_of(character.body)
        if self._trail and math.dist(self._trail[-1][1:], (x, y)) > _JUMP:
            self._trail.clear()
        self._trail.append((self._time, x, y))
        while self._trail[0][0] < self._time - _TRAIL_TIME:
            self._trail.popleft()

    def draw(self, painter: Painter, camera: Camera, player: Player) -> None:
        character, lead = player.character, player.string.lead
        radius = max(_DRAWN_RADIUS * camera.zoom, _SMALLEST_RADIUS) * (1.25 if character.is_airborne else 1)
        is_hurt = 0 < character.safe_for <= tuning.SAFETY_TIME
        aura = theme.RED if is_hurt else theme.CELLS[lead] if lead else theme.ACCENT
        if not (painter.is_calm or len(player.wake.points)):
            self._draw_trail(painter, camera, aura)
        self.draw_at(painter, camera.point_of(character.body), radius, aura, is_hurt)

    def _draw_trail(self, painter: Painter, camera: Camera, tint: theme.Color) -> None:
        if len(self._trail) > 1:
            trail = np.array(self._trail)
            freshness = 1 - (self._time - trail[1:, 0]) / _TRAIL_TIME
            points = camera.points_of(trail[:, 1:])
            draw_trail(
                painter, camera.zoom, points, tint, freshness, freshness, np.zeros(len(freshness), np.bool_)
            )


def draw_props(painter: Painter, camera: Camera, world: World) -> None:
    for crate in world.crates:
        (_draw_crate if camera.lattice is SQUARE else _draw_leaning_crate)(painter, camera, crate)
    for bead in world.loose_beads:
        ring = faded(theme.CELLS[bead.color], 0.5)
        painter.circle(camera.point_of(bead.body), 0.46 * camera.zoom, theme.CLEAR, ring, 1.2)
        _draw_bead(painter, camera, camera.place_of(bead.body), bead.color)
    for flight in world.all(ThrownBead):
        flown = min(flight.flown + tuning.THROW_SPEED * camera.since_tick, flight.arc.length)
        tail, head = flight.arc.point_at(max(flown - 1.5, 0)), flight.arc.point_at(flown)
        color = faded(theme.CELLS[flight.color], 0.4)
        painter.line(camera.to_screen(tail), camera.to_screen(head), color, 0.3 * camera.zoom)
        _draw_bead(painter, camera, head, flight.color, size=1.3)


def draw_string(painter: Painter, camera: Camera, player: Player) -> None:
    beads = player.string.beads
    places = [camera.place_of(body) for body in (player.character.body, *(bead.body for bead in beads))]
    for index, bead in reversed(list(enumerate(beads))):
        ends = camera.to_screen(places[index]), camera.to_screen(places[index + 1])
        painter.line(*ends, faded(theme.DIM, 0.6), 1)
        _draw_bead(painter, camera, places[index + 1], bead.color, size=0.85 if index else 1.15)


def _draw_bead(painter: Painter, camera: Camera, place: Point, color: int, size: float = 1) -> None:
    at, radius = camera.to_screen(place), size * tuning.BEAD_RADIUS * camera.zoom
    painter.glow(at, 3 * radius, faded(theme.CELLS[color], 0.45))
    painter.circle(at, radius + 1, theme.CELLS[color], theme.BACKGROUND)
    painter.glyph(at, 2 * radius, color)


def _draw_crate(painter: Painter, camera: Camera, crate: Crate) -> None:
    """Draws a light crate as a wooden box with a cross, and a heavy one with ribs."""
    zoom, area = camera.zoom, crate.area
    rect = Box.around(camera.point_of(crate.body), area.width * zoom, area.height * zoom)
    painter.box(rect, theme.WALL if crate.is_heavy else theme.CRATE, 0.2 * zoom, theme.CRATE_EDGE, 2)
    inner, brace = rect.grown(-0.27 * zoom), faded(theme.CRATE_EDGE, 0.75)
    if not crate.is_heavy:
        painter.line((inner.x, inner.y), (inner.right, inner.bottom), brace, 1.3)
        painter.line((inner.x, inner.bottom), (inner.right, inner.y), brace, 1.3)
        return
    for x, y in area._replace(x=0, y=0).cells():
        left, top = rect.x + x * zoom, rect.y + y * zoom
        painter.line((left + 0.3 * zoom, top + 0.7 * zoom), (left + 0.7 * zoom, top + 0.3 * zoom), brace, 1.5)


def _draw_leaning_crate(painter: Painter, camera: Camera, crate: Crate) -> None:
    """Draws a crate on hexagons: a rounded rhombus, made of thick lines between its corner cells."""
    corners = [camera.to_screen(Vec2d(*corner) + camera.place_of(crate.body)) for corner in crate.body.core]
    width, diagonals = 2 * crate.body.radius * camera.zoom, (corners[::2], corners[1::2])
    for color, inset in ((theme.CRATE_EDGE, 0), (theme.WALL if crate.is_heavy else theme.CRATE, 4)):
        for index, corner in enumerate(corners):
            painter.line(corners[index - 1], corner, color, max(width - inset, 0))
    painter.line(corners[0], corners[2], theme.WALL if crate.is_heavy else theme.CRATE, width / 2)
    for start, end in diagonals:
        painter.line(start, end, faded(theme.CRATE_EDGE, 0.75), 1.3)
