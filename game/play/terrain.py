"""The board as a body meets it: live cells, walls and coming births, a few at a time."""

from collections.abc import Iterable, Mapping

from game.life.colors import WHITE
from game.life.edits import paint
from game.life.geometry import Area, Cell, as_array, as_set, neighbors
from game.life.grid import Grid

_MOST_REMEMBERED = 256


class Terrain:
    """Answers are remembered until the board changes, since a tick asks the same as the last one did."""

    def __init__(self, grid: Grid, walls: Iterable[Cell] = ()) -> None:
        self.grid = grid
        self.walls = frozenset(walls)
        grid.add_walls(as_array(self.walls))
        self._revision = grid.revision
        self._live: dict[Area, dict[Cell, int]] = {}

    def live(self, area: Area) -> Mapping[Cell, int]:
        """An area's live cells and their colors."""
        if self._revision != self.grid.revision or len(self._live) > _MOST_REMEMBERED:
            self._revision, self._live = self.grid.revision, {}
        if area not in self._live:
            cells, colors = self.grid.within(area)
            self._live[area] = {
                (x, y): color for (x, y), color in zip(cells.tolist(), colors.tolist(), strict=True)
            }
        return self._live[area]

    def only(self, cells: Iterable[Cell]) -> "Terrain":
        """A terrain of its own with the same walls, where just these cells are alive."""
        grid = Grid()
        grid.generation = self.grid.generation
        grid.apply(paint(cells, WHITE))
        return Terrain(grid, self.walls)

    def walls_around(self, cell: Cell) -> set[Cell]:
        return set(self.walls.intersection(neighbors(cell))) if self.walls else set()

    def coming(self, area: Area, generations: int = 1) -> set[Cell]:
        """The cells of an area that are alive in any of the next generations."""
        future = self.grid.crop(area.grown(generations))
        cells: set[Cell] = set()
        for _ in range(generations):
            future.step()
            cells |= as_set(future.within(area).cells)
        return cells
