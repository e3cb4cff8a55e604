"""One land's ground: it is planted out of sight as the flyers move, and it remembers where it has burned."""

import math
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from game.jobs import Job, finish
from game.life.edits import Edit
from game.life.geometry.cells import (
    Area,
    Cell,
    Cells,
    Colors,
    Mask,
    Point,
    as_array,
    as_list,
    carry_over,
    cell_at,
)
from game.life.geometry.masks import cells_of, spread
from game.life.grid import Grid
from game.play.catalog import PRIMARIES, specimen, stamp
from game.play.wildfire.items import match_at
from game.play.wildfire.layouts import Layout, Plot
from game.sim.flying.fire import FIRE
from game.sim.flying.world import FlightWorld

SCAR = 4  # the side of the square that one cell of the scars stands for
_COMMON_STRAYS, _RARE_CHANCE = ("block", "beehive", "loaf", "boat", "tub", "pond"), 0.22
_MARGINS = 16, 50  # beyond the fire map, within which plots are made, and kept
_SWEEP_TICKS = 240
_USUAL_STEPS, _STEPS_FOR_EACH_DUE = 1 / 4, 1 / 20  # of work in a tick, so it hurries when it falls behind
_MANY_CELLS = 1000  # are enough to plant in one step
_GAP = 2  # empty cells between fields, so that they stay still
_CLEARING = 9  # around the start
_SCAR_TICKS, _SCAR_FIRE = 30, 0.09  # how often scars are noted, and the share of a square that must burn
_SCAR_REACH = 2000  # squares from the flyers, beyond which scars heal; over two minutes of straight flight


class Soil(NamedTuple):
    """What a land's ground is made of."""

    layout: Layout
    wildfires: float  # the share of plots that are lit when they are made
    strays: tuple[str, ...]  # the library patterns that lie about in its clearings

    def tamed(self) -> "Soil":
        """The same, with only its first planting, and nothing that burns or moves by itself."""
        return Soil(type(self.layout)(self.layout.plantings[0]), 0, _COMMON_STRAYS)


