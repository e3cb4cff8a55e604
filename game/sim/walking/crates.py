"""Crates: pushed by the character, kicked by births, and a wall to the cells under them."""

from collections.abc import Set
from dataclasses import dataclass

from game.life.geometry.cells import Area, Cell, Point
from game.life.geometry.lattice import Lattice
from game.sim.entities import Entity
from game.sim.events import Event, Kicked
from game.sim.physics import Body
from game.sim.terrain import Terrain
from game.sim.ticks import TICK
from game.sim.vectors import ZERO, Vec2d, at_most, between
from game.sim.walking import tuning
from game.sim.walking.tuning import CRATE_DRAG, CRATE_SETTLING

_SLIDE_ACCELERATION = 500.0
_BRAKING = 18.0
_RESTING = 0.02


@dataclass(eq=False)
class Crate(Entity):
    """A box that settles on whole cells, since Life cares for exact places."""

    area: Area  # the cells that it holds dead
    home: Point  # the middle of that area, where it settles
    rim: Area  # that area and the cells around it
    sliding_to: Point = ZERO
    sliding_for: float = 0.0

    bumps_into_cells = feels_births = True

    @staticmethod
    def on(area: Area, terrain: Terrain) -> "Crate":
        home, (core, padding) = terrain.lattice.middle_of(area), terrain.shapes.crate_shape(area)
        return Crate(
            Body(Vec2d(*home), padding, tuning.CRATE_MASS, core=tuple(core)), area, home, area.grown(1)
        )

    @property
    def is_heavy(self) -> bool:
        return self.area.width * self.area.height > tuning.HEAVY_AREA

    @property
    def is_resting(self) -> bool:
        off_center = between(self.body.position, self.home)
        return self.sliding_for <= 0 and max(map(abs, (*off_center, *self.body.velocity))) < _RESTING

    def slide(self, step: Point, distance: int) -> None:
        """Sends it some cells along one of the lattice's directions."""
        self.sliding_to = Vec2d(*step) * distance + self.home
        self.sliding_for = distance / tuning.SLIDE_SPEED + 0.15

    def move(self, terrain: Terrain) -> None:
        (x, y), (vx, vy), (left, top, width, height) = self.body.position, self.body.velocity, self.area
        column, row = terrain.lattice.coordinates_of((x, y))
        if (corner := (round(column - width / 2), round(row - height / 2))) != (left, top):
            self.area = Area(*corner, width, height)
            self.home, self.rim = terrain.lattice.middle_of(self.area), self.area.grown(1)
        if self.sliding_for > 0:
            self.sliding_for -= TICK
            to_x, to_y = self.sliding_to
            wanted_x, wanted_y = at_most(((to_x - x) * _BRAKING, (to_y - y) * _BRAKING), tuning.SLIDE_SPEED)
            dx, dy = at_most((wanted_x - vx, wanted_y - vy), _SLIDE_ACCELERATION * TICK)
        else:
            # Not pymunk's damped spring, which damps only along its length. Stored solutions push crates.
            dx = ((self.home[0] - x) * CRATE_SETTLING - vx * CRATE_DRAG) * TICK
            dy = ((self.home[1] - y) * CRATE_SETTLING - vy * CRATE_DRAG) * TICK
        self.body.target_velocity = vx + dx, vy + dy

    def covered_area(self) -> Area | None:
        return self.area

    def surroundings(self, terrain: Terrain) -> Area:
        return self.rim

    def solid_cells(self, terrain: Terrain, surroundings: Area) -> Set[Cell]:
        return terrain.walls_in(surroundings).union(terrain.live(surroundings))

    def on_births(self, terrain: Terrain, births: Set[Cell], events: list[Event]) -> None:
        if side := self.kick_from(terrain.lattice, births):
            self.slide(terrain.lattice.place_of(side), tuning.KICK_DISTANCE)
            events.append(Kicked(self.body.position))

    def kick_from(self, lattice: Lattice, births: Set[Cell]) -> Cell | None:
        """The way away from those against its sides, unless they cancel out or it is too heavy."""
        push = ZERO
        for x, y in births:
            if any(self.area.holds((x + dx, y + dy)) for dx, dy in lattice.sides):
                push += self._side_away_from(lattice, lattice.center_of((x, y)))
        return lattice.side_toward(lattice.place_of(push)) if any(push) and not self.is_heavy else None

    def on_blast(self, terrain: Terrain, center: Point, radius: float) -> None:
        lattice = terrain.lattice
        if min(lattice.gap_to(cell, center) for cell in self.area.cells()) < radius:
            self.slide(lattice.place_of(self._side_away_from(lattice, center)), tuning.SHOVE_DISTANCE)

    def carry_over(self, terrain: Terrain, source: Lattice) -> bool:
        fresh = Crate.on(self.area, terrain)
        self.body, self.home, self.sliding_for = fresh.body, fresh.home, 0
        return not any(map(terrain.is_outside, self.area.corner_cells))

    def _side_away_from(self, lattice: Lattice, place: Point) -> Cell:
        x, y = between(lattice.coordinates_of(place), self.area.center)
        return lattice.side_toward(lattice.place_of((x / self.area.width, y / self.area.height)))
