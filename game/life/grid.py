"""The infinite board as the rest of the game uses it: bulk edits, bulk reads and stepping."""

import copy

import numpy as np
from numpy.typing import NDArray

from game.errors import LifewakeError
from game.life import limits
from game.life.blends import DEFAULT_BLEND, checked_blend
from game.life.colors import CODE_COUNT, CODES, DEAD, NAMES, WHITE
from game.life.edits import Edit
from game.life.geometry import Area, Cell, Cells, Colors, as_array
from game.life.kernels import ages, read, step, tiles, write
from game.life.kernels.births import mixer_for
from game.life.kernels.pool import CLOCK, DIRECTIONS, FREE, Planes, bytes_per_tile, copy_tiles, empty_pool
from game.life.pattern import Caption, Pattern
from game.life.rules import LIFE, Rule

_FIRST_CAPACITY = 32
_GROWTH = 1.5
_LARGEST_PICTURE = 4096**2  # cells; a larger area is read by going through the live ones
# Python sees Ctrl+C only between kernel calls, so one call steps about this many tiles.
_TILES_PER_CALL = 200_000


class Grid:
    def __init__(self, blend: str = DEFAULT_BLEND, rule: Rule = LIFE) -> None:
        self.rule = rule
        self.generation = 0
        self.caption = Caption()
        self.revision = 0  # rises with every change, so that readers can keep what they worked out
        self.edits = 0  # rises with every change but stepping
        self._blend = checked_blend(blend)
        self._pool = empty_pool(_FIRST_CAPACITY, Planes())
        self._only_color = WHITE
        self._walls: frozenset[Cell] = frozenset()
        self._reach = 0  # no live cell is farther from the origin along either axis
        self._surveyed: tuple[int, int, Area | None] = (0, 0, None)

    @staticmethod
    def of(pattern: Pattern) -> "Grid":
        grid = Grid(pattern.blend, pattern.rule)
        grid.generation, grid.caption = pattern.generation, pattern.caption
        grid.apply(pattern.as_edit())
        return grid

    def copy(self) -> "Grid":
        twin = copy.copy(self)
        twin._reallocate()
        return twin

    def crop(self, area: Area) -> "Grid":
        """A grid that has only the cells and walls of an area."""
        part = Grid(self._blend)
        part.generation = self.generation
        part.set_walls(frozenset(filter(area.holds, self._walls)))
        part.apply(self.within(area))
        return part

    @property
    def blend(self) -> str:
        return self._blend

    @blend.setter
    def blend(self, name: str) -> None:
        self._blend = checked_blend(name)
        write.stir_everything(self._pool)
        self._note_edit()

    # Changing

    def apply(self, edit: Edit) -> None:
        """Makes the whole edit, or raises at a limit and makes none of it."""
        is_live = edit.colors != DEAD
        if is_live.any():
            reach = int(np.abs(edit.cells).max(where=is_live[:, None], initial=0))
            limits.check_coordinate(reach)
            self._reach = max(self._reach, reach)
            self._make_room_for_colors(edit.colors[is_live])
        self._write(edit.cells, edit.colors)

    def set_walls(self, cells: frozenset[Cell]) -> None:
        """Holds these cells dead from now on, and no others."""
        if cells and not self._pool.planes.walls:
            self._reallocate(self._pool.planes._replace(walls=True))
        for changed, code in ((cells - self._walls, write.WALL), (self._walls - cells, write.NO_WALL)):
            if changed:
                self._write(as_array(changed), np.full(len(changed), code, np.uint8))
        self._walls = cells

    @property
    def keeps_ages(self) -> bool:
        return self._pool.planes.born

    def keep_ages(self, wanted: bool = True) -> None:
        """Starts counting how long each cell has lived, from now, or stops."""
        if wanted != self.keeps_ages:
            self._reallocate(self._pool.planes._replace(born=wanted))
            self._pool.born[:] = self._pool.state[CLOCK] % 2**32
            self._note_edit()

    def set_age(self, cells: Cells, age: int | NDArray[np.int64]) -> None:
        if self.keeps_ages:
            wanted = np.full(len(cells), age, np.int64)
            ages.exchange_ages(self._pool, np.require(cells, np.int64, ["C", "W"]), wanted)
            self._note_edit()

    def step(self, generations: int = 1) -> None:
        """Runs on, or raises at a limit with the board whole at the last generation that fits."""
        goal = self.generation + generations
        while self.generation < goal:
            self._advance(min(goal - self.generation, self._generations_within_limit()))

    # Reading

    @property
    def population(self) -> int:
        return self._survey()[0]

    @property
    def bounds(self) -> Area | None:
        return self._survey()[1]

    @property
    def tile_count(self) -> int:
        return self._pool.tile_count

    @property
    def memory(self) -> int:
        return sum(array.nbytes for array in self._pool)

    def color_at(self, cell: Cell) -> int:
        return int(self.picture(Area(*cell, 1, 1))[0, 0])

    def ages(self, cells: Cells) -> NDArray[np.int64]:
        """The generations that each cell has survived; 0 for all while ages are not kept."""
        found = np.full(len(cells), ages.UNCHANGED if self.keeps_ages else 0, np.int64)
        if self.keeps_ages:
            ages.exchange_ages(self._pool, np.require(cells, np.int64, ["C", "W"]), found)
        return found

    def color_counts(self) -> dict[str, int]:
        """The population of each named color that has any."""
        tally = np.zeros(CODE_COUNT, np.int64)
        if len(self._pool.colors):
            read.list_cells(self._pool, self._only_color, as_array([]), np.empty(0, np.uint8), tally)
        else:
            tally[self._only_color] = self.population
        counts = np.bincount(mixer_for(self._blend).nearest_name, weights=tally)
        return {name: int(count) for name, count in zip(NAMES, counts, strict=True) if count}

    def pattern(self) -> Pattern:
        """Every live cell, in reading order."""
        cells, colors = np.empty((self.population, 2), np.int64), np.empty(self.population, np.uint8)
        read.list_cells(self._pool, self._only_color, cells, colors, np.zeros(CODE_COUNT, np.int64))
        order = np.lexsort(cells.T)
        return Pattern(
            cells[order],
            colors[order],
            rule=self.rule,
            generation=self.generation,
            blend=self._blend,
            caption=self.caption,
        )

    def picture(self, area: Area) -> Colors:
        """An area's colors, indexed [y, x]."""
        return self.sample(area, 0)[0]

    def within(self, area: Area) -> Edit:
        """An area's live cells, in reading order."""
        if area.width * area.height > _LARGEST_PICTURE:
            whole = self.pattern()
            offsets = whole.cells - (area.x, area.y)
            is_inside = ((offsets >= 0) & (offsets < (area.width, area.height))).all(axis=1)
            return Edit(whole.cells[is_inside], whole.colors[is_inside])
        picture = self.picture(area)
        ys, xs = np.nonzero(picture)
        return Edit(np.column_stack((xs + area.x, ys + area.y)), picture[ys, xs])

    def sample(self, blocks: Area, shift: int) -> tuple[Colors, read.Counts]:
        """A color and a population (up to 255) for each block of 2**shift cells a side."""
        colors, counts = np.zeros((2, blocks.height, blocks.width), np.uint8)
        read.sample(self._pool, self._only_color, blocks.x, blocks.y, shift, colors, counts)
        return colors, counts

    # Driving the kernels

    def _survey(self) -> tuple[int, Area | None]:
        if self._surveyed[0] != self.revision:
            population, left, top, right, bottom = read.survey(self._pool)
            bounds = Area(left, top, right - left + 1, bottom - top + 1) if population else None
            self._surveyed = (self.revision, population, bounds)
        return self._surveyed[1:]

    def _write(self, cells: Cells, colors: Colors) -> None:
        # One array layout means one compiled version of the kernel.
        cells, colors = np.require(cells, np.int64, ["C", "W"]), np.require(colors, np.uint8, ["C", "W"])
        placed = 0
        while (placed := write.write_cells(self._pool, cells, colors, placed)) < len(cells):
            self._grow()
        self._note_edit()

    def _note_edit(self) -> None:
        self.revision += 1
        self.edits += 1

    def _advance(self, generations: int) -> None:
        if self._pool.state[FREE] < DIRECTIONS:
            self._grow()
        done = step.advance(
            self._pool, mixer_for(self._blend), step.scratch_sums(), generations, _TILES_PER_CALL
        )
        self.generation += done
        self._reach += done
        self.revision += 1

    def _generations_within_limit(self) -> int:
        """How long the board can surely run: life spreads one cell a generation at most."""
        if self._reach >= limits.MAX_COORDINATE:
            self._reach = _reach_of(self.bounds)
        if self._reach < limits.MAX_COORDINATE:
            return limits.MAX_COORDINATE - self._reach
        trial = self.copy()
        while trial.generation == self.generation:
            trial._advance(1)
        if _reach_of(trial.bounds) > limits.MAX_COORDINATE:
            raise LifewakeError(
                f"at generation {self.generation:,} life reached the board's edge, ±{limits.MAX_COORDINATE:,}"
            )
        return 1

    def _make_room_for_colors(self, colors: Colors) -> None:
        if len(self._pool.colors):
            return
        # A hue between two names is not handed down unchanged by every blend.
        is_plain = colors.min() == colors.max() and colors[0] in CODES.values()
        if is_plain and (colors[0] == self._only_color or self.population == 0):
            self._only_color = int(colors[0])
            return
        self._reallocate(self._pool.planes._replace(colors=True))
        self._pool.colors[:] = self._only_color

    def _grow(self) -> None:
        capacity, most = self._pool.capacity, limits.MAX_BOARD_BYTES // bytes_per_tile(self._pool.planes)
        self._reallocate(capacity=max(min(int(capacity * _GROWTH), most), capacity + DIRECTIONS))

    def _reallocate(self, planes: Planes | None = None, capacity: int | None = None) -> None:
        planes, capacity = planes or self._pool.planes, capacity or self._pool.capacity
        if capacity * bytes_per_tile(planes) > limits.MAX_BOARD_BYTES:
            raise LifewakeError(
                f"at generation {self.generation:,} the board needs more than its limit of "
                f"{limits.MAX_BOARD_BYTES // 2**20:,} MiB of memory"
            )
        pool = empty_pool(capacity, planes)
        copy_tiles(self._pool, pool)
        tiles.index_tiles(pool)
        self._pool = pool


def _reach_of(bounds: Area | None) -> int:
    if bounds is None:
        return 0
    return max(-bounds.x, -bounds.y, bounds.x + bounds.width - 1, bounds.y + bounds.height - 1)
