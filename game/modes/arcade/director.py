"""What comes at the flyer: new fires to keep the view alive, each land's hazard, and creatures."""

import math
from collections import Counter
from dataclasses import dataclass
from random import Random

import numpy as np

from game.life.edits import Edit
from game.life.geometry.cells import Area, Cell, Cells, Point, as_array, cell_at
from game.modes.arcade import tuning
from game.modes.arcade.chunks import chunk_at
from game.modes.arcade.guardian import Guardian
from game.modes.arcade.lands import Land
from game.play.catalog import specimen, stamp, turns_toward
from game.play.creatures import WARNING_TIME, Creature, Mite
from game.play.events import Warned
from game.play.ground import PRIMARIES, SIDES, color_at, random_fire
from game.sim.entities import Entity
from game.sim.events import Event
from game.sim.flying.fire import ASH, FIRE
from game.sim.flying.world import PACE, FlightWorld
from game.sim.physics import Body
from game.sim.ticks import TICK
from game.sim.vectors import Vec2d, with_length

_SPARK_TIME = 0.25
_LOOP_UNDER_WAY = 70  # cells of wake
_GUARDIAN_ROOM = 90  # cells around a pattern that is still whole, in which nothing is placed
_FLOCK, _MOST_MITES = 7, 14
_NEST = 16  # cells across a block that is watched for lasting fire
_NEST_FIRE = 14  # the fewest burning cells that keep it going


@dataclass(eq=False)
class Spark(Entity):
    """Cells that are about to appear. Until then they are shown as an outline."""

    edit: Edit
    time_left: float = WARNING_TIME

    @staticmethod
    def of(edit: Edit) -> "Spark":
        area = Area.bounding(edit.cells)
        return Spark(Body(Vec2d(*area.center), math.hypot(area.width, area.height) / 2, collides=False), edit)

    def burn(self, world: FlightWorld) -> None:
        self.time_left -= TICK
        if self.time_left <= 0:
            world.remove(self)
            world.fire.place(self.edit)


