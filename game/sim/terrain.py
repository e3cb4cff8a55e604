"""The board as a body meets it: live cells, walls and coming births, a few at a time."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product

import numpy as np

from game.life.color.codes import WHITE, name_of
from game.life.edits import paint
from game.life.geometry.cells import Area, Cell, Cells, Point, as_array, as_list, as_set
from game.life.geometry.lattice import lattice_of
from game.life.grid import Grid
from game.sim.collision_shapes import COLLISION_SHAPES

_NONE = frozenset[Cell]()
_MOST_CACHED = 2048
_ROW = 2**20  # A block is known by x times this, plus y. Two that share a number cost only a little time.
_AROUND = [x * _ROW + y for x, y in Area.around((0, 0), 1).cells()]
_BLOCK = 8  # cells; more than any body reaches, but for those that bump into live cells
_FEW_AREAS = 4  # are read one by one
_LARGEST_PREFETCH = 2**20  # cells


class Terrain:
    """A grid with its walls. Reads are cached until it changes, since ticks repeat their questions."""

    def __init__(self, grid: Grid, walls: Iterable[Cell] = ()) -> None:
        self.grid = grid
        self.armored: frozenset[str] = frozenset()  # the colors that cannot be cut
        self.walls = self.blocked = self._covered = _NONE  # `blocked` has crates too
        self._wall_cells: Cells | None = None
        self._walled_blocks: Counter[int] | None = None  # the walls in each
        self._covered_areas: list[Area] = []
        self._revision = grid.revision
        self._live: dict[Area, dict[Cell, int]] = {}
        self._walls_in: dict[Area, frozenset[Cell]] = {}
        self.adopt_rule()
        self.set_walls(frozenset(walls))

    def adopt_rule(self) -> None:
        """Takes the shape of its cells, and its edge, from the rule that the grid has now."""
        self.rule = self.grid.rule
        self.lattice = lattice_of(self.rule)
        self.shapes = COLLISION_SHAPES[self.lattice]
        # A torus too has an edge for bodies, which would otherwise leave the view in one step.
        self.limits = self.rule.extent.area if self.rule.extent else None
        self._walls_in = {}

    @property
    def has_walls(self) -> bool:
        return bool(self.walls or self.limits)

    def has_walls_near(self, place: Point) -> bool:
        """Whether a wall or the grid's edge may be within a few cells. It is far quicker than `walls_in`."""
        if self._walled_blocks is None:
            self._walled_blocks = _count_by_block(self.wall_cells)
        x, y = self.lattice.cell_at(place)
        block = x // _BLOCK * _ROW + y // _BLOCK
        return self.limits is not None or not self._walled_blocks.keys().isdisjoint(
            [block + step for step in _AROUND]
        )

    @property
    def wall_cells(self) -> Cells:
        """The walls as an array."""
        if self._wall_cells is None:
            self._wall_cells = as_array(self.walls)
        return self._wall_cells

    def set_walls(self, walls: frozenset[Cell]) -> None:
        self._change_walls(walls)
        self._wall_cells = self._walled_blocks = None

    def add_walls(self, cells: Iterable[Cell]) -> None:
        """Adds to the walls. Among many, this and `remove_walls` are far quicker than `set_walls`."""
        if new := frozenset(cells) - self.walls:
            listed, added = self.wall_cells, as_array(new)
            self._change_walls(self.walls | new, new)
            self._wall_cells = np.concatenate((listed, added))
            if self._walled_blocks is not None:
                self._walled_blocks += _count_by_block(added)

    def remove_walls(self, cells: Iterable[Cell]) -> None:
        if gone := self.walls.intersection(cells):
            listed, removed = self.wall_cells, as_array(gone)
            is_gone = Area.bounding(removed).holds_each(listed)
            near = np.flatnonzero(is_gone)
            is_gone[near] = [cell in gone for cell in as_list(listed[near])]
            self._change_walls(self.walls - gone, gone)
            self._wall_cells = listed.compress(~is_gone, axis=0)
            if self._walled_blocks is not None:
                self._walled_blocks -= _count_by_block(removed)

    def _change_walls(self, walls: frozenset[Cell], differing: frozenset[Cell] | None = None) -> None:
        self._block(walls | self._covered if self._covered else walls, differing)
        self.walls, self._walls_in = walls, {}

    def cover(self, areas: list[Area]) -> None:
        """Holds these areas dead, in place of those given before."""
        if areas != self._covered_areas:
            covered = _NONE.union(*map(_cells_of, areas))
            self._block(self.walls | covered)
            self._covered_areas, self._covered = areas, covered

    def _block(self, cells: frozenset[Cell], differing: frozenset[Cell] | None = None) -> None:
        """Comes before any other change, since the grid may refuse it."""
        self.grid.set_walls(cells, differing)
        self.blocked = cells

    def is_outside(self, cell: Cell) -> bool:
        return self.limits is not None and not self.limits.holds(cell)

    def is_blocked(self, cell: Cell) -> bool:
        return cell in self.blocked or self.is_outside(cell)

    def inside(self, place: Point) -> Point:
        """The place itself, or if it is off a bounded grid, the middle of a cell at the edge."""
        cell = self.lattice.cell_at(place)
        if self.limits is None or self.limits.holds(cell):
            return place
        (left, top), _, (right, bottom), _ = self.limits.corner_cells
        row = min(max(cell[1], top), bottom)
        column, _ = self.lattice.cell_at((place[0], self.lattice.center_of((0, row))[1]))
        return self.lattice.center_of((min(max(column, left), right), row))

    def is_armored(self, color: int) -> bool:
        return bool(self.armored) and name_of(color) in self.armored

    def live(self, area: Area) -> Mapping[Cell, int]:
        """An area's cells and their colors. Dying ones count: they are drawn, so they are in the way."""
        self._drop_stale_reads()
        if (found := self._live.get(area)) is None:
            cells, colors, _ = self.grid.within(area)
            found = self._live[area] = dict(zip(as_list(cells), colors.tolist(), strict=True))
        return found

    def is_live(self, cell: Cell) -> bool:
        return bool(self.live(Area(*cell, 1, 1)))

    def prefetch(self, areas: Iterable[Area]) -> None:
        """Caches what `live` gives for many small areas, with one read of the board."""
        self._drop_stale_reads()
        missing = [area for area in areas if area not in self._live]
        if len(missing) <= _FEW_AREAS:
            return
        xs, ys, widths, heights = np.array(list(zip(*missing, strict=True)))
        columns, rows, left, top = np.arange(widths.max()), np.arange(heights.max()), xs.min(), ys.min()
        whole = Area(int(left), int(top), int(np.ptp(xs)) + len(columns), int(np.ptp(ys)) + len(rows))
        if max(whole.width * whole.height, len(missing) * len(rows) * len(columns)) > _LARGEST_PREFETCH:
            return
        across, down = (xs - left)[:, None] + columns, (ys - top)[:, None] + rows
        windows = self.grid.picture(whole)[down[:, :, None], across[:, None, :]]
        windows *= (rows < heights[:, None])[:, :, None] & (columns < widths[:, None])[:, None, :]
        found: list[dict[Cell, int]] = [{} for _ in missing]
        owners, dys, dxs = hits = np.nonzero(windows)
        cells = zip((xs[owners] + dxs).tolist(), (ys[owners] + dys).tolist(), strict=True)
        for owner, cell, color in zip(owners.tolist(), cells, windows[hits].tolist(), strict=True):
            found[owner][cell] = color
        self._live.update(zip(missing, found, strict=True))

    def _drop_stale_reads(self) -> None:
        if self._revision != self.grid.revision or len(self._live) > _MOST_CACHED:
            self._revision, self._live = self.grid.revision, {}

    def walls_in(self, area: Area) -> frozenset[Cell]:
        """An area's walls, and its cells that are off a bounded grid."""
        if not self.has_walls:
            return _NONE
        if len(self._walls_in) > _MOST_CACHED:
            self._walls_in = {}
        if area not in self._walls_in:
            x, y, width, height = area
            cells = list(product(range(x, x + width), range(y, y + height)))
            outside = filter(self.is_outside, cells) if self.limits else ()
            self._walls_in[area] = self.walls.intersection(cells).union(outside)
        return self._walls_in[area]

    def only(self, cells: Iterable[Cell]) -> "Terrain":
        """A terrain of its own with the same walls, where just these cells are alive."""
        grid = Grid(rule=self.rule)
        grid.generation = self.grid.generation
        grid.apply(paint(cells, WHITE))
        return Terrain(grid, self.walls)

    def coming(self, area: Area, generations: int = 1) -> set[Cell]:
        """The cells of an area that are alive in any of the next generations."""
        future = self.grid.excerpt(area.grown(generations))
        cells: set[Cell] = set()
        for _ in range(generations):
            future.step()
            cells |= as_set(future.within(area).cells)
        return cells


def _count_by_block(cells: Cells) -> Counter[int]:
    xs, ys = (cells // _BLOCK).T
    return Counter((xs * _ROW + ys).tolist())


@lru_cache(_MOST_CACHED)
def _cells_of(area: Area) -> frozenset[Cell]:
    return frozenset(area.cells())
