"""How each kind of land is laid out. A land is tiled with plots, and each is planned by itself."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import ClassVar

import numpy as np

from game.life.geometry.cells import Area, Cell, Mask, Point
from game.play.catalog import PRIMARIES, SIDES
from game.play.wildfire import fields
from game.play.wildfire.fields import Field, Numbers, Outline, Planting, oval, strip, without
from game.sim.vectors import Vec2d

_ROCK = 2  # cells thick
_FUSE_STEP = 5  # A fuse's ships are this far apart, so a plot's sides are a multiple of it.


@dataclass
class Plot:
    """The plan of one plot. Where fields overlap, the earlier one has the ground."""

    seed: str
    at: Cell
    area: Area
    scale: float
    chance: Random
    fields: list[Field] = field(default_factory=list)
    rocks: list[Area] = field(default_factory=list)
    heart: Point | None = None  # where a fire may be burning when the player arrives

    def plant(self, outline: Outline, planting: Planting, stripes: float = 0.3) -> None:
        """Adds a field in one primary color or, by the chance `stripes`, in two."""
        colors = self.chance.sample(PRIMARIES, 1 + (self.chance.random() < stripes))
        self.fields.append(Field(outline, planting, tuple(colors), 14 * math.sqrt(self.scale)))

    def length(self, least: float, most: float) -> float:
        return self.chance.uniform(least, most) * self.scale

    def near_middle(self, across: float, down: float) -> Vec2d:
        return Vec2d(self.length(-across, across), self.length(-down, down)) + self.area.center


class Layout(ABC):
    """The shape of a land."""

    size: ClassVar[Cell]  # of a plot, at the first scale
    is_staggered: ClassVar[bool] = True  # as bricks are

    def __init__(self, *plantings: Planting) -> None:
        """Each planting is as common as it is listed."""
        self.plantings = plantings

    @abstractmethod
    def plan(self, plot: Plot) -> None: ...

    def area_of(self, at: Cell, scale: float) -> Area:
        width, height = (round(side * scale / _FUSE_STEP / 2) * _FUSE_STEP * 2 for side in self.size)
        return Area(
            at[0] * width - width // 2 * (self.is_staggered and at[1] % 2), at[1] * height, width, height
        )

    def plots_over(self, area: Area, scale: float) -> Iterator[Cell]:
        _, _, width, height = self.area_of((0, 0), scale)
        for row in range(area.y // height, (area.y + area.height - 1) // height + 1):
            left = area.x - self.area_of((0, row), scale).x
            yield from (
                (column, row) for column in range(left // width, (left + area.width - 1) // width + 1)
            )


class Orchards(Layout):
    """Round orchards, most of them small enough to loop whole."""

    size = 68, 58

    def plan(self, plot: Plot) -> None:
        plot.heart, radius = plot.near_middle(4, 2), plot.length(18, 23)
        plot.plant(
            oval(plot.heart, radius * plot.chance.uniform(1, 1.15), radius),
            plot.chance.choice(self.plantings),
        )


class Strips(Layout):
    """Long strips, along which a fire runs both ways."""

    size = 140, 52

    def plan(self, plot: Plot) -> None:
        middle, width = plot.near_middle(6, 2), plot.length(90, 120)
        outline = strip(middle, width, plot.length(20, 28), plot.chance.uniform(-0.12, 0.12))
        plot.plant(outline, plot.chance.choice(self.plantings))
        plot.heart = middle + (plot.chance.choice((-0.4, 0.4)) * width, 0)


class Yards(Layout):
    """A maze of rock, with yards of fuel that is too fast to loop in the open."""

    size = 68, 62

    def plan(self, plot: Plot) -> None:
        chance, area = plot.chance, plot.area
        (x, y), width, height = (
            map(round, plot.near_middle(2, 2)),
            round(plot.length(28, 38)),
            round(plot.length(24, 32)),
        )
        plot.heart, yard = (x, y), Area(x - width // 2, y - height // 2, width, height)
        plot.rocks += chance.sample(walls_around(yard), chance.choice((2, 3, 3)))
        length = round(plot.length(14, 26))
        for wall in (Area(area.x, area.y, length, _ROCK), Area(area.x, area.y, _ROCK, length)):
            plot.rocks += [wall] * (chance.random() < 0.45)
        plot.plant(strip((x, y), width, height), chance.choice(self.plantings), stripes=0.5)


class Islands(Layout):
    """Islands, some of them joined by fuses that carry a fire from one to the next."""

    size, is_staggered = (80, 70), False

    def plan(self, plot: Plot) -> None:
        middle = plot.heart = Vec2d(*(value // _FUSE_STEP * _FUSE_STEP + 2 for value in plot.area.center))
        radius, length = plot.length(17, 23), max(plot.area[2:])
        for side in SIDES:
            # Both plots must agree on it, so the chance is that of the border between them.
            if Random(f"{plot.seed}/fuse {Vec2d(*side) / 2 + plot.at}").random() < 0.4:
                shape = (length, _FUSE_STEP) if side[0] else (_FUSE_STEP, length)
                plot.plant(
                    strip(Vec2d(*side) * (length / 2 + radius / 2) + middle, *shape), fields.THICKET, 0
                )
        outline = oval(middle, radius * 1.1, radius, 0.18, plot.chance.uniform(0, math.tau))
        plot.plant(outline, plot.chance.choice(self.plantings), stripes=0.5)


class Forest(Layout):
    """One forest without end, of the first planting, with groves of the others in it."""

    size = 84, 72

    def plan(self, plot: Plot) -> None:
        plot.heart, radius, turn = (
            plot.near_middle(12, 8),
            plot.length(17, 24),
            plot.chance.uniform(0, math.tau),
        )
        plot.plant(
            oval(plot.heart, radius * 1.15, radius, 0.2, turn), plot.chance.choice(self.plantings[1:]), 0.7
        )
        # The forest's colors run in broad bands, which take no notice of the plots.
        plot.fields.append(
            Field(strip(plot.heart, math.inf, math.inf), self.plantings[0], PRIMARIES, 52 * plot.scale)
        )


class Bunches(Layout):
    """Bunches of three small fields, one of each primary color, that meet in the middle."""

    size = 70, 60

    def plan(self, plot: Plot) -> None:
        middle = plot.heart = plot.near_middle(4, 2)
        planting, turn = plot.chance.choice(self.plantings), plot.chance.uniform(0, math.tau)
        for index, color in enumerate(PRIMARIES):
            radius = plot.length(10.5, 12)
            center = middle + Vec2d(0.9 * radius, 0).rotated(turn + index * math.tau / 3)
            plot.fields.append(Field(oval(center, radius, radius), planting, (color,)))


class Belts(Layout):
    """Belts of wood that wind on from plot to plot without end."""

    size, is_staggered = (90, 66), False

    def plan(self, plot: Plot) -> None:
        # The whole row of plots must agree on its course.
        row, (x, y) = Random(f"{plot.seed}/belt {plot.at[1]}"), plot.area.center
        phase, wavelength = row.uniform(0, math.tau), row.uniform(17, 23) * plot.scale

        def holds(xs: Numbers, ys: Numbers) -> Mask:
            turns = xs / wavelength + phase
            return np.asarray(
                abs(ys - y - 11 * plot.scale * np.sin(turns)) < plot.scale * (12 + 7 * np.cos(2 * turns))
            )

        plot.heart = x, y + 11 * plot.scale * math.sin(x / wavelength + phase)
        plot.plant(holds, plot.chance.choice(self.plantings))


class Craters(Layout):
    """Rings of fuel around clearings. A fire runs both ways round one, and meets itself."""

    size = 78, 66

    def plan(self, plot: Plot) -> None:
        middle, radius = plot.near_middle(4, 2), plot.length(21, 26)
        rim = without(oval(middle, radius, radius), oval(middle, 0.42 * radius, 0.42 * radius))
        plot.heart = middle + Vec2d(0.7 * radius, 0).rotated(plot.chance.uniform(0, math.tau))
        plot.plant(rim, plot.chance.choice(self.plantings), stripes=0.5)


class Stores(Layout):
    """Square stores of fuel in straight rows, with bare lanes between them."""

    size, is_staggered = (64, 60), False

    def plan(self, plot: Plot) -> None:
        plot.heart, side = plot.near_middle(1, 1), plot.length(30, 40)
        plot.plant(strip(plot.heart, side, side), plot.chance.choice(self.plantings), stripes=0.7)


def walls_around(area: Area) -> list[Area]:
    """The four walls just outside an area: top, right, bottom and left."""
    x, y, width, height = area.grown(_ROCK)
    across, down = Area(x, y, width, _ROCK), Area(x, y, _ROCK, height)
    return [across, down._replace(x=x + width - _ROCK), across._replace(y=y + height - _ROCK), down]
