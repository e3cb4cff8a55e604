"""Which cells count as neighbors, and the shapes that live ones can make.

A *shape* is the live neighbors of a cell, as nine bits in reading order with the middle one clear.
"""

from enum import Enum
from functools import cache

Shapes = frozenset[int]

_NW, _N, _NE, _W, _, _E, _SW, _S, _SE = (1 << place for place in range(9))
_CLOCKWISE = (_N, _NE, _E, _SE, _S, _SW, _W, _NW)
_ALL = sum(_CLOCKWISE)

# Alan Hensel's letters, each with one of its shapes. Above four neighbors a letter means the complement.
_LETTERED = {
    1: {"c": _NE, "e": _N},
    2: {"a": _N | _NE, "c": _NE | _SE, "e": _N | _E, "i": _N | _S, "k": _N | _SE, "n": _NE | _SW},
    3: {
        "a": _N | _NE | _E,
        "c": _NE | _SE | _SW,
        "e": _N | _E | _S,
        "i": _N | _NE | _NW,
        "j": _N | _NE | _W,
        "k": _N | _E | _SW,
        "n": _N | _NE | _SE,
        "q": _N | _NE | _SW,
        "r": _N | _NE | _S,
        "y": _N | _SE | _SW,
    },
    4: {
        "a": _N | _NE | _E | _SE,
        "c": _NE | _SE | _SW | _NW,
        "e": _N | _E | _S | _W,
        "i": _N | _NE | _SE | _S,
        "j": _N | _NE | _S | _W,
        "k": _N | _NE | _SE | _W,
        "n": _N | _NE | _SE | _NW,
        "q": _N | _NE | _E | _SW,
        "r": _N | _NE | _E | _S,
        "t": _N | _NE | _S | _NW,
        "w": _N | _NE | _SW | _W,
        "y": _N | _NE | _SE | _SW,
        "z": _N | _NE | _S | _SW,
    },
}


class Neighborhood(Enum):
    """The cells that count as neighbors. Each value is the shape with all of them alive."""

    MOORE = _ALL
    HEXAGONAL = _ALL - _NE - _SW
    VON_NEUMANN = _N | _E | _S | _W

    @property
    def size(self) -> int:
        return self.value.bit_count()

    @property
    def offsets(self) -> list[tuple[int, int]]:
        return [(place % 3 - 1, place // 3 - 1) for place in range(9) if self.value >> place & 1]


@cache
def shapes_of(neighborhood: Neighborhood, count: int) -> Shapes:
    """Every way for this many neighbors to be alive."""
    return frozenset(s for s in range(512) if s.bit_count() == count and not s & ~neighborhood.value)


@cache
def letters_of(count: int) -> dict[str, Shapes]:
    """The shapes that each letter after this count stands for, in alphabetical order."""
    flip = _ALL if count > 4 else 0
    examples = _LETTERED.get(min(count, 8 - count), {})
    return {letter: _images(shape ^ flip) for letter, shape in examples.items()}


def _images(shape: int) -> Shapes:
    """A shape turned and mirrored in every way."""
    places = [place for place, bit in enumerate(_CLOCKWISE) if shape & bit]
    return frozenset(
        sum(_CLOCKWISE[(way * place + turn) % 8] for place in places)
        for way in (1, -1)
        for turn in (0, 2, 4, 6)
    )
