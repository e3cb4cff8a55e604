"""Endless mode's garden: its flowers, and its orders for mixed colors."""

import random
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from game.life.color.blends import wheel
from game.life.color.codes import name_of
from game.life.edits import Edit, erase
from game.life.geometry.cells import Area, Cell, as_set, center_of
from game.modes.endless.waves import PRIMARIES
from game.play.catalog import placed
from game.sim.events import Landed, PickedUp
from game.sim.terrain import Terrain

BED = Area(-12, -6, 24, 13)
# Far enough apart that one missed ship seldom takes them all.
_PLANTING = (("pond", (-11, -5)), ("loaf", (7, -5)), ("beehive", (-11, 3)), ("pond", (7, 2)))
RECIPES = {wheel(pair): pair for pair in combinations(PRIMARIES, 2)}
_MIXING_REACH, _MIXING_TIME = 2, 4  # cells and generations from a bead's landing


@dataclass
class Flower:
    """A still life in the garden, which falls when it loses a cell."""

    cells: Edit
    is_standing: bool = True

    @property
    def area(self) -> Area:
        return Area.bounding(self.cells.cells)


class Garden:
    """The flowers that the player defends."""

    def __init__(self, terrain: Terrain) -> None:
        self.flowers = [Flower(placed(name, at, "green").as_edit()) for name, at in _PLANTING]
        self._terrain = terrain
        self.replant()

    @property
    def standing(self) -> list[Flower]:
        return [flower for flower in self.flowers if flower.is_standing]

    @property
    def cells(self) -> set[Cell]:
        """Those of the flowers that stand."""
        return set[Cell]().union(*(as_set(flower.cells.cells) for flower in self.standing))

    def replant(self) -> None:
        """Sweeps the bed and brings back every flower."""
        grid = self._terrain.grid
        grid.apply(Edit.joined([erase(BED.grown(2).cells()), *(flower.cells for flower in self.flowers)]))
        for flower in self.flowers:
            flower.is_standing = True

    def newly_fallen(self) -> list[Flower]:
        live = self._terrain.live(BED).keys()
        fallen = [flower for flower in self.standing if not as_set(flower.cells.cells) <= live]
        for flower in fallen:
            flower.is_standing = False
        return fallen


class _Dye(NamedTuple):
    """A thrown bead that may yet have a child of a mixed color."""

    area: Area
    hues: set[str]  # that it could be a parent of, and that were not there already
    until: int  # a generation
    thrower: int


class Order:
    """The mixed colors that the garden asks for next. Each must be born of a bead that the player threw."""

    def __init__(self, seed: str, number: int) -> None:
        chance = random.Random(f"{seed}/order {number}")
        self.number = number
        self.colors = chance.sample(sorted(RECIPES), min(1 + number // 3, len(RECIPES)))
        self.wanted = self.colors.copy()
        self._dyes: list[_Dye] = []

    def note(self, landed: Landed, terrain: Terrain) -> None:
        area = Area.around(landed.cell, _MIXING_REACH)
        hues = {hue for hue in self.wanted if name_of(landed.color) in RECIPES[hue]}
        present = set(map(name_of, terrain.live(area.grown(_MIXING_TIME)).values()))
        self._dyes.append(_Dye(area, hues - present, terrain.grid.generation + _MIXING_TIME, landed.actor))

    def fill(self, terrain: Terrain) -> list[PickedUp]:
        """Takes the wanted colors that have just been born. Call it after each generation."""
        self._dyes = [dye for dye in self._dyes if terrain.grid.generation <= dye.until]
        filled = []
        for dye in self._dyes:
            for cell, code in terrain.live(dye.area).items():
                if (hue := name_of(code)) in dye.hues and hue in self.wanted:
                    self.wanted.remove(hue)
                    filled.append(PickedUp(center_of(cell), code, actor=dye.thrower))
        return filled
