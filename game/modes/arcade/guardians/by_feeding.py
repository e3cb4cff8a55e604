"""The guardians that live in cages, which open only to a loop with the right fire in it."""

import math
from abc import abstractmethod

import numpy as np

from game.life.color.blends import wheel
from game.life.color.codes import CODES, name_of
from game.life.geometry.cells import Area
from game.modes.arcade.guardians.guardian import Guardian
from game.play.catalog import PRIMARIES
from game.play.wildfire import fields
from game.play.wildfire.fields import Field, Outline, area_around, band, oval, strip, without
from game.play.wildfire.items import Item
from game.play.wildfire.layouts import walls_around
from game.play.wildfire.machines import Blueprint
from game.play.wildfire.patches import Patch
from game.play.wildfire.run import Mark
from game.sim.commands import Verb
from game.sim.events import Caught, Event
from game.sim.ticks import TICK
from game.sim.vectors import Vec2d
from game.sim.wake import encloses


class _Caged(Guardian):
    """Oscillators in cages of rock, among fields that grow back."""

    _PRISONER, _CAGE = Blueprint("figure-eight", 8), 16  # and the cells across a cage
    _BURNING_TIME = 9  # seconds from when a field is first touched until it grows back

    @abstractmethod
    def _opens(self, index: int, caught: Caught) -> bool:
        """Whether a catch, which holds one of the cages, opens it."""

    def build(self, middle: Vec2d) -> None:
        self._cages: dict[int, Area] = {}
        self._fields: list[tuple[Patch, Mark]] = []  # each with where to light it
        self._touched_at: dict[Patch, float] = {}

    def _cage(self, index: int, place: Vec2d, color: int) -> None:
        terrain, room = self.world.terrain, area_around(place, self._CAGE, self._CAGE)
        self._cages[index] = room.grown(2)
        terrain.add_walls(frozenset(cell for wall in walls_around(room) for cell in wall.cells()))
        self.add(index, self._PRISONER, place, color)

    def _sow(self, field: Field, around: Vec2d, radius: float, mark: Mark) -> None:
        self._fields.append(
            (patch := Patch(field, area_around(around, 2 * radius + 16, 2 * radius + 16)), mark)
        )
        patch.plant(self.world.fire)

    def tick(self, events: list[Event]) -> None:
        now, turn = self.world.ticks * TICK, self.world.ticks // 10
        if self.world.ticks % 10 == 0:
            patch, _ = self._fields[turn % len(self._fields)]
            standing = patch.share_standing(self.world.grid)
            if standing < 0.93 and now - self._touched_at.setdefault(patch, now) > self._BURNING_TIME:
                del self._touched_at[patch]
                patch.plant(self.world.fire)
        super().tick(events)

    def suffer(self, caught: Caught) -> None:
        if (loop := caught.loop) is None:
            return
        for machine in self.machines:
            if encloses(loop, np.array([machine.place]))[0] and self._opens(machine.index, caught):
                self.world.fire.clear(self._cages[machine.index].grown(-2))
                break
        for patch, mark in self._fields:
            if encloses(loop, np.array([mark.place]))[0]:  # Nothing is left to burn, so it is back soon.
                self._touched_at[patch] = self.world.ticks * TICK + 1 - self._BURNING_TIME

    def shelters(self) -> list[Area]:
        return [self._cages[each.index] for each in self.machines]

    def _unlit(self) -> list[Mark]:
        return [mark for patch, mark in self._fields if patch not in self._touched_at]


class Prisms(_Caged):
    """Oscillators of mixed colors. Each cage opens to a loop that holds fire of its prisoner's color."""

    name, part, parts, size = "The Prisms", "prism", 3, (170, 150)
    hint = "Light each field with the color that is marked, and loop its prism with the mixed fire."
    way = "Loop each with fire of its own color."
    _PLACES, _RADIUS = ((-48, -30), (48, -24), (0, 42)), 17
    _LEAST = 8  # cells of its color

    def build(self, middle: Vec2d) -> None:
        super().build(middle)
        for index in self.standing():
            place, radius = middle + Vec2d(*self._PLACES[index]) * self.scale, self._RADIUS * self.scale
            self._cage(index, place, CODES[self._hue_of(index)])
            # The cage stands at the field's edge, so that the fire can fill the rest.
            center = place + (0.75 * radius, 0)
            outline = without(oval(center, radius, radius), strip(place, 2 * self._CAGE, 2 * self._CAGE))
            field = Field(outline, fields.SHIPS, (PRIMARIES[index],))
            self._sow(
                field, center, radius, Mark(center + (0.3 * radius, 0), Verb.THROW, PRIMARIES[index - 1])
            )

    def arm(self, item: Item) -> Item:
        """A color that no prism is waiting for is dealt as one that is."""
        wanted = [PRIMARIES[index - 1] for index in self.standing()]
        return Item(self.weapon, item.color if item.color in wanted else wanted[item.color % len(wanted)])

    def marks(self) -> list[Mark]:
        unlit = {mark.color: mark for mark in self._unlit()}
        return [
            unlit.get(
                PRIMARIES[each.index - 1],
                Mark(each.place + (0.45 * self._RADIUS * self.scale, 0), Verb.LOOP, span=20),
            )
            for each in self.machines
        ]

    def _opens(self, index: int, caught: Caught) -> bool:
        return caught.catch.fire_by_hue[self._hue_of(index)] >= self._LEAST

    @staticmethod
    def _hue_of(index: int) -> str:
        return wheel((name_of(PRIMARIES[index]), name_of(PRIMARIES[index - 1])))


class Glutton(_Caged):
    """Three oscillators amid three stores of fuel. Each takes a larger catch than the last to choke it."""

    name, part, parts, size = "The Glutton", "stomach", 3, (90, 90)
    hint = "Light all three of its stores, let them blaze, and loop them together."
    way = "Choke it with huge catches."
    _MEALS, _RADIUS = (1400, 2100, 2800), 27  # cells of fire

    def build(self, middle: Vec2d) -> None:
        super().build(middle)
        self._middle, radius = middle, self._RADIUS * self.scale
        ways = [Vec2d(0, -1).rotated(index * math.tau / 3) for index in range(3)]
        for index in self.standing():
            self._cage(index, middle + ways[index] * 14, CODES["white"])
        lanes = [band(middle, middle - way * 2 * radius, 16) for way in ways]
        for way, color in zip(ways, PRIMARIES, strict=True):
            store = without(oval(middle, radius, radius), _behind(middle, way), oval(middle, 33, 33), *lanes)
            self._sow(
                Field(store, fields.HONEYCOMB, (color,)),
                middle,
                radius,
                Mark(middle + way * 0.66 * radius, Verb.THROW),
            )

    def marks(self) -> list[Mark]:
        return self._unlit() or [Mark(self._middle, Verb.LOOP, span=self._RADIUS - 2)]

    @property
    def status(self) -> str:
        return f"loop it with {self._MEALS[len(self.wounds)]:,} cells of fire"

    def _opens(self, index: int, caught: Caught) -> bool:
        return caught.catch.fire_count >= self._MEALS[len(self.wounds)]


def _behind(middle: Vec2d, way: Vec2d) -> Outline:
    """All but the third of the plane that lies one way from a place."""
    return lambda xs, ys: np.asarray(
        (xs - middle.x) * way.x + (ys - middle.y) * way.y < np.hypot(xs - middle.x, ys - middle.y) / 2
    )
