"""What a bot can see: the screen, and nothing else of the run."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.life.geometry.cells import Area, Path, as_array, cell_at
from game.modes.arcade.creatures import Creature, Lancer, State
from game.modes.arcade.director import Spark
from game.modes.arcade.run import ArcadeRun
from game.modes.arcade.tuning import VIEW
from game.sim.fire import ASH, Bytes, Mask, spread

FAR = 7  # the most clearance that is measured


class Sight:
    """One look at the screen. Its pictures are of `area`, indexed [y, x]."""

    def __init__(self, run: ArcadeRun) -> None:
        world, (x, y) = run.world, cell_at(run.flyer.position)
        self.area = area = Area(x - VIEW[0] // 2, y - VIEW[1] // 2, *VIEW)
        self.kinds, self.colors = world.fire.kinds_in(area), world.grid.picture(area)
        self.creatures = [each for each in world.all(Creature) if area.holds(each.body.position)]
        self.cores = [each.body for each in run.cores if area.holds(each.body.position)]
        self.goal = run.goal  # The arrow gives its direction and its distance.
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
        for _ in range(FAR):
            clearance -= near
            near = spread(near)
        if len(rocks := self._rocks[self.area.holds_each(self._rocks)]):
            # Rocks neither grow nor burn, so only touching them matters.
            is_rock = np.zeros_like(near)
            is_rock[self._indexes(rocks)] = True
            np.minimum(clearance, 2, out=clearance, where=spread(is_rock))
        clearance[[0, -1]] = clearance[:, [0, -1]] = 4  # What lies beyond is unknown.
        return clearance

    def clearance_at(self, places: Path) -> Bytes:
        """The clearance under places of any shape. Off the screen, that of the nearest edge is used."""
        xs, ys = (places[..., axis].astype(np.float32) - self.area[axis] for axis in (0, 1))
        columns = np.minimum(np.maximum(xs, 0), self.area.width - 1).astype(np.intp)
        rows = np.minimum(np.maximum(ys, 0), self.area.height - 1).astype(np.intp)
        return self.clearance[rows, columns]

    def _lancer_lines(self) -> list[NDArray[np.int64]]:
        return [
            as_array(
                cell_at(each.body.position + each.facing * step) for step in range(0, int(Lancer.REACH), 2)
            )
            for each in self.creatures
            if isinstance(each, Lancer) and each.state in (State.AIMING, State.STRIKING)
        ]

    def _indexes(self, cells: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        return cells[:, 1] - self.area.y, cells[:, 0] - self.area.x
