"""Aiming without a mouse."""

import math

from game.life.geometry import Area, Point, cell_at, center_of
from game.play import tuning
from game.play.player import Player
from game.play.terrain import Terrain
from game.play.vectors import at_most, between, moved

_STICK_SPEED = 16.0  # cells a second
_IDLE_DISTANCE = 3


class Cursor:
    """It rests on the nearest live cell until it is steered, and then stays put until left behind."""

    def __init__(self) -> None:
        self.place: Point = (0, 0)
        self._is_steered = False

    def step(self, direction: Point) -> None:
        self.place, self._is_steered = moved(center_of(cell_at(self.place)), direction), True

    def update(self, terrain: Terrain, player: Player, stick: Point) -> None:
        character = player.character
        here, is_moving = character.position, math.hypot(*character.body.velocity) > 1
        if stick != (0, 0):
            # Squaring the tilt leaves room for fine aim near the middle.
            self.place = moved(self.place, stick, math.hypot(*stick) * _STICK_SPEED * tuning.TICK)
            self._is_steered = True
        elif is_moving and math.dist(self.place, here) > player.traits.reach + 1:
            self._is_steered = False
        if self._is_steered:
            self.place = moved(here, at_most(between(here, self.place), tuning.THROW_RANGE))
            return
        near = map(center_of, terrain.live(Area.around(cell_at(here), math.ceil(player.traits.reach))))
        ahead = moved(here, character.facing, _IDLE_DISTANCE)
        self.place = min(near, key=lambda place: math.dist(place, here), default=ahead)
