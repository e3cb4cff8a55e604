"""Crates: pushed by the character, kicked by births, and a wall to the cells under them."""

from collections.abc import Iterable

from game.life.geometry.cells import Area, Cell, Point
from game.sim import tuning
from game.sim.physics import Body, Space
from game.sim.terrain import Terrain
from game.sim.tuning import TICK
from game.sim.vectors import at_most, between, moved, scaled

_SLIDE_ACCELERATION = 500.0
_BRAKING = 18.0
_RESTING = 0.02


class Crate:
    """It settles on whole cells, since Life cares for exact places."""

    def __init__(self, space: Space, terrain: Terrain, area: Area) -> None:
        self.area = area  # the cells that it holds dead
        self._terrain, self._lattice = terrain, terrain.lattice
        self.core, self.padding = terrain.shapes.crate_shape(area)
        self.body = Body(space, self.home, self.padding, tuning.CRATE_MASS, core=self.core)
        self._sliding_to = self.home
        self._sliding_for = 0.0

    @property
    def home(self) -> Point:
        """The place that it settles on."""
        return self._lattice.middle_of(self.area)

    @property
    def is_heavy(self) -> bool:
        return self.area.width * self.area.height > tuning.HEAVY_AREA

    @property
    def is_resting(self) -> bool:
        off_center = between(self.body.position, self.home)
        return self._sliding_for <= 0 and max(map(abs, (*off_center, *self.body.velocity))) < _RESTING

    def touching(self) -> set[Cell]:
        """The live cells against its sides."""
        return {
            (x, y)
            for x, y in self._terrain.live(self.area.grown(1))
            if any(self.area.holds((x + dx, y + dy)) for dx, dy in self._lattice.sides)
        }

    def kick(self, births: Iterable[Cell]) -> bool:
        """Slides away from births against its sides, unless they cancel out or it is too heavy."""
        push: Point = (0, 0)
        for birth in births:
            push = moved(push, self._side_away_from(self._lattice.center_of(birth)))
        if self.is_heavy or push == (0, 0):
            return False
        self._slide(self._lattice.side_toward(self._lattice.place_of(push)), tuning.KICK_DISTANCE)
        return True

    def shove(self, center: Point, reach: float) -> None:
        """Slides away from a blast that reaches it."""
        if min(self._lattice.gap_to(cell, center) for cell in self.area.cells()) < reach:
            self._slide(self._side_away_from(center), tuning.SHOVE_DISTANCE)

    def _side_away_from(self, place: Point) -> Cell:
        x, y = between(self._lattice.coordinates_of(place), self.area.center)
        return self._lattice.side_toward(self._lattice.place_of((x / self.area.width, y / self.area.height)))

    def _slide(self, side: Cell, distance: int) -> None:
        self._sliding_to = moved(self.home, self._lattice.place_of(side), distance)
        self._sliding_for = distance / tuning.SLIDE_SPEED + 0.15

    def move(self) -> None:
        position, velocity, area = self.body.position, self.body.velocity, self.area
        x, y = self._lattice.coordinates_of(position)
        self.area = area._replace(x=round(x - area.width / 2), y=round(y - area.height / 2))
        if self._sliding_for > 0:
            self._sliding_for -= TICK
            wanted = at_most(scaled(between(position, self._sliding_to), _BRAKING), tuning.SLIDE_SPEED)
            change = at_most(between(velocity, wanted), _SLIDE_ACCELERATION * TICK)
        else:
            pull = scaled(between(position, self.home), tuning.CRATE_SETTLING)
            change = scaled(moved(pull, velocity, -tuning.CRATE_DRAG), TICK)
        self.body.drive(moved(velocity, change))

    def meet_ground(self) -> None:
        around = self.area.grown(1)
        solid = self._terrain.walls_in(around).union(self._terrain.live(around))
        self.body.surround(solid, self._terrain.shapes)
