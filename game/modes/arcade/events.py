"""What can happen in Arcade, beyond the events of flying and of creatures."""

from dataclasses import dataclass

from game.life.geometry.cells import Point
from game.sim.events import Act, Event


@dataclass(frozen=True)
class Unpacked(Act):
    """A thrown object landed, and dyed the cells around it."""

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
class LandEntered(Event):
    """The flyers reached a land that they had not been in."""

    number: int


@dataclass(frozen=True)
class GuardianWoke(Event):
    """The flyers came near a guardian, which started."""

    place: Point


@dataclass(frozen=True)
class GuardianStruck(Act):
    """A player wounded a guardian."""

    place: Point
    remark: str
    is_heavy: bool


@dataclass(frozen=True)
class GuardianBeaten(Event):
    """A guardian is beaten."""

    name: str
    place: Point
