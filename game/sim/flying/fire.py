"""Telling fire from ash, in a window of the board around one place.

A live cell is fire if it, or a cell beside it, differed from two generations earlier in any of the last
three. Every other live cell is ash: still lifes and blinkers. A fire cell that was only just placed is
an ember, which does no harm yet and is worth no more than ash.
"""

from collections.abc import Callable, Sequence
from copy import deepcopy
from types import EllipsisType
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.color.codes import DEAD
from game.life.edits import Edit
from game.life.geometry.cells import Area, Cells, Colors, Mask, Path, Point, carry_over, cell_at, shared_parts
from game.life.geometry.masks import cells_of, spread
from game.life.grid import Grid
from game.life.jit import Bytes, kernel
from game.sim.catch import Catch

EMPTY, ASH, EMBER, FIRE = range(4)
WINDOW = (304, 192)  # cells; more than the widest view
_SNAP = 16  # The window moves in steps of this many cells.
_BURN_GENERATIONS = 3
# The layers of the past: what is alive, what was, and what was changing in each of the last generations.
_NOW, _BEFORE, _HEAT = range(3)
_GRACE_GENERATIONS = 7
_GRACE_MARGIN = 5  # cells; as far as a placed pattern spreads meanwhile
_ASH_REACH = 6  # cells; how far ash that is taken drags the rest of its object along
# A table that unpacks eight bits to eight bytes of 0 or 1, read as one word.
_UNPACKED = np.unpackbits(np.arange(256, dtype=np.uint8), bitorder="little").view(np.uint64)


