"""The finds in a catch, and which of them the hand gets."""

from collections import Counter

from game.life.color.codes import CODES, HUE_NAMES, name_of
from game.life.geometry.cells import Area, Cell, as_array
from game.modes.arcade.lands import FINDABLE
from game.modes.arcade.throws import Item
from game.play import catalog
from game.play.catches import named_objects
from game.sim.catch import Catch
from game.sim.flying.fire import FireMap

Finds = dict[str, set[Cell]]  # the cells of one object of each name

_INTEREST = {"spaceships": 2, "oscillators": 1}


def whole_finds(catch: Catch, fire: FireMap) -> Finds:
    """The named objects of a catch, but not those that are a piece cut from something larger."""
    return {
        name: cells
        for name, cells in named_objects(catch.cells, FINDABLE)
        if not fire.kinds_in(Area.bounding(as_array(cells)).grown(1)).any()
    }


def best_item(catch: Catch, finds: Finds) -> Item:
    """The most interesting find, in the primary color that is nearest to its commonest one."""

    def interest(name: str) -> tuple[int, int, str]:
        return _INTEREST.get(catalog.specimen(name).kind, 0), len(finds[name]), name

    best = max(finds, key=interest)
    colors = Counter(color for cell, color in catch.items() if cell in finds[best])
    return Item(best, _primary_near(colors.most_common(1)[0][0]))


def _primary_near(color: int) -> int:
    """A mixed color must be born, so the hand holds the primary after it on the wheel."""
    name = name_of(color)
    index = HUE_NAMES.index(name) if name in HUE_NAMES else 0
    return CODES[HUE_NAMES[(index + index % 2) % len(HUE_NAMES)]]
