"""Draws a player's character."""

import math
from collections import deque

from game.life.geometry.cells import Point
from game.life.geometry.lattice import Lattice
from game.sim import tuning
from game.sim.player import Player
from game.sim.vectors import Vec2d, between, with_length
from game.ui import theme
from game.ui.render.camera import Camera, eased
from game.ui.render.painter import Painter
from game.ui.render.rect import Rect
from game.ui.theme import faded

_TRAIL_TIME = 0.28
_JUMP = 5  # cells in one frame; farther, it was put there and leaves no trail
_SMALLEST_RADIUS = 5  # far out, it must still be found
_BLINK_EVERY, _BLINK_TIME = 3.7, 0.12


class Avatar:
    """One character's animation: eyes that follow the aim, a stretch with speed, and a trail."""

    def __init__(self) -> None:
        self._trail: deque[tuple[float, Point]] = deque()
        self._gaze: Point = (1, 0)
        self._lean: Point = (0, 0)
        self._time = _BLINK_TIME

    def update(self, player: Player, lattice: Lattice, seconds: float) -> None:
        character, target = player.character, player.cutter.target
        self._time += seconds
        self._trail.append((self._time, character.position))
        while self._trail[0][0] < self._time - _TRAIL_TIME:
            self._trail.popleft()
        interest = between(character.position, lattice.center_of(target.cell)) if target else character.facing
        self._gaze = between(self._gaze, with_length(interest, 1)) * eased(16, seconds) + self._gaze
        self._lean = between(self._lean, character.body.velocity) * eased(20, seconds) + self._lean

    def draw(self, painter: Painter, camera: Camera, player: Player) -> None:
        character = player.character
        at, radius = camera.to_screen(character.position), max(tuning.RADIUS * camera.zoom, _SMALLEST_RADIUS)
        if not painter.is_calm:
            self._draw_trail(painter, camera, radius)
        is_hurt = 0 < character.safe_for <= tuning.SAFETY_TIME
        lead = player.string.lead
        aura = theme.RED if is_hurt else theme.CELLS[lead] if lead else theme.ACCENT
        radius *= 1.25 if character.is_airborne else 1
        painter.glow(at, 3.6 * radius, faded(aura, 0.45))

        stretch = 1 + min(math.hypot(*self._lean) / tuning.DASH_SPEED, 1) * 0.5
        body = Rect.around(at, 2 * radius * stretch, 2 * radius / stretch)
        angle = math.atan2(self._lean[1], self._lean[0])
        painter.box(body.grown(0.22 * radius), faded(aura, 0.55), 9 * radius, angle=angle)
        painter.box(body, (1, 1, 1, 1), 9 * radius, angle=angle)

        sideways = with_length((-self._gaze[1], self._gaze[0]), 0.36 * radius)
        is_blinking = self._time % _BLINK_EVERY < _BLINK_TIME or is_hurt
        for side in (-1, 1):
            eye = sideways * side + Vec2d(*self._gaze) * 0.42 * radius + at
            painter.box(
                Rect.around(eye, 0.42 * radius, (0.14 if is_blinking else 0.46) * radius),
                theme.BACKGROUND,
                radius,
            )

    def _draw_trail(self, painter: Painter, camera: Camera, radius: float) -> None:
        for (_, start), (time, end) in zip(self._trail, list(self._trail)[1:], strict=False):
            if 0.02 < math.dist(start, end) < _JUMP:
                freshness = 1 - (self._time - time) / _TRAIL_TIME
                color = faded(theme.ACCENT, 0.22 * freshness)
                painter.line(camera.to_screen(start), camera.to_screen(end), color, 1.5 * radius * freshness)
