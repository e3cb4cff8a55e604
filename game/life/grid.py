"""The board as the rest of the game uses it. An `Engine` holds its cells, and `CellReader` reads them.

Ctrl+C may come before any instruction, and the board must stay whole. So the generation is worked out from
the engine's clock, which a kernel moves together with the cells. Caches are spoiled before a change and not
after it, and a change of several steps is made on a copy, which then takes the board's place at once.
"""

import copy
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

import numpy as np

from game.errors import LifewakeError
from game.life.blocks import BLOCK_SIDE, Blocks
from game.life.cell_reader import CellReader
from game.life.color.blends import DEFAULT_BLEND, checked_blend
from game.life.color.codes import DEAD, WHITE
from game.life.color.numbers import UNNAMED, only_color_in, palette_of
from game.life.edits import Edit, erase
from game.life.engine import Engine, Feature, set_at_once
from game.life.geometry.cells import Ages, Area, Cell, Cells, Colors, as_array, as_set
from game.life.hashlife.hashlife_engine import HashLifeEngine
from game.life.hashlife.heap import load_heap_kernels as load_heap_kernels
from game.life.jit import contiguous, kernel
from game.life.limits import MAX_COORDINATE, MAX_TREE_COORDINATE, LimitError, MemoryLimit, check_coordinate
from game.life.marks import Marks, beside, gray_of, laid_over
from game.life.pattern import Caption, Pattern
from game.life.quadtree import Quadtree
from game.life.rules.rule import LIFE, Rule
from game.life.tiles.tile_engine import TileEngine

DEFAULT_ENGINE: type[Engine] = TileEngine  # It must run every rule and support every feature.

TREE_ENGINE: type[Engine] = HashLifeEngine
ENGINES = {"tiles": DEFAULT_ENGINE, "hashlife": TREE_ENGINE}
_SMALL_STEP_COST, _SMALL_MEMORY = 64, 2**21  # Below both, copying a board is quicker than cropping it.
_SMALL_EXTENT = 2**13  # A grid of this side is quick to fill, whatever lies outside it.
_PURPOSES = {
    Feature.WALLS: "A wall or a crate",
    Feature.AGES: "Health",
    Feature.ENVELOPE: "The envelope",
    Feature.GRAY: "A gray cell",
}
_NO_CELLS = as_array([])


