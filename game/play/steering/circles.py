"""How a bot chooses its next loop: it weighs many circles by their worth, time and risk."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.life.color.codes import CODES
from game.life.geometry.cells import Cells, Mask, Path, carry_over, cell_at
from game.play.catches import MIXED_HUES
from game.play.creatures import Activity, Mite
from game.play.steering.flying import orbit
from game.play.steering.sight import TOUCH_COST, Sight
from game.sim.flying.fire import ASH, disk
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
# In fire cells
_TARGET_WORTH, _ASH_WORTH, _MITE_WORTH, _RESTING_WORTH, _MOVING_WORTH = 400, 0.12, 13.5, 45, 18
_PRIZED_WORTH = 3
_FIRE_WORTH = 1 + np.isin(np.arange(256), [CODES[hue] for hue in MIXED_HUES]).astype(np.float32)  # by color


@dataclass
class Circle:
    """A loop to fly."""

    center: Vec2d
    radius: float
    turn: int  # 1 for clockwise, or else -1
    drift: Vec2d  # of its center, which follows a target
    is_forced: bool  # The bot will dash through what is in the way.


def best_circle(
    sight: Sight,
    motion: tuple[Vec2d, Vec2d],
    closing: Circle | None,
    eagerness: Callable[[Cells], Scores],
    can_force: bool,
) -> Circle | None:
    """The best circle from a place and a velocity, if any is worth flying.

    What is inside `closing` is as good as caught. `eagerness` weighs the circles by their centers.
    """
    place, velocity = motion
    centers = _OFFSETS + cell_at(place)
    has_target = _hold_a_target(sight, centers, closing)
    worth = _worth_inside(sight, centers, closing) + _TARGET_WORTH * has_target
    kept = np.flatnonzero(worth > _LEAST_WORTH)
    centers, radii, worth, has_target = centers[kept], _RADII[kept], worth[kept], has_target[kept]

    gaps = np.hypot(*(centers - place).T)
    approach = np.sqrt(np.maximum(gaps**2 - radii**2, 0)) + 1.5 * np.maximum(radii - gaps, 0)
    rate = worth**1.2 * eagerness(centers) / ((approach + math.tau * radii + 10) / 100) ** 3
    best = np.argsort(-rate / (1 + _risk(sight, centers, radii, RIM[::4]) ** 2), stable=True)[:_SHORTLIST]
    risk = _risk(sight, centers[best], radii[best], RIM)
    plain = np.exp(-1.3 * risk)
    forced = np.where(has_target[best], 1 / (1 + risk / 3), 0.3 * np.exp(-risk / 4) * (worth[best] > 40))
    scores = rate[best] * np.maximum(plain, forced * can_force)
    if scores.max(initial=0) < _LEAST_SCORE:
        return None

    index, is_forced = best[scores.argmax()], bool((forced > plain)[scores.argmax()])
    center, radius = Vec2d(*centers[index].tolist()), float(radii[index])
    turn = max(
        (1, -1), key=lambda turn: _ease(sight, place, velocity, Circle(center, radius, turn, ZERO, False))
    )
    if not has_target[index]:
        return Circle(center, radius, turn, ZERO, is_forced)
    target = min(sight.targets, key=lambda body: center.get_distance(body.position))
    return Circle(center, radius, turn, target.velocity * 0.5, is_forced=True)


def _worth_inside(sight: Sight, centers: Cells, closing: Circle | None) -> Scores:
    """About how many fire cells each circle is worth, from a table of running sums."""
    area = sight.area.grown(_MARGIN)
    worth = np.zeros((area.height, area.width), np.float32)
    seen = sight.burning * _FIRE_WORTH.take(sight.colors) + np.float32(_ASH_WORTH) * (sight.kinds == ASH)
    if sight.prized:
        seen += np.float32(_PRIZED_WORTH) * np.isin(sight.colors, sight.prized)
    carry_over(seen, sight.area, worth, area)
    for cells in sight.coming:
        xs, ys = (cells[sight.area.holds_each(cells)] - area[:2]).T
        worth[ys, xs] += 1
    for creature in sight.creatures:
        x, y = cell_at(creature.body.position)
        usual = _RESTING_WORTH if creature.activity is Activity.RESTING else _MOVING_WORTH
        worth[y - area.y, x - area.x] += _MITE_WORTH if isinstance(creature, Mite) else usual
    if closing:
        (square, is_inside), is_taken = disk(closing.center, closing.radius), np.zeros(worth.shape, np.bool_)
        carry_over(is_inside, square, is_taken, area)
        worth[is_taken] = 0
    sums, (xs, ys) = worth.cumsum(axis=0).cumsum(axis=1), (centers - area[:2]).T
    left, top, right, bottom = xs - _HALF_SIDES, ys - _HALF_SIDES, xs + _HALF_SIDES, ys + _HALF_SIDES
    return np.asarray(sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left], float)


def _hold_a_target(sight: Sight, centers: Cells, closing: Circle | None) -> Mask:
    """Whether each circle will hold a target by the time that it is flown."""
    holds = np.zeros(len(centers), np.bool_)
    for target in sight.targets:
        if not closing or closing.center.get_distance(target.position) > closing.radius:
            gaps = np.hypot(*(centers - (target.position + target.velocity * 1.6)).T)
            holds |= gaps < _RADII - 4 - target.velocity.length
    return holds


def _risk(sight: Sight, centers: Cells, radii: NDArray[np.int64], rim: Path) -> Scores:
    """How likely each circle is to be burned, judged at some points of its rim."""
    clearances = sight.clearance_at(centers[:, None] + radii[:, None, None] * rim)
    return np.asarray(_BURN_RISK.take(clearances).mean(axis=1) * radii**1.5 * 1.8)


def _ease(sight: Sight, place: Vec2d, velocity: Vec2d, loop: Circle) -> float:
    """How easy a circle is to join: with little turning, and nothing in the way."""
    way = orbit(place, loop.center, loop.radius, loop.turn, sight.traits)
    length = math.sqrt(max(loop.center.get_dist_sqrd(place) - loop.radius**2, 16))
    path = np.linspace(0, length, 12)[:, None] * way + place
    return way.dot(velocity) / sight.traits.speed - float(TOUCH_COST[sight.clearance_at(path)].sum()) / 3
