"""What happened during a tick. Modes score these, and the UI turns them into effects and sounds."""

from dataclasses import dataclass
from enum import StrEnum

from game.life.geometry.cells import Cell, Path, Point
from game.sim.catch import Catch

# The commonest causes. Any other is the name of a creature or of an upgrade.
BIRTH, FIRE_TOUCH, LOOP, DASH, PLOWING, HIT = "birth", "fire", "loop", "dash", "plowing", "hit"


class Event:
    """Something that happened. A mode may add kinds of its own."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Act(Event):
    """Something that one player did, or that was done to them."""

    actor: int  # the player's key


@dataclass(frozen=True)
class Beat(Event):
    """The cells stepped."""

    generation: int


@dataclass(frozen=True)
class Dashed(Act):
    """A dash began."""

    place: Point


@dataclass(frozen=True)
class Marked(Act):
    """A cell was marked in focus, to be cut later."""

    cell: Cell


@dataclass(frozen=True)
class Cut(Act):
    """A beam removed a cell."""

    origin: Point
    cell: Cell
    color: int


@dataclass(frozen=True)
class Chipped(Act):
    """A cut took one point of health from a cell that lives on."""

    origin: Point
    cell: Cell


@dataclass(frozen=True)
class Thrown(Act):
    """A bead or an item was thrown from one place toward another."""

    place: Point
    target: Point
    color: int


@dataclass(frozen=True)
class Landed(Act):
    """A thrown bead made a cell, or dyed one."""

    cell: Cell
    color: int


@dataclass(frozen=True)
class PickedUp(Act):
    """A bead was picked up or handed in."""

    place: Point
    color: int


@dataclass(frozen=True)
class Pulsed(Act):
    """A pulse cleared the cells around a player."""

    place: Point
    radius: float
    cells: tuple[tuple[Cell, int], ...]


@dataclass(frozen=True, eq=False)
class Caught(Act):
    """A player took what was inside a loop, which may be nothing. An upgrade can catch with no loop."""

    place: Point
    loop: Path | None
    catch: Catch
    cause: str = LOOP
    # A mode that scores catches fills these in.
    bodies: tuple[Point, ...] = ()  # where each creature in it was
    points: int = 0
    chain: int = 0
    weight: float = 0  # how large it is for its mode, where 1 is a good one
    finds: tuple[str, ...] = ()  # the named objects that were whole in it

    @property
    def is_empty(self) -> bool:
        return not (len(self.catch.cells) or self.points)


@dataclass(frozen=True, eq=False)
class Plowed(Act):
    """A flyer knocked cells out without catching them."""

    catch: Catch
    cause: str


@dataclass(frozen=True, eq=False)
class WakeLost(Act):
    """The older part of a wake was burned or cut off, at the last of these points."""

    points: Path
    cause: str


@dataclass(frozen=True)
class Chose(Act):
    """A player took one of the things on offer."""

    name: str


class Reason(StrEnum):
    """Why an action did nothing. It costs nothing either."""

    NO_TARGET = "no live cell there"
    TOO_FAR = "too far"
    RECHARGING = "recharging"
    NO_CUTS = "no cuts left"
    ARMORED = "armored: dye it first"
    NO_BEAD = "no bead to throw"
    NO_PULSE = "collapses charge the pulse"
    NO_LIGHT = "too little light to dash"
    EMPTY_HAND = "nothing to throw yet"


@dataclass(frozen=True)
class Refused(Act):
    """An action did nothing."""

    place: Point
    reason: Reason


@dataclass(frozen=True)
class Collapsed(Act):
    """A cut has doomed a whole pattern."""

    place: Point
    cells: tuple[tuple[Cell, int], ...]  # with their colors


@dataclass(frozen=True)
class Scored(Act):
    """Points were won or lost."""

    place: Point
    points: int
    combo: int
    is_daring: bool = False  # for a kill without focus


@dataclass(frozen=True)
class Kicked(Event):
    """A birth pushed a body."""

    place: Point
    actor: int | None = None  # if it was a player's


@dataclass(frozen=True)
class Hurt(Act):
    """A player was hit. The place is that of what hit them."""

    place: Point
    cause: str


@dataclass(frozen=True)
class Won(Event):
    """The run is won."""


@dataclass(frozen=True)
class Lost(Event):
    """The run is lost."""

    cause: str
    place: Point


@dataclass(frozen=True)
class Achieved(Event):
    """One of several goals is met."""

    place: Point


@dataclass(frozen=True)
class Announced(Event):
    """A wave of endless mode is coming."""

    wave: int


@dataclass(frozen=True)
class Wilted(Event):
    """A flower of the endless garden has fallen."""

    place: Point
