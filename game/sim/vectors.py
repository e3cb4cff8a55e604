"""pymunk's vector, and the few operations that it lacks."""

import math
from collections.abc import Callable
from functools import partial

from pymunk import Vec2d

from game.life.geometry.cells import Point

__all__ = ["ZERO", "Vec2d", "along_an_axis", "as_vector", "at_most", "between", "with_length"]

ZERO = Vec2d(0.0, 0.0)
as_vector: Callable[[Point], Vec2d] = partial(tuple.__new__, Vec2d)  # twice as quick as calling Vec2d


def between(start: Point, end: Point) -> Vec2d:
    """The vector from one point to another."""
    return as_vector((end[0] - start[0], end[1] - start[1]))


def with_length(vector: Point, length: float) -> Vec2d:
    """The same direction at another length. Zero has no direction and stays zero."""
    x, y = vector
    present = math.hypot(x, y)
    return as_vector((x * (length / present), y * (length / present))) if present else ZERO


def at_most(vector: Point, length: float) -> Vec2d:
    """The vector, shortened if it is longer than this."""
    return with_length(vector, length) if math.hypot(*vector) > length else as_vector(vector)


def along_an_axis(vector: Point) -> Vec2d:
    """The nearest of the four unit directions."""
    x, y = vector
    return Vec2d(math.copysign(1, x), 0) if abs(x) >= abs(y) else Vec2d(0, math.copysign(1, y))
