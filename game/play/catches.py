"""What a catch is worth, and the named objects in it."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import product

from game.life.analysis.motion import objects_near
from game.life.geometry.cells import Cell, Cells, as_set
from game.play.catalog import aged, specimen, turned
from game.sim.catch import Catch
from game.sim.events import Caught

MIXED_HUES = ("orange", "green", "violet")
POINTS_PER_ASH = 2
LARGEST_FIND = 90  # cells
_POINTS_PER_FIRE = 4  # times the count to the power below, so that one large catch beats several small ones
_CATCH_POWER = 1.4
_HUE_CELLS = 4  # the fewest fire cells of a hue that count as one
_GAPS = (13, 5, 2)  # The wider ones join the parts of a shuttle, or the halves of a pentadecathlon.
_MOST_SEARCHED = 250  # cells; a larger catch is not searched at the wider gaps


def fire_points(cells: int) -> int:
    return round(_POINTS_PER_FIRE * math.pow(cells, _CATCH_POWER))


def points_of(catch: Catch) -> int:
    """What a catch is worth with no chain, and nothing for its hues."""
    return fire_points(catch.fire_count) + POINTS_PER_ASH * catch.ash_count


def is_good(caught: Caught) -> bool:
    """Whether a catch is worth a cheer."""
    return caught.weight >= 0.15 or bool(caught.bodies)


def hues_of(catch: Catch) -> tuple[str, ...]:
    """The hues of its fire, most first."""
    return tuple(
        hue
        for hue, count in catch.fire_by_hue.most_common()
        if count >= max(_HUE_CELLS, catch.fire_count / 25)
    )


def named_objects(cells: Cells, known: tuple[str, ...]) -> Iterator[tuple[str, set[Cell]]]:
    """Each object among some cells that is one of the known library patterns, in any phase and facing."""
    names, left = names_by_shape(known), as_set(cells)
    for gap in _GAPS:
        if gap == _GAPS[-1] or len(left) <= _MOST_SEARCHED:
            for group in list(objects_near(left, left, gap)):
                if len(group) <= LARGEST_FIND and (name := names.get(_shape_of(group))):
                    left -= group
                    yield name, group


@cache
def names_by_shape(names: tuple[str, ...]) -> dict[frozenset[Cell], str]:
    """It reads the library, so call it before play and the first catch will not have to."""
    return {
        _shape_of(as_set(turned(aged(name, phase) * (mirror, 1), quarters))): name
        for name in names
        for phase, mirror, quarters in product(range(specimen(name).period), (1, -1), range(4))
    }


def _shape_of(cells: set[Cell]) -> frozenset[Cell]:
    left, top = min(cells)
    return frozenset((x - left, y - top) for x, y in cells)
