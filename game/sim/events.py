"""What happened during a tick. The UI turns these into effects; nothing in the world listens to them."""

from dataclasses import dataclass
from enum import StrEnum

from game.life.geometry.cells import Cell, Point


@dataclass(frozen=True)
class Beat:
    generation: int


@dataclass(frozen=True)
class Dashed:
    place: Point


@dataclass(frozen=True)
class Marked:
    cell: Cell


@dataclass(frozen=True)
class Cut:
    origin: Point
    cell: Cell
    color: int


@dataclass(frozen=True)
class Chipped:
    """A cut took one point of health from a cell that lives on."""

    origin: Point
    cell: Cell


@dataclass(frozen=True)
class Thrown:
    place: Point


@dataclass(frozen=True)
class Landed:
    cell: Cell
    color: int


@dataclass(frozen=True)
class PickedUp:
    place: Point
    color: int


@dataclass(frozen=True)
class Pulsed:
    place: Point
    radius: float
    cells: tuple[tuple[Cell, int], ...]


class Reason(StrEnum):
    """Why an action did nothing. It costs nothing either."""

    NO_TARGET = "no live cell there"
    TOO_FAR = "too far"
    RECHARGING = "recharging"
    NO_CUTS = "no cuts left"
    ARMORED = "armored: dye it first"
    NO_BEAD = "no bead to throw"
    NO_PULSE = "collapses charge the pulse"


@dataclass(frozen=True)
class Refused:
    place: Point
    reason: Reason


@dataclass(frozen=True)
class Collapsed:
    """A cut has doomed a whole pattern."""

    place: Point
    cells: tuple[tuple[Cell, int], ...]  # with their colors


@dataclass(frozen=True)
class Scored:
    place: Point
    points: int
    combo: int


@dataclass(frozen=True)
class Kicked:
    place: Point


@dataclass(frozen=True)
class Hurt:
    cell: Cell


@dataclass(frozen=True)
class Won:
    pass


@dataclass(frozen=True)
class Lost:
    cause: str
    place: Point


@dataclass(frozen=True)
class Achieved:
    """One of several goals is met."""

    place: Point


@dataclass(frozen=True)
class Announced:
    wave: int


@dataclass(frozen=True)
class Wilted:
    """A flower of the endless garden has fallen."""

    place: Point


Action = Dashed | Marked | Cut | Chipped | Thrown | Pulsed | Refused
Consequence = Collapsed | Scored | Landed | PickedUp | Kicked | Hurt
Event = Beat | Action | Consequence | Achieved | Announced | Wilted | Won | Lost
