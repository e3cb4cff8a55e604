"""The selected part of a board, and what can be done to it."""

from functools import partial

from game.formats.framing import extreme_cells
from game.life.color.codes import DEAD
from game.life.edits import Edit
from game.life.geometry.cells import Area, Cell, as_array
from game.life.geometry.region import Region
from game.life.grid import Grid
from game.life.pattern import Pattern
from game.modes.sandbox.brushes import Move
from game.modes.sandbox.history import Snapshot
from game.modes.sandbox.session import Session
from game.modes.sandbox.soup import Symmetry, random_fill


class Selection:
    """A region of a session's board, or none. Each change to its cells is one step of undo."""

    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def region(self) -> Region | None:
        return self._session.selected

    @region.setter
    def region(self, region: Region | None) -> None:
        self._session.selected = region

    @property
    def area(self) -> Area | None:
        """The smallest area that holds the selection. On squares, that is the selection itself."""
        return self.region.area if self.region else None

    def span(self, first: Cell, second: Cell) -> None:
        self.region = Region.around(as_array([first, second]), self._session.world.lattice)

    def select_all(self) -> None:
        cells = extreme_cells(self._session.grid)
        self.region = Region.around(cells, self._session.world.lattice) if len(cells) else None

    def holds(self, cell: Cell) -> bool:
        return self.region is not None and bool(self.region.holds(as_array([cell]))[0])

    def contents(self) -> Pattern:
        grid = self._session.grid
        found = grid.within(self.area or Area(0, 0, 0, 0))
        if self.region:
            found = found.where(self.region.holds(found.cells))
        return Pattern(*found, rule=grid.rule, blend=grid.blend)

    def snapshot(self) -> Snapshot:
        """The selected cells, walls and whole crates, as a board of their own."""
        world = self._session.world
        crates = tuple(crate for crate in world.crate_areas if all(map(self.holds, crate.corner_cells)))
        grid = Grid.of(self.contents(), world.grid.memory_limit)
        return Snapshot(grid, frozenset(filter(self.holds, world.terrain.walls)), crates)

    def replace_with(self, edit: Edit) -> None:
        self._change(_erased(self.contents()), edit)

    def fill(self, density: float, colors: list[int], symmetry: Symmetry, seed: int) -> None:
        if self.region:
            lattice = self._session.world.lattice
            self.replace_with(random_fill(self.region, lattice, density, colors, symmetry, seed))

    def delete(self) -> None:
        self._change(_erased(self.contents()))

    def delete_outside(self) -> None:
        whole = _erased(self._session.grid.pattern())
        self._change(whole.where(~self.region.holds(whole.cells)) if self.region else whole)

    def recolor(self, color: int) -> None:
        self._change(self.contents().dyed(color).as_edit())

    def move(self, lifted: Pattern, offset: Cell) -> None:
        """Moves the selection. `lifted` is what it held when the drag began, as the board may be running."""
        if self.region:
            self._relocate(lifted.as_edit()._replace(cells=lifted.cells + offset), self.region.moved(offset))

    def transform(self, move: Move) -> None:
        """Turns or flips it about its middle, rounded so that a full circle of turns ends where it began."""
        if self.region is None:
            return
        transform = partial(move.of, lattice=self._session.world.lattice)
        turned, contents = self.region.mapped(transform), self.contents().as_edit()
        (x, y), (turned_x, turned_y) = _middle_of(self.region), _middle_of(turned)
        offset = x - turned_x, y - turned_y
        self._relocate(contents._replace(cells=transform(contents.cells) + offset), turned.moved(offset))

    def _relocate(self, contents: Edit, region: Region) -> None:
        """Puts the contents in a new region, unless that would lose cells over a bounded grid's edge."""
        limits = self._session.world.terrain.limits
        if limits and len(contents.cells) and not limits.contains(Area.bounding(contents.cells)):
            self._session.complaint = "That would take cells over the edge of the grid."
            return
        self.replace_with(contents)
        self.region = region

    def _change(self, *edits: Edit) -> None:
        self._session.checkpoint()
        self._session.apply(Edit.joined(edits))


def _middle_of(region: Region) -> Cell:
    area = region.area
    return area.x + area.width // 2, area.y + area.height // 2


def _erased(pattern: Pattern) -> Edit:
    return Edit(pattern.cells, pattern.dyed(DEAD).colors)
