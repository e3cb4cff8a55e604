"""A part of the sandbox's board, and what can be done to it. Each change is one step of undo."""

from functools import partial

from game.formats.framing import outermost
from game.life.color.codes import DEAD
from game.life.edits import Edit
from game.life.geometry.cells import Area, Cell, as_array
from game.life.geometry.region import Region
from game.life.pattern import Pattern
from game.modes.sandbox.brushes import Move
from game.modes.sandbox.session import SandboxSession
from game.modes.sandbox.soup import Symmetry, random_fill


class Selection:
    def __init__(self, sandbox: SandboxSession) -> None:
        self.region: Region | None = None
        self._sandbox = sandbox

    @property
    def area(self) -> Area | None:
        """An area that holds it. On squares, that is the selection itself."""
        return self.region.area if self.region else None

    def span(self, first: Cell, second: Cell) -> None:
        self.region = Region.around(as_array([first, second]), self._sandbox.world.lattice)

    def select_all(self) -> None:
        cells = outermost(self._sandbox.grid)
        self.region = Region.around(cells, self._sandbox.world.lattice) if len(cells) else None

    def holds(self, cell: Cell) -> bool:
        return self.region is not None and bool(self.region.holds(as_array([cell]))[0])

    def contents(self) -> Pattern:
        grid = self._sandbox.grid
        found = grid.within(self.area or Area(0, 0, 0, 0))
        if self.region:
            found = found.where(self.region.holds(found.cells))
        return Pattern(*found, rule=grid.rule, blend=grid.blend)

    def replace_with(self, edit: Edit) -> None:
        self._change(_erased(self.contents()), edit)

    def fill(self, density: float, colors: list[int], symmetry: Symmetry, seed: int) -> None:
        if self.region:
            lattice = self._sandbox.world.lattice
            self.replace_with(random_fill(self.region, lattice, density, colors, symmetry, seed))

    def delete(self) -> None:
        self._change(_erased(self.contents()))

    def delete_outside(self) -> None:
        whole = _erased(self._sandbox.grid.pattern())
        self._change(whole.where(~self.region.holds(whole.cells)) if self.region else whole)

    def recolor(self, color: int) -> None:
        self._change(self.contents().dyed(color).as_edit())

    def move(self, lifted: Pattern, offset: Cell) -> None:
        """`lifted` is what the selection held when the move began, since the board may be running."""
        if self.region:
            self._relocate(lifted.as_edit()._replace(cells=lifted.cells + offset), self.region.moved(offset))

    def transform(self, move: Move) -> None:
        """About the middle, rounded so that a whole circle of turns comes back to the start."""
        if self.region is None:
            return
        transform = partial(move.of, lattice=self._sandbox.world.lattice)
        turned, contents = self.region.mapped(transform), self.contents().as_edit()
        (x, y), (turned_x, turned_y) = _middle_of(self.region), _middle_of(turned)
        offset = x - turned_x, y - turned_y
        self._relocate(contents._replace(cells=transform(contents.cells) + offset), turned.moved(offset))

    def _relocate(self, contents: Edit, region: Region) -> None:
        """It refuses to lose cells over the edge of a bounded grid."""
        limits = self._sandbox.world.terrain.limits
        if limits and len(contents.cells) and not limits.contains(Area.bounding(contents.cells)):
            self._sandbox.complaint = "That would take cells over the edge of the grid."
            return
        self.replace_with(contents)
        self.region = region

    def _change(self, *edits: Edit) -> None:
        self._sandbox.checkpoint()
        self._sandbox.apply(Edit.joined(edits))


def _middle_of(region: Region) -> Cell:
    area = region.area
    return area.x + area.width // 2, area.y + area.height // 2


def _erased(pattern: Pattern) -> Edit:
    return Edit(pattern.cells, pattern.dyed(DEAD).colors)
