"""Crates: pushed by the character, kicked by births, and a wall to the cells under them."""

from collections.abc import Iterable

from game.life.geometry import Area, Cell, Point, center_of
from game.play import tuning
from game.play.physics import Body, Space
from game.play.terrain import Terrain
from game.play.tuning import TICK
from game.play.vectors import along_an_axis, at_most, between, moved, scaled

_CLEARANCE = 0.06  # so that it fits a gap of its own size
_SLIDE_ACCELERATION = 500.0
_BRAKING = 18.0
_RESTING = 0.02


class Crate:
    """It settles on whole cells, since Life cares for exact places."""

    def __init__(self, space: Space, terrain: Terrain, area: Area) -> None:
        self.area = area  # the cells that it holds dead
        self.body = Body(
            space, area.center, (area.width - _CLEARANCE, area.height - _CLEARANCE), tuning.CRATE_MASS
        )
        self._terrain = terrain
        self._sliding_to: Point = area.center
        self._sliding_for = 0.0

    @property
    def is_heavy(self) -> bool:
        return self.area.width * self.area.height > tuning.HEAVY_AREA

    @property
    def is_resting(self) -> bool:
        off_center = between(self.body.position, self.area.center)
        return self._sliding_for <= 0 and max(map(abs, (*off_center, *self.body.velocity))) < _RESTING

    def touching(self) -> set[Cell]:
        """The live cells against its sides."""
        area = self.area
        return {
            (x, y)
            for x, y in self._terrain.live(area.grown(1))
            if area.x <= x < area.x + area.width or area.y <= y < area.y + area.height
        }

    def kick(self, births: Iterable[Cell]) -> bool:
        """Slides away from births against its sides, unless they cancel out or it is too heavy."""
        push: Point = (0, 0)
        for birth in births:
            x, y = between(center_of(birth), self.area.center)
            push = moved(push, along_an_axis((x / self.area.width, y / self.area.height)))
        if self.is_heavy or push == (0, 0):
            return False
        self.slide(push, tuning.KICK_DISTANCE)
        return True

    def slide(self, direction: Point, distance: int) -> None:
        self._sliding_to = moved(self.area.center, along_an_axis(direction), distance)
        self._sliding_for = distance / tuning.SLIDE_SPEED + 0.15

    def move(self) -> None:
        (x, y), velocity, area = self.body.position, self.body.velocity, self.area
        self.area = area._replace(x=round(x - area.width / 2), y=round(y - area.height / 2))
        if self._sliding_for > 0:
            self._sliding_for -= TICK
            wanted = at_most(scaled(between((x, y), self._sliding_to), _BRAKING), tuning.SLIDE_SPEED)
            change = at_most(between(velocity, wanted), _SLIDE_ACCELERATION * TICK)
        else:
            pull = scaled(between((x, y), self.area.center), tuning.CRATE_SETTLING)
            change = scaled(moved(pull, velocity, -tuning.CRATE_DRAG), TICK)
        self.body.drive(moved(velocity, change))

    def meet_ground(self) -> None:
        around = self.area.grown(1)
        self.body.surround(self._terrain.walls_in(around).union(self._terrain.live(around)))
