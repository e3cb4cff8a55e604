"""The flowers that endless mode is about."""

from dataclasses import dataclass

from game.life.edits import Edit, erase
from game.life.geometry.cells import Area, as_set
from game.modes.campaign.level import Placement
from game.sim.terrain import Terrain

BED = Area(-12, -6, 24, 13)
# Far enough apart that one missed ship seldom takes them all.
_PLANTING = (("pond", (-11, -5)), ("loaf", (7, -5)), ("beehive", (-11, 3)), ("pond", (7, 2)))


@dataclass
class Flower:
    cells: Edit
    is_standing: bool = True

    @property
    def area(self) -> Area:
        return Area.bounding(self.cells.cells)


class Garden:
    def __init__(self, terrain: Terrain) -> None:
        self.flowers = [
            Flower(Placement(name=name, at=at, color="green").pattern().as_edit()) for name, at in _PLANTING
        ]
        self._terrain = terrain
        self.replant()

    @property
    def standing(self) -> list[Flower]:
        return [flower for flower in self.flowers if flower.is_standing]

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
