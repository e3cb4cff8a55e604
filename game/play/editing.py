"""The cells that the sandbox's tools cover."""

from enum import StrEnum

import numpy as np

from game.errors import LifewakeError
from game.life.edits import Edit
from game.life.geometry import Area, Cell, Cells, as_array, line

BRUSH_SIZES = (1, 3, 5, 9)
LARGEST_FILL = 4096**2


class Symmetry(StrEnum):
    NONE = "none"
    MIRROR = "mirror"
    BOTH_MIRRORS = "two mirrors"
    HALF_TURN = "half turn"
    QUARTER_TURN = "quarter turn"


def brushed(cells: list[Cell], size: int) -> list[Cell]:
    """What a round brush covers along a path."""
    radius = size // 2
    tip = [(x, y) for x, y in Area.around((0, 0), radius).cells() if x * x + y * y <= radius * (radius + 1)]
    return list({(x + dx, y + dy) for x, y in cells for dx, dy in tip})


def spanned(first: Cell, second: Cell) -> Area:
    return Area.bounding(as_array([first, second]))


def rectangle(first: Cell, second: Cell) -> list[Cell]:
    corners = [first, (second[0], first[1]), second, (first[0], second[1])]
    return [cell for index, corner in enumerate(corners) for cell in line(corners[index - 1], corner)]


def random_fill(area: Area, density: float, colors: list[int], symmetry: Symmetry, seed: int) -> Edit:
    """The live cells of a soup. A quarter turn needs a square, so it fills the largest one."""
    if area.width * area.height > LARGEST_FILL:
        raise LifewakeError(f"A random fill can cover at most {LARGEST_FILL:,} cells. Select less.")
    shape = (min(area[2:]),) * 2 if symmetry is Symmetry.QUARTER_TURN else (area.height, area.width)
    order = np.arange(shape[0] * shape[1], dtype=np.int32).reshape(shape)
    images = {
        Symmetry.NONE: [],
        Symmetry.MIRROR: [order[:, ::-1]],
        Symmetry.BOTH_MIRRORS: [order[:, ::-1], order[::-1], order[::-1, ::-1]],
        Symmetry.HALF_TURN: [order[::-1, ::-1]],
        Symmetry.QUARTER_TURN: [np.rot90(order, turns) for turns in (1, 2, 3)],
    }
    # Each cell copies the first of the cells that the symmetry ties it to.
    source = order
    for image in images[symmetry]:
        source = np.minimum(source, image)
    chance = np.random.default_rng(seed)
    soup = chance.choice(np.array(colors, np.uint8), order.size) * (
        chance.random(order.size, np.float32) < density
    )
    picture = soup[source]
    cells: Cells = np.argwhere(picture)[:, ::-1] + (area.x, area.y)
    return Edit(cells, picture[picture > 0])