class Ground:
    """The plots of one land that lie around the flyers. It makes or forgets one at a time.

    That work is a job, whose steps are spread over ticks so that no frame stalls.

    Its `scars` are a board that never steps, with a cell in the fire's color for each square that burned.
    They are all that is kept of a far plot, which is made again from the seed, less what they took.
    """

    def __init__(self, seed: str, world: FlightWorld, soil: Soil, scars: Grid) -> None:
        self.scars, self.soil = scars, soil
        self.made: dict[Cell, frozenset[Cell]] = {}  # with each one's rocks
        self.kept_clear = Area.around(
            (0, 0), round(_CLEARING * world.scale)
        )  # the start, or a guardian's ground
        self._seed, self._world = seed, world
        self._window: Area | None = None
        self._due: list[Cell] = []  # to be made, or else forgotten
        self._job: Job[None] | None = None
        self._steps, self._swept_at = 0.0, world.ticks

    @property
    def is_busy(self) -> bool:
        """Whether a plot is partly made or forgotten."""
        return self._job is not None

    def fill(self) -> None:
        """Makes every plot that is missing now."""
        self._finish_job()
        self._list_due()
        while self._due:
            finish(self._attend_to(self._due.pop()))

    def update(self) -> None:
        world = self._world
        if world.ticks % _SCAR_TICKS == 0:
            for flyer in world.flyers:
                cells = cells_of(world.fire.kinds_in(flyer.view) == FIRE, flyer.view)
                self.scar(cells, world.fire.colors_of(cells))
        if self._job is None:
            self._list_due()
        self._steps += _USUAL_STEPS + len(self._due) * _STEPS_FOR_EACH_DUE
        while self._steps >= 1:
            self._steps -= 1
            self._work()

    def _work(self) -> None:
        if self._job is None and self._due:
            self._job = self._attend_to(self._due.pop())
        if self._job:
            self._job = None if next(self._job, None) is None else self._job
        elif self._world.ticks >= self._swept_at + _SWEEP_TICKS:
            self._swept_at = self._world.ticks
            self._sweep()
            self._heal_far_scars()

    def _finish_job(self) -> None:
        if self._job:
            finish(self._job)
            self._job = None

    def _list_due(self) -> None:
        world, layout = self._world, self.soil.layout
        if self._window != world.fire.area:
            self._window = world.fire.area
            wanted, kept = (
                set(layout.plots_over(self._window.grown(round(margin * world.scale)), world.scale))
                for margin in _MARGINS
            )
            kept.update(layout.plots_over(self.kept_clear, world.scale))
            self._due = sorted(
                (wanted - self.made.keys()) | (self.made.keys() - kept),
                key=lambda at: (-self._distance_to(at), at),
            )

    def _attend_to(self, at: Cell) -> Job[None]:
        return self._forget(at) if at in self.made else self._make(at)

    def scar(self, cells: Cells, colors: Colors) -> None:
        """Notes that the squares in which these cells are many have burned."""
        side = round(SCAR * self._world.scale)
        squares = cells // side
        _, firsts, counts = np.unique(
            (squares[:, 0] << 24) + squares[:, 1], return_index=True, return_counts=True
        )
        firsts = firsts[counts > _SCAR_FIRE * side**2]
        self.scars.apply(Edit(squares[firsts], colors[firsts]))

    def clear(self, area: Area) -> None:
        """Empties an area of cells and rocks, and plants nothing there until another is cleared."""
        self._finish_job()  # It was planned around the old clearing.
        self.kept_clear = area
        self._world.fire.clear(area)
        self._remove_rocks(area.holds_each(self._world.terrain.wall_cells))

    def _remove_rocks(self, chosen: Mask) -> None:
        terrain = self._world.terrain
        if chosen.any():
            terrain.remove_walls(as_list(terrain.wall_cells[chosen]))

    def _distance_to(self, at: Cell) -> float:
        return math.dist(self.soil.layout.area_of(at, self._world.scale).center, self._world.middle)

    def _forget(self, at: Cell) -> Job[None]:
        self._world.fire.clear(self.soil.layout.area_of(at, self._world.scale).grown(-1))
        if rocks := self.made.pop(at):
            yield 0
            self._world.terrain.remove_walls(rocks)

    def _sweep(self) -> None:
        """Removes the gliders that have left the plots, and the walls of guns that were left behind."""
        world, layout = self._world, self.soil.layout
        # One box around both groups would hold all the way that has been flown.
        home = set(layout.plots_over(self.kept_clear, world.scale))
        kept = [
            Area.bounding(
                as_array(cell for at in group for cell in layout.area_of(at, world.scale).corner_cells)
            )
            for group in (home, self.made.keys() - home)
            if group
        ]
        walls = world.terrain.wall_cells
        self._remove_rocks(~np.logical_or.reduce([area.holds_each(walls) for area in kept]))
        outside = [bounds] if (bounds := world.grid.bounds) else []
        for hole in kept:
            outside = [strip for area in outside for strip in _strips_around(hole, area)]
        for area in outside:
            strays = world.grid.within(area)
            world.fire.apply(strays._replace(colors=np.zeros_like(strays.colors)))

    def _heal_far_scars(self) -> None:
        """Keeps a long flight from filling the memory. They go in batches, since the rest are copied."""
        here = cell_at(self._world.middle / (SCAR * self._world.scale))
        if self.scars.bounds and not Area.around(here, _SCAR_REACH + 256).contains(self.scars.bounds):
            self.scars.take_over(self.scars.crop(Area.around(here, _SCAR_REACH)))

    def _make(self, at: Cell) -> Job[None]:
        world, soil, chance = self._world, self.soil, Random(f"{self._seed}/plot {at}")
        plot = Plot(self._seed, at, soil.layout.area_of(at, world.scale), world.scale, chance)
        soil.layout.plan(plot)
        rocks = [rock for rock in plot.rocks if not rock.overlaps(self.kept_clear)]
        self.made[at] = frozenset(cell for rock in rocks for cell in rock.cells())
        if rocks:
            world.terrain.add_walls(self.made[at])
            yield 0
        area = plot.area.grown(-1)
        is_taken, edits = self._taken_in(area, rocks), []
        for field in plot.fields:
            edits.append(field.sown(area, ~is_taken))
            is_taken |= _surroundings(edits[-1].cells, area)
            yield 0
        edits += _scattered(soil.strays, plot, spread(is_taken, 4))
        for edit in edits:  # Each is made whole, since half of a plant would catch fire.
            world.fire.apply(edit)
            if len(edit.cells) > _MANY_CELLS:
                yield 0
        if plot.heart and chance.random() < soil.wildfires and self._is_remote(plot.heart):
            yield 0
            world.fire.place(match_at(world, plot.heart, chance.choice(PRIMARIES), chance))

    def _is_remote(self, place: Point) -> bool:
        """Whether a place is well out of sight, and away from the ground that is kept clear."""
        areas = (*(flyer.view for flyer in self._world.flyers), self.kept_clear)
        return not any(area.grown(round(55 * self._world.scale)).holds(place) for area in areas)

    def _taken_in(self, area: Area, rocks: Iterable[Area]) -> Mask:
        """Where nothing may be planted: on scars, by rocks, and where the ground is kept clear."""
        side = round(SCAR * self._world.scale)
        squares = Area(area.x // side, area.y // side, area.width // side + 2, area.height // side + 2)
        is_taken = np.zeros((area.height, area.width), np.bool_)
        if (scars := self.scars.picture(squares) > 0).any():
            scarred = Area(*(value * side for value in squares))
            carry_over(scars.repeat(side, axis=0).repeat(side, axis=1), scarred, is_taken, area)
        for each in (*(rock.grown(1) for rock in rocks), *filter(area.overlaps, [self.kept_clear])):
            carry_over(np.ones((each.height, each.width), np.bool_), each, is_taken, area)
        return is_taken


def _strips_around(hole: Area, area: Area) -> list[Area]:
    """What is left of an area without a hole."""
    if not hole.overlaps(area):
        return [area]
    right, bottom = area.x + area.width, area.y + area.height
    x, y = max(hole.x, area.x), max(hole.y, area.y)
    end_x, end_y = min(hole.x + hole.width, right), min(hole.y + hole.height, bottom)
    strips = (
        area._replace(height=y - area.y),
        area._replace(y=end_y, height=bottom - end_y),
        Area(area.x, y, x - area.x, end_y - y),
        Area(end_x, y, right - end_x, end_y - y),
    )
    return [strip for strip in strips if strip.width and strip.height]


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
