"""The things on the board that are not cells, and the scene that holds them.

An entity is a dataclass of plain state. It keeps no reference to the board or to the physics, and is handed
the `Scene` whenever it acts. That is what lets a world be copied and restored whole.
"""

from collections.abc import Set
from dataclasses import dataclass
from itertools import compress
from typing import Any, ClassVar, TypeVar

import numpy as np

from game.life.geometry.cells import Area, Cell, Path
from game.life.geometry.lattice import Lattice
from game.sim.commands import Command
from game.sim.events import Beat, Event
from game.sim.physics import Body, Space
from game.sim.terrain import Terrain
from game.sim.wake import encloses


@dataclass(eq=False)
class Entity:
    """A thing on the board that has a body. A world calls these methods in this order in every tick."""

    body: Body

    bumps_into_cells: ClassVar[bool] = False  # or else only into walls
    feels_births: ClassVar[bool] = False

    def update(self, scene: "Scene", events: list[Event]) -> None:
        """Acts on the board or on other entities, before the cells step."""

    def move(self, terrain: Terrain) -> None:
        """Chooses the body's velocity, after the cells have stepped."""

    def covered_area(self) -> Area | None:
        """The cells that it holds dead, as a wall does."""
        return None

    def surroundings(self, terrain: Terrain) -> Area:
        """The cells that it could bump into during this tick."""
        return Area.around(terrain.lattice.cell_at(self.body.position), 1)

    def solid_cells(self, terrain: Terrain, surroundings: Area) -> Set[Cell]:
        """Those of its surroundings that stop it."""
        return terrain.walls_in(surroundings)

    # At other times

    def on_births(self, terrain: Terrain, births: Set[Cell], events: list[Event]) -> None:
        """Cells were born in its surroundings. It is called only if `feels_births`."""

    def on_blast(self, terrain: Terrain, center: tuple[float, float], radius: float) -> None:
        """A blast went off, which may or may not reach it."""

    def carry_over(self, terrain: Terrain, source: Lattice) -> bool:
        """Keeps its place among the cells after a change of lattice or edge. Returns whether it has one."""
        return False


@dataclass(eq=False)
class Actor(Entity):
    """An entity that takes one player's commands."""

    key: int

    def act(self, command: Command, scene: "Scene", events: list[Event]) -> None:
        raise NotImplementedError


Kind = TypeVar("Kind", bound=Entity)


class Scene:
    """A board and the one list of entities on it, which is all that an entity needs of its world."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.entities: tuple[Entity, ...] = ()  # oldest first
        self.space = Space()
        self._by_kind: dict[type, tuple[Any, ...]] = {}

    def all(self, kind: type[Kind]) -> tuple[Kind, ...]:
        """The entities of one kind, oldest first."""
        if kind not in self._by_kind:
            self._by_kind[kind] = tuple(entity for entity in self.entities if isinstance(entity, kind))
        return self._by_kind[kind]

    def inside(self, loop: Path | None, kind: type[Kind]) -> list[Kind]:
        """The entities of one kind that a loop winds around."""
        if loop is None or not (entities := self.all(kind)):
            return []
        return list(compress(entities, encloses(loop, np.array([each.body.position for each in entities]))))

    def add(self, entity: Kind) -> Kind:
        self.entities, self._by_kind = (*self.entities, entity), {}
        self.space.add(entity.body)
        if entity.covered_area():
            self._cover_cells()
        return entity

    def remove(self, entity: Entity) -> None:
        self.entities, self._by_kind = tuple(other for other in self.entities if other is not entity), {}
        self.space.remove(entity.body)
        if entity.covered_area():
            self._cover_cells()

    def step_cells(self, generations: int, events: list[Event]) -> None:
        """Runs the board on, and tells entities of the births around them."""
        terrain = self.terrain
        areas = {entity: entity.surroundings(terrain) for entity in self.entities if entity.feels_births}
        terrain.prefetch(areas.values())
        before = [terrain.live(area) for area in areas.values()]
        terrain.grid.step(generations)
        events.append(Beat(terrain.grid.generation))
        terrain.prefetch(areas.values())
        for (entity, area), live in zip(areas.items(), before, strict=True):
            if births := terrain.live(area).keys() - live.keys():
                entity.on_births(terrain, births, events)

    def move_bodies(self) -> None:
        """Runs one tick of physics. The cells around all of the bodies are read from the board together."""
        terrain, has_walls = self.terrain, self.terrain.has_walls
        for entity in self.entities:
            entity.move(terrain)
        self._cover_cells()
        areas = {
            entity: entity.surroundings(terrain)
            for entity in self.entities
            if entity.bumps_into_cells
            or (body := entity.body).solid
            or (has_walls and body.collides and terrain.has_walls_near(body.position))
        }
        terrain.prefetch(area for entity, area in areas.items() if entity.bumps_into_cells)
        for entity, area in areas.items():
            entity.body.solid = entity.solid_cells(terrain, area)
        self.space.step(terrain.shapes)

    def _cover_cells(self) -> None:
        self.terrain.cover([area for entity in self.entities if (area := entity.covered_area())])
