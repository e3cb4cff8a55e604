"""The kinds of value that a level file is made of, with their limits."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, Strict, ValidationInfo

from game.life.colors import NAMES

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
