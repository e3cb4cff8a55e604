"""Beads: the string that trails a character, and those that lie loose on the board."""

import math
from dataclasses import dataclass

from game.life.geometry.cells import Area, Cell, Point
from game.sim import tuning
from game.sim.physics import Body, Space
from game.sim.terrain import Terrain
from game.sim.tuning import TICK
from game.sim.vectors import scaled, with_length

_TRAILING_MASS = 1e-4  # too light to tug at the character
_TRAILING_DRAG = 9.0
_LOOSE_MASS = 0.05
_LOOSE_DRAG = 4.0


@dataclass(frozen=True)
class Bead:
    color: int
    body: Body


class BeadString:
    """The newest bead leads: it is nearest, is thrown next, and lets the character through its color."""

    def __init__(self, space: Space, holder: Body) -> None:
        self.beads: list[Bead] = []
        self._space, self._holder = space, holder

    @property
    def lead(self) -> int | None:
        return self.beads[0].color if self.beads else None

    def add(self, color: int, position: Point) -> Bead | None:
        """Returns the oldest bead if it falls off the end."""
        body = Body(self._space, position, tuning.BEAD_RADIUS, _TRAILING_MASS, collides=False)
        self.beads.insert(0, Bead(color, body))
        self._restring()
        return self.take(-1) if len(self.beads) > tuning.MOST_BEADS else None

    def take(self, index: int = 0) -> Bead:
        bead = self.beads.pop(index)
        self._restring()
        bead.body.remove()
        return bead

    def move(self) -> None:
        for bead in self.beads:
            bead.body.drive(scaled(bead.body.velocity, 1 - _TRAILING_DRAG * TICK))

    def _restring(self) -> None:
        leader = self._holder
        for bead in self.beads:
            bead.body.follow(leader, tuning.BEAD_SPACING)
            leader = bead.body


class LooseBead:
    """It rolls over live cells, so that a pattern can never bury it, but not through walls."""

    def __init__(self, space: Space, terrain: Terrain, color: int, position: Point) -> None:
        self.color = color
        self.body = Body(space, position, tuning.BEAD_RADIUS, _LOOSE_MASS)
        self._terrain = terrain
        self._impulse: Point | None = None

    @property
    def cell(self) -> Cell:
        return self._terrain.lattice.cell_at(self.body.position)

    def roll(self, direction: Point, distance: float) -> None:
        self._impulse = with_length(direction if any(direction) else (1, 0), distance * _LOOSE_DRAG)

    def move(self) -> None:
        if self._impulse or math.hypot(*self.body.velocity) > 1e-3:
            self.body.drive(self._impulse or scaled(self.body.velocity, 1 - _LOOSE_DRAG * TICK))
            self.body.surround(self._terrain.walls_in(Area.around(self.cell, 1)), self._terrain.shapes)
        self._impulse = None
