"""Bodies that slide along solid cells. Only this module imports pymunk, whose API shifts between versions."""

from collections.abc import Sequence, Set

import pymunk

from game.life.geometry.cells import Cell, Point
from game.sim.collision_shapes import CollisionShapes
from game.sim.tuning import TICK

_BODY, _GROUND = 1, 2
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
    """A shape that never turns. It has its own patch of ground, as what is solid differs."""

    def __init__(
        self,
        space: Space,
        position: Point,
        radius: float,
        mass: float = 1,
        collides: bool = True,
        core: Sequence[Point] = (),
    ) -> None:
        """It is round, or `radius` out from a `core` polygon. One that `collides` meets other bodies."""
        self._space, self._owners = space._space, space._owners
        self._body = pymunk.Body(mass, moment=float("inf"))
        self._body.position = position
        self._shape: pymunk.Shape = (
            pymunk.Poly(self._body, core, radius=radius) if core else pymunk.Circle(self._body, radius)
        )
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

    def put(self, position: Point, velocity: Point = (0, 0)) -> None:
        """Moves it at once, and leaves nothing solid around it."""
        self._body.position, self._body.velocity = position, velocity
        self._clear_ground()

    def follow(self, leader: "Body | None", slack: float = 0) -> None:
        """Ties this body to another with a rope, or unties it."""
        if self._tether:
            self._space.remove(self._tether)
        self._tether = None
        if leader:
            self._tether = pymunk.SlideJoint(leader._body, self._body, (0, 0), (0, 0), 0.7 * slack, slack)
            self._space.add(self._tether)

    def surround(self, solid: Set[Cell], shapes: CollisionShapes) -> None:
        """Makes these cells, and no others, solid to this body."""
        if solid == self._solid:
            return
        self._clear_ground()
        self._solid = solid
        fixed = self._space.static_body
        self._ground = [
            pymunk.Circle(fixed, shapes.thickness, start)
            if start == end
            else pymunk.Segment(fixed, start, end, shapes.thickness)
            for start, end in shapes.lines(solid)
        ]
        for edge in self._ground:
            edge.collision_type = _GROUND
            self._owners[edge] = self._shape
        self._space.add(*self._ground)

    def remove(self) -> None:
        self.follow(None)
        self._clear_ground()
        self._space.remove(self._body, self._shape)

    def _clear_ground(self) -> None:
        self._space.remove(*self._ground)
        for edge in self._ground:
            del self._owners[edge]
        self._solid, self._ground = frozenset(), []
