"""A rectangle on screen."""

from typing import NamedTuple

from game.life.geometry.cells import Point


class Rect(NamedTuple):
    """A top-left corner and a size, in layout units with y down."""

    x: float
    y: float
    width: float
    height: float

    @staticmethod
    def around(center: Point, width: float, height: float | None = None) -> "Rect":
        height = width if height is None else height
        return Rect(center[0] - width / 2, center[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def grown(self, margin: float) -> "Rect":
        return Rect(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def overlaps(self, other: "Rect") -> bool:
        return (
            self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom
        )

    def nearest(self, point: Point) -> Point:
        """Returns the point itself if it is inside, or else the closest one on the edge."""
        return min(max(point[0], self.x), self.right), min(max(point[1], self.y), self.bottom)
