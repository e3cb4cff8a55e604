"""Endless mode's garden: its flowers, its orders for beads, and the upgrades that a filled order buys."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

from game.life.color.blends import wheel
from game.life.color.codes import HUE_NAMES, name_of
from game.life.edits import Edit, erase
from game.life.geometry.cells import Area, as_set
from game.modes.campaign.level import Placement
from game.modes.endless.waves import PRIMARIES
from game.sim import tuning
from game.sim.beads import BeadString
from game.sim.entities import Scene
from game.sim.player import Player
from game.sim.terrain import Terrain

BED = Area(-12, -6, 24, 13)
# Far enough apart that one missed ship seldom takes them all.
_PLANTING = (("pond", (-11, -5)), ("loaf", (7, -5)), ("beehive", (-11, 3)), ("pond", (7, 2)))
_LONGEST = 4
_FIRST_MIXED = 3  # the first order that may ask for a mixed color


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


@dataclass(frozen=True)
class EndlessUpgrade:
    """A reward for a filled order."""

    name: str
    effect: str
    apply: Callable[[Player, Garden], None]
    most: int = 3  # times that it can be taken


def _raising(trait: str, amount: float) -> Callable[[Player, Garden], None]:
    return lambda player, _garden: setattr(player.traits, trait, getattr(player.traits, trait) + amount)


def _mend(player: Player, _garden: Garden) -> None:
    player.traits.hull += 1
    player.character.hull = player.traits.hull


def _stock_pulses(player: Player, _garden: Garden) -> None:
    player.traits.pulses += 1
    player.pulse_charge = player.traits.pulses * tuning.COLLAPSES_PER_PULSE


REPLANT = EndlessUpgrade(
    "Replant", "Sweeps the bed and regrows every flower", lambda _player, garden: garden.replant(), most=10**6
)
UPGRADES = (
    EndlessUpgrade("Long beam", "Cuts reach one cell farther", _raising("reach", 1)),
    EndlessUpgrade("Spare cut", "One more cut in hand", _raising("charges", 1)),
    EndlessUpgrade("Quick charge", "Cuts come back half a second sooner", _raising("recharge_time", -0.5)),
    EndlessUpgrade("Deep focus", "Focus lasts three seconds longer", _raising("focus_time", 3)),
    EndlessUpgrade("Swift", "Fly two cells a second faster", _raising("speed", 2)),
    EndlessUpgrade("Light feet", "Dash again with almost no rest", _raising("dash_rest", -0.35), most=1),
    EndlessUpgrade("Wide pulse", "A pulse clears one cell farther out", _raising("pulse_radius", 1)),
    EndlessUpgrade("Pulse store", "Hold one more pulse, and fill them all", _stock_pulses, most=2),
    EndlessUpgrade("Thick hull", "One more hull point, and all mended", _mend, most=2),
    REPLANT,
)