class Grid(CellReader):
    """A board of colored cells with a rule, a generation count, walls and limits.

    It moves to the default engine whenever it needs a rule or a feature that its own engine lacks, and to
    HashLife for a far cell. `stepping.py` moves it to whichever is faster.
    """

    def __init__(
        self,
        blend: str = DEFAULT_BLEND,
        rule: Rule = LIFE,
        memory_limit: MemoryLimit | None = None,
        engine: type[Engine] = DEFAULT_ENGINE,
    ) -> None:
        self._first_generation = 0  # when the engine's clock was at 0
        self.caption = Caption()
        self.edits = 0  # rises with every change but stepping
        self.stays_on_engine = False  # whether `stepping` may not choose another
        engine = engine if engine.can_run(rule) else DEFAULT_ENGINE
        super().__init__(engine(rule, memory_limit or MemoryLimit()))
        self._engine.blend = checked_blend(blend)
        self._walls: frozenset[Cell] = frozenset()
        self._marks: Marks | None = None
        self._vanishing = _NO_CELLS  # the marks that the next generation erases
        self._reach = 0  # no live cell is farther from the origin along either axis

    @staticmethod
    def of(pattern: Pattern, memory_limit: MemoryLimit | None = None) -> "Grid":
        grid = Grid(pattern.blend, pattern.rule, memory_limit)
        grid.generation, grid.caption = pattern.generation, pattern.caption
        grid.paste(pattern.as_edit(), pattern.marks)
        if pattern.ages is not None:
            grid.keep_ages()
            grid.set_age(pattern.cells, pattern.ages)
        if pattern.is_hardy:
            grid.is_hardy = True
        return grid

    @staticmethod
    def of_tree(
        tree: Quadtree, color: int, settings: Pattern, memory_limit: MemoryLimit | None = None
    ) -> "Grid":
        """A grid on HashLife if its blend allows, with the settings and the caption of a pattern.

        `color` is for a tree that has none.
        """
        grid = Grid(DEFAULT_BLEND, settings.rule, memory_limit)
        grid.generation, grid.caption = settings.generation, settings.caption
        grid._engine = HashLifeEngine.of(tree, settings.rule, grid.memory_limit)
        grid._engine.only_color, grid.blend = color, settings.blend
        return grid

    def copy(self) -> "Grid":
        twin = copy.copy(self)
        twin._engine = self._engine.copy()
        return twin

    def plain(self) -> "Grid":
        """The board without its colors and health. If it has neither, that is the board itself."""
        if not self._engine.features & (Feature.COLORS | Feature.AGES):
            return self
        plain = copy.copy(self)
        plain._engine = self._engine.copy_with(self._engine.features & (Feature.WALLS | Feature.GRAY))
        plain._engine.only_color, plain.caption = WHITE, Caption()
        if self.is_hardy:
            plain.is_hardy = False
        plain._note_edit()
        return plain

    def crop(self, area: Area) -> "Grid":
        """Returns a grid with only an area's cells, walls and marks. On a torus the area may cross the seam.

        It has ages only if its cells are hardy, since only then do ages change its future.
        """
        if self.is_tree:  # Tiles are quicker for a few cells.
            part = Grid(self.blend, self.rule, self.memory_limit)
            part.generation = self.generation
            part.apply(self.within(area))
            return part
        pieces = self.rule.extent.pieces_of(area) if self.rule.extent else [area]
        part = copy.copy(self)
        part._engine, part._walls, part.caption = self._engine.crop(pieces), frozenset(), Caption()
        part.generation = self.generation
        if self._marks and self.has_gray:
            part._place_gray(self._marks.inside(pieces))
        part._reach = min(self._reach, max(map(_reach_of, pieces), default=0))
        part._note_edit()
        if self._walls:
            part.set_walls(frozenset[Cell]().union(*(as_set(self._engine.walls_in(each)) for each in pieces)))
        if self.is_hardy:
            part.is_hardy = True
            for piece in pieces:
                for chunk in self._engine.chunks(piece):
                    part.set_age(chunk.cells, self.ages(chunk.cells))
        return part

    def excerpt(self, area: Area) -> "Grid":
        """Returns a crop of an area to run ahead on, or a copy of the whole board if that is quicker."""
        is_small = self.step_cost < _SMALL_STEP_COST and self.memory < _SMALL_MEMORY
        can_copy = self._reach < MAX_COORDINATE // 2 and self.keeps_ages == self.is_hardy
        return self.copy() if is_small and can_copy and not self.is_tree else self.crop(area)

    # Settings

    @property
    def generation(self) -> int:
        return self._first_generation + self._engine.clock

    @generation.setter
    def generation(self, generation: int) -> None:
        self._first_generation = generation - self._engine.clock

    @property
    def memory_limit(self) -> MemoryLimit:
        """The limit that this grid shares with its copies and crops."""
        return self._engine.memory_limit

    @memory_limit.setter
    def memory_limit(self, limit: MemoryLimit) -> None:
        self._engine.memory_limit = limit

    @property
    def blend(self) -> str:
        return self._engine.blend

    @blend.setter
    def blend(self, name: str) -> None:
        checked_blend(name)
        if self.keeps_colors and not self._engine.can_mix(0, name):
            if color := self.only_color():
                self._engine.only_color = color
                self._engine.use(Feature.NONE)
            else:
                self._mix_on_tiles(f"The {name} blend")
        self._engine.set_rule(self.rule, name, self.is_hardy)
        self._note_edit()

    @property
    def rule(self) -> Rule:
        """Setting it drops the cells that the new rule has no place or no state for."""
        return self._engine.rule

    @rule.setter
    def rule(self, rule: Rule) -> None:
        is_alike = (rule.states, rule.extent) == (self.rule.states, self.rule.extent)
        if not (is_alike and self._engine.can_run(rule)) or self.has_gray:
            if not rule.extent or max(rule.extent.area[2:]) > _SMALL_EXTENT:
                self._check_fits_tiles(f"The rule {rule}", Feature.NONE)
            self._move_to(rule)
        self._engine.set_rule(rule, self.blend, self.is_hardy)
        self._note_edit()

    @property
    def marks(self) -> Marks | None:
        """Setting them kills the cells under gray ones. At a limit it raises, and changes nothing."""
        return self._marks

    @marks.setter
    def marks(self, marks: Marks | None) -> None:
        if marks is self._marks:
            return
        if self.has_gray or len(gray_of(marks)):
            with self._changing_a_copy() as twin:
                twin._place_gray(marks)
        else:
            self._marks = marks
            self._note_edit()

    @property
    def walls(self) -> frozenset[Cell]:
        return self._walls

    @property
    def has_gray(self) -> bool:
        """Whether any of the marks are gray cells."""
        return self._marks is not None and len(self._marks.gray) > 0

    def keep_ages(self, wanted: bool = True) -> None:
        """Starts counting how long each cell has lived, from now, or stops."""
        if wanted != self.keeps_ages:
            with self._changing_a_copy() if self.is_hardy else nullcontext(self) as grid:
                if grid.is_hardy:
                    grid.is_hardy = False
                grid._use(grid._engine.features ^ Feature.AGES)
                grid._note_edit()

    def keep_envelope(self, wanted: bool = True) -> None:
        """Starts recording where cells have been, from now, or stops."""
        if wanted != self.keeps_envelope:
            self._use(self._engine.features ^ Feature.ENVELOPE)
            self._note_edit()

    @property
    def is_hardy(self) -> bool:
        """Whether a death by the rule takes only one point of a cell's health."""
        return self._engine.is_hardy

    @is_hardy.setter
    def is_hardy(self, wanted: bool) -> None:
        with self._changing_a_copy() if wanted > self.keeps_ages else nullcontext(self) as grid:
            grid.keep_ages(grid.keeps_ages or wanted)
            grid._engine.set_rule(grid.rule, grid.blend, wanted)
            grid._note_edit()

    # Changing

    def apply(self, edit: Edit) -> None:
        """Makes the whole edit, or raises at a limit and makes none of it. A cell replaces a gray one."""
        rule = self.rule
        if edit.decay is not None:
            edit = edit._replace(colors=np.where(edit.decay < rule.states - 1, edit.colors, np.uint8(DEAD)))
        if rule.extent:
            edit = edit.inside(rule.extent.area)
        if self._marks:
            marks = self._marks.making_way_for(edit.cells[edit.colors != DEAD])
            if marks is not self._marks:
                with self._changing_a_copy() as twin:
                    twin._place_gray(marks)
                    twin.apply(edit)
                return
        if palette := palette_of(edit.colors):
            reach = _reach_of_live(contiguous(edit.cells, np.int64), contiguous(edit.colors, np.uint8))
            if reach > self._engine.max_coordinate:
                check_coordinate(
                    reach, MAX_COORDINATE if self.need_for_tiles(palette) else MAX_TREE_COORDINATE
                )
                self.use_engine(HashLifeEngine)
            if not self._engine.accept_colors(palette):
                if not self._engine.can_mix(palette, self.blend):
                    check_coordinate(reach)
                    self._mix_on_tiles("A hue between two names" if palette & UNNAMED else "A second color")
                self._use(self._engine.features | Feature.COLORS)
            self._reach = max(self._reach, reach)
        self.revision += 1
        self._engine.edit(edit)
        self._note_edit()

    def paste(self, edit: Edit, marks: Marks | None) -> None:
        """Makes an edit and lays marks over the board's own, or raises at a limit and does neither."""
        if marks is None:
            self.apply(edit)
            return
        with self._changing_a_copy() as twin:
            twin.marks = laid_over(twin.marks, marks)
            twin.apply(edit)

    def reserve(self, blocks: int, has_colors: bool) -> None:
        """Makes room for so many blocks at once, since growing to it takes over twice the memory."""
        if has_colors:
            self._use(self._engine.features | Feature.COLORS)
        self._engine.reserve(blocks)

    def add_blocks(self, blocks: Blocks, color: int) -> None:
        """Adds cells in bulk, in `color` unless they have their own. At a limit it may have added some."""
        is_plain = (
            all(values is None for values in blocks[2:])
            and not self._engine.features
            and self.rule.states == 2
        )
        if is_plain and len(blocks.places) and self._engine.accept_colors(palette_of(np.array([color]))):
            self._reach = max(self._reach, (int(np.abs(blocks.places).max()) + 1) * BLOCK_SIDE)
            self.revision += 1
            self._engine.add_blocks(blocks)
            self._note_edit()
            return
        cells = blocks.cells()
        colors = np.full(len(cells), color, np.uint8) if blocks.colors is None else blocks.colors
        self.apply(Edit(cells, colors, blocks.decay))
        if blocks.ages is not None:
            self.set_age(cells, blocks.ages)

    def clear_area(self, area: Area, inside: bool) -> None:
        """Kills the cells inside or outside an area, however many they are, if `can_clear_areas`."""
        self.revision += 1
        self._tree_engine.clear(area, inside)
        self._note_edit()

    def set_walls(self, cells: frozenset[Cell], differing: frozenset[Cell] | None = None) -> None:
        """Holds these cells dead from now on, and no others.

        A caller that knows which cells may be `differing` from the present walls spares it a search of all.
        """
        if cells and Feature.WALLS not in self._engine.features:
            self._use(self._engine.features | Feature.WALLS)
        differing = cells ^ self._walls if differing is None else differing
        try:
            self._write_walls(cells, differing)
        except KeyboardInterrupt:  # Crates move in every tick, which is too often to copy the board.
            self._write_walls(cells, differing)
            raise

    def _write_walls(self, cells: frozenset[Cell], differing: frozenset[Cell]) -> None:
        for changed, is_wall in ((differing & cells, True), (differing - cells, False)):
            if changed:
                array, extent = as_array(changed), self.rule.extent
                self.revision += 1
                self._engine.set_walls(array[extent.area.holds_each(array)] if extent else array, is_wall)
                self._note_edit()
        self._walls = cells

    def set_age(self, cells: Cells, age: int | Ages) -> None:
        if self.keeps_ages:
            self._engine.set_ages(cells, age)
            self._note_edit()

    def step(self, generations: int = 1) -> None:
        """Runs on, or raises at a limit with the board whole at the last generation that fits."""
        goal = self.generation + generations
        while generations > 0:
            self.advance(generations)
            generations = goal - self.generation

    def advance(self, generations: int) -> None:
        """Runs for some milliseconds at most, and perhaps no whole generation."""
        if len(self._vanishing) and self._marks:
            with self._changing_a_copy() as twin:
                twin._vanishing = _NO_CELLS
                twin.step()
                twin.apply(erase(self._vanishing))
                twin._marks, twin.edits = self._marks.without(self._vanishing), self.edits
            return
        # HashLife jumps farther than life is sure to stay within the limit, and so checks that itself.
        self._advance(generations if self.is_tree else min(generations, self._generations_within_limit()))

    # The whole board as a value

    def tree(self) -> Quadtree | None:
        """The cells as a quadtree, if the board can give one. Such a board may have too many for `blocks`."""
        return self._tree_engine.tree() if self.is_tree else None

    def pattern(self) -> Pattern:
        """Returns every cell, in reading order."""
        self.check_listable(self.population, copies=1 + self.keeps_ages)
        whole = self._joined(self._engine.chunks(size=max(self.population, 1)))
        return Pattern(
            *whole,
            rule=self.rule,
            ages=self.ages(whole.cells) if self.keeps_ages else None,
            is_hardy=self.is_hardy,
            generation=self.generation,
            blend=self.blend,
            caption=self.caption,
            marks=self._marks,
        )

    # What the board can do

    @property
    def max_coordinate(self) -> int:
        """How far from the origin its cells may be, for now."""
        return self._engine.max_coordinate

    @property
    def can_step_in_a_frame(self) -> bool:
        """Whether `step` is quick enough to wait for. If not, a generation may take many `advance` calls."""
        return not self.is_tree

    @property
    def can_clear_areas(self) -> bool:
        return self.is_tree

    def memory_to_unpack(self, features: Feature) -> int | None:
        """The bytes that it must first grow to in order to have some features, or None if it is too wide.

        That is 0 unless it is packed as a quadtree.
        """
        if not self.is_tree:
            return 0
        if _reach_of(self.bounds) > MAX_COORDINATE:
            return None
        features |= self._engine.features
        return DEFAULT_ENGINE.memory_for(self._tree_engine.tree().count_blocks, self.rule, features)

    # The engine, for `stepping` and for a user who chooses one

    @property
    def is_tree(self) -> bool:
        """Whether the board is on HashLife."""
        return type(self._engine) is HashLifeEngine

    def need_for_tiles(self, added: int = 0) -> str | None:
        """Names what the board has that HashLife lacks, if anything, once a palette is added to its own."""
        needs = {
            "dying cells": self.rule.states > 2,
            "edges": self.rule.extent,
            "health": self.keeps_ages,
            "the envelope": self.keeps_envelope,
            "walls or crates": self._walls,
            "gray cells": self.has_gray,
        }
        if need := next((name for name, is_there in needs.items() if is_there), None):
            return need
        palette = added | self.palette() if self.population else added
        if not palette or only_color_in(palette) or HashLifeEngine.can_mix(palette, self.blend):
            return None
        return "hues between the named colors" if palette & UNNAMED else f"the {self.blend} blend"

    def use_engine(self, engine: type[Engine]) -> None:
        """Moves the board to an engine, which changes nothing but its speed. If it cannot, it raises."""
        if type(self._engine) is not engine:
            self.take_over(self.on_engine(engine))

    def take_over(self, moved: "Grid") -> None:
        """Goes on from where a copy has got to, which may be on another engine."""
        set_at_once(
            self,
            _engine=moved._engine,
            _first_generation=moved._first_generation,
            _reach=moved._reach,
            _vanishing=moved._vanishing,
            revision=self.revision + 1,
        )

    def on_engine(self, engine: type[Engine], earlier: "Grid | None" = None) -> "Grid":
        """A copy of the board on the other engine. Raises if it cannot be there.

        It uses up any `earlier` board on HashLife, to start with what that has learned.
        """
        if need := self.need_for_tiles():
            raise LifewakeError(f"HashLife cannot run a board with {need}")
        moved, color = Grid(self.blend, self.rule, self.memory_limit, engine), self.only_color()
        self._check_fits_tiles("The tile engine", Feature.NONE if color else Feature.COLORS)
        moved.generation, moved._engine.only_color = self.generation, color or WHITE
        if not color:
            moved._use(Feature.COLORS)
        if earlier:
            moved._tree_engine.inherit(earlier._tree_engine)
        for blocks in self.blocks():
            if color:
                moved._engine.add_blocks(blocks._replace(colors=None))
            else:
                moved.add_blocks(blocks, WHITE)
        moved._reach = MAX_COORDINATE  # so that it is measured
        moved._note_edit()
        return moved

    @property
    def _tree_engine(self) -> HashLifeEngine:
        assert isinstance(self._engine, HashLifeEngine)
        return self._engine

    def _check_fits_tiles(self, purpose: str, features: Feature) -> None:
        """Refuses at once a move from HashLife that would fail only after filling the memory."""
        if not self.is_tree:
            return
        if (needed := self.memory_to_unpack(features)) is None:
            raise LifewakeError(f"{purpose} needs a board within ±{MAX_COORDINATE:,}, and this one is wider")
        if needed > self.memory_limit.bytes:
            raise LifewakeError(
                f"{purpose} needs {-(-needed // 2**20):,} MiB on this board, more than its limit of "
                f"{self.memory_limit.bytes // 2**20:,} MiB of memory"
            )

    def _mix_on_tiles(self, purpose: str) -> None:
        self._check_fits_tiles(purpose, Feature.COLORS)
        self._move_to(self.rule)

    def _use(self, features: Feature) -> None:
        if features not in self._engine.supported:
            self._check_fits_tiles(_PURPOSES.get(features & ~Feature.COLORS, "That"), features)
            self._move_to(self.rule)
        self._engine.use(features)

    def _move_to(self, rule: Rule) -> None:
        """Rebuilds the board in the default engine. At a limit it raises, and the old engine stays."""
        moved = Grid(self.blend, rule, self.memory_limit)
        moved.keep_ages(self.keeps_ages)
        moved.is_hardy = self.is_hardy
        for chunk in self._engine.chunks(rule.extent.area if rule.extent else None):
            moved.apply(chunk)
            moved.set_age(chunk.cells, self.ages(chunk.cells))
        moved.set_walls(self._walls)
        moved.keep_envelope(self.keeps_envelope)
        moved._place_gray(self._marks)
        moved.generation, moved._reach = self.generation, max(self._reach, moved._reach)
        self.take_over(moved)

    def _place_gray(self, marks: Marks | None) -> None:
        """Gives the board these marks, and its engine their gray cells. It takes several steps."""
        gray, extent, features = gray_of(marks), self.rule.extent, self._engine.features
        gray = gray[extent.area.holds_each(gray)] if extent else gray
        if len(gray):
            check_coordinate(int(np.abs(gray).max()))
            if Feature.GRAY not in features:
                self._use(features | Feature.GRAY)
            self._engine.set_gray(gray, beside(gray, self.rule))
        elif Feature.GRAY in features:
            self._use(features & ~Feature.GRAY)
        self._marks = marks
        self._vanishing = marks.erased_by_gray(self.rule) if marks and len(gray) else _NO_CELLS
        self._note_edit()

    @contextmanager
    def _changing_a_copy(self) -> Iterator["Grid"]:
        twin = self.copy()
        yield twin
        set_at_once(self, **vars(twin))

    def _note_edit(self) -> None:
        self.revision += 1
        self.edits += 1

    def _advance(self, generations: int) -> None:
        began, reach = self._engine.clock, self._reach
        self.revision += 1
        self._reach += generations
        try:
            self._engine.step(generations)
        except LifewakeError as error:
            raise type(error)(f"at generation {self.generation:,} {error}") from None
        self._reach = reach + self._engine.clock - began

    def _generations_within_limit(self) -> int:
        """Returns how long the board can run without passing the largest coordinate.

        Life spreads by at most one cell a generation.
        """
        if self._reach >= MAX_COORDINATE:
            self._reach = _reach_of(self.bounds)
        if self._reach < MAX_COORDINATE:
            return MAX_COORDINATE - self._reach
        trial = self.copy()
        while trial.generation == self.generation:
            trial._advance(1)
        if _reach_of(trial.bounds) > MAX_COORDINATE:
            raise LimitError(
                f"at generation {self.generation:,} life reached the board's edge, ±{MAX_COORDINATE:,}"
            )
        return 1


@kernel
def _reach_of_live(cells: Cells, colors: Colors) -> int:
    reach = 0
    for index in range(len(cells)):
        if colors[index] != DEAD:
            reach = max(reach, abs(cells[index, 0]), abs(cells[index, 1]))
    return reach


def _reach_of(bounds: Area | None) -> int:
    if bounds is None:
        return 0
    return max(-bounds.x, -bounds.y, bounds.x + bounds.width - 1, bounds.y + bounds.height - 1)
