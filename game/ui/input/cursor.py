"""Aiming without a mouse."""

import math

from game.life.geometry.cells import Point
from game.life.geometry.lattice import SQUARE
from game.sim import tuning
from game.sim.player import Player
from game.sim.terrain import Terrain
from game.sim.vectors import Vec2d, at_most, between

_STICK_SPEED = 16.0  # cells a second
_IDLE_DISTANCE = 3


class Cursor:
    """The point aimed at by keys or a stick. Until it is steered, it rests on the nearest live cell."""

    def __init__(self) -> None:
        self.place: Point = (0, 0)
        self._is_steered = False
        self._lattice = SQUARE

    def step(self, direction: Point) -> None:
        """Moves to the next cell. Up and down a column of hexagons it zigzags."""
        lattice = self._lattice
        x, y = lattice.cell_at(self.place)
        across, down = map(round, direction)
        x += across + math.ceil((y + down) * lattice.shear) - math.ceil(y * lattice.shear)
        self.place, self._is_steered = lattice.center_of((x, y + down)), True

    def update(self, terrain: Terrain, player: Player, stick: Point) -> None:
        character, lattice = player.character, terrain.lattice
        self.place, self._lattice = lattice.carried(self.place, self._lattice), lattice
        here, is_moving = character.position, math.hypot(*character.body.velocity) > 1
        if stick != (0, 0):
            # Squaring the tilt leaves room for fine aim near the middle.
            self.place = Vec2d(*stick) * math.hypot(*stick) * _STICK_SPEED * tuning.TICK + self.place
            self._is_steered = True
        elif is_moving and math.dist(self.place, here) > player.traits.reach + 1:
            self._is_steered = False
        if self._is_steered:
            self.place = at_most(between(here, self.place), tuning.THROW_RANGE) + here
            return
        near = map(lattice.center_of, terrain.live(lattice.area_near(here, player.traits.reach)))
        ahead = character.facing * _IDLE_DISTANCE + here
        self.place = min(near, key=lambda place: math.dist(place, here), default=ahead)
