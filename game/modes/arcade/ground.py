"""One land's ground: it is planted out of sight as the flyers move, and it remembers where it has burned."""

import math
from collections.abc import Iterable, Sequence
from itertools import filterfalse
from random import Random
from typing import NamedTuple

import numpy as np

from game.life.edits import Edit
from game.life.geometry.cells import Area, Cell, Cells, Colors, Mask, Point, carry_over
from game.life.grid import Grid
from game.modes.arcade.items import match_at
from game.modes.arcade.layouts import Layout, Plot
from game.play.catalog import PRIMARIES, specimen, stamp
from game.sim.flying.fire import FIRE, spread
from game.sim.flying.world import FlightWorld

SCAR = 4  # the side of the square that one cell of the scars stands for
_COMMON_STRAYS, _RARE_CHANCE = ("block", "beehive", "loaf", "boat", "tub", "pond"), 0.22
_MARGIN = 16  # beyond the fire map, in which plots are made
_GAP = 2  # empty cells between fields, so that they stay still
_CLEARING = 9  # around the start
_SCAR_TICKS, _SCAR_FIRE = 30, 0.09  # how often scars are noted, and the share of a square that must burn


class Soil(NamedTuple):
    """What a land's ground is made of."""

    layout: Layout
    wildfires: float  # the share of plots that are lit when they are made
    strays: tuple[str, ...]  # the library patterns that lie about in its clearings

    def tamed(self) -> "Soil":
        """The same, with only its first planting, and nothing that burns or moves by itself."""
        return Soil(type(self.layout)(self.layout.plantings[0]), 0, _COMMON_STRAYS)


