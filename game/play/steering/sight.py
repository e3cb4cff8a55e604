"""What a bot can see: the screen, and nothing else of the run."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.life.geometry.cells import Cells, Mask, Path
from game.life.geometry.masks import spread, spreading
from game.life.jit import Bytes
from game.play.creatures import Creature
from game.sim.flying.fire import ASH
from game.sim.flying.flyer import VIEW, Flyer
from game.sim.flying.world import FlightWorld

FAR = 7  # the most clearance that is measured
TOUCH_COST = np.array([9, 6, 2.5, 0.7, 0.15, 0, 0, 0])  # of flying through a cell, by its clearance


class Sight:
    """One look at the screen. Its pictures are of `area`, indexed [y, x]."""

    def __init__(self, world: FlightWorld, flyer: Flyer) -> None:
        self.traits, self.area = flyer.traits, flyer.view
        self.kinds = world.fire.kinds_in(self.area)
        self.creatures = [each for each in world.all(Creature) if self.area.holds(each.body.position)]
        self._walls = world.terrain.wall_cells

    @cached_property
    def _rocks(self) -> Cells:
        return self._walls.compress(self.area.holds_each(self._walls), axis=0)

    @cached_property
    def burning(self) -> Mask:
        return self.kinds > ASH

    @cached_property
    def clearance(self) -> Bytes:
        """How far each place is from anything that burns, blocks or is about to, at the first scale."""
        return self.clearance_from(self.burning)

    def clearance_from(self, fire: Mask) -> Bytes:
        scale = self.traits.scale
        near = fire.copy() if scale == 1 else self.counts_of(fire) > 0.55 * scale
        clearance = np.full(near.shape, FAR, np.uint8)
        for cells in self._threatened():
            near[self._indexes(cells[self.area.holds_each(cells)])] = True
        for within in chain([near], spreading(near, FAR - 1)):
            clearance -= within.view(np.uint8)
        if len(self._rocks):
            # Rocks neither grow nor burn, so only touching them matters.
            is_rock = np.zeros_like(near)
            is_rock[self._indexes(self._rocks)] = True
            np.minimum(clearance, 2, out=clearance, where=spread(is_rock))
        clearance[[0, -1]] = clearance[:, [0, -1]] = 4  # What lies beyond is unknown.
        return clearance

    @cached_property
    def rock(self) -> Mask:
        is_rock, (xs, ys) = np.zeros_like(self.burning), (self._rocks - self.area[:2]).T
        is_rock[ys, xs] = True
        return is_rock

    def counts_of(self, cells: Mask) -> NDArray[np.float32]:
        """Shrinks a picture to the first scale, and counts the cells that each place stands for."""
        shrunk = Image.fromarray(cells.view(np.uint8) * np.uint8(255)).resize(
            VIEW, Image.Resampling.BOX, reducing_gap=1
        )
        return np.asarray(shrunk, np.float32) * np.float32(self.traits.scale**2 / 255)

    def clearance_at(self, places: Path) -> Bytes:
        """The clearance under places of any shape."""
        indexes = self.index_along(places[..., 1], 1) * VIEW[0] + self.index_along(places[..., 0], 0)
        return np.asarray(self.clearance.take(indexes))

    def index_along(self, coordinates: NDArray[np.float64], axis: int) -> NDArray[np.intp]:
        """The columns or rows of a clearance that hold some x or y. Off the screen, the edge is used."""
        scaled = (coordinates - self.area[axis]) / self.traits.scale
        return np.minimum(np.maximum(scaled, 0), VIEW[axis] - 1).astype(np.intp)

    def _threatened(self) -> Iterator[Cells]:
        for each in self.creatures:
            if each.threat:
                steps = np.arange(0, each.threat, 2)[:, None]
                yield np.floor(steps * each.facing + each.body.position).astype(np.int64)

    def _indexes(self, cells: Cells) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        xs, ys = ((cells - self.area[:2]) / self.traits.scale).astype(np.int64).T
        return ys, xs
