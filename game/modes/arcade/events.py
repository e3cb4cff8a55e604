"""What can happen in Arcade, beyond the events of flying."""

from dataclasses import dataclass

from game.life.geometry.cells import Path, Point
from game.sim.events import Event
from game.sim.fire import Catch


@dataclass(frozen=True, eq=False)
class Caught(Event):
    """A catch was scored."""

    place: Point
    loop: Path | None
    catch: Catch
    points: int
    hues: tuple[str, ...]
    chain: int
    creatures: tuple[Point, ...]  # where each was
    finds: tuple[str, ...]  # the named objects that were whole in it


@dataclass(frozen=True)
class Unpacked(Event):
    """A thrown object landed, and dyed the cells around it."""

    place: Point
    color: int


@dataclass(frozen=True)
class Warned(Event):
    """A creature is about to appear, or to strike."""

    place: Point


@dataclass(frozen=True)
class Charged(Event):
    """A lancer began its charge."""

    place: Point


@dataclass(frozen=True)
class Bitten(Event):
    """A mite reached the flyer, and took some light."""

    place: Point


@dataclass(frozen=True)
class Destroyed(Event):
    """A creature was destroyed without being caught."""

    place: Point


@dataclass(frozen=True)
class Mended(Event):
    """The flyer got a hull point back."""


@dataclass(frozen=True)
class RingFilled(Event):
    """Enough of a mixed color was caught for an upgrade."""

    hue: str


@dataclass(frozen=True)
class LandEntered(Event):
    """The flyer reached a ring that it had not been in."""

    ring: int


@dataclass(frozen=True)
class GuardianWoke(Event):
    """The flyer came near a guardian, which started."""

    number: int
    place: Point


@dataclass(frozen=True)
class CoreCaught(Event):
    """One of a guardian's cores was looped, which cracked it or took it."""

    place: Point
    is_taken: bool


@dataclass(frozen=True)
class GuardianBeaten(Event):
    """A guardian's last core was looped."""

    number: int
    place: Point
