"""Fields: regular plantings of still lifes, which burn under plain Life once something disturbs them."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.edits import Edit
from game.life.geometry.cells import Area, Cells, Mask, Point
from game.play.catalog import specimen

Numbers = NDArray[np.float64]
Outline = Callable[[Numbers, Numbers], Mask]  # whether each of some places, given by x and y, is inside


class Planting(NamedTuple):
    """One still life in a square lattice, with `gap` empty cells between neighbors."""

    name: str
    gap: int

    def plants_in(self, area: Area) -> Cells:
        """The cells of each plant that lies wholly within an area, indexed [plant, cell].

        The lattice is the same everywhere, so a row runs on into the next area.
        """
        cells = specimen(self.name).cells - specimen(self.name).cells.min(axis=0)
        sizes = cells.max(axis=0) + 1
        xs, ys = (
            np.arange(start + (1 - start) % (size + self.gap), start + length - size + 1, size + self.gap)
            for start, length, size in zip(area[:2], area[2:], sizes.tolist(), strict=True)
        )
        return np.asarray(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 1, 2) + cells)


# With the speed of each one's front, in cells a generation
BLOCKS = Planting("block", 3)  # It goes out.
BEEHIVES = Planting("beehive", 3)  # 0.26
LOAVES = Planting("loaf", 3)  # 0.43
SHIPS = Planting("ship", 3)  # 0.43
LONG_BOATS = Planting("long-boat", 3)  # 0.37
BARGES = Planting("barge", 2)  # 0.49
PONDS = Planting("pond", 3)  # 0.53
SPIRALS = Planting("spiral", 3)  # 0.54
TUBS = Planting("tub", 2)  # 0.61
BRAMBLES = Planting("spiral", 2)  # 0.82
HONEYCOMB = Planting("beehive", 2)  # 0.85
THICKET = Planting("ship", 2)  # 0.9, and a single row is a fuse
REEDS = Planting("pond", 2)  # 1.0


class Field(NamedTuple):
    """A planting within an outline, in stripes of some colors."""

    outline: Outline
    planting: Planting
    colors: tuple[int, ...]
    stripe: float = 14  # cells

    def sown(self, area: Area, is_free: Mask | None = None) -> Edit:
        """Its plants within an area, but for those with a cell that is not free in a picture of that."""
        plants = self.planting.plants_in(area)
        plants = plants[self.outline(*(plants[:, 0] + 1.0).T)]
        if is_free is not None:
            plants = plants[is_free[plants[..., 1] - area.y, plants[..., 0] - area.x].all(axis=1)]
        colors = np.array(self.colors, np.uint8)[
            (plants[:, 0, 1] // self.stripe).astype(int) % len(self.colors)
        ]
        return Edit(plants.reshape(-1, 2), colors.repeat(plants.shape[1]))


def oval(center: Point, across: float, down: float, wobble: float = 0, turn: float = 0) -> Outline:
    """`across` and `down` are its radii. Its edge waves by the share `wobble`, starting at `turn`."""

    def holds(xs: Numbers, ys: Numbers) -> Mask:
        xs, ys = (xs - center[0]) / across, (ys - center[1]) / down
        angles = np.arctan2(ys, xs) + turn if wobble else 0
        return np.asarray(
            np.hypot(xs, ys) < 1 + wobble * (np.sin(3 * angles) + np.sin(2 * angles + turn)) / 2
        )

    return holds


def strip(center: Point, width: float, height: float, slope: float = 0) -> Outline:
    def holds(xs: Numbers, ys: Numbers) -> Mask:
        xs, ys = xs - center[0], ys - center[1]
        return np.asarray((abs(xs) < width / 2) & (abs(ys - slope * xs) < height / 2))

    return holds


def band(start: Point, end: Point, width: float) -> Outline:
    """All that is near the line between two places."""
    (x, y), (dx, dy) = start, (end[0] - start[0], end[1] - start[1])

    def holds(xs: Numbers, ys: Numbers) -> Mask:
        along = np.clip(((xs - x) * dx + (ys - y) * dy) / (dx**2 + dy**2), 0, 1)
        return np.asarray(np.hypot(xs - x - along * dx, ys - y - along * dy) < width / 2)

    return holds


def without(outline: Outline, *holes: Outline) -> Outline:
    def holds(xs: Numbers, ys: Numbers) -> Mask:
        is_inside = outline(xs, ys)
        for hole in holes:  # Each is asked only about what is left.
            is_inside[is_inside] = ~hole(xs[is_inside], ys[is_inside])
        return is_inside

    return holds


def area_around(center: Point, width: float, height: float) -> Area:
    return Area(
        math.floor(center[0] - width / 2), math.floor(center[1] - height / 2), round(width), round(height)
    )
