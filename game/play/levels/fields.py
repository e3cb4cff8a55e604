"""The kinds of value that a level file is made of, with their limits."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, Strict, ValidationInfo

from game.life.colors import NAMES
from game.life.geometry import Cell

MAX_SIDE = 512
MAX_GENERATIONS = 10_000


class Table(BaseModel):
    """A TOML table. A key that it does not know is an error, since it is likely a typing mistake."""

    model_config = ConfigDict(extra="forbid", frozen=True)


def _known_color(name: str) -> str:
    if name not in NAMES:
        raise ValueError(f"unknown color {name!r}; choose from {', '.join(NAMES)}")
    return name


def _known_zone(name: str, info: ValidationInfo) -> str:
    zones = (info.context or {}).get("zones", ())
    if name not in zones:
        raise ValueError(f"there is no zone {name!r} under [zones]")
    return name


Whole = Annotated[int, Strict()]
Coordinate = Annotated[Whole, Field(ge=-MAX_SIDE, le=MAX_SIDE)]
Length = Annotated[Whole, Field(ge=1, le=MAX_SIDE)]
Generation = Annotated[Whole, Field(ge=0, le=MAX_GENERATIONS)]
Place = tuple[Coordinate, Coordinate]
Rectangle = tuple[Coordinate, Coordinate, Length, Length]
Name = Annotated[str, Field(min_length=1, max_length=32)]
Sentence = Annotated[str, Field(min_length=1, max_length=100)]
Color = Annotated[str, AfterValidator(_known_color)]
ZoneName = Annotated[str, AfterValidator(_known_zone)]


def marks_in(picture: str) -> dict[Cell, str]:
    """The characters of a text picture, apart from dots and spaces."""
    rows = picture.splitlines()
    return {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark not in ". "}