class Ground:
    """The plots of one land that have been made so far. It makes at most one in a tick, so that none stalls.

    Its `scars` are a board that never steps, with a cell in the color of the fire for each square that burned.
    """

    def __init__(self, seed: str, world: FlightWorld, soil: Soil, scars: Grid) -> None:
        self.scars, self.soil = scars, soil
        self.made: dict[Cell, frozenset[Cell]] = {}  # with each one's rocks
        self.kept_clear = [Area.around((0, 0), round(_CLEARING * world.scale))]
        self._seed, self._world = seed, world
        self._window: Area | None = None
        self._near: set[Cell] = set()
        self._due: list[Cell] = []  # to be made, or to have their rocks put down or taken up

    def fill(self) -> None:
        """Makes every plot that is missing now."""
        self.update()
        while self._due:
            self.update()

    def update(self) -> None:
        world, layout = self._world, self.soil.layout
        if self._window != world.fire.area:
            self._window = world.fire.area
            wanted = set(layout.plots_over(self._window.grown(round(_MARGIN * world.scale)), world.scale))
            self._due = sorted(wanted ^ self._near, key=lambda at: (-self._distance_to(at), at))
        elif self._due:
            self._attend_to(self._due.pop())
        if world.ticks % _SCAR_TICKS == 0:
            for flyer in world.flyers:
                cells = np.argwhere(world.fire.kinds_in(flyer.view) == FIRE)[:, ::-1] + flyer.view[:2]
                xs, ys = (cells - world.fire.area[:2]).T
                self.scar(cells, world.fire.colors[ys, xs])

    def scar(self, cells: Cells, colors: Colors) -> None:
        """Notes that the squares in which these cells are many have burned."""
        side = round(SCAR * self._world.scale)
        squares = cells // side
        _, firsts, counts = np.unique(squares @ (1 << 24, 1), return_index=True, return_counts=True)
        firsts = firsts[counts > _SCAR_FIRE * side**2]
        self.scars.apply(Edit(squares[firsts], colors[firsts]))

    def clear(self, area: Area) -> None:
        """Empties an area of cells and rocks, and plants nothing there from now on."""
        terrain = self._world.terrain
        self.kept_clear.append(area)
        self._world.fire.clear(area)
        inside = frozenset(
            zip(*terrain.wall_cells[area.holds_each(terrain.wall_cells)].T.tolist(), strict=True)
        )
        terrain.set_walls(terrain.walls - inside)
        for at in self.made.keys() & self.soil.layout.plots_over(area, self._world.scale):
            self.made[at] = frozenset(filterfalse(area.holds, self.made[at]))

    def _distance_to(self, at: Cell) -> float:
        return math.dist(self.soil.layout.area_of(at, self._world.scale).center, self._world.middle)

    def _attend_to(self, at: Cell) -> None:
        """Far rocks are taken up, since many are slow to handle. Far cells cost nothing while they are still."""
        terrain = self._world.terrain
        self._near ^= {at}
        if at not in self.made:
            self._make(at)
        if rocks := self.made[at]:
            terrain.set_walls(terrain.walls | rocks if at in self._near else terrain.walls - rocks)

    def _make(self, at: Cell) -> None:
        world, soil, chance = self._world, self.soil, Random(f"{self._seed}/plot {at}")
        plot = Plot(self._seed, at, soil.layout.area_of(at, world.scale), world.scale, chance)
        soil.layout.plan(plot)
        rocks = [rock for rock in plot.rocks if not any(map(rock.overlaps, self.kept_clear))]
        self.made[at] = frozenset(cell for rock in rocks for cell in rock.cells())
        area = plot.area.grown(-1)
        is_taken, edits = self._taken_in(area, rocks), []
        for field in plot.fields:
            edits.append(field.sown(area, ~is_taken))
            is_taken |= _surroundings(edits[-1].cells, area)
        edits += _scattered(soil.strays, plot, spread(is_taken, 4))
        world.fire.apply(Edit.joined(edits))
        if plot.heart and chance.random() < soil.wildfires and self._is_remote(plot.heart):
            world.fire.place(match_at(world, plot.heart, chance.choice(PRIMARIES), chance))

    def _is_remote(self, place: Point) -> bool:
        """Whether a place is well out of sight, and away from all ground that is kept clear."""
        areas = (*(flyer.view for flyer in self._world.flyers), *self.kept_clear)
        return not any(area.grown(round(55 * self._world.scale)).holds(place) for area in areas)

    def _taken_in(self, area: Area, rocks: Iterable[Area]) -> Mask:
        """Where nothing may be planted: on scars, by rocks, and where the ground is kept clear."""
        side = round(SCAR * self._world.scale)
        squares = Area(area.x // side, area.y // side, area.width // side + 2, area.height // side + 2)
        is_taken = np.zeros((area.height, area.width), np.bool_)
        if (scars := self.scars.picture(squares) > 0).any():
            scarred = Area(*(value * side for value in squares))
            carry_over(scars.repeat(side, axis=0).repeat(side, axis=1), scarred, is_taken, area)
        for each in (*(rock.grown(1) for rock in rocks), *filter(area.overlaps, self.kept_clear)):
            carry_over(np.ones((each.height, each.width), np.bool_), each, is_taken, area)
        return is_taken


def _surroundings(cells: Cells, area: Area) -> Mask:
    picture = np.zeros((area.height, area.width), np.bool_)
    picture[cells[:, 1] - area.y, cells[:, 0] - area.x] = True
    return spread(picture, _GAP)


def _scattered(names: Sequence[str], plot: Plot, is_taken: Mask) -> list[Edit]:
    """A few patterns, wherever there is room between the fields."""
    chance, area, edits = plot.chance, plot.area.grown(-1), []
    for _ in range(5):
        cells = specimen(chance.choice(names if chance.random() < _RARE_CHANCE else _COMMON_STRAYS)).cells
        reach = int(abs(cells).max()) + 4
        x, y = (chance.randrange(reach, side - reach) for side in area[2:])
        room = is_taken[y - reach : y + reach + 1, x - reach : x + reach + 1]
        if not room.any():
            room[:] = True
            edits.append(
                stamp(cells, (area.x + x, area.y + y), chance.choice(PRIMARIES), chance.randrange(4))
            )
    return edits
