"""What a bot can see: the screen, and nothing else of the run."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.life.geometry.cells import Cells, Mask, Path
from game.life.jit import Bytes
from game.play.creatures import Creature
from game.sim.flying.fire import ASH, spread, spreading
from game.sim.flying.flyer import Flyer
from game.sim.flying.world import FlightWorld
from game.sim.physics import Body

FAR = 7  # the most clearance that is measured
TOUCH_COST = np.array([9, 6, 2.5, 0.7, 0.15, 0, 0, 0])  # of flying through a cell, by its clearance


class Sight:
    """One look at the screen. Its pictures are of `area`, indexed [y, x]."""

    def __init__(
        self,
        world: FlightWorld,
        flyer: Flyer,
        prized: Sequence[int] = (),
        targets: Sequence[Body] = (),
        coming: Sequence[Cells] = (),
    ) -> None:
        """It has colors that are `prized`, `targets` to be looped, and the outlines of `coming` cells."""
        self.traits, self.prized, self.coming = flyer.traits, prized, coming
        self.area = area = flyer.view
        self.kinds, self.colors = world.fire.kinds_in(area), world.grid.picture(area)
        self.creatures = [each for each in world.all(Creature) if area.holds(each.body.position)]
        self.targets = [each for each in targets if area.holds(each.position)]
        self._rocks, self._last_cell = world.terrain.wall_cells, np.array(area[2:]) - 1

    @cached_property
    def burning(self) -> Mask:
        return self.kinds > ASH

    @cached_property
    def clearance(self) -> Bytes:
        """How many cells each cell is from anything that burns, blocks or is about to."""
        near, clearance = self.burning.copy(), np.full_like(self.kinds, FAR)
        for cells in (*self.coming, *self._threatened()):
            near[self._indexes(cells[self.area.holds_each(cells)])] = True
        for within in (near, *spreading(near, FAR - 1)):
            clearance -= within.view(np.uint8)
        if len(rocks := self._rocks[self.area.holds_each(self._rocks)]):
            # Rocks neither grow nor burn, so only touching them matters.
            is_rock = np.zeros_like(near)
            is_rock[self._indexes(rocks)] = True
            np.minimum(clearance, 2, out=clearance, where=spread(is_rock))
        clearance[[0, -1]] = clearance[:, [0, -1]] = 4  # What lies beyond is unknown.
        return clearance

    def clearance_at(self, places: Path) -> Bytes:
        """The clearance under places of any shape. Off the screen, that of the nearest edge is used."""
        indexes = (places - self.area[:2]).astype(np.intp)
        np.minimum(np.maximum(indexes, 0, out=indexes), self._last_cell, out=indexes)
        return self.clearance[indexes[..., 1], indexes[..., 0]]

    def _threatened(self) -> Iterator[Cells]:
        for each in self.creatures:
            if each.threat:
                steps = np.arange(0, each.threat, 2)[:, None]
                yield np.floor(steps * each.facing + each.body.position).astype(np.int64)

    def _indexes(self, cells: Cells) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        return cells[:, 1] - self.area.y, cells[:, 0] - self.area.x
