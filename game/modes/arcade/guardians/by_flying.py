"""The guardians that move, and must be run down or headed off."""

import math

import numpy as np

from game.life.geometry.cells import Area, Point
from game.life.geometry.masks import disk
from game.modes.arcade.guardians.guardian import Guardian
from game.play.catalog import PRIMARIES, turns_toward
from game.play.creatures import Lancer
from game.play.events import Warned
from game.play.wildfire import fields, items
from game.play.wildfire.fields import area_around, strip
from game.play.wildfire.machines import Blueprint, Machine
from game.play.wildfire.patches import Hedge
from game.play.wildfire.run import Mark
from game.sim.commands import Verb
from game.sim.events import Caught, Event
from game.sim.vectors import Vec2d
from game.sim.wake import encloses


class Puffers(Guardian):
    """Puffer trains that light all that they pass. Each engine must be looped, across its own smoke."""

    name, part, parts, size = "The Puffers", "engine", 3, (200, 190)
    hint = "Loop each engine. Dash through its smoke to close the loop."
    way = "Loop its engines."
    _TRAIN = Blueprint("puffer-train", 20, (0, -10), age=100)

    def build(self, middle: Vec2d) -> None:
        way, length = Vec2d(1 if self.world.middle.x > middle.x else -1, 0), (self.size[0] - 30) * self.scale
        for index in self.standing():
            start, color = middle + (0, (index - 1) * 58 * self.scale) - way * length / 2, PRIMARIES[index]
            self.add(index, self._TRAIN, start, color, turns_toward(self._TRAIN.shift, way))
            for side in (-1, 1):
                self.plant(
                    strip((middle.x + way.x * 30, start.y + 27 * side), length - 70, 22),
                    fields.BEEHIVES,
                    PRIMARIES[index - 1],
                )

    def marks(self) -> list[Mark]:
        return [Mark(each.place, Verb.LOOP) for each in self.machines]

    def shelters(self) -> list[Area]:
        return [area_around(each.place + Vec2d(*each.shift) / 2, 30, 26) for each in self.machines]

    def suffer(self, caught: Caught) -> None:
        for machine, shelter in zip(self.machines, self.shelters(), strict=True):
            if caught.loop is not None and encloses(caught.loop, np.array([machine.place]))[0]:
                self.world.fire.clear(shelter)


