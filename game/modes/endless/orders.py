"""Color orders: beads to bring to the garden."""

import random
from itertools import combinations

from game.life.color.blends import wheel
from game.life.color.codes import HUE_NAMES, name_of
from game.modes.endless.waves import PRIMARIES
from game.sim.beads import BeadString
from game.sim.entities import Scene

_LONGEST = 4
_FIRST_MIXED = 3  # the first order that may ask for a mixed color


class Order:
    """The colors that the garden asks for next."""

    def __init__(self, seed: str, number: int) -> None:
        chance = random.Random(f"{seed}/order {number}")
        self.number = number
        self.colors = chance.sample(
            HUE_NAMES if number >= _FIRST_MIXED else PRIMARIES, min(2 + number // 4, _LONGEST)
        )
        self.wanted = self.colors.copy()

    def take_from(self, string: BeadString, scene: Scene) -> str | None:
        """Fills one color, with a bead of it or with two that mix to it, and returns that color."""
        names = [name_of(bead.color) for bead in string.beads]
        for count in (1, 2):
            for chosen in combinations(range(len(names)), count):
                parents = [names[index] for index in chosen]
                if (color := wheel(parents)) in self.wanted and (count == 1 or color not in parents):
                    for index in reversed(chosen):
                        string.take(scene, index)
                    self.wanted.remove(color)
                    return color
        return None