class Director:
    """The source of a run's new fires, hazards and creatures. It attends to each flyer in turn."""

    def __init__(self, seed: str, world: FlightWorld) -> None:
        self._seed, self._world = seed, world
        self._sparks = Counter[Cell]()  # by chunk
        self._nests: dict[Cell, int] = {}  # the generation since which each block has burned
        self._flock_due = 0
        self._chance, self._flyer, self._spared = Random(), world.flyers[0], list[Point]()

    def update(self, land: Land, guardian: Guardian, is_peaceful: bool, events: list[Event]) -> None:
        """Follows one generation."""
        generation, flyers = self._world.grid.generation, self._world.flyers
        self._flyer, self._spared = flyers[generation // PACE % len(flyers)], guardian.fragile_places
        self._chance = Random(f"{self._seed}/director {generation}")

        def is_due(seconds: float) -> bool:
            return generation % round(seconds * PACE) == 0

        if is_due(_SPARK_TIME):
            self._feed_fire(land)
        if is_peaceful:
            return
        if is_due(land.hazard_time):
            self._send_hazard(land)
        if is_due(land.creature_time):
            self._send_creature(land, events)
        if is_due(1):
            self._breed_mites(land, events)

    def _place_ahead(self, nearest: float, farthest: float) -> Vec2d:
        """A place that is likely in view, and more often in front of the flyer than behind it."""
        flyer, chance = self._flyer, self._chance
        x, y = Vec2d(chance.uniform(nearest, farthest), 0).rotated(chance.uniform(0, math.tau))
        return flyer.position + (x * 1.25, y * 0.75) + flyer.body.velocity * 0.7

    def _spark(self, edit: Edit) -> bool:
        """Announces some cells, if there is room for them. Returns whether there was."""
        area = Area.bounding(edit.cells).grown(8)
        if any(math.dist(place, area.center) < _GUARDIAN_ROOM for place in self._spared):
            return False
        if (self._world.fire.kinds_in(area) > ASH).any():
            return False
        # It would be no fault of the player's if this fell across a loop that is under way.
        recent = np.concatenate([flyer.wake.points[-_LOOP_UNDER_WAY:] for flyer in self._world.flyers])
        if area.holds_each(recent.astype(np.int64)).any():
            return False
        self._world.add(Spark.of(edit))
        return True

    def _feed_fire(self, land: Land) -> None:
        burning = np.count_nonzero(self._world.fire.kinds_in(self._flyer.view) > ASH)
        if burning + 30 * len(self._world.all(Spark)) >= land.fire:
            return
        place, chance = self._place_ahead(24, 54), self._chance
        chunk = chunk_at(place)
        color = chance.choice(PRIMARIES) if chance.random() < 0.35 else color_at(self._seed, chunk)
        is_apart = all(spark.body.position.get_distance(place) > 24 for spark in self._world.all(Spark))
        if is_apart and self._sparks[chunk] < tuning.SPARKS_PER_CHUNK:
            fire = stamp(random_fire(chance, land.ground), place, color, chance.randrange(4))
            self._sparks[chunk] += self._spark(fire)
        self._sparks = Counter({at: count for at, count in self._sparks.items() if math.dist(at, chunk) < 8})

    def _send_hazard(self, land: Land) -> None:
        chance, flyer = self._chance, self._flyer
        color, place = chance.choice(PRIMARIES), self._place_ahead(40, 56)
        way = Vec2d(*max(SIDES, key=(flyer.position - place).dot))
        if land.hazard == "strays":
            self._send_ships(chance.choice(land.ground.ships), [place], flyer.position - place, color)
        elif land.hazard == "convoys":
            places = [place + way.perpendicular() * side * 13 - way * abs(side) * 8 for side in (-1, 0, 1)]
            self._send_ships(chance.choice(land.ground.ships), places, way, color)
        elif land.hazard == "rain":
            slant = Vec2d(chance.choice((-1, 1)), 1)
            places = [place + slant.perpendicular() * step * 7 for step in range(-3, 4)]
            self._send_ships("glider", places, slant, color)
        else:
            # These come up where the flyer is going.
            side = 9 if land.hazard == "eruptions" else 13
            for index in range(1 if land.hazard == "eruptions" else 2):
                ahead = with_length(flyer.facing, 44).rotated(0.7 * index * chance.choice((-1, 1)))
                self._spark(stamp(self._soup(side), flyer.position + ahead, chance.choice(PRIMARIES)))

    def _soup(self, side: int) -> Cells:
        square = Area.around((0, 0), side // 2)
        return as_array([(0, 0), *(cell for cell in square.cells() if self._chance.random() < 0.45)])

    def _send_ships(self, name: str, places: list[Vec2d], direction: Point, color: int) -> None:
        ship = specimen(name)
        for place in places:
            self._spark(stamp(ship.cells, place, color, turns_toward(ship.heading, direction)))

    def _send_creature(self, land: Land, events: list[Event]) -> None:
        world, place = self._world, self._place_ahead(40, 52)
        is_crowded = len(world.all(Creature)) - len(world.all(Mite)) >= land.most_creatures
        if not is_crowded and not world.terrain.walls_in(Area.around(cell_at(place), 3)):
            kind = self._chance.choice(land.creatures)
            world.add(kind.at(place, self._chance.choice(PRIMARIES)))
            events.append(Warned(place, kind.name))

    def _breed_mites(self, land: Land, events: list[Event]) -> None:
        world, view, generation = self._world, self._flyer.view, self._world.grid.generation
        blocks = Area(*(value // _NEST for value in view))
        kinds = world.fire.kinds_in(Area(*(value * _NEST for value in blocks)))
        counts = (kinds == FIRE).reshape(blocks.height, _NEST, -1, _NEST).sum(axis=(1, 3))
        ys, xs = np.nonzero(counts >= _NEST_FIRE)
        burning = zip((xs + blocks.x).tolist(), (ys + blocks.y).tolist(), strict=True)
        self._nests = {block: self._nests.get(block, generation) for block in burning}
        if generation < self._flock_due or len(world.all(Mite)) + _FLOCK > _MOST_MITES:
            return
        for (x, y), since in self._nests.items():
            place = Vec2d(x + 0.5, y + 0.5) * _NEST
            is_ripe = generation - since >= land.mite_time * PACE / 2
            if is_ripe and math.dist(place, self._flyer.position) > 25:
                color = self._chance.choice(PRIMARIES)
                for index in range(_FLOCK):
                    world.add(Mite.at(place + Vec2d(3, 0).rotated(index * math.tau / _FLOCK), color))
                self._nests, self._flock_due = {}, generation + round(land.mite_time * PACE)
                events.append(Warned(place, Mite.name))
                return
