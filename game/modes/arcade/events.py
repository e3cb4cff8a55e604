"""What can happen in Arcade, beyond the events of flying and of creatures."""

from dataclasses import dataclass

from game.life.geometry.cells import Point
from game.sim.events import Act, Event


@dataclass(frozen=True)
class ItemLanded(Act):
    """A thrown item landed."""

    place: Point
    color: int


@dataclass(frozen=True)
class Mended(Act):
    """A flyer got a hull point back."""


@dataclass(frozen=True)
class RingFilled(Event):
    """Enough of a mixed color was caught for an upgrade."""

    hue: str


@dataclass(frozen=True)
class LessonsEnded(Event):
    """A first run's lessons are over, and its light begins to drain."""


@dataclass(frozen=True)
class LandEntered(Event):
    """The flyers have grown, and are in the middle of the next land."""

    number: int


@dataclass(frozen=True)
class GuardianWoke(Event):
    """A guardian has built itself, out of sight."""

    place: Point
    is_again: bool  # since its fight had stalled


@dataclass(frozen=True)
class GuardianStruck(Event):
    """One of a guardian's machines has stopped working."""

    place: Point
    share: float  # of them all


@dataclass(frozen=True)
class GuardianBeaten(Event):
    """A guardian is beaten."""

    name: str
    place: Point
