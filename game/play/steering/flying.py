"""Steering a flyer around a circle, and clear of what is in the way."""

import math

import numpy as np
from numpy.typing import NDArray

from game.life.geometry.cells import Path, Point
from game.play.steering.sight import TOUCH_COST, Sight
from game.sim.flying.flyer import USUAL_TRAITS, FlightTraits
from game.sim.ticks import TICK
from game.sim.vectors import ZERO, Vec2d, between, with_length
from game.sim.wake import circle

DECISION_TICKS = 6
DECISION_TIME = DECISION_TICKS * TICK
_HEADINGS = circle(ZERO, 1)[::2]
_TIMES = np.linspace(0.04, 0.32, 8)[:, None]  # the moments ahead at which a way is judged
_URGENCY = np.linspace(0.5, 0.12, len(_TIMES))
_LANDINGS = np.array([[21], [25], [29]])  # cells along a dash


def orbit(
    place: Point, center: Point, radius: float, turn: int, traits: FlightTraits = USUAL_TRAITS
) -> Vec2d:
    """The way to steer to join a circle and follow it: clockwise for a `turn` of 1, or else -1."""
    inward = between(place, center)
    gap, inward = inward.length, with_length(inward if any(inward) else (1, 0), 1)
    if gap > radius * 1.5:
        return inward.rotated(-turn * math.asin(radius / gap))
    # The flyer drifts, so it must be steered a little into the curve.
    lead = math.atan(traits.speed / radius / traits.grip) + math.atan((gap - radius) / 4 / traits.scale)
    return inward.rotated(-turn * (math.pi / 2 - lead))


def easier_turn(sight: Sight, place: Vec2d, velocity: Vec2d, center: Vec2d, radius: float) -> int:
    """The way around a circle that is easier to join: with less turning, and less in the way."""

    def ease(turn: int) -> float:
        way = orbit(place, center, radius, turn, sight.traits)
        path = (
            np.linspace(0, math.sqrt(max(center.get_dist_sqrd(place) - radius**2, 16)), 12)[:, None] * way
            + place
        )
        return way.dot(velocity) / sight.traits.speed - float(TOUCH_COST[sight.clearance_at(path)].sum()) / 3

    return max((1, -1), key=ease)


def swerved(sight: Sight, place: Vec2d, velocity: Vec2d, wanted: Vec2d, can_dash: bool) -> tuple[Point, bool]:
    """The safe way that is nearest to the wanted one, and whether it takes a dash."""
    ways = np.concatenate(([wanted], _HEADINGS))
    costs = costs_of(ways, sight, place, velocity)
    if not costs[0].any():
        return wanted, False
    # Rounding makes ties fall the same way on every processor.
    best = int(
        (costs @ _URGENCY - ways @ (wanted + velocity * (0.45 / sight.traits.speed))).round(9).argmin()
    )
    if can_dash and costs[best, :4].max() >= TOUCH_COST[0]:
        room = sight.clearance_at(ways[:, None] * _LANDINGS * sight.traits.scale + place).min(axis=1)
        return Vec2d(*ways[(room + ways @ wanted).round(9).argmax()].tolist()), True
    return Vec2d(*ways[best].tolist()), False


def costs_of(ways: Path, sight: Sight, place: Vec2d, velocity: Vec2d) -> NDArray[np.float64]:
    """What each way would touch, at each of some moments ahead."""
    drift = (1 - np.exp(-sight.traits.grip * _TIMES)) / sight.traits.grip
    steering = sight.traits.speed * (_TIMES - drift)
    return TOUCH_COST.take(sight.clearance_at(ways[:, None] * steering + (drift * velocity + place)))
