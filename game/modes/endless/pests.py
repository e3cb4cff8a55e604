"""Arcade's creatures, with the garden in mind. A cut, a dash, a pulse or a loop destroys any of them."""

import math
import random
from dataclasses import dataclass

import numpy as np

from game.life.color.codes import CODES, name_of
from game.life.edits import erase
from game.life.geometry.cells import Point, cell_at, center_of
from game.modes.arcade.creatures import Activity, Creature, Lancer, Mite, Sower
from game.modes.arcade.events import Charged, Destroyed, Warned
from game.modes.endless.garden import Garden
from game.modes.endless.waves import PRIMARIES, glider_toward
from game.sim import tuning
from game.sim.events import Event, Hurt, Pulsed, Reason, Refused
from game.sim.player import Player
from game.sim.vectors import Vec2d, between
from game.sim.wake import encloses
from game.sim.world import World

POINTS = 100
_ENTRY = (36, 19)  # cells from the garden's middle, across and down


@dataclass
class Prey:
    """What a pest looks at."""

    world: World
    player: Player
    garden: Garden


class Pest(Creature):
    """A creature of endless mode."""

    def prowl(self, prey: Prey, events: list[Event]) -> None:
        """What this kind does in a tick while it is awake."""
        raise NotImplementedError

    def run(self, prey: Prey, events: list[Event]) -> None:
        """Runs one tick, in which it is slowed by focus as the board is."""
        slowdown = tuning.FOCUS_SLOWDOWN if prey.player.cutter.is_focused else 1
        self.time_left -= tuning.TICK * slowdown
        if self._is_hit(prey.player, events):
            prey.world.remove(self)
            events += [Destroyed(self.body.position), prey.player.score.award(POINTS, self.body.position)]
        elif self.activity not in (Activity.APPEARING, Activity.RESTING):
            self.prowl(prey, events)
            self.wanted = Vec2d(*self.wanted) * slowdown
        elif self.time_left <= 0:
            self.enter(Activity.ROAMING, 4.0)

    def _is_hit(self, player: Player, events: list[Event]) -> bool:
        place, loop = self.body.position, player.closed_loop
        gap = math.dist(place, player.character.position)
        for event in events:
            if isinstance(event, Pulsed) and math.dist(event.place, place) <= event.radius + self.radius:
                return True
            is_aimed = (
                isinstance(event, Refused) and math.dist(event.place, place) <= tuning.SNAP + self.radius
            )
            if (
                is_aimed
                and gap <= player.traits.reach + self.radius
                and event == Refused(player.aim or place, Reason.NO_TARGET)
            ):
                return True
        is_looped = loop is not None and encloses(loop, np.array([place]))[0]
        return bool(is_looped) or (player.character.is_dashing and gap < self.radius + 1.2)


class GardenMite(Pest, Mite):
    """Crawls to the nearest flower and bites it, unless the player treads on it first."""

    radius = 0.6

    def prowl(self, prey: Prey, events: list[Event]) -> None:
        place = self.body.position
        cell = min(
            sorted(prey.garden.cells), key=lambda cell: math.dist(center_of(cell), place), default=(0, 0)
        )
        self.head(between(place, center_of(cell)).rotated(0.6 * math.sin(place.x + place.y)), 1.8)
        if math.dist(place, prey.player.character.position) < self.radius + 1:
            prey.world.remove(self)
            events.append(Destroyed(place))
        elif math.dist(place, center_of(cell)) < 1:
            prey.world.remove(self)
            prey.world.apply(erase([cell]))


class GardenSower(Pest, Sower):
    """Circles the garden, and sends a glider at a flower whenever it passes a diagonal."""

    radius = 1.1

    def prowl(self, prey: Prey, events: list[Event]) -> None:
        place = self.body.position
        around = Vec2d(place.x / 30, place.y / 15)
        ahead = around.normalized().rotated(0.3)
        self.head(between(place, (30 * ahead.x, 15 * ahead.y)), 5)
        for flower in prey.garden.standing if self.time_left <= 0 else ():
            dx, dy = between(place, flower.area.center)
            if abs(abs(dx) - abs(dy)) < 1 and abs(dx) > 10:
                prey.world.apply(glider_toward(cell_at(place), (dx, dy), name_of(self.color)).as_edit())
                events.append(Warned(place))
                self.time_left = 9.0
                return


class GardenLancer(Pest, Lancer):
    """Aims at the player, and then charges."""

    radius, REACH, SPEED = 0.9, 18, 26

    def prowl(self, prey: Prey, events: list[Event]) -> None:
        place, character = self.body.position, prey.player.character
        toward = between(place, character.position)
        if self.activity is Activity.ROAMING:
            self.head(toward, 6)
            if toward.length < 12:
                self.enter(Activity.AIMING, self.AIMING_TIME)
                events.append(Warned(place))
        elif self.activity is Activity.AIMING:
            self.head(toward if self.time_left > self.LOCKED_TIME else self.facing, 0)
            if self.time_left <= 0:
                self.enter(Activity.STRIKING, self.REACH / self.SPEED)
                events.append(Charged(place))
        elif self.time_left <= 0:
            self.enter(Activity.RESTING, 3.0)
        else:
            self.head(self.facing, self.SPEED)
            if toward.length < self.radius + tuning.RADIUS and not character.safe_for:
                prey.player.hurt(events)
                events.append(Hurt(cell_at(place)))


def pests_of(seed: str, wave: int) -> list[Creature]:
    """Mites come from wave 3, sowers from wave 7 and lancers from wave 8. A gun or a puffer comes alone."""
    chance = random.Random(f"{seed}/pests {wave}")
    counts: dict[type[Pest], int] = {
        GardenMite: (1 + wave // 6) * (wave % 3 == 0),
        GardenSower: wave >= 7 and wave % 5 == 2,
        GardenLancer: (1 + wave // 16) * (wave >= 8 and wave % 5 == 3),
    }

    def entry() -> Point:
        angle = chance.uniform(0, math.tau)
        return _ENTRY[0] * math.cos(angle), _ENTRY[1] * math.sin(angle)

    kinds = [kind for kind, count in counts.items() for _ in range(count * bool(wave % 5))]
    return [kind.at(entry(), CODES[chance.choice(PRIMARIES)]) for kind in kinds]
