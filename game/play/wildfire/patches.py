"""Fields that a guardian or a garden keeps watch on, and plants again."""

import numpy as np
from numpy.typing import NDArray

from game.life.geometry.cells import Area, Cells, Mask
from game.life.geometry.masks import cells_of, spread
from game.life.grid import Grid
from game.play.wildfire.fields import Field, Planting, band
from game.sim.flying.fire import FireMap
from game.sim.vectors import Vec2d

_WHOLE = 0.8  # the share of its cells that a stretch of hedge must still have
_LEAST_FIRE = 6  # cells of a stretch that have changed, which is more than a glider's


class Patch:
    """A field that can be planted again."""

    def __init__(self, field: Field, area: Area) -> None:
        self.area, self._plants = area, field.sown(area)
        ys, xs = np.mgrid[: area.height, : area.width]
        self._is_inside = field.outline(xs + float(area.x), ys + float(area.y))

    def plant(self, fire: FireMap) -> None:
        """Sweeps its ground, and plants it afresh."""
        fire.clear(self.area, spread(self._is_inside, 6))
        fire.apply(self._plants)

    def share_standing(self, grid: Grid) -> float:
        return float(self._stands(grid.picture(self.area) > 0).mean())

    def _stands(self, picture: Mask) -> Mask:
        """Whether each cell that was planted is alive."""
        xs, ys = (self._plants.cells - self.area[:2]).T
        return np.asarray(picture[ys, xs])


class Hedge(Patch):
    """A straight band of fuel, which is watched in stretches, counted from its start."""

    STRETCH = 10  # cells
    LOOK_EVERY = 6  # generations, after which blinkers and pulsars are as they were

    def __init__(self, start: Vec2d, end: Vec2d, width: float, planting: Planting, *colors: int) -> None:
        area = Area.bounding(np.array([start, end]).astype(np.int64)).grown(round(width / 2) + 8)
        super().__init__(Field(band(start, end, width), planting, colors, stripe=24), area)
        self._start, self._way = start, (end - start).normalized()
        self.stretches = int(start.get_distance(end) / self.STRETCH)
        self.is_whole, self.is_burning = np.ones(self.stretches, np.bool_), np.zeros(self.stretches, np.bool_)
        self._planted_in = self._stretches_of(self._plants.cells)
        self._inside_in = self._stretches_of(cells_of(self._is_inside, area))
        self._before: Mask | None = None

    def place_of(self, stretch: float) -> Vec2d:
        return self._start + self._way * (stretch + 0.5) * self.STRETCH

    def has_break_after(self, stretch: int, length: int) -> bool:
        """Whether, from one stretch on, a number of them in a row are gone."""
        return bytes(length) in self.is_whole[stretch:].tobytes()

    def find_gaps(self, grid: Grid) -> None:
        """Notes which stretches are whole."""
        standing = np.bincount(self._planted_in, self._stands(grid.picture(self.area) > 0), self.stretches)
        self.is_whole = standing >= _WHOLE * np.bincount(self._planted_in, minlength=self.stretches)

    def look(self, grid: Grid) -> None:
        """Notes which stretches are whole, and which burn. Call it once in `LOOK_EVERY` generations."""
        self.find_gaps(grid)
        now = grid.picture(self.area)[self._is_inside] > 0
        if self._before is not None:
            self.is_burning = np.bincount(self._inside_in, now > self._before, self.stretches) >= _LEAST_FIRE
        self._before = now

    def _stretches_of(self, cells: Cells) -> NDArray[np.intp]:
        return np.asarray(
            ((cells - self._start) @ self._way // self.STRETCH).clip(0, self.stretches - 1), np.intp
        )
