"""What happened during a tick. The UI turns these into effects; nothing in the world listens to them."""

from dataclasses import dataclass
from enum import StrEnum

from game.life.geometry import Cell, Point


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


class Reason(StrEnum):
    """Why an action did nothing. It costs nothing either."""

    NO_TARGET = "no live cell there"
    TOO_FAR = "too far"
    RECHARGING = "recharging"
    NO_CUTS = "no cuts left"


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


Event = Beat | Dashed | Marked | Cut | Refused | Collapsed | Scored | Kicked | Hurt | Won | Lost
