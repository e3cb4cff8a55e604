"""Arithmetic on points."""

import math

from game.life.geometry.cells import Point


def between(start: Point, end: Point) -> Point:
    return end[0] - start[0], end[1] - start[1]


def scaled(vector: Point, factor: float) -> Point:
    return vector[0] * factor, vector[1] * factor


def moved(point: Point, vector: Point, factor: float = 1.0) -> Point:
    return point[0] + vector[0] * factor, point[1] + vector[1] * factor


def with_length(vector: Point, length: float) -> Point:
    """The same direction at another length. Zero has no direction and stays zero."""
    present = math.hypot(*vector)
    return scaled(vector, length / present) if present else vector


def at_most(vector: Point, length: float) -> Point:
    return with_length(vector, length) if math.hypot(*vector) > length else vector


def along_an_axis(vector: Point) -> Point:
    """The nearest of the four unit directions."""
    x, y = vector
    return (math.copysign(1, x), 0) if abs(x) >= abs(y) else (0, math.copysign(1, y))


def dot(first: Point, second: Point) -> float:
    return first[0] * second[0] + first[1] * second[1]
