"""How a bot chooses its next loop: it weighs many circles by their worth, their time and their risk."""

import math
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.geometry.cells import Mask
from game.play.steering.sight import Sight
from game.sim.flying.flyer import VIEW
from game.sim.flying.forecast import HORIZON, FireForecast
from game.sim.vectors import ZERO, Vec2d
from game.sim.wake import circle

Scores = NDArray[np.float64]  # one for each circle

RIM = circle(ZERO, 1, 48)
_SIZES = (9, 13, 17, 21, 25, 29, 32, 36, 41)
_LINES = np.arange(14, VIEW[0] - 13, 4), np.arange(9, VIEW[1] - 8, 4)  # the x and y of the centers
_PLACES = list(product(*_LINES))
# Every circle that is weighed, on the screen and at the first scale.
_CENTERS, _RADII = np.repeat(_PLACES, len(_SIZES), axis=0), np.tile(_SIZES, len(_PLACES))
_MARGIN = max(_SIZES)
_BURN_RISK = np.array([1, 0.55, 0.16, 0.06, 0.02, 0.008, 0.003, 0])  # of a place on the rim, by its clearance
_LEAST_WORTH, _TARGET_WORTH = 0.12, 4  # pars
_LEAST_SCORE = 0.035


class Loop(NamedTuple):
    """A circle that is worth flying."""

    center: Vec2d
    radius: float
    worth: float  # in pars, once it closes
    growth: float  # that over what it holds now
    is_forced: bool  # The bot will dash through what is in the way.

    def holds(self, place: Vec2d) -> bool:
        return self.center.get_distance(place) < self.radius


def best_loop(
    sight: Sight,
    forecast: FireForecast | None,
    place: Vec2d,
    par: int,
    targets: list[tuple[Vec2d, float]],
    closing: Loop | None,
    toward: Vec2d,
) -> Loop | None:
    """With no `forecast` it takes each fire as it is now.

    `targets`, each with the radius to hold, are worth more than any fire, what is in `closing` is as good as
    caught, and it favors the circles that lie `toward` some way, as strongly as that is long.
    """
    scale, corner = sight.traits.scale, sight.area[:2]
    centers, here = _CENTERS * scale + corner, (place - corner) / scale
    now = _inside(sight, sight.burning, closing) / par
    later = _inside(sight, forecast.fire, closing) / par if forecast else now
    approach = np.abs(np.hypot(*(_CENTERS - here).T) - _RADII)
    seconds = (approach + math.tau * _RADII) / sight.traits.speed * scale
    worth = now + (later - now) * np.minimum(seconds / HORIZON, 1)
    for target, span in targets:
        worth += _TARGET_WORTH * (np.hypot(*(centers - target).T) < (_RADII - span) * scale)
    kept = np.flatnonzero((worth > _LEAST_WORTH) & (math.tau * _RADII < sight.traits.wake_points))
    clearance = sight.clearance_from(sight.burning | sight.rock | (forecast.reach if forecast else False))
    risk = _BURN_RISK.take(clearance).take(_rims_of(kept, sight)).mean(axis=1) * _RADII[kept] * 1.5
    plain, forced = np.exp(-0.8 * risk), 0.3 * np.exp(-risk / 2.5) * (worth[kept] > 0.7)
    eagerness = np.exp((_CENTERS[kept] - here) @ toward / 40)
    scores = worth[kept] ** 1.4 / (seconds[kept] + 1) * np.maximum(plain, forced) * eagerness
    if scores.max(initial=0) < _LEAST_SCORE:
        return None
    index, is_forced = kept[scores.argmax()], bool((forced > plain)[scores.argmax()])
    growth = float(worth[index] / (now[index] + 0.02))
    return Loop(
        Vec2d(*centers[index].tolist()), float(_RADII[index]) * scale, float(worth[index]), growth, is_forced
    )


def _inside(sight: Sight, cells: Mask, closing: Loop | None) -> Scores:
    """About how many of some cells each circle holds, from a table of running sums."""
    counts = sight.counts_of(cells)
    if closing:
        (x, y), (ys, xs) = (
            (closing.center - sight.area[:2]) / sight.traits.scale,
            np.ogrid[: VIEW[1], : VIEW[0]],
        )
        counts[np.hypot(xs - x, ys - y) < closing.radius / sight.traits.scale] = 0
    sums = np.pad(counts, _MARGIN).cumsum(axis=0).cumsum(axis=1)

    def in_box(across: float, down: float) -> Scores:
        bottom_right, top_right, bottom_left, top_left = sums.take(_corners_of(across, down))
        return np.asarray(bottom_right - top_right - bottom_left + top_left, float)

    return in_box(0.87, 0.5) + in_box(0.5, 0.87) - in_box(0.5, 0.5)  # a cross that lies within the circle


@cache
def _corners_of(across: float, down: float) -> NDArray[np.int64]:
    """Where in the table of sums a box in each circle has its corners, given its shares of the radius."""
    (xs, ys), stride = (_CENTERS + _MARGIN).T, VIEW[0] + 2 * _MARGIN
    width, height = (_RADII * across).astype(int), (_RADII * down).astype(int)
    return np.array([y * stride + x for x in (xs + width, xs - width) for y in (ys + height, ys - height)])


def _rims_of(circles: NDArray[np.intp], sight: Sight) -> NDArray[np.intp]:
    """Where in a clearance the rims of some circles lie. Each axis is worked out once, for all."""
    scale, (*places, sizes) = sight.traits.scale, np.unravel_index(circles, (*map(len, _LINES), len(_SIZES)))
    offsets = np.array(_SIZES)[:, None, None] * scale * RIM
    xs, ys = (
        sight.index_along((lines * scale + sight.area[axis])[:, None, None] + offsets[..., axis], axis)
        for axis, lines in enumerate(_LINES)
    )
    return np.asarray((ys * VIEW[0])[places[1], sizes] + xs[places[0], sizes])
