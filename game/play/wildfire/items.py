"""The things that can be thrown. Each is one function here, which says what it does where it lands."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np

from game.life.color.codes import WHITE
from game.life.edits import Edit
from game.life.geometry.cells import Area, Mask, Point, as_set, cell_at
from game.life.geometry.masks import cells_of, disk
from game.play.catalog import SIDES, aged, specimen, stamp, turned, turns_toward
from game.play.wildfire import tuning
from game.play.wildfire.fields import THICKET, Field, oval
from game.play.wildfire.layouts import walls_around
from game.sim.flying.forecast import burning_after
from game.sim.flying.world import FlightWorld
from game.sim.vectors import Vec2d

_TRIES, _TRIAL = 4, 30  # soups, and the generations for which each is tried
_MUZZLE = (22, 22)  # from a gun to where it lights its first fire
_LIVELY = 30  # burning cells after a trial
_GUN_ROOM, _GUN_SLIT = Area(-20, -7, 41, 15), Area(4, 7, 14, 4)  # of a Gosper gun that fires down and right


class Landing(NamedTuple):
    """Where and how something that was thrown comes down."""

    world: FlightWorld
    place: Vec2d
    heading: Point
    color: int

    @property
    def chance(self) -> Random:
        return Random(f"{self.world.ticks} {cell_at(self.place)}")

    @property
    def side(self) -> Vec2d:
        """The nearest to its heading of the four ways that a spaceship can go."""
        return Vec2d(*max(SIDES, key=Vec2d(*self.heading).dot))


class ItemKind(NamedTuple):
    """One kind of thing to throw."""

    name: str
    effect: str
    picture: str  # a library pattern
    land: Callable[[Landing], None]
    lead: float = 0  # how far short of the fuel it is aimed


class Item(NamedTuple):
    """Something in the hand."""

    kind: ItemKind
    color: int


def match_at(world: FlightWorld, place: Point, color: int, chance: Random) -> Edit:
    """A small soup that will catch. Many fizzle, so a few are tried on a copy of the ground first."""
    (area, is_inside), trials = disk(place, 2.2 + 1.3 * world.scale), []
    cells, ground = cells_of(is_inside, area), world.grid.crop(area.grown(2 * _TRIAL)).plain()
    for _ in range(_TRIES):
        soup, trial = cells[[chance.random() < 0.42 for _ in cells]], ground.copy()
        trial.apply(Edit(soup, np.full(len(soup), WHITE, np.uint8)))
        trials.append((np.count_nonzero(burning_after(trial, area.grown(_TRIAL), _TRIAL)), soup))
        if trials[-1][0] > _LIVELY:
            break
    soup = max(trials, key=lambda each: each[0])[1]
    return Edit(soup, np.full(len(soup), color, np.uint8))


def scatter_embers(world: FlightWorld, area: Area, mask: Mask, color: int, share: float = 0.25) -> None:
    """Lights all that a mask covers of an area, but for what is sheltered."""
    is_lit = np.random.default_rng(world.ticks).random(mask.shape) < share
    cells = cells_of(mask & is_lit, area)
    for shelter in world.fire.shelters:
        cells = cells[~shelter.holds_each(cells)]
    world.fire.place(Edit(cells, np.full(len(cells), color, np.uint8)), world.scale)


def dye(landing: Landing, radius: float) -> None:
    """Dyes every other cell, which leaves parents of both colors. Only those give a mixed one."""
    fire, (area, is_near) = landing.world.fire, disk(landing.place, radius * landing.world.scale)
    ys, xs = np.nonzero(is_near & (fire.kinds_in(area) > 0))
    cells = np.column_stack((xs + area.x, ys + area.y))[(xs + ys) % 2 == 0]
    fire.apply(Edit(cells, np.full(len(cells), landing.color, np.uint8)))


def plant_thicket(landing: Landing, radius: float) -> None:
    world, radius = landing.world, radius * landing.world.scale
    area, is_near = disk(landing.place, radius + 5)
    if not world.fire.is_sheltered(area):
        world.fire.clear(area, is_near)
        world.fire.apply(Field(oval(landing.place, radius, radius), THICKET, (landing.color,)).sown(area))


def build_gun(world: FlightWorld, place: Point, color: int, quarters: int, room: Area = _GUN_ROOM) -> None:
    """A Gosper gun within walls, which have a slit where its gliders leave."""
    rock = {cell for wall in walls_around(room) for cell in wall.cells()}.difference(_GUN_SLIT.cells())
    walls = turned(np.array(sorted(rock)), quarters) + cell_at(place)
    world.fire.clear(Area.bounding(walls).grown(3))
    world.terrain.add_walls(as_set(walls))
    world.fire.place(stamp(aged("gosper-glider-gun", 30), place, color, quarters), world.scale)


def _light(landing: Landing) -> None:
    dye(landing, tuning.DYE_RADIUS)
    landing.world.fire.place(
        match_at(landing.world, landing.place, landing.color, landing.chance), landing.world.scale
    )


def _launch(landing: Landing) -> None:
    ship, world, side = specimen("middleweight-spaceship"), landing.world, landing.side
    for lane in (-1, 0, 1):
        place = landing.place + side.perpendicular() * lane * (5 + 3.5 * world.scale)
        world.fire.place(
            stamp(ship.cells, place, landing.color, turns_toward(ship.heading, side)), world.scale
        )


def _set_up_gun(landing: Landing) -> None:
    """It stands behind where it lands, or farther on if its walls would shut a flyer in."""
    world, quarters = landing.world, turns_toward((1, 1), landing.heading)
    muzzle = Vec2d(*turned(np.array(_MUZZLE), quarters).tolist())
    room = Area.bounding(turned(np.array(_GUN_ROOM.corner_cells), quarters)).grown(round(4 + 4 * world.scale))
    place = landing.place - muzzle
    while any(room.holds(flyer.position - place) for flyer in world.flyers):
        place += muzzle / 4
    build_gun(world, place, landing.color, quarters)
    _light(landing)


def _splash(landing: Landing) -> None:
    dye(landing, 2.2 * tuning.DYE_RADIUS)
    _light(landing)


def _sow(landing: Landing) -> None:
    plant_thicket(landing, 11)
    _light(landing)


MATCH = ItemKind("match", "It lights where it lands.", "r-pentomino", _light)
SHIPS = ItemKind(
    "ships", "Three ships sail on, and light what they meet.", "lightweight-spaceship", _launch, lead=14
)
GUN = ItemKind(
    "gun",
    "It lights where it lands, and keeps lighting what its gliders reach.",
    "gosper-glider-gun",
    _set_up_gun,
)
PAINT = ItemKind("paint", "It dyes a whole field, and lights it.", "pond", _splash)
SEEDS = ItemKind("seeds", "They plant a fast thicket, even on bare ground, and light it.", "ship-tie", _sow)
