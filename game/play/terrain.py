"""The board as a body meets it: live cells, walls and coming births, a few at a time."""

from collections.abc import Iterable, Mapping

from game.life.colors import WHITE, name_of
from game.life.edits import paint
from game.life.geometry import Area, Cell, as_set
from game.life.grid import Grid

_MOST_REMEMBERED = 256


class Terrain:
    """Answers are remembered until the board changes, since a tick asks the same as the last one did."""

    def __init__(self, grid: Grid, walls: Iterable[Cell] = ()) -> None:
        self.grid = grid
        self.armored: frozenset[str] = frozenset()  # the colors that cannot be cut
        self.walls = self.blocked = self._covered = frozenset[Cell]()  # `blocked` has crates too
        self._revision = grid.revision
        self._live: dict[Area, dict[Cell, int]] = {}
        self._walls_in: dict[Area, frozenset[Cell]] = {}
        self.set_walls(frozenset(walls))

    def set_walls(self, walls: frozenset[Cell]) -> None:
        self.walls, self.blocked, self._walls_in = walls, walls | self._covered, {}
        self.grid.set_walls(self.blocked)

    def cover(self, cells: frozenset[Cell]) -> None:
        """Says which cells the crates are on now."""
        if cells != self._covered:
            self._covered = cells
            self.set_walls(self.walls)

    def is_armored(self, color: int) -> bool:
        return bool(self.armored) and name_of(color) in self.armored

    def live(self, area: Area) -> Mapping[Cell, int]:
        """An area's live cells and their colors."""
        if self._revision != self.grid.revision or len(self._live) > _MOST_REMEMBERED:
            self._revision, self._live = self.grid.revision, {}
        if area not in self._live:
            cells, colors, _ = self.grid.within(area)
            self._live[area] = dict(zip(map(tuple, cells.tolist()), colors.tolist(), strict=True))
        return self._live[area]

    def walls_in(self, area: Area) -> frozenset[Cell]:
        if len(self._walls_in) > _MOST_REMEMBERED:
            self._walls_in = {}
        if area not in self._walls_in:
            self._walls_in[area] = self.walls.intersection(area.cells())
        return self._walls_in[area]

    def only(self, cells: Iterable[Cell]) -> "Terrain":
        """A terrain of its own with the same walls, where just these cells are alive."""
        grid = Grid()
        grid.generation = self.grid.generation
        grid.apply(paint(cells, WHITE))
        return Terrain(grid, self.walls)

    def coming(self, area: Area, generations: int = 1) -> set[Cell]:
        """The cells of an area that are alive in any of the next generations."""
        future = self.grid.crop(area.grown(generations))
        cells: set[Cell] = set()
        for _ in range(generations):
            future.step()
            cells |= as_set(future.within(area).cells)
        return cells
