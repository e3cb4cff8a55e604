"""The infinite board as the rest of the game uses it: bulk edits, bulk reads and stepping."""

import copy
from dataclasses import replace

import numpy as np

from game.errors import LifewakeError
from game.life import limits
from game.life.color.blends import DEFAULT_BLEND, checked_blend
from game.life.color.codes import CODE_COUNT, DEAD, NAMES, name_of
from game.life.edits import Edit, paint
from game.life.geometry.cells import Ages, Area, Cell, Cells, Colors, Decay
from game.life.pattern import Caption, Pattern
from game.life.rules.rule import LIFE, Rule
from game.life.tiles.read import Counts
from game.life.tiles.tile_engine import TileEngine
from game.life.tiles.write import NO_WALL, WALL

_LARGEST_PICTURE = 4096**2  # cells; a larger area is read by going through the live ones
_SMALL_BOARD = 64  # tiles
_NAME_INDEXES = [NAMES.index(name_of(code)) for code in range(CODE_COUNT)]


class Grid:
    def __init__(self, blend: str = DEFAULT_BLEND, rule: Rule = LIFE) -> None:
        self.generation = 0
        self.caption = Caption()
        self.revision = 0  # rises with every change, so that readers can keep what they worked out
        self.edits = 0  # rises with every change but stepping
        self._blend, self._rule, self._is_hardy = checked_blend(blend), rule, False
        self._tiling = TileEngine(rule)
        self._walls: frozenset[Cell] = frozenset()
        self._reach = 0  # no live cell is farther from the origin along either axis
        self._surveyed: tuple[int, int, Area | None] = (0, 0, None)

    @staticmethod
    def of(pattern: Pattern) -> "Grid":
        grid = Grid(pattern.blend, pattern.rule)
        grid.generation, grid.caption = pattern.generation, pattern.caption
        grid.apply(pattern.as_edit())
        if pattern.ages is not None:
            grid.keep_ages()
            grid.set_age(pattern.cells, pattern.ages)
        if pattern.is_hardy:
            grid.is_hardy = True
        return grid

    def copy(self) -> "Grid":
        twin = copy.copy(self)
        twin._tiling = self._tiling.copy()
        return twin

    def crop(self, area: Area) -> "Grid":
        """A grid with only an area's cells and walls, across a seam too. It has ages only if they matter."""
        part = Grid(self._blend, self._rule)
        part.generation = self.generation
        pieces = self._rule.extent.pieces_of(area) if self._rule.extent else [area]
        part.set_walls(frozenset(wall for piece in pieces for wall in filter(piece.holds, self._walls)))
        if self._is_hardy:
            part.is_hardy = True
        for edit in map(self.within, pieces):
            part.apply(edit)
            if self._is_hardy:
                part.set_age(edit.cells, self.ages(edit.cells))
        return part

    def excerpt(self, area: Area) -> "Grid":
        """A grid to run ahead on, which has the area and perhaps more. A small board is quicker to copy."""
        is_small = self._tiling.pool.capacity <= _SMALL_BOARD and self._reach < limits.MAX_COORDINATE // 2
        return self.copy() if is_small and self.keeps_ages == self._is_hardy else self.crop(area)

    # Switches

    @property
    def blend(self) -> str:
        return self._blend

    @blend.setter
    def blend(self, name: str) -> None:
        self._blend = checked_blend(name)
        self._wake_all()

    @property
    def rule(self) -> Rule:
        return self._rule

    @rule.setter
    def rule(self, rule: Rule) -> None:
        """Drops the cells that the rule has no place or no state for."""
        if (rule.states, rule.extent) != (self._rule.states, self._rule.extent):
            rebuilt = Grid.of(replace(self.pattern(), rule=rule))
            rebuilt.set_walls(self._walls)
            self._tiling = rebuilt._tiling
        self._rule = rule
        self._wake_all()

    @property
    def keeps_ages(self) -> bool:
        return len(self._tiling.pool.born) > 0

    def keep_ages(self, wanted: bool = True) -> None:
        """Starts counting how long each cell has lived, from now, or stops."""
        if wanted != self.keeps_ages:
            self._tiling.keep_ages(wanted)
            self._is_hardy = False
            self._note_edit()

    @property
    def is_hardy(self) -> bool:
        """Whether a death by the rule takes only one point of a cell's health."""
        return self._is_hardy

    @is_hardy.setter
    def is_hardy(self, wanted: bool) -> None:
        self.keep_ages(self.keeps_ages or wanted)
        self._is_hardy = wanted
        self._wake_all()

    # Changing

    def apply(self, edit: Edit) -> None:
        """Makes the whole edit, or raises at a limit and makes none of it."""
        if edit.decay is not None:
            edit = edit._replace(
                colors=np.where(edit.decay < self._rule.states - 1, edit.colors, np.uint8(DEAD))
            )
        edit = self._on_the_grid(edit)
        live = edit if edit.colors.all() else edit.where(edit.colors != DEAD)
        if len(live.colors):
            reach = max(int(live.cells.max()), -int(live.cells.min()))
            limits.check_coordinate(reach)
            self._reach = max(self._reach, reach)
            self._tiling.make_room_for_colors(live.colors)
        self._tiling.write(edit)
        self._note_edit()

    def set_walls(self, cells: frozenset[Cell]) -> None:
        """Holds these cells dead from now on, and no others."""
        if cells:
            self._tiling.make_room_for_walls()
        for changed, code in ((cells - self._walls, WALL), (self._walls - cells, NO_WALL)):
            if changed:
                self._tiling.write(self._on_the_grid(paint(changed, code)))
                self._note_edit()
        self._walls = cells

    def set_age(self, cells: Cells, age: int | Ages) -> None:
        if self.keeps_ages:
            self._tiling.exchange_ages(cells, age)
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
    def walls(self) -> frozenset[Cell]:
        return self._walls

    @property
    def tile_count(self) -> int:
        return self._tiling.pool.tile_count

    @property
    def memory(self) -> int:
        return self._tiling.pool.memory

    def color_at(self, cell: Cell) -> int:
        return int(self.picture(Area(*cell, 1, 1))[0, 0])

    def ages(self, cells: Cells) -> Ages:
        """The generations that each cell has survived; 0 for all while ages are not kept."""
        return self._tiling.exchange_ages(cells) if self.keeps_ages else np.zeros(len(cells), np.int64)

    def color_counts(self) -> dict[str, int]:
        """The population of each named color that has any."""
        counts = np.bincount(_NAME_INDEXES, weights=self._tiling.tally(self.population))
        return {name: int(count) for name, count in zip(NAMES, counts, strict=True) if count}

    def pattern(self) -> Pattern:
        """Every cell, in reading order."""
        whole = self._tiling.everything(self.population)
        return Pattern(
            *whole,
            rule=self._rule,
            ages=self.ages(whole.cells) if self.keeps_ages else None,
            is_hardy=self._is_hardy,
            generation=self.generation,
            blend=self._blend,
            caption=self.caption,
        )

    def picture(self, area: Area) -> Colors:
        """An area's colors, indexed [y, x]."""
        return self.sample(area, 0)[0]

    def decay_in(self, area: Area) -> Decay:
        """How long each cell of an area has been dying, indexed [y, x]."""
        return self._tiling.pictures(area, 0, with_decay=True)[2]

    def within(self, area: Area) -> Edit:
        """An area's cells, in reading order."""
        if area.width * area.height > _LARGEST_PICTURE:
            return _inside(self._tiling.everything(self.population), area)
        colors, _, *decay = self._tiling.pictures(area, 0, with_decay=self._rule.states > 2)
        ys, xs = np.nonzero(colors)
        return Edit(np.column_stack((xs + area.x, ys + area.y)), colors[ys, xs], *(d[ys, xs] for d in decay))

    def sample(self, blocks: Area, shift: int) -> tuple[Colors, Counts]:
        """A color and a population (up to 255) for each block of 2**shift cells a side."""
        colors, counts = self._tiling.pictures(blocks, shift, with_decay=False)
        return colors, counts

    # Bookkeeping

    def _survey(self) -> tuple[int, Area | None]:
        if self._surveyed[0] != self.revision:
            self._surveyed = (self.revision, *self._tiling.survey())
        return self._surveyed[1:]

    def _on_the_grid(self, edit: Edit) -> Edit:
        return _inside(edit, self._rule.extent.area) if self._rule.extent else edit

    def _wake_all(self) -> None:
        self._tiling.wake_all()
        self._note_edit()

    def _note_edit(self) -> None:
        self.revision += 1
        self.edits += 1

    def _advance(self, generations: int) -> None:
        try:
            done = self._tiling.advance(self._rule, self._blend, self._is_hardy, generations)
        except LifewakeError as error:
            raise LifewakeError(f"at generation {self.generation:,} {error}") from None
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


def _inside(edit: Edit, area: Area) -> Edit:
    return edit.where(area.holds_each(edit.cells))


def _reach_of(bounds: Area | None) -> int:
    if bounds is None:
        return 0
    return max(-bounds.x, -bounds.y, bounds.x + bounds.width - 1, bounds.y + bounds.height - 1)
