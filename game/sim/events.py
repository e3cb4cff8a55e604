"""What happened during a tick. The UI turns these into effects; nothing in the world listens to them."""

from dataclasses import dataclass
from enum import StrEnum

from game.life.geometry.cells import Cell, Path, Point


class Event:
    """Something that happened. A mode may add kinds of its own."""


@dataclass(frozen=True)
class Beat(Event):
    """The cells stepped."""

    generation: int


@dataclass(frozen=True)
class Dashed(Event):
    """A dash began."""

    place: Point


@dataclass(frozen=True)
class Marked(Event):
    """A cell was marked in focus, to be cut later."""

    cell: Cell


@dataclass(frozen=True)
class Cut(Event):
    """A beam removed a cell."""

    origin: Point
    cell: Cell
    color: int


@dataclass(frozen=True)
class Chipped(Event):
    """A cut took one point of health from a cell that lives on."""

    origin: Point
    cell: Cell


@dataclass(frozen=True)
class Thrown(Event):
    """Something was thrown."""

    place: Point


@dataclass(frozen=True)
class Landed(Event):
    """A thrown bead made a cell, or dyed one."""

    cell: Cell
    color: int


@dataclass(frozen=True)
class PickedUp(Event):
    """A bead was picked up or handed in."""

    place: Point
    color: int


@dataclass(frozen=True)
class Pulsed(Event):
    """A pulse cleared the cells around a player."""

    place: Point
    radius: float
    cells: tuple[tuple[Cell, int], ...]


@dataclass(frozen=True, eq=False)
class Encircled(Event):
    """A player's loop closed, and removed the cells inside it."""

    place: Point
    cells: tuple[tuple[Cell, int], ...]
    loop: Path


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
class Refused(Event):
    """An action did nothing."""

    place: Point
    reason: Reason


@dataclass(frozen=True)
class Collapsed(Event):
    """A cut has doomed a whole pattern."""

    place: Point
    cells: tuple[tuple[Cell, int], ...]  # with their colors


@dataclass(frozen=True)
class Scored(Event):
    """Points were won or lost."""

    place: Point
    points: int
    combo: int
    is_daring: bool = False  # for a kill without focus


@dataclass(frozen=True)
class Kicked(Event):
    """A birth pushed a body."""

    place: Point


@dataclass(frozen=True)
class Hurt(Event):
    """A player lost a hull point."""

    cell: Cell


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