class Serpents(Guardian):
    """Fires that race along hedges. One dies when it comes to ground with nothing to burn."""

    name, part, parts, size = "The Serpents", "serpent", 4, (230, 210)
    hint = "Get ahead of each fire, and loop the unlit hedge in its path."
    way = "Cut firebreaks ahead of them."
    _LANE, _WIDTH, _WAKING_RANGE = 54, 13, 95
    _LEAP, _LEAD = 3, 7  # stretches: those that it can cross, and those to where a firebreak is shown
    _FRESH, _HUNGER = 3, 6  # looks: for which fuel that has been touched still feeds it, and until it starves

    def build(self, middle: Vec2d) -> None:
        way, length = Vec2d(1 if self.world.middle.x < middle.x else -1, 0), (self.size[0] - 30) * self.scale
        self._hedges: dict[int, Hedge] = {}
        for index in self.standing():
            start = middle + (0, (index - 1.5) * self._LANE * self.scale) - way * length / 2
            colors = PRIMARIES[index % 3], PRIMARIES[index % 3 - 1]
            self._hedges[index] = Hedge(
                start, start + way * length, self._WIDTH * self.scale, fields.HONEYCOMB, *colors
            )
            self._hedges[index].plant(self.world.fire)
        self._heads, self._hunger = dict.fromkeys(self._hedges, 0), dict[int, int]()  # the second, once lit
        self._touched = {
            index: np.zeros(hedge.stretches) for index, hedge in self._hedges.items()
        }  # looks ago
        self._looked_at, self._looped = self.world.grid.generation, set[int]()

    def tick(self, events: list[Event]) -> None:
        if self.world.grid.generation >= self._looked_at + Hedge.LOOK_EVERY:
            self._looked_at = self.world.grid.generation
            for index in self.standing():
                (self._crawl if index in self._hunger else self._stir)(index, events)
        super().tick(events)

    def _stir(self, index: int, events: list[Event]) -> None:
        """Each sets off once a flyer is near enough to give chase."""
        hedge = self._hedges[index]
        tail = hedge.place_of(0)
        if self.world.nearest_flyer(tail).position.get_distance(tail) < self._WAKING_RANGE * self.scale:
            hedge.plant(self.world.fire)
            items.scatter_embers(self.world, *disk(tail, 6 * self.scale), PRIMARIES[index % 3 - 2])
            self._hunger[index] = 0
            events.append(Warned(tail, self.name))

    def _crawl(self, index: int, events: list[Event]) -> None:
        hedge, touched, head = self._hedges[index], self._touched[index], self._heads[index]
        hedge.look(self.world.grid)
        touched += ~hedge.is_whole
        is_fed = (hedge.is_burning & (touched <= self._FRESH))[head + 1 : head + 1 + self._LEAP]
        self._heads[index] += int(np.flatnonzero(is_fed).max(initial=-1)) + 1
        self._hunger[index] = 0 if is_fed.any() else self._hunger[index] + 1
        if self._hunger[index] < self._HUNGER or self.is_stalled:
            return
        if index in self._looped:
            self.wound(index, hedge.place_of(head), events)
        else:  # A fire can falter by itself, which must not beat it.
            ahead = head + 1 + int(hedge.is_whole[head + 1 :].argmax())
            self._heads[index], self._hunger[index] = ahead, 0
            items.scatter_embers(
                self.world, *disk(hedge.place_of(ahead), 6 * self.scale), PRIMARIES[index % 3 - 2]
            )

    def suffer(self, caught: Caught) -> None:
        if (loop := caught.loop) is not None:
            self._looped.update(key for key, each in self._hedges.items() if any(map(each.area.holds, loop)))

    def marks(self) -> list[Mark]:
        """Where a firebreak would stop each one that has none."""
        return [
            Mark(
                hedge.place_of(min(self._heads[index] + self._LEAD, hedge.stretches - 3)), Verb.LOOP, span=11
            )
            for index, hedge in self._hedges.items()
            if index not in self.wounds and not hedge.has_break_after(self._heads[index] + 2, self._LEAP + 1)
        ] or [Mark(self._hedges[index].place_of(self._heads[index]), Verb.MOVE) for index in self.standing()]

    def shelters(self) -> list[Area]:
        return []

    @property
    def is_stalled(self) -> bool:
        """One has reached the end of its hedge."""
        is_away = any(self._heads[index] >= self._hedges[index].stretches - 2 for index in self.standing())
        return is_away or super().is_stalled


class Leviathans(Guardian):
    """Huge spaceships that nothing but a dash can touch, and that only from astern."""

    name, part, parts, size = "The Leviathans", "leviathan", 4, (250, 230)
    hint = "Get behind each one, and dash right through it the way that it sails."
    way = "Dash through them from astern."
    _SHIP = Blueprint("sir-robin", 6, (-1, -2))
    _ASTERN = 0.75  # the cosine of the widest angle from its course at which a dash tells

    def build(self, middle: Vec2d) -> None:
        self._ways: dict[int, Vec2d] = {}
        for index in self.standing():
            way = self._ways[index] = Vec2d(*self._SHIP.shift).normalized().rotated(index * math.pi / 2)
            start = middle + (way.perpendicular() * 84 - way * 36) * self.scale
            self.add(index, self._SHIP, start, PRIMARIES[index % 3], quarters=index)

    def tick(self, events: list[Event]) -> None:
        for flyer in self.world.flyers:
            for machine in self.machines if flyer.is_dashing else ():
                middle, way = self._middle_of(machine), self._ways[machine.index]
                if flyer.facing.dot(way) > self._ASTERN and middle.get_distance(flyer.position) < 30:
                    self.world.fire.clear(*disk(machine.place, 12))
                    self.world.fire.clear(*disk(middle, 10))
        super().tick(events)

    def wound(self, index: int, place: Point, events: list[Event]) -> None:
        """Those that are left call out an escort each."""
        super().wound(index, place, events)
        for machine in self.machines:
            astern = self._middle_of(machine) - self._ways[machine.index] * 26 * self.scale
            self.world.add(Lancer.at(astern, PRIMARIES[machine.index % 3], self.scale))

    def marks(self) -> list[Mark]:
        return [Mark(self._middle_of(each), Verb.DASH, way=self._ways[each.index]) for each in self.machines]

    def shelters(self) -> list[Area]:
        across = ((60, 96), (96, 60))
        return [area_around(self._middle_of(each), *across[each.index % 2]) for each in self.machines]

    def _middle_of(self, machine: Machine) -> Vec2d:
        """Only its bow is watched."""
        return machine.place - self._ways[machine.index] * 34
