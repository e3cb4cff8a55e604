"""Looking into a catch: the named objects in it, what the hand gets, and the fire that it leads to."""

from collections import Counter

import numpy as np

from game.life.color.codes import CODES, HUE_NAMES, name_of
from game.life.geometry.cells import Area, Cell, as_array
from game.modes.arcade import catalog
from game.modes.arcade.throws import Item
from game.sim.fire import ASH, Catch, FireMap, spread

Finds = dict[str, set[Cell]]  # the cells of one object of each name

_INTEREST = {"spaceships": 2, "oscillators": 1}
_JUMP = 3  # cells; the widest gap that still counts as touching


def whole_finds(catch: Catch, fire: FireMap) -> Finds:
    """The named objects of a catch, but not those that are a piece cut from something larger."""
    return {
        name: cells
        for name, cells in catalog.named_objects(catch.cells)
        if not fire.kinds_in(Area.bounding(as_array(cells)).grown(1)).any()
    }


def best_item(catch: Catch, finds: Finds) -> Item:
    """The most interesting find, in the primary color that is nearest to its commonest one."""

    def interest(name: str) -> tuple[int, int, str]:
        return _INTEREST.get(catalog.specimen(name).kind, 0), len(finds[name]), name

    best = max(finds, key=interest)
    caught = zip(map(tuple, catch.cells.tolist()), catch.colors.tolist(), strict=True)
    colors = Counter(color for cell, color in caught if cell in finds[best])
    return Item(best, _primary_near(colors.most_common(1)[0][0]))


def take_touching(catch: Catch, fire: FireMap, reach: int) -> Catch:
    """Takes the fire of a catch's colors that touches it, or touches what does, out to some cells away."""
    area = Area.bounding(catch.cells).grown(reach)
    is_fuel = (fire.kinds_in(area) > ASH) & np.isin(fire.grid.picture(area), catch.colors[catch.is_fire])
    xs, ys = (catch.cells[catch.is_fire] - area[:2]).T
    reached = np.zeros_like(is_fuel)
    reached[ys, xs] = True
    reached = spread(reached, _JUMP + 1)
    for _ in range(reach // _JUMP):
        reached = spread(reached, _JUMP) & is_fuel
    return fire.take(area, reached)


def _primary_near(color: int) -> int:
    """A mixed color must be born, so the hand holds the primary after it on the wheel."""
    name = name_of(color)
    index = HUE_NAMES.index(name) if name in HUE_NAMES else 0
    return CODES[HUE_NAMES[(index + index % 2) % len(HUE_NAMES)]]
