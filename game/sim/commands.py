"""What a player wants during one tick. Keys, the autopilot and bots all speak this."""

from dataclasses import dataclass
from enum import StrEnum

from game.life.geometry.cells import Point


class Verb(StrEnum):
    MOVE = "move"
    CUT = "cut"
    FOCUS = "focus"
    DASH = "dash"
    THROW = "throw"
    PULSE = "pulse"


@dataclass(frozen=True, slots=True)
class Command:
    move: Point = (0.0, 0.0)  # a direction; lengths up to 1 give part of the full speed
    aim: Point | None = None  # a place on the board
    dash: bool = False  # pressed in this tick
    cut: bool = False  # pressed in this tick
    sweep: bool = False  # the cut button is held
    focus: bool = False  # held
    throw: bool = False  # pressed in this tick
    pulse: bool = False  # pressed in this tick
    endless_focus: bool = False  # an assist: the meter does not drain
    shielded: bool = False  # an assist: a hit costs no hull


IDLE = Command()
