"""Bodies that slide along solid cells. Only this module imports pymunk, whose API shifts between versions."""

from collections.abc import Iterator, Set
from itertools import groupby

import pymunk

from game.life.geometry import Cell, Point
from game.play.tuning import TICK

_BODY, _GROUND = 1, 2
_CORNER = 0.08  # of a box, rounded so that it slides past the corners of cells
_NO_COLLISIONS = pymunk.ShapeFilter(categories=0, mask=0)


class Space:
    def __init__(self) -> None:
        self._space = pymunk.Space()
        self._space.collision_slop = 0.005
        self._space.collision_bias = 0.6**120  # the share of an overlap that is left after a second
        self._owners: dict[pymunk.Shape, pymunk.Shape] = {}
        self._space.add_collision_handler(_BODY, _GROUND).begin = self._is_own_ground

    def step(self) -> None:
        self._space.step(TICK)

    def _is_own_ground(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> bool:
        body, ground = arbiter.shapes
        return self._owners.get(ground) is body


class Body:
    """A circle or a box that never turns. It has its own patch of ground, as what is solid differs."""

    def __init__(
        self, space: Space, position: Point, size: float | Point, mass: float = 1, collides: bool = True
    ) -> None:
        """`size` is a radius, or a width and a height. One that `collides` also meets other bodies."""
        self._space, self._owners = space._space, space._owners
        self._body = pymunk.Body(mass, moment=float("inf"))
        self._body.position = position
        self._shape: pymunk.Shape
        if isinstance(size, tuple):
            self._shape = pymunk.Poly.create_box(
                self._body, (size[0] - 2 * _CORNER, size[1] - 2 * _CORNER), _CORNER
            )
        else:
            self._shape = pymunk.Circle(self._body, size)
        if not collides:
            self._shape.filter = _NO_COLLISIONS
        self._tether: pymunk.Constraint | None = None
        self._shape.collision_type = _BODY
        self._space.add(self._body, self._shape)
        self._solid: Set[Cell] = frozenset()
        self._ground: list[pymunk.Shape] = []

    @property
    def position(self) -> Point:
        x, y = self._body.position
        return x, y

    @property
    def velocity(self) -> Point:
        x, y = self._body.velocity
        return x, y

    def drive(self, velocity: Point) -> None:
        """Takes this velocity, less whatever a contact forbids.

        It is a force because pymunk moves a body before it solves contacts: a velocity set
        directly would sink it deeper into a wall on every step.
        """
        x, y = self._body.velocity
        self._body.force = (
            self._body.mass * (velocity[0] - x) / TICK,
            self._body.mass * (velocity[1] - y) / TICK,
        )

    def follow(self, leader: "Body | None", slack: float = 0) -> None:
        """Ties this body to another with a rope, or unties it."""
        if self._tether:
            self._space.remove(self._tether)
        self._tether = None
        if leader:
            self._tether = pymunk.SlideJoint(leader._body, self._body, (0, 0), (0, 0), 0.7 * slack, slack)
            self._space.add(self._tether)

    def surround(self, solid: Set[Cell]) -> None:
        """Makes these cells, and no others, solid to this body."""
        if solid == self._solid:
            return
        self._space.remove(*self._ground)
        for edge in self._ground:
            del self._owners[edge]
        self._solid = solid
        self._ground = [pymunk.Segment(self._space.static_body, *ends, 0) for ends in outline(solid)]
        for edge in self._ground:
            edge.collision_type = _GROUND
            self._owners[edge] = self._shape
        self._space.add(*self._ground)

    def remove(self) -> None:
        self.follow(None)
        self.surround(frozenset())
        self._space.remove(self._body, self._shape)


def outline(solid: Set[Cell]) -> Iterator[tuple[Cell, Cell]]:
    """The edges between solid and open cells. Each straight run is one piece, as bodies snag on seams."""
    for y, start, end in _runs(
        {(y + side, x) for x, y in solid for side in (0, 1) if (x, y + 2 * side - 1) not in solid}
    ):
        yield (start, y), (end, y)
    for x, start, end in _runs(
        {(x + side, y) for x, y in solid for side in (0, 1) if (x + 2 * side - 1, y) not in solid}
    ):
        yield (x, start), (x, end)


def _runs(edges: Set[tuple[int, int]]) -> Iterator[tuple[int, int, int]]:
    """Joins unit edges, given as (line, start along it), into (line, start, end)."""
    for (line, _), run in groupby(enumerate(sorted(edges)), lambda item: (item[1][0], item[1][1] - item[0])):
        starts = [start for _, (_, start) in run]
        yield line, starts[0], starts[-1] + 1
