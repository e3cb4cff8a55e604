"""What a filled order buys. Most are Arcade's upgrades, made to suit a character that cuts."""

import math
from collections import Counter
from enum import Enum
from typing import NamedTuple

from game.life.analysis.motion import objects_near
from game.life.edits import erase
from game.life.geometry.cells import Area, Cell, Point, cell_at, center_of
from game.modes.endless.garden import BED, Garden
from game.sim.commands import Verb
from game.sim.events import Collapsed, Event, Hurt, Pulsed
from game.sim.ticks import TICK
from game.sim.vectors import Vec2d
from game.sim.walking import tuning
from game.sim.walking.player import Player
from game.sim.world import World

_HUSH_TIME, _ECHO_DELAY, _EATER_REST = 1.5, 1.0, 8.0  # seconds
_BACKLASH_RADIUS, _ECHO_RADIUS, _EATER_ORBIT = 7.0, 5.0, 3.2
_LARGEST_TAKEN = 24  # cells; more than any ship, and less than a gun or a puffer


class Card(NamedTuple):
    """An upgrade's name and description, and the number of times that it can be taken."""

    name: str
    effect: str
    most: float = 1


class EndlessUpgrade(Enum):
    """An upgrade of endless mode. None of them harms a flower."""

    WAKE = Card("Wake", "Loop ships outside the garden to catch them")
    SCYTHE = Card("Scythe", "A dash destroys the ships that it crosses")
    PLOW = Card("Plow", "Still debris crumbles as you touch it")
    EATER = Card("Pet eater", "It orbits you, and eats a ship every 8 s")
    HUSH = Card("Hush", "A kill stops Life for a moment")
    ECHO = Card("Echo", "Each pulse fires again, twice as wide")
    BACKLASH = Card("Backlash", "A hit clears everything near you")
    LONG_BEAM = Card("Long beam", "Cuts reach one cell farther", 3)
    SPARE_CUT = Card("Spare cut", "One more cut in hand", 3)
    THICK_HULL = Card("Thick hull", "One more hull point, and all mended", 2)
    REPLANT = Card("Replant", "Sweeps the bed and regrows every flower", math.inf)

    @property
    def card(self) -> Card:
        return self.value


class Upgrades:
    """The upgrades that have been taken, and what they do in each tick."""

    def __init__(self, world: World, player: Player, garden: Garden) -> None:
        self.taken: Counter[EndlessUpgrade] = Counter()
        self._world, self._player, self._garden = world, player, garden
        self._eater_rests_for = 0.0
        self._echoes: list[tuple[int, Point]] = []  # a tick, and where

    @property
    def eater(self) -> Point | None:
        """Where the pet eater is."""
        angle = self._world.ticks * TICK * math.tau * 0.7
        return (
            Vec2d(_EATER_ORBIT, 0).rotated(angle) + self._here if self.taken[EndlessUpgrade.EATER] else None
        )

    @property
    def is_eater_hungry(self) -> bool:
        return self._eater_rests_for <= 0

    def take(self, upgrade: EndlessUpgrade) -> None:
        self.taken[upgrade] += 1
        traits = self._player.traits
        match upgrade:
            case EndlessUpgrade.WAKE:
                self._world.allow(self._world.rules.verbs | {Verb.LOOP})
                traits.spared = BED
            case EndlessUpgrade.LONG_BEAM:
                traits.reach += 1
            case EndlessUpgrade.SPARE_CUT:
                traits.charges += 1
            case EndlessUpgrade.THICK_HULL:
                traits.hull += 1
                self._player.character.hull = traits.hull
            case EndlessUpgrade.REPLANT:
                self._garden.replant()

    def act(self, events: list[Event]) -> None:
        """Follows a tick of the world, and adds to its events."""
        world, has = self._world, self.taken
        for event in events.copy():
            if isinstance(event, Collapsed) and has[EndlessUpgrade.HUSH]:
                world.frozen_for = _HUSH_TIME
            elif isinstance(event, Pulsed) and has[EndlessUpgrade.ECHO]:
                self._echoes.append((world.ticks + round(_ECHO_DELAY / TICK), event.place))
            elif isinstance(event, Hurt) and has[EndlessUpgrade.BACKLASH]:
                self._blast(self._here, _BACKLASH_RADIUS, events)
        while self._echoes and self._echoes[0][0] <= world.ticks:
            self._blast(self._echoes.pop(0)[1], _ECHO_RADIUS, events)
        if has[EndlessUpgrade.SCYTHE] and self._player.character.is_dashing:
            self._destroy(self._object_at(self._here), events)
        if has[EndlessUpgrade.PLOW] and (cells := self._object_at(self._here)):
            alone = world.terrain.only(cells)
            alone.grid.step(2)
            self._destroy(
                cells if alone.live(Area.around(cell_at(self._here), 12)).keys() == cells else set(), events
            )
        if (eater := self.eater) and self.is_eater_hungry and (cells := self._object_at(eater)):
            self._destroy(cells, events)
            self._eater_rests_for = _EATER_REST
        self._eater_rests_for -= TICK

    @property
    def _here(self) -> Point:
        return self._player.character.position

    def _object_at(self, place: Point) -> set[Cell]:
        """The small pattern that a place touches, unless that is a flower."""
        live, cell = self._world.terrain.live, cell_at(place)
        if not (touched := live(Area.around(cell, 1)).keys()):
            return set()
        cells = set[Cell]().union(*objects_near(touched, live(Area.around(cell, 10)).keys()))
        return cells if len(cells) <= _LARGEST_TAKEN and cells.isdisjoint(self._garden.cells) else set()

    def _destroy(self, cells: set[Cell], events: list[Event]) -> None:
        if cells:
            place, grid = center_of(min(cells)), self._world.grid
            events.append(
                Collapsed(
                    place,
                    tuple((cell, grid.color_at(cell)) for cell in sorted(cells)),
                    actor=self._player.key,
                )
            )
            events.append(self._player.score.award(tuning.POINTS_PER_CELL * len(cells), place))
            grid.apply(erase(cells))

    def _blast(self, place: Point, radius: float, events: list[Event]) -> None:
        live, flowers = (
            self._world.terrain.live(Area.around(cell_at(place), int(radius) + 1)),
            self._garden.cells,
        )
        hit = {
            cell: live[cell]
            for cell in live
            if math.dist(center_of(cell), place) <= radius and cell not in flowers
        }
        events.append(Pulsed(place, radius, tuple(hit.items()), actor=self._player.key))
        self._world.apply(erase(hit))
