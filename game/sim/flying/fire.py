"""Telling fire from ash, in a window of the board around one place.

A live cell is fire if it, or a cell beside it, differed from two generations earlier in any of the last
three. Every other live cell is ash: still lifes and blinkers. A fire cell that was only just placed is
an ember, which does no harm yet and is worth no more than ash.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from types import EllipsisType
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.color.codes import DEAD
from game.life.edits import Edit
from game.life.geometry.cells import Area, Cells, Colors, Mask, Point, carry_over, cell_at, shared_parts
from game.life.grid import Grid
from game.life.jit import Bytes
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
# By a byte of `burning_bits`: what to add to its eight cells' kinds, read as one word.
_ASH_TO_FIRE = (np.unpackbits(np.arange(256, dtype=np.uint8)) * np.uint8(FIRE - ASH)).view(np.uint64)


def spreading(mask: Mask, cells: int) -> Iterator[Mask]:
    """A mask grown in all eight directions by one cell, then by two, and so on up to `cells`.

    Each is valid only until the next is asked for.
    """
    # As one long row with blank margins, each neighbor is a plain slice, which is far quicker.
    height, width = mask.shape
    stride = width + cells
    padded = np.zeros((height + 2, stride), np.bool_)
    padded[1:-1, :width] = mask
    row, across = padded.ravel(), np.zeros(padded.size, np.bool_)
    inner, wide = row[stride:-stride], across[stride:-stride]
    for _ in range(cells):
        np.bitwise_or(row[stride - 1 : -stride - 1], row[stride + 1 : len(row) - stride + 1], out=wide)
        wide |= inner
        np.bitwise_or(across[: -2 * stride], across[2 * stride :], out=inner)
        inner |= wide
        yield padded[1:-1, :width]


def spread(mask: Mask, cells: int = 1) -> Mask:
    """A mask grown by some cells in all eight directions."""
    *_, grown = spreading(mask, cells)
    return grown


def cells_of(mask: Mask, area: Area) -> Cells:
    """The cells that are set in a picture of an area, in reading order."""
    places = np.flatnonzero(mask)  # several times quicker than `argwhere`
    cells = np.empty((len(places), 2), np.int64)
    cells[:, 1] = (rows := places // area.width) + area.y
    cells[:, 0] = places - rows * area.width + area.x
    return cells


def disk(center: Point, radius: float) -> tuple[Area, Mask]:
    """The cells whose centers are within a distance of a place."""
    area = Area.around(cell_at(center), int(radius) + 1)
    ys, xs = np.arange(area.height)[:, None], np.arange(area.width)
    return area, (xs + (area.x + 0.5 - center[0])) ** 2 + (ys + (area.y + 0.5 - center[1])) ** 2 <= radius**2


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
    """The color and kind of each cell in the window, as pictures indexed [y, x].

    Edits within the window must go through it, so that they are not mistaken for burning. It keeps the past
    as bits, eight cells to a byte, so the window's left and right edges are multiples of eight.
    """

    def __init__(self, grid: Grid, area: Area) -> None:
        self.grid, self.area = grid, area
        self.revision = 0
        self.shelters: Sequence[Area] = ()  # from which nothing can be taken
        self.colors = grid.picture(area)
        # With no past to compare with, the future stands in for it.
        future, pictures = grid.excerpt(area.grown(2)), [_packed(self.colors)]
        for _ in range(2):
            future.step()
            pictures.append(_packed(future.picture(area)))
        self._past = np.zeros((_HEAT + _BURN_GENERATIONS, *pictures[0].shape), np.uint8)
        self._past[[_NOW, _BEFORE, _HEAT]] = pictures[0], pictures[1], _spread_bits(pictures[0] ^ pictures[2])
        self._graces: list[_Grace] = []
        self.kinds = np.empty_like(self.colors)
        self._fill_kinds(area, self.kinds)

    def copy_for(self, grid: Grid) -> "FireMap":
        """A copy that reads and changes another grid."""
        return deepcopy(self, {id(self.grid): grid})

    def follow_step(self, area: Area) -> None:
        """Takes in the generation that the grid has just stepped to, and moves the window to an area."""
        self.colors = self.grid.picture(area)
        alive, past = _packed(self.colors), self._past
        if area != self.area:
            past = np.zeros((len(past), *alive.shape), np.uint8)
            past[_NOW] = past[_BEFORE] = alive  # Cells that come into the window count as still.
            carry_over(self._past, _in_bytes(self.area), past, _in_bytes(area))
        past[_HEAT + 1 :] = past[_HEAT:-1]
        past[_HEAT] = _spread_bits(alive ^ past[_BEFORE])
        past[_BEFORE], past[_NOW] = past[_NOW], alive
        self._graces = [each._replace(left=each.left - 1) for each in self._graces if each.left > 1]
        self.area, self._past = area, past
        if self.kinds.shape != self.colors.shape:  # Fresh memory would take a millisecond to touch.
            self.kinds = np.empty_like(self.colors)
        self._fill_kinds(area, self.kinds)
        self.revision += 1

    # Reading

    def kinds_in(self, area: Area) -> Bytes:
        """The kinds of an area's cells. Those outside the window read as empty."""
        kinds = np.zeros((area.height, area.width), np.uint8)
        carry_over(self.kinds, self.area, kinds, area)
        return kinds

    def is_sheltered(self, area: Area) -> bool:
        """Whether any part of an area lies in a shelter."""
        return any(map(area.overlaps, self.shelters))

    def burning_in(self, area: Area) -> Cells:
        """The fire and the embers of an area."""
        return cells_of(self.kinds_in(area) > ASH, area)

    def burning_bits(self, part: Area) -> Bytes:
        """A bit for each fire or ember, leftmost highest, in a part of the window whole bytes wide."""
        past = self._past[_slices(_in_bytes(part), _in_bytes(self.area))]
        bits: Bytes = past[_NOW] & np.bitwise_or.reduce(past[_HEAT:])
        return bits

    def colors_of(self, cells: Cells) -> Colors:
        """The colors of some cells of the window."""
        return self.colors.take(self._places_of(cells))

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
        area, mask = _with_margin(area, mask)
        kinds = self.kinds_in(area)
        for shelter in self.shelters:
            if shelter.overlaps(area):
                carry_over(np.zeros(shelter[:1:-1], np.uint8), shelter, kinds, area)
        ash = _whole_objects(mask, kinds == ASH)
        is_taken = ash if ash_only else ash | (mask & (kinds > ASH))
        places = self._places_of(cells := cells_of(is_taken, area))
        colors, is_fire = self.colors.take(places), self.kinds.take(places) == FIRE
        if len(cells):
            self.apply(Edit(cells, np.full_like(colors, DEAD)))
        return Catch(cells, colors, is_fire)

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
        colors, past = self.grid.picture(part), self._past[_slices(columns, _in_bytes(self.area))]
        alive = _packed(colors)
        # A cell that the edit has changed counts as having been so before.
        past[_BEFORE] ^= (past[_BEFORE] ^ alive) & (past[_NOW] ^ alive)
        past[_NOW] = alive
        if heat:
            is_hot = np.zeros_like(colors)
            is_hot[cells[:, 1] - part.y, cells[:, 0] - part.x] = True
            past[-heat] |= _packed(is_hot)
        self.colors[_slices(part, self.area)] = colors
        self._fill_kinds(part, kinds := np.empty_like(colors))
        self.kinds[_slices(part, self.area)] = kinds
        self.revision += 1

    def _places_of(self, cells: Cells) -> NDArray[np.int64]:
        """Where some cells of the window are in its pictures, counted along the rows."""
        return (cells[:, 1] - self.area.y) * self.area.width + (cells[:, 0] - self.area.x)

    def _fill_kinds(self, part: Area, kinds: Bytes) -> None:
        """Fills a picture with the kinds of a part of the window, which is a whole number of bytes wide."""
        np.greater(self.colors[_slices(part, self.area)], DEAD, out=kinds.view(np.bool_))
        burning = self.burning_bits(part).ravel()
        places = np.flatnonzero(burning > 0)
        kinds.ravel().view(np.uint64)[places] += _ASH_TO_FIRE.take(burning[places])
        for area, worst, _ in self._graces:
            if area.overlaps(part):
                graced, limit = shared_parts(kinds, part, worst, area)
                np.minimum(graced, limit, out=graced)


def _packed(picture: Bytes) -> Bytes:
    """A bit for each cell, which is set if it is not empty. The leftmost is the highest."""
    return np.packbits(picture, axis=1)


def _spread_bits(bits: Bytes) -> Bytes:
    """What `spread` does by one cell, for packed cells."""
    # numpy is many times quicker to multiply bytes than to shift them left, and on one long row than on many.
    wide, to_right, to_left = bits | bits * 2 | bits >> 1, bits * 128, bits >> 7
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
