"""What a bot can see: the screen, and nothing else of the run."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.life.geometry.cells import Area, Cells, Mask, Path, Point, cell_at
from game.life.jit import Bytes
from game.modes.arcade.creatures import Activity, Creature, Lancer
from game.modes.arcade.director import Spark
from game.modes.arcade.guardians import Core
from game.modes.arcade.tuning import VIEW
from game.sim.fire import ASH, spread, spreading
from game.sim.flight import FlightWorld

_LAST_CELL = np.array(VIEW) - 1
FAR = 7  # the most clearance that is measured
TOUCH_COST = np.array([9, 6, 2.5, 0.7, 0.15, 0, 0, 0])  # of flying through a cell, by its clearance


class Sight:
    """One look at the screen. Its pictures are of `area`, indexed [y, x]."""

    def __init__(self, world: FlightWorld, goal: Point = (0, 0), prized: Sequence[int] = ()) -> None:
        """`prized` has the colors that are worth more than usual."""
        self.prized = prized
        x, y = cell_at(world.flyer.position)
        self.area = area = Area(x - VIEW[0] // 2, y - VIEW[1] // 2, *VIEW)
        self.kinds, self.colors = world.fire.kinds_in(area), world.grid.picture(area)
        self.creatures = [each for each in world.all(Creature) if area.holds(each.body.position)]
        self.cores = [each.body for each in world.all(Core) if area.holds(each.body.position)]
        self.goal = goal  # The arrow gives its direction and its distance.
        self.sparks = [spark.edit.cells for spark in world.all(Spark)]
        self._rocks = world.terrain.wall_cells

    @cached_property
    def burning(self) -> Mask:
        return self.kinds > ASH

    @cached_property
    def clearance(self) -> Bytes:
        """How many cells each cell is from anything that burns, blocks or is about to."""
        near, clearance = self.burning.copy(), np.full_like(self.kinds, FAR)
        for cells in (*self.sparks, *self._lancer_lines()):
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
        np.minimum(np.maximum(indexes, 0, out=indexes), _LAST_CELL, out=indexes)
        return self.clearance[indexes[..., 1], indexes[..., 0]]

    def _lancer_lines(self) -> Iterator[Cells]:
        steps = np.arange(0, Lancer.REACH, 2)[:, None]
        for each in self.creatures:
            if isinstance(each, Lancer) and each.activity in (Activity.AIMING, Activity.STRIKING):
                yield np.floor(steps * each.facing + each.body.position).astype(np.int64)

    def _indexes(self, cells: Cells) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        return cells[:, 1] - self.area.y, cells[:, 0] - self.area.x
