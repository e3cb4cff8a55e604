"""The character's body: walking, dashing, and being kicked clear of cells."""

import math

from game.life.color.codes import name_of
from game.life.geometry.cells import Area, Cell, Point
from game.sim import tuning
from game.sim.commands import Command
from game.sim.events import Dashed, Event
from game.sim.pathfinding import way_out
from game.sim.physics import Body, Space
from game.sim.terrain import Terrain
from game.sim.traits import Traits
from game.sim.tuning import TICK
from game.sim.vectors import at_most, between, moved, scaled, with_length

_ARRIVED = tuning.KICK_SPEED * TICK
_LANDING_SPEED = tuning.SPEED / 2


class Character:
    def __init__(self, space: Space, terrain: Terrain, position: Point, traits: Traits) -> None:
        self.body = Body(space, position, tuning.RADIUS)
        self.facing: Point = (1.0, 0.0)
        self.hull = traits.hull
        self.passes_through: str | None = None  # the color of its lead bead
        self.safe_for = 0.0
        self._terrain, self._traits = terrain, traits
        self._since_dash = math.inf
        self._is_buried = False
        self._way_out: list[Cell] = []
        self._way_out_revision = -1
        self._dead_end: tuple[Cell, int] | None = None  # a cell with no way out, and the board's revision

    @property
    def position(self) -> Point:
        return self.body.position

    @property
    def is_dashing(self) -> bool:
        return self._since_dash < tuning.DASH_TIME - TICK / 2

    @property
    def is_airborne(self) -> bool:
        """Over the live cells, where they neither stop nor harm it."""
        return self.is_dashing or self._is_buried

    def cell_underfoot(self) -> Cell | None:
        """A live cell that is on the character, as opposed to touching it."""
        position, gap_to = self.position, self._terrain.shapes.gap_to
        live = self._solid_around(self._terrain.lattice.cell_at(position))
        return next((cell for cell in live if gap_to(cell, position) < tuning.BURIED_GAP), None)

    def jump_to(self, position: Point) -> None:
        self.body.put(position)
        self._is_buried, self._way_out = False, []

    def steer(self, command: Command, events: list[Event]) -> None:
        was_dashing = self.is_dashing
        self._since_dash += TICK
        self.safe_for = max(self.safe_for - TICK, 0)
        if command.move != (0, 0) and not self.is_dashing:
            self.facing = with_length(command.move, 1)
        if command.dash and self._since_dash > tuning.DASH_TIME + self._traits.dash_rest:
            self._since_dash, self._is_buried = 0, False
            events.append(Dashed(self.position))

        if self.is_dashing:
            self.body.drive(scaled(self.facing, tuning.DASH_SPEED))
        else:
            self._look_for_way_out(leaning=self.facing if was_dashing else (0, 0))
            self.body.drive(self._kick_velocity() if self._way_out else self._walk_velocity(command.move))

    def meet_ground(self) -> None:
        """Tells the physics what is solid, once the board has made all of this tick's changes."""
        terrain = self._terrain
        cell = terrain.lattice.cell_at(moved(self.position, self.body.velocity, TICK))
        solid = terrain.walls_in(Area.around(cell, 1))
        if not self.is_airborne and self.cell_underfoot() is None:
            solid = solid.union(self._solid_around(cell))
        self.body.surround(solid, terrain.shapes)

    def _solid_around(self, cell: Cell) -> list[Cell]:
        live = self._terrain.live(Area.around(cell, 1))
        return [near for near, color in live.items() if name_of(color) != self.passes_through]

    def _look_for_way_out(self, leaning: Point) -> None:
        revision = self._terrain.grid.revision
        if self._is_buried and self._way_out and revision == self._way_out_revision:
            return
        self._is_buried = self.cell_underfoot() is not None
        self._way_out_revision = revision
        # With no way out in sight it stays airborne, and the player steers it off.
        self._way_out, here = [], (self._terrain.lattice.cell_at(self.position), revision)
        if self._is_buried and here != self._dead_end:
            self._way_out = way_out(self._terrain, self.position, moved(self.position, leaning))
            self._dead_end = None if self._way_out else here

    def _kick_velocity(self) -> Point:
        stop = self._terrain.lattice.center_of(self._way_out[0])
        # The body moves on with its present velocity for one more tick.
        ahead = between(moved(self.position, self.body.velocity, TICK), stop)
        if math.hypot(*ahead) < _ARRIVED:
            self._way_out.pop(0)
        return with_length(ahead, tuning.KICK_SPEED if self._way_out else _LANDING_SPEED)

    def _walk_velocity(self, direction: Point) -> Point:
        present = at_most(self.body.velocity, self._traits.speed)
        wanted = scaled(at_most(direction, 1), self._traits.speed)
        return moved(present, at_most(between(present, wanted), tuning.ACCELERATION * TICK))
