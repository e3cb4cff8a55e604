"""Random fills, also called soups, with or without a symmetry."""

from enum import StrEnum

import numpy as np

from game.errors import LifewakeError
from game.life.edits import Edit
from game.life.geometry.cells import Cells, as_array
from game.life.geometry.lattice import Lattice
from game.life.geometry.masks import cells_of
from game.life.geometry.region import Region

LARGEST_FILL = 4096**2


class Symmetry(StrEnum):
    """The turns or flips that leave a soup looking the same."""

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
    region, maps = region.moved((-area.x, -area.y)), _maps_of(symmetry, lattice)
    xs, ys = np.arange(area.width, dtype=np.int32)[None, :], np.arange(area.height, dtype=np.int32)[:, None]
    middle, is_filled = _doubled_middle(region, lattice, maps), region.covers(xs, ys)
    # Each cell copies the first of the cells that the symmetry ties it to.
    source = ys * area.width + xs
    for matrix in maps:
        ((a, b), (c, d)), (dx, dy) = matrix.tolist(), ((middle - middle @ matrix) // 2).tolist()
        image_xs, image_ys = a * xs + (c * ys + dx), b * xs + (d * ys + dy)
        is_filled &= region.covers(image_xs, image_ys)
        np.minimum(source, image_ys * area.width + image_xs, out=source)

    chance, count = np.random.default_rng(seed), source.size
    soup = chance.choice(np.array(colors, np.uint8), count) * (chance.random(count, np.float32) < density)
    picture = soup.take(source, mode="clip") * is_filled
    return Edit(cells_of(picture > 0, area), picture[picture > 0])


def _maps_of(symmetry: Symmetry, lattice: Lattice) -> list[Cells]:
    """The matrices of a symmetry's turns and flips."""
    same = as_array([(1, 0), (0, 1)])
    if symmetry is Symmetry.MIRROR:
        return [lattice.flipped(same)]
    if symmetry is Symmetry.BOTH_MIRRORS:
        return [lattice.flipped(same), -lattice.flipped(same), -same]
    folds = _FOLDS.get(symmetry, 1)
    return [lattice.turned(same, turn * len(lattice.sides) // folds) for turn in range(1, folds)]


def _doubled_middle(region: Region, lattice: Lattice, maps: list[Cells]) -> Cells:
    """Twice the point nearest the middle about which each of the maps takes cells to cells."""
    wanted = 2 * np.array(lattice.coordinates_of(region.box(lattice).center)) - 1
    nearby = as_array((x, y) for x in (0, -1, 1) for y in (0, -1, 1)) + wanted.round().astype(np.int64)
    fitting = (point for point in nearby if not any(((point - point @ matrix) % 2).any() for matrix in maps))
    middle: Cells = min(fitting, key=lambda point: float(np.square(point - wanted).sum()))
    return middle
