"""How a flying level's solution chooses its next loop: it weighs circles by their worth, time and risk."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.life.color.codes import CODES
from game.life.geometry.cells import Cells, Colors, Path, carry_over, cell_at
from game.play.catches import MIXED_HUES
from game.play.steering.flying import easier_turn
from game.play.steering.sight import Sight
from game.sim.flying.fire import ASH
from game.sim.vectors import ZERO, Vec2d
from game.sim.wake import circle

Scores = NDArray[np.float64]  # one for each circle

RIM = circle(ZERO, 1)
_SIZES = (6, 8, 10, 12, 15, 19)
_PLACES = [(x, y) for x in range(-42, 43, 3) for y in range(-33, 34, 3)]
# Every circle that is weighed, from where the flyer is.
_OFFSETS, _RADII = np.repeat(_PLACES, len(_SIZES), axis=0), np.tile(_SIZES, len(_PLACES))
_HALF_SIDES = np.round(_RADII * 0.8 - 0.7).astype(int)  # of the square that stands for each
_MARGIN = 48  # cells; as far as those squares can reach off the screen
_SHORTLIST = 250
_LEAST_WORTH = _LEAST_SCORE = 3
_BURN_RISK = np.array([0.9, 0.5, 0.14, 0.045, 0.015, 0.005, 0.002, 0])  # of a cell of wake, by its clearance
_ASH_WORTH, _PRIZED_WORTH = 0.12, 3  # in fire cells
_FIRE_WORTH = 1 + np.isin(np.arange(256), [CODES[hue] for hue in MIXED_HUES]).astype(np.float32)  # by color


@dataclass
class Circle:
    """A loop to fly."""

    center: Vec2d
    radius: float
    turn: int  # 1 for clockwise, or else -1


def best_circle(
    sight: Sight,
    colors: Colors,
    prized: Sequence[int],
    motion: tuple[Vec2d, Vec2d],
    eagerness: Callable[[Cells], Scores],
) -> Circle | None:
    """The best circle from a place and a velocity, if any is worth flying.

    `colors` is a picture of what is in sight. `eagerness` weighs the circles by their centers.
    """
    place, velocity = motion
    centers = _OFFSETS + cell_at(place)
    worth = _worth_inside(sight, colors, prized, centers)
    kept = np.flatnonzero(worth > _LEAST_WORTH)
    centers, radii, worth = centers[kept], _RADII[kept], worth[kept]

    gaps = np.hypot(*(centers - place).T)
    approach = np.sqrt(np.maximum(gaps**2 - radii**2, 0)) + 1.5 * np.maximum(radii - gaps, 0)
    rate = worth**1.2 * eagerness(centers) / ((approach + math.tau * radii + 10) / 100) ** 3
    best = np.argsort(-rate / (1 + _risk(sight, centers, radii, RIM[::4]) ** 2), stable=True)[:_SHORTLIST]
    risk = _risk(sight, centers[best], radii[best], RIM)
    dashed = 0.3 * np.exp(-risk / 4) * (worth[best] > 40)  # A rich one is worth dashing through fire for.
    scores = rate[best] * np.maximum(np.exp(-1.3 * risk), dashed)
    if scores.max(initial=0) < _LEAST_SCORE:
        return None
    index = best[scores.argmax()]
    center, radius = Vec2d(*centers[index].tolist()), float(radii[index])
    return Circle(center, radius, easier_turn(sight, place, velocity, center, radius))


def _worth_inside(sight: Sight, colors: Colors, prized: Sequence[int], centers: Cells) -> Scores:
    """About how many fire cells each circle is worth, from a table of running sums."""
    area = sight.area.grown(_MARGIN)
    worth = np.zeros((area.height, area.width), np.float32)
    seen = sight.burning * _FIRE_WORTH.take(colors) + np.float32(_ASH_WORTH) * (sight.kinds == ASH)
    carry_over(seen + np.float32(_PRIZED_WORTH) * np.isin(colors, prized), sight.area, worth, area)
    sums, (xs, ys) = worth.cumsum(axis=0).cumsum(axis=1), (centers - area[:2]).T
    left, top, right, bottom = xs - _HALF_SIDES, ys - _HALF_SIDES, xs + _HALF_SIDES, ys + _HALF_SIDES
    return np.asarray(sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left], float)


def _risk(sight: Sight, centers: Cells, radii: NDArray[np.int64], rim: Path) -> Scores:
    """How likely each circle is to be burned, judged at some points of its rim."""
    clearances = sight.clearance_at(centers[:, None] + radii[:, None, None] * rim)
    return np.asarray(_BURN_RISK.take(clearances).mean(axis=1) * radii**1.5 * 1.8)
