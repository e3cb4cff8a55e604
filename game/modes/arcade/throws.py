"""The hand of caught objects, and throwing them."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from game.life.edits import Edit
from game.life.geometry.cells import Area, Point, cell_at
from game.modes.arcade import tuning
from game.modes.arcade.events import Unpacked
from game.play.catalog import specimen, stamp, turns_toward
from game.play.creatures import Creature
from game.play.ground import PRIMARIES
from game.sim.entities import Entity
from game.sim.events import Event
from game.sim.flying.fire import ASH, FireMap, disk
from game.sim.flying.flyer import Flyer
from game.sim.flying.world import FlightWorld
from game.sim.physics import Body
from game.sim.terrain import Terrain
from game.sim.ticks import TICK
from game.sim.vectors import Vec2d, between, with_length

MATCH = "r-pentomino"
_RADIUS = 1.3
_BLAST_RADIUS, _BLAST_SPEED, _STUN_TIME = 9.0, 30.0, 2.5
_BLOCK = 8  # cells; fires are looked for in blocks of this side


class Item(NamedTuple):
    """A library pattern in the hand."""

    name: str
    color: int


@dataclass
class Hand:
    """What the flyer can throw, next first. When it is empty it slowly grows a match."""

    items: list[Item] = field(default_factory=list)
    growth: float = 0.0  # of the match, from 0 to 1
    grows: str = MATCH
    matches: int = 0  # grown so far

    def add(self, item: Item) -> None:
        if len(self.items) < tuning.HAND_SIZE:
            self.items.append(item)

    def grow(self) -> None:
        self.growth = 0.0 if self.items else self.growth + TICK / tuning.MATCH_TIME
        if self.growth >= 1:
            self.matches += 1
            self.add(Item(self.grows, PRIMARIES[self.matches % len(PRIMARIES)]))


@dataclass(eq=False)
class ThrownItem(Entity):
    """An item in the air. It bounces off rocks and creatures, and unpacks when its time is up."""

    item: Item
    time_left: float
    thrower: int

    @staticmethod
    def toward(flyer: Flyer, target: Point, item: Item) -> "ThrownItem":
        offset = between(flyer.position, target)
        way = with_length(offset, 1) if any(offset) else flyer.facing
        head_start = flyer.traits.radius + _RADIUS + 1
        distance = min(max(offset.length, tuning.SHORTEST_THROW), tuning.THROW_RANGE)
        body = Body(flyer.position + way * head_start, _RADIUS, 3.0, way * tuning.THROW_SPEED, bounce=0.9)
        return ThrownItem(body, item, (distance - head_start) / tuning.THROW_SPEED, flyer.key)

    def surroundings(self, terrain: Terrain) -> Area:
        return Area.around(cell_at(self.body.position), 3)

    def fly(self, world: FlightWorld, events: list[Event]) -> None:
        self.time_left -= TICK
        if self.time_left <= 0:
            world.remove(self)
            events.append(unpack(world, self.item, self.body.position, self.body.velocity, self.thrower))


def unpack(world: FlightWorld, item: Item, place: Point, direction: Point, thrower: int) -> Unpacked:
    """Puts an item on the board, facing a direction. It dyes the cells around it, and stuns creatures."""
    area, is_near = disk(place, tuning.DYE_RADIUS)
    ys, xs = np.nonzero(is_near & (world.fire.kinds_in(area) > 0))
    # Dyeing every other cell leaves parents of both colors, and only those give a mixed one.
    cells = np.column_stack((xs + area.x, ys + area.y))[(xs + ys) % 2 == 0]
    world.fire.apply(Edit(cells, np.full(len(cells), item.color, np.uint8)))
    pattern = specimen(item.name)
    heading = pattern.heading if any(pattern.heading) else (1, 1)
    world.fire.place(stamp(pattern.cells, place, item.color, turns_toward(heading, direction)))
    for creature in world.all(Creature):
        if math.dist(creature.body.position, place) < _BLAST_RADIUS:
            creature.knock(place, _BLAST_SPEED, _STUN_TIME)
    return Unpacked(place, item.color, actor=thrower)


def automatic_target(fire: FireMap, flyer: Flyer, color: int) -> Point:
    """Where a throw with no aim goes: the best fire in range to mix with, or else straight ahead."""
    blocks = 2 * int(tuning.THROW_RANGE // _BLOCK)
    x, y = (value // _BLOCK * _BLOCK - blocks // 2 * _BLOCK for value in cell_at(flyer.position))
    area = Area(x, y, blocks * _BLOCK, blocks * _BLOCK)
    colors = fire.grid.picture(area)
    worth = (fire.kinds_in(area) > ASH) * np.where(colors == color, 0.2, 1)
    sums = worth.reshape(blocks, _BLOCK, blocks, _BLOCK).sum(axis=(1, 3))
    sums = sums[:-1, :-1] + sums[1:, :-1] + sums[:-1, 1:] + sums[1:, 1:]
    steps = np.arange(1, blocks) * _BLOCK
    xs, ys = np.meshgrid(steps + (x - flyer.position.x), steps + (y - flyer.position.y))
    gaps = np.hypot(xs, ys)
    # Fires that are near and ahead count for more.
    sums *= (gaps < tuning.THROW_RANGE) * (60 + xs * flyer.facing.x / 3 + ys * flyer.facing.y / 3 - gaps) / 40
    row, column = divmod(int(sums.argmax()), blocks - 1)
    if sums[row, column] < 3:
        return flyer.position + flyer.facing * 26
    rows, columns = np.nonzero(worth[row * _BLOCK :, column * _BLOCK :][: 2 * _BLOCK, : 2 * _BLOCK])
    return Vec2d(x + column * _BLOCK + float(columns.mean()), y + row * _BLOCK + float(rows.mean()))
