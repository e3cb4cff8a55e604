"""Random fills."""

from enum import StrEnum

import numpy as np

from game.errors import LifewakeError
from game.life.edits import Edit
from game.life.geometry import Cells, as_array
from game.life.lattice import Lattice
from game.life.region import Region

LARGEST_FILL = 4096**2


class Symmetry(StrEnum):
    NONE = "none"
    MIRROR = "mirror"
    BOTH_MIRRORS = "two mirrors"
    HALF_TURN = "half turn"
    QUARTER_TURN = "quarter turn"
    THIRD_TURN = "third turn"
    SIXTH_TURN = "sixth turn"


_FOLDS = {Symmetry.HALF_TURN: 2, Symmetry.THIRD_TURN: 3, Symmetry.QUARTER_TURN: 4, Symmetry.SIXTH_TURN: 6}


def symmetries_of(lattice: Lattice) -> list[Symmetry]:
    return [symmetry for symmetry in Symmetry if len(lattice.sides) % _FOLDS.get(symmetry, 1) == 0]


def random_fill(
    region: Region, lattice: Lattice, density: float, colors: list[int], symmetry: Symmetry, seed: int
) -> Edit:
    """The live cells of a soup. It fills as much of the region as has the symmetry, about its middle."""
    area = region.area
    if area.width * area.height > LARGEST_FILL:
        raise LifewakeError(f"A random fill can cover at most {LARGEST_FILL:,} cells. Select less.")
    if symmetry not in symmetries_of(lattice):
        raise LifewakeError(f"These cells have no {symmetry}. Choose another symmetry.")
    # Counted from the area's corner, so that the numbers are small.
    region, local = region.moved((-area.x, -area.y)), area._replace(x=0, y=0)
    cells = region.cells_in(local)
    maps, is_whole = _maps_of(symmetry, lattice), np.ones(len(cells), np.bool_)
    middle = _doubled_middle(cells, maps)
    # Each cell copies the first of the cells that the symmetry ties it to.
    source = cells @ (1, area.width)
    for matrix in maps:
        images = ((2 * cells - middle) @ matrix + middle) // 2
        is_whole &= region.holds(images)
        source = np.minimum(source, images @ (1, area.width))

    chance, count = np.random.default_rng(seed), area.width * area.height
    soup = chance.choice(np.array(colors, np.uint8), count) * (chance.random(count, np.float32) < density)
    filled = Edit(cells[is_whole] + area[:2], soup[source[is_whole]])
    return filled.where(filled.colors > 0)


def _maps_of(symmetry: Symmetry, lattice: Lattice) -> list[Cells]:
    """The matrices of its turns and flips."""
    same = as_array([(1, 0), (0, 1)])
    if symmetry is Symmetry.MIRROR:
        return [lattice.flipped(same)]
    if symmetry is Symmetry.BOTH_MIRRORS:
        return [lattice.flipped(same), -lattice.flipped(same), -same]
    folds = _FOLDS.get(symmetry, 1)
    return [lattice.turned(same, turn * len(lattice.sides) // folds) for turn in range(1, folds)]


def _doubled_middle(cells: Cells, maps: list[Cells]) -> Cells:
    """Twice the point nearest the cells' middle about which each of the maps takes cells to cells."""
    wanted = 2 * cells.mean(axis=0)
    nearby = as_array((x, y) for x in (0, -1, 1) for y in (0, -1, 1)) + wanted.round().astype(np.int64)
    fitting = (point for point in nearby if not any(((point - point @ matrix) % 2).any() for matrix in maps))
    middle: Cells = min(fitting, key=lambda point: float(np.square(point - wanted).sum()))
    return middle
