"""A thrown bead's flight.

It is worked out whole, not left to the physics, so that the landing cell shown beforehand is exact.
"""

import math
from dataclasses import dataclass
from itertools import pairwise

from game.life.edits import paint
from game.life.geometry.cells import Cell, Point
from game.life.geometry.lattice import Lattice
from game.sim.entities import Entity, Scene
from game.sim.events import Event, Landed
from game.sim.physics import Body
from game.sim.terrain import Terrain
from game.sim.ticks import TICK
from game.sim.vectors import Vec2d, between, with_length
from game.sim.walking import tuning

_MOST_BANKS = 64  # far out, rounding could keep a path in one corner forever


@dataclass(frozen=True)
class Arc:
    """The path of a throw."""

    corners: tuple[Point, ...]  # the start, each bank, and the middle of the landing cell
    landing: Cell

    @property
    def length(self) -> float:
        return sum(math.dist(*leg) for leg in pairwise(self.corners))

    def point_at(self, distance: float) -> Point:
        for start, end in pairwise(self.corners):
            if distance < math.dist(start, end):
                return with_length(between(start, end), distance) + start
            distance -= math.dist(start, end)
        return self.corners[-1]


@dataclass(eq=False)
class ThrownBead(Entity):
    """A bead in the air. Where it lands, it makes a cell or dyes one."""

    arc: Arc
    color: int
    thrower: int
    flown: float = 0.0

    @staticmethod
    def along(arc: Arc, color: int, thrower: int) -> "ThrownBead":
        return ThrownBead(
            Body(Vec2d(*arc.corners[0]), tuning.BEAD_RADIUS, collides=False), arc, color, thrower
        )

    def update(self, scene: Scene, events: list[Event]) -> None:
        self.flown += tuning.THROW_SPEED * TICK
        self.body.put(self.arc.point_at(self.flown))
        if self.flown >= self.arc.length:
            scene.remove(self)
            scene.terrain.grid.apply(paint([self.arc.landing], self.color))
            events.append(Landed(self.arc.landing, self.color, actor=self.thrower))


def arc_toward(origin: Point, aim: Point, terrain: Terrain) -> Arc:
    """Over live cells to the aimed cell, or as far as that along a path that banks off what is blocked."""
    lattice = terrain.lattice
    offset = between(origin, lattice.center_of(lattice.cell_at(aim)))
    left = min(math.hypot(*offset), tuning.THROW_RANGE)
    heading, place, cell = with_length(offset, 1), origin, lattice.cell_at(origin)
    corners = [origin]
    while left > 0 and len(corners) < _MOST_BANKS:
        distance, side = _way_out(lattice, cell, place, heading)
        left -= distance
        if left <= 0:
            break
        place, beyond = heading * distance + place, (cell[0] + side[0], cell[1] + side[1])
        if terrain.is_blocked(beyond):
            outward = Vec2d(*lattice.place_of(side))
            heading = heading + outward * (-2 * heading.dot(outward))
            corners.append(place)
        else:
            cell = beyond
    return Arc((*corners, lattice.center_of(cell)), cell)


def _way_out(lattice: Lattice, cell: Cell, place: Point, heading: Point) -> tuple[float, Cell]:
    """How far a straight path stays in a cell, and the side that it leaves by."""
    center, exits = lattice.center_of(cell), []
    for side in lattice.sides:
        outward = Vec2d(*lattice.place_of(side))
        if (speed := outward.dot(heading)) > 0:
            exits.append((outward.dot(between(place, outward * 0.5 + center)) / speed, side))
    # Through a corner it goes sideways first.
    return min(exits, key=lambda way: (way[0], abs(way[1][1])))
