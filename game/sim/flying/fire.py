"""Telling fire from ash, in a window of the board around one place.

A live cell is fire if it, or a cell beside it, differed from two generations earlier in any of the last
three. Every other live cell is ash: still lifes and blinkers. A fire cell that was only just placed is
an ember, which does no harm yet and is worth no more than ash.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy

import numpy as np
from numpy.typing import NDArray

from game.life.color.codes import DEAD
from game.life.edits import Edit
from game.life.geometry.cells import Area, Cells, Colors, Mask, Point, carry_over, cell_at
from game.life.grid import Grid
from game.life.jit import Bytes
from game.sim.catch import Catch

EMPTY, ASH, EMBER, FIRE = range(4)
WINDOW = (304, 192)  # cells; more than the widest view
_SNAP = 16  # The window moves in steps of this many cells.
_BURN_GENERATIONS = 3
_GRACE_GENERATIONS = 7
_GRACE_MARGIN = 5  # cells; as far as a placed pattern spreads meanwhile
_ASH_REACH = 6  # cells; how far ash that is taken drags the rest of its object along


def spreading(mask: Mask, cells: int) -> Iterator[Mask]:
    """A mask grown in all eight directions by one cell, then by two, and so on up to `cells`."""
    # As one long row with blank margins, each neighbor is a plain slice, which is far quicker.
    height, width = mask.shape
    padded = np.zeros((height, width + cells), np.bool_)
    padded[:, :width] = mask
    row = padded.ravel()
    for _ in range(cells):
        for step in (1, width + cells):
            row, before = row.copy(), row
            row[step:] |= before[:-step]
            row[:-step] |= before[step:]
        yield row.reshape(height, -1)[:, :width]


def spread(mask: Mask, cells: int = 1) -> Mask:
    """A mask grown by some cells in all eight directions."""
    *_, grown = spreading(mask, cells)
    return grown


def disk(center: Point, radius: float) -> tuple[Area, Mask]:
    """The cells whose centers are within a distance of a place."""
    area = Area.around(cell_at(center), int(radius) + 1)
    ys, xs = np.ogrid[: area.height, : area.width]
    return area, (xs + (area.x + 0.5 - center[0])) ** 2 + (ys + (area.y + 0.5 - center[1])) ** 2 <= radius**2


def window_at(center: Point, scale: float = 1) -> Area:
    """The part of the board around a place in which fire is told from ash."""
    x, y = (round(value / _SNAP) * _SNAP for value in center)
    width, height = (round(side * scale / _SNAP) * _SNAP for side in WINDOW)
    return Area(x - width // 2, y - height // 2, width, height)


class FireMap:
    """The color and kind of each cell in the window, as pictures indexed [y, x].

    Edits within the window must go through it, so that they are not mistaken for burning.
    """

    def __init__(self, grid: Grid, area: Area) -> None:
        self.grid, self.area = grid, area
        self.revision = 0
        self.shelters: Sequence[Area] = ()  # from which nothing can be taken
        self.colors = grid.picture(self.area)
        # With no past to compare with, the future stands in for it.
        future, pictures = grid.excerpt(self.area.grown(2)), []
        for _ in range(2):
            future.step()
            pictures.append(future.picture(self.area) > 0)
        self._previous = pictures[0]
        self._heat = spread((self.colors > 0) != pictures[1]) * np.uint8(_BURN_GENERATIONS)
        self._grace = np.zeros_like(self._heat)
        self._classify()

    def copy_for(self, grid: Grid) -> "FireMap":
        """A copy that reads and changes another grid."""
        return deepcopy(self, {id(self.grid): grid})

    def follow_step(self, area: Area) -> None:
        """Takes in the generation that the grid has just stepped to, and moves the window to an area."""
        colors = self.grid.picture(area)
        alive, last, older = colors > 0, self.colors > 0, self._previous
        if area != self.area:
            moved = alive.copy(), alive.copy(), np.zeros_like(colors), np.zeros_like(colors)
            for picture, fill in zip((last, older, self._heat, self._grace), moved, strict=True):
                carry_over(picture, self.area, fill, area)
            last, older, self._heat, self._grace = moved
        for countdown in (self._heat, self._grace):
            countdown -= (countdown > 0).view(np.uint8)
        is_changing = spread(alive != older).view(np.uint8)
        np.maximum(self._heat, is_changing * np.uint8(_BURN_GENERATIONS), out=self._heat)
        self.area, self.colors, self._previous = area, colors, last
        self._classify()

    # Reading

    def kinds_in(self, area: Area) -> Bytes:
        """The kinds of an area's cells. Those outside the window read as empty."""
        kinds = np.zeros((area.height, area.width), np.uint8)
        carry_over(self.kinds, self.area, kinds, area)
        return kinds

    def burning_in(self, area: Area) -> Cells:
        """The fire and the embers of an area."""
        cells: Cells = np.argwhere(self.kinds_in(area) > ASH)[:, ::-1] + area[:2]
        return cells

    def kinds_at(self, places: NDArray[np.float64]) -> Bytes:
        """The kind of the cell under each place."""
        xs, ys = (np.floor(places).astype(np.int64) - self.area[:2]).T
        is_inside = (xs >= 0) & (xs < self.area.width) & (ys >= 0) & (ys < self.area.height)
        kinds: Bytes = self.kinds[ys * is_inside, xs * is_inside] * is_inside
        return kinds

    def worst_near(self, place: Point, reach: float) -> int:
        """The most dangerous kind among the cells that a small square around a place overlaps."""
        x, y = place[0] - self.area.x, place[1] - self.area.y
        if min(x, y) < reach:
            return EMPTY
        square = self.kinds[int(y - reach) : int(y + reach) + 1, int(x - reach) : int(x + reach) + 1]
        return max(square.tobytes(), default=EMPTY)

    def is_ablaze(self, place: Point, scale: float) -> bool:
        """Whether a place has fire enough to harm something of a scale. A large flyer shrugs off gliders."""
        return bool(
            np.count_nonzero(self.kinds_in(Area.around(cell_at(place), round(1.5 * scale))) == FIRE)
            >= 0.7 * scale**2
        )

    # Changing

    def take(self, area: Area, mask: Mask, ash_only: bool = False) -> Catch:
        """Removes the cells under a mask. Ash comes away in whole objects, since a stump would catch fire."""
        area, mask = area.grown(_ASH_REACH), np.pad(mask, _ASH_REACH)
        kinds = self.kinds_in(area)
        for shelter in self.shelters:
            if shelter.overlaps(area):
                carry_over(np.zeros(shelter[:1:-1], np.uint8), shelter, kinds, area)
        ash = _whole_objects(mask, kinds == ASH)
        ys, xs = np.nonzero(ash if ash_only else ash | (mask & (kinds > ASH)))
        cells = np.column_stack((xs + area.x, ys + area.y))
        colors = self.colors[cells[:, 1] - self.area.y, cells[:, 0] - self.area.x]
        if len(cells):
            self.apply(Edit(cells, np.full_like(colors, DEAD)))
        return Catch(cells, colors, kinds[ys, xs] == FIRE)

    def place(self, edit: Edit, scale: float = 1) -> None:
        """Adds cells as embers. What grows from them is harmless for a moment too."""
        if len(edit.cells):
            margin = round(_GRACE_MARGIN * scale)
            area = Area.bounding(edit.cells).grown(margin)
            is_new, grace = np.zeros((2, area.height, area.width), np.uint8)
            is_new[edit.cells[:, 1] - area.y, edit.cells[:, 0] - area.x] = True
            carry_over(self._grace, self.area, grace, area)
            grace[spread(is_new > 0, margin)] = round(_GRACE_GENERATIONS * scale)
            carry_over(grace, area, self._grace, self.area)
            self.apply(edit, heat=_BURN_GENERATIONS)

    def clear(self, area: Area, mask: Mask | None = None) -> None:
        """Empties an area, or what a mask covers of it, wherever it is. Objects on the edge go whole."""
        mask = np.pad(np.ones(area[:1:-1], np.bool_) if mask is None else mask, _ASH_REACH)
        area = area.grown(_ASH_REACH)
        ys, xs = np.nonzero(_whole_objects(mask, self.grid.picture(area) > 0))
        self.apply(Edit(np.column_stack((xs + area.x, ys + area.y)), np.full(len(xs), DEAD, np.uint8)))

    def apply(self, edit: Edit, heat: int = 0) -> None:
        """Makes an edit that starts no fire by itself: an erasure, a dye, or still lifes."""
        self.grid.apply(edit)
        if not len(cells := edit.cells[self.area.holds_each(edit.cells)]):
            return
        (xs, ys), changed = (cells - self.area[:2]).T, Area.bounding(cells)
        left, top = changed.x - self.area.x, changed.y - self.area.y
        part, was_alive = (
            np.s_[top : top + changed.height, left : left + changed.width],
            self.colors[ys, xs] > 0,
        )
        self.colors[part] = self.grid.picture(changed)
        is_alive = self.colors[ys, xs] > 0
        self._previous[ys, xs] = np.where(is_alive == was_alive, self._previous[ys, xs], is_alive)
        self._heat[ys, xs] = np.maximum(self._heat[ys, xs], heat)
        self.kinds[part] = _kinds_of(self.colors[part], self._heat[part], self._grace[part])
        self.revision += 1

    def _classify(self) -> None:
        self.kinds = _kinds_of(self.colors, self._heat, self._grace)
        self.revision += 1


def _kinds_of(colors: Colors, heat: Bytes, grace: Bytes) -> Bytes:
    # The kinds are in order, so each test that a cell passes raises it by one.
    is_alive = colors > 0
    is_burning = is_alive & (heat > 0)
    is_harmful = is_burning & (grace == 0)
    return np.asarray(is_alive.view(np.uint8) + is_burning.view(np.uint8) + is_harmful.view(np.uint8))


def _whole_objects(mask: Mask, cells: Mask) -> Mask:
    """Those of some cells that a mask covers, with the rest of the small objects that they are part of."""
    covered = mask & cells
    for _ in range(_ASH_REACH // 2 if covered.any() else 0):
        covered = spread(covered, 2) & cells
    return covered
