"""Beads: the string that trails a character, and those that lie loose on the board."""

import math
from collections.abc import Set
from dataclasses import dataclass, field

from game.life.geometry.cells import Cell, Point
from game.life.geometry.lattice import Lattice
from game.sim.entities import Entity, Scene
from game.sim.events import Event
from game.sim.physics import Body
from game.sim.terrain import Terrain
from game.sim.ticks import TICK
from game.sim.vectors import ZERO, Vec2d, between, with_length
from game.sim.walking import tuning

_TRAILING_MASS = 1e-4  # too light to tug at the character
_TRAILING_DRAG = 9.0
_LOOSE_MASS = 0.05
_LOOSE_DRAG = 4.0


@dataclass(eq=False)
class TrailingBead(Entity):
    """A bead on a character's string."""

    color: int

    def move(self, terrain: Terrain) -> None:
        self.body.target_velocity = self.body.velocity * (1 - _TRAILING_DRAG * TICK)

    def carry_over(self, terrain: Terrain, source: Lattice) -> bool:
        return True  # Its player brings it along.


@dataclass(eq=False)
class LooseBead(Entity):
    """A bead on no string. It rolls over live cells, so that nothing can bury it, but not through walls."""

    color: int
    kick: Point | None = None  # its velocity from the next tick on

    feels_births = True

    @staticmethod
    def at(position: Point, color: int) -> "LooseBead":
        return LooseBead(Body(Vec2d(*position), tuning.BEAD_RADIUS, _LOOSE_MASS), color)

    def roll(self, direction: Point, distance: float) -> None:
        self.kick = with_length(direction if any(direction) else (1, 0), distance * _LOOSE_DRAG)

    def move(self, terrain: Terrain) -> None:
        x, y = self.body.velocity
        if self.kick or math.hypot(x, y) > 1e-3:
            kept = 1 - _LOOSE_DRAG * TICK
            self.body.target_velocity, self.kick = self.kick or (x * kept, y * kept), None

    def on_births(self, terrain: Terrain, births: Set[Cell], events: list[Event]) -> None:
        """Rolls away from the parents of a cell that is born under it."""
        lattice = terrain.lattice
        if lattice.cell_at(self.body.position) not in births:
            return
        crowd = terrain.live(self.surroundings(terrain))
        middle = sum((Vec2d(*lattice.center_of(cell)) for cell in crowd), ZERO) / len(crowd)
        self.roll(between(middle, self.body.position), tuning.KICK_DISTANCE)

    def on_blast(self, terrain: Terrain, center: Point, radius: float) -> None:
        if math.dist(center, self.body.position) < radius:
            self.roll(between(center, self.body.position), tuning.SHOVE_DISTANCE)

    def carry_over(self, terrain: Terrain, source: Lattice) -> bool:
        self.body.put(terrain.lattice.carried(self.body.position, source))
        return not terrain.is_blocked(terrain.lattice.cell_at(self.body.position))


def drop_bead(scene: Scene, color: int, position: Point) -> None:
    """Leaves a loose bead on open ground. Past the limit, the oldest disappears."""
    if not scene.terrain.is_blocked(scene.terrain.lattice.cell_at(position)):
        scene.add(LooseBead.at(position, color))
        if len(loose := scene.all(LooseBead)) > tuning.MOST_LOOSE_BEADS:
            scene.remove(loose[0])


@dataclass(eq=False)
class BeadString:
    """A character's beads. The newest leads: it is thrown next, and lets the character through its color."""

    holder: Body
    beads: list[TrailingBead] = field(default_factory=list)

    @property
    def lead(self) -> int | None:
        return self.beads[0].color if self.beads else None

    def add(self, scene: Scene, color: int, position: Point) -> None:
        """Puts a bead at the front. On a full string, the oldest falls off the end."""
        body = Body(Vec2d(*position), tuning.BEAD_RADIUS, _TRAILING_MASS, collides=False)
        self.beads.insert(0, scene.add(TrailingBead(body, color)))
        self._tie()
        if len(self.beads) > tuning.MOST_BEADS:
            dropped = self.take(scene, -1)
            drop_bead(scene, dropped.color, dropped.body.position)

    def take(self, scene: Scene, index: int = 0) -> TrailingBead:
        bead = self.beads.pop(index)
        scene.remove(bead)
        self._tie()
        return bead

    def clear(self, scene: Scene) -> None:
        while self.beads:
            self.take(scene)

    def _tie(self) -> None:
        leader = self.holder
        for bead in self.beads:
            bead.body.leader, bead.body.rope, leader = leader, tuning.BEAD_SPACING, bead.body