def window_at(center: Point, scale: float = 1) -> Area:
    """The part of the board around a place in which fire is told from ash."""
    x, y = (round(value / _SNAP) * _SNAP for value in center)
    width, height = (round(side * scale / _SNAP) * _SNAP for side in WINDOW)
    return Area(x - width // 2, y - height // 2, width, height)


class _Grace(NamedTuple):
    """The cells around something that was placed, whose fire is harmless for some generations."""

    area: Area
    worst: Bytes  # the most dangerous kind that each cell can be
    left: int


class FireMap:
    """The kind of each cell in the window.

    Edits within the window must go through it, so that they are not mistaken for burning. It keeps only bits,
    eight cells to a byte, so the window's left and right edges are multiples of eight.
    """

    def __init__(self, grid: Grid, area: Area) -> None:
        self.grid, self.area = grid, area
        self.revision = 0
        self.shelters: Sequence[Area] = ()  # from which nothing can be taken
        # With no past to compare with, the future stands in for it.
        future, pictures = grid.excerpt(area.grown(2)), [grid.bits(area)]
        for _ in range(2):
            future.step()
            pictures.append(future.bits(area))
        self._past = np.zeros((_HEAT + _BURN_GENERATIONS, *pictures[0].shape), np.uint8)
        self._past[[_NOW, _BEFORE, _HEAT]] = pictures[0], pictures[1], _spread_bits(pictures[0] ^ pictures[2])
        self._graces: list[_Grace] = []

    def copy_for(self, grid: Grid) -> "FireMap":
        """A copy that reads and changes another grid."""
        return deepcopy(self, {id(self.grid): grid})

    def follow_step(self, area: Area) -> None:
        """Takes in the generation that the grid has just stepped to, and moves the window to an area."""
        alive, past = self.grid.bits(area), self._past
        if area != self.area:
            past = np.zeros((len(past), *alive.shape), np.uint8)
            past[_NOW] = past[_BEFORE] = alive  # Cells that come into the window count as still.
            carry_over(self._past, _in_bytes(self.area), past, _in_bytes(area))
        past[_HEAT + 1 :] = past[_HEAT:-1]
        past[_HEAT] = _spread_bits(alive ^ past[_BEFORE])
        past[_BEFORE], past[_NOW] = past[_NOW], alive
        self._graces = [each._replace(left=each.left - 1) for each in self._graces if each.left > 1]
        self.area, self._past = area, past
        self.revision += 1

    # Reading

    def kinds_in(self, area: Area) -> Bytes:
        """A picture of the kinds of an area's cells. Those outside the window read as empty."""
        left, top, words, _ = _in_bytes(area)
        picture = np.zeros((area.height, words), np.uint64)
        _fill_kinds(self._past, left - self.area.x // 8, top - self.area.y, picture)
        kinds = picture.view(np.uint8)[:, area.x % 8 : area.x % 8 + area.width]
        for grace in self._graces:
            if grace.area.overlaps(area):
                graced, worst = shared_parts(kinds, area, grace.worst, grace.area)
                np.minimum(graced, worst, out=graced)
        return kinds

    def is_sheltered(self, area: Area) -> bool:
        """Whether any part of an area lies in a shelter."""
        return any(map(area.overlaps, self.shelters))

    def burning_in(self, area: Area) -> Cells:
        """The fire and the embers of an area."""
        return cells_of(self.kinds_in(area) > ASH, area)

    def burning_bits(self) -> Bytes:
        """A bit for each fire or ember in the window, leftmost lowest."""
        bits: Bytes = self._past[_NOW] & np.bitwise_or.reduce(self._past[_HEAT:])
        return bits

    def colors_of(self, cells: Cells) -> Colors:
        """The color of each of some cells."""
        return _values_at(cells, self.grid.picture)

    def kinds_at(self, places: Path) -> Bytes:
        """The kind of the cell under each place."""
        return _values_at(np.floor(places).astype(np.int64), self.kinds_in)

    def worst_near(self, place: Point, reach: float) -> int:
        """The most dangerous kind among the cells that a small square around a place overlaps."""
        (x, y), (right, bottom) = (cell_at((place[0] + way, place[1] + way)) for way in (-reach, reach))
        return max(set(self.kinds_in(Area(x, y, right - x + 1, bottom - y + 1)).tobytes()))

    def is_ablaze(self, place: Point, scale: float) -> bool:
        """Whether a place has fire enough to harm something of a scale. A large flyer shrugs off gliders."""
        return bool(
            np.count_nonzero(self.kinds_in(Area.around(cell_at(place), round(1.5 * scale))) == FIRE)
            >= 0.7 * scale**2
        )

    # Changing

    def take(self, area: Area, mask: Mask, ash_only: bool = False) -> Catch:
        """Removes the cells under a mask. Ash comes away in whole objects, since a stump would catch fire."""
        area, mask = _with_margin(area, mask)
        kinds = self.kinds_in(area)
        for shelter in self.shelters:
            if shelter.overlaps(area):
                carry_over(np.zeros(shelter[:1:-1], np.uint8), shelter, kinds, area)
        ash = _whole_objects(mask, kinds == ASH)
        is_taken = ash if ash_only else ash | (mask & (kinds > ASH))
        colors = self.grid.picture(area)
        is_taken &= colors > DEAD  # A new wall kills cells without telling the map.
        if len(cells := cells_of(is_taken, area)):
            self.apply(Edit(cells, np.full(len(cells), DEAD, np.uint8)))
        return Catch(cells, colors[is_taken], kinds[is_taken] == FIRE)

    def place(self, edit: Edit, scale: float = 1) -> None:
        """Adds cells as embers. What grows from them is harmless for a moment too."""
        if len(edit.cells):
            margin = round(_GRACE_MARGIN * scale)
            area = Area.bounding(edit.cells).grown(margin)
            is_new = np.zeros(area[:1:-1], np.bool_)
            is_new[edit.cells[:, 1] - area.y, edit.cells[:, 0] - area.x] = True
            worst = np.where(spread(is_new, margin), np.uint8(EMBER), np.uint8(FIRE))
            self._graces.append(_Grace(area, worst, round(_GRACE_GENERATIONS * scale)))
            self.apply(edit, heat=_BURN_GENERATIONS)

    def clear(self, area: Area, mask: Mask | None = None) -> None:
        """Empties an area, or what a mask covers of it, wherever it is. Objects on the edge go whole."""
        area, mask = _with_margin(area, np.ones(area[:1:-1], np.bool_) if mask is None else mask)
        cells = cells_of(_whole_objects(mask, self.grid.picture(area) > 0), area)
        self.apply(Edit(cells, np.full(len(cells), DEAD, np.uint8)))

    def apply(self, edit: Edit, heat: int = 0) -> None:
        """Makes an edit that starts no fire by itself: an erasure, a dye, or still lifes.

        With `heat`, its cells count as burning for so many generations.
        """
        self.grid.apply(edit)
        if not len(cells := edit.cells.compress(self.area.holds_each(edit.cells), axis=0)):
            return
        columns = _in_bytes(Area.bounding(cells))
        part = columns._replace(x=8 * columns.x, width=8 * columns.width)
        alive, past = self.grid.bits(part), self._past[_slices(columns, _in_bytes(self.area))]
        # A cell that the edit has changed counts as having been so before.
        past[_BEFORE] ^= (past[_BEFORE] ^ alive) & (past[_NOW] ^ alive)
        past[_NOW] = alive
        if heat:
            is_hot = np.zeros((part.height, part.width), np.bool_)
            is_hot[cells[:, 1] - part.y, cells[:, 0] - part.x] = True
            past[-heat] |= np.packbits(is_hot, axis=1, bitorder="little")
        self.revision += 1


def warm_up(grid: Grid) -> None:
    """Calls every kernel that a fire map needs, but for that of stepping."""
    past = np.array([grid.bits(Area(0, 0, 8, 1))] * (_HEAT + _BURN_GENERATIONS))
    _fill_kinds(past, 0, 0, np.zeros((1, 1), np.uint64))


@kernel
def _fill_kinds(past: Bytes, left: int, top: int, picture: NDArray[np.uint64]) -> None:
    """Fills a zeroed picture, eight cells to a word, from a place in the past that is counted in bytes."""
    (height, width), (_, rows, columns) = picture.shape, past.shape
    for y in range(max(top, 0), min(top + height, rows)):
        for x in range(max(left, 0), min(left + width, columns)):
            down, across, heat = np.uint64(y), np.uint64(x), 0  # Unsigned indexes need no checks.
            for layer in range(_HEAT, _HEAT + _BURN_GENERATIONS):
                heat |= past[layer, down, across]
            alive = past[_NOW, down, across]
            kinds = _UNPACKED[alive] + _UNPACKED[alive & heat] * np.uint64(FIRE - ASH)
            picture[np.uint64(y - top), np.uint64(x - left)] = kinds


def _values_at(cells: Cells, picture_of: Callable[[Area], Bytes]) -> Bytes:
    """Looks some cells up in one picture of the area around them."""
    if not len(cells):
        return np.empty(0, np.uint8)
    area = Area.bounding(cells)
    return picture_of(area)[cells[:, 1] - area.y, cells[:, 0] - area.x]


def _spread_bits(bits: Bytes) -> Bytes:
    """What `spread` does by one cell, for packed cells."""
    # numpy is many times quicker to multiply bytes than to shift them left, and on one long row than on many.
    wide, to_right, to_left = bits | bits * 2 | bits >> 1, bits >> 7, bits * 128
    to_right[:, -1] = to_left[:, 0] = 0
    wide.ravel()[1:] |= to_right.ravel()[:-1]
    wide.ravel()[:-1] |= to_left.ravel()[1:]
    grown: Bytes = wide.astype(np.uint8)
    grown[1:] |= wide[:-1]
    grown[:-1] |= wide[1:]
    return grown


def _in_bytes(area: Area) -> Area:
    """The bytes that hold an area's packed cells."""
    left = area.x // 8
    return Area(left, area.y, (area.x + area.width + 7) // 8 - left, area.height)


def _slices(part: Area, whole: Area) -> tuple[EllipsisType, slice, slice]:
    """Picks a part out of the pictures of a whole."""
    left, top = part.x - whole.x, part.y - whole.y
    return ..., slice(top, top + part.height), slice(left, left + part.width)


def _with_margin(area: Area, mask: Mask) -> tuple[Area, Mask]:
    """A mask with room around it for the rest of the objects that it touches."""
    grown = area.grown(_ASH_REACH)
    framed = np.zeros(grown[:1:-1], np.bool_)
    carry_over(mask, area, framed, grown)
    return grown, framed


def _whole_objects(mask: Mask, cells: Mask) -> Mask:
    """Those of some cells that a mask covers, with the rest of the small objects that they are part of."""
    covered = mask & cells
    for _ in range(_ASH_REACH // 2 if covered.any() else 0):
        covered = spread(covered, 2) & cells
    return covered
