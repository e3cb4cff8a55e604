"""Arcade's creatures, with the garden in mind. A cut, a dash, a pulse or a loop destroys any of them."""

import math
import random
from dataclasses import dataclass

import numpy as np

from game.life.color.codes import CODES, name_of
from game.life.edits import erase
from game.life.geometry.cells import Point, cell_at, center_of
from game.modes.endless.garden import Garden
from game.modes.endless.waves import PRIMARIES, glider_toward
from game.play.creatures import Activity, Creature, Lancer, Mite, Sower
from game.play.events import Destroyed, Warned
from game.sim.commands import Verb
from game.sim.events import Caught, Event, Pulsed, Reason, Refused
from game.sim.ticks import TICK
from game.sim.vectors import Vec2d, between
from game.sim.wake import encloses
from game.sim.walking import tuning
from game.sim.walking.player import Player
from game.sim.world import World

POINTS = 100
_ENTRY = (36, 19)  # cells from the garden's middle, across and down


@dataclass
class Prey:
    """The things that a pest may go after, and their world."""

    world: World
    player: Player
    garden: Garden


class Pest(Creature):
    """A creature of endless mode."""

    first_wait = 4.0  # seconds from waking until it may act

    def prowl(self, prey: Prey, events: list[Event]) -> None:
        """What this kind does in a tick while it is awake."""
        raise NotImplementedError

    def run(self, prey: Prey, events: list[Event]) -> None:
        """Runs one tick, in which it is slowed by focus as the board is."""
        slowdown = tuning.FOCUS_SLOWDOWN if prey.player.cutter.is_focused else 1
        self.time_left -= TICK * slowdown
        if verb := self._hit_by(prey.player, events):
            prey.world.remove(self)
            events.append(Destroyed(self.body.position, verb, actor=prey.player.key))
            events.append(prey.player.score.award(POINTS, self.body.position))
        elif self.is_awake:
            self.prowl(prey, events)
            self.wanted = Vec2d(*self.wanted) * slowdown
        elif self.time_left <= 0:
            self.enter(Activity.ROAMING, self.first_wait)

    def _hit_by(self, player: Player, events: list[Event]) -> str | None:
        """The verb with which a player has just hit it, if any."""
        place, gap = self.body.position, math.dist(self.body.position, player.character.position)
        for event in events:
            match event:
                case Pulsed(center, radius) if math.dist(center, place) <= radius + self.radius:
                    return Verb.PULSE
                case Refused(aim, Reason.NO_TARGET) if math.dist(aim, place) <= tuning.SNAP + self.radius:
                    if gap <= player.traits.reach + self.radius and aim == player.aim:
                        return Verb.CUT
                case Caught(loop=loop) if loop is not None and encloses(loop, np.array([place]))[0]:
                    return Verb.LOOP
        return Verb.DASH if player.character.is_dashing and gap < self.radius + 1.2 else None


class GardenMite(Pest, Mite):
    """A mite that crawls to the nearest flower and bites it, unless the player treads on it first."""

    radius = 0.6

    def prowl(self, prey: Prey, events: list[Event]) -> None:
        place = self.body.position
        cell = min(
            sorted(prey.garden.cells), key=lambda cell: math.dist(center_of(cell), place), default=(0, 0)
        )
        self.head(between(place, center_of(cell)).rotated(0.6 * math.sin(place.x + place.y)), 1.8)
        if math.dist(place, prey.player.character.position) < self.radius + 1:
            prey.world.remove(self)
            events.append(Destroyed(place, Verb.MOVE, actor=prey.player.key))
        elif math.dist(place, center_of(cell)) < 1:
            prey.world.remove(self)
            prey.world.apply(erase([cell]))


class GardenSower(Pest, Sower):
    """A sower that circles the garden, and sends a glider at a flower whenever it passes a diagonal."""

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
                events.append(Warned(place, self.name))
                self.time_left = 9.0
                return


class GardenLancer(Pest, Lancer):
    """A lancer that aims at the player, and leaves no cells."""

    radius, REACH, SPEED, PROWLING_SPEED, AIMING_RANGE, first_wait = 0.9, 18, 26, 6, 12, 0

    def prowl(self, prey: Prey, events: list[Event]) -> None:
        place, character = self.body.position, prey.player.character
        toward = between(place, character.position)
        if self.activity is not Activity.STRIKING:
            self.take_aim(toward, (0, 0), events)
        elif self.time_left <= 0:
            self.enter(Activity.RESTING, 3.0)
        else:
            self.head(self.facing, self.SPEED)
            if toward.length < self.radius + tuning.RADIUS and not character.safe_for:
                prey.player.hurt(place, self.name, events)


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
