"""What creatures do, and what befalls them."""

from dataclasses import dataclass

from game.life.geometry.cells import Point
from game.sim.events import Act, Event


@dataclass(frozen=True)
class Warned(Event):
    """A creature is about to appear, or to strike."""

    place: Point
    cause: str


@dataclass(frozen=True)
class Charged(Event):
    """A lancer began its charge."""

    place: Point


@dataclass(frozen=True)
class Bitten(Act):
    """A mite reached a flyer."""

    place: Point


@dataclass(frozen=True)
class Destroyed(Act):
    """A player destroyed a creature without catching it."""

    place: Point
    cause: str
