"""What a run has earned so far: its light, score, chain, rings and upgrades."""

import math
from collections import Counter
from dataclasses import dataclass, field

from game.life.color.codes import name_of
from game.modes.arcade import tuning
from game.modes.arcade.upgrades import COMPOST_LIGHT, LONG_CHAIN_LENGTH, MIXED_HUES, Upgrade
from game.sim.fire import Catch
from game.sim.tuning import TICK


def fire_points(cells: int) -> int:
    return round(tuning.POINTS_PER_FIRE * math.pow(cells, tuning.CATCH_POWER))


def points_of(catch: Catch) -> int:
    """What a catch is worth outside Arcade, with no chain."""
    return fire_points(catch.fire_count) + tuning.POINTS_PER_ASH * (len(catch.cells) - catch.fire_count)


def hues_of(catch: Catch) -> tuple[str, ...]:
    """The hues of its fire, most first."""
    burning = Counter(map(name_of, catch.colors[catch.is_fire].tolist()))
    return tuple(hue for hue, count in burning.most_common() if count >= tuning.HUE_CELLS)


@dataclass
class RunProgress:
    """The numbers of one run, and the rules for how a catch changes them."""

    seconds: float = 0.0
    light: float = tuning.FULL_LIGHT
    mending: float = 0.0  # toward the next hull point, from 0 to 1
    score: int = 0
    chain: int = 0
    chain_left: float = 0.0  # seconds
    rings: dict[str, int] = field(default_factory=lambda: dict.fromkeys(MIXED_HUES, 0))  # cells, by hue
    upgrades: list[Upgrade] = field(default_factory=list)
    guardians: int = 0  # beaten
    land_began: float = 0.0  # when the last one was
    loops: int = 0
    fire: int = 0
    mixed: int = 0
    best_catch: int = 0
    finds: set[str] = field(default_factory=set)

    @property
    def lingered(self) -> float:
        """The seconds for which the next guardian has been overdue."""
        return max(self.seconds - self.land_began - tuning.LINGER_TIME, 0)

    @property
    def drain(self) -> float:
        """The light that is lost in a second."""
        minutes = max(self.seconds / 60, tuning.LAND_MINUTES * self.guardians)
        usual = tuning.FIRST_DRAIN + tuning.DRAIN_RISE * minutes
        return float(usual * 2 ** min(self.lingered / tuning.LINGER_DOUBLING, 10))

    @property
    def chain_time(self) -> float:
        return tuning.CHAIN_TIME * (2 if Upgrade.LONG_CHAIN in self.upgrades else 1)

    @property
    def fire_per_hull(self) -> int:
        return tuning.FIRE_PER_HULL[min(self.guardians, len(tuning.FIRE_PER_HULL) - 1)]

    def ring_size(self, hue: str) -> int:
        return tuning.FIRST_RING + tuning.RING_GROWTH * sum(each.card.hue == hue for each in self.upgrades)

    def upgrades_left(self, hue: str) -> list[Upgrade]:
        return [each for each in Upgrade if each.card.hue == hue and each not in self.upgrades]

    def tick(self, drains: bool) -> None:
        self.seconds += TICK
        self.chain_left = max(self.chain_left - TICK, 0)
        if not self.chain_left:
            self.chain = 0
        if drains:
            self.add_light(-self.drain * TICK)
        else:
            self.land_began = self.seconds  # Lessons may take as long as they need.

    def add_light(self, amount: float) -> None:
        self.light = min(max(self.light + amount, 0), tuning.FULL_LIGHT)

    def add_catch(self, catch: Catch, creatures: int, cores: int) -> tuple[int, tuple[str, ...]]:
        """Counts a catch, and returns its points and the hues of its fire, most first."""
        fire, ash = catch.fire_count, len(catch.cells) - catch.fire_count
        burning = Counter(map(name_of, catch.colors[catch.is_fire].tolist()))
        hues = hues_of(catch)
        if fire >= tuning.CHAIN_FIRE or creatures or cores:
            longest = LONG_CHAIN_LENGTH if Upgrade.LONG_CHAIN in self.upgrades else tuning.LONGEST_CHAIN
            self.chain, self.chain_left = min(self.chain + 1, longest), self.chain_time
        worth = (
            fire_points(fire) * max(len(hues), 1)
            + tuning.POINTS_PER_CREATURE * creatures**2
            + tuning.POINTS_PER_CORE * cores
        )
        points = worth * max(self.chain, 1) + tuning.POINTS_PER_ASH * ash
        self.score += points
        self.add_light(
            fire * tuning.LIGHT_PER_FIRE
            + ash * (COMPOST_LIGHT if Upgrade.COMPOST in self.upgrades else tuning.LIGHT_PER_ASH)
            + creatures * tuning.LIGHT_PER_CREATURE
            + cores * tuning.LIGHT_PER_CORE
        )
        for hue in MIXED_HUES:
            self.rings[hue] = min(self.rings[hue] + burning[hue], self.ring_size(hue))
            self.mixed += burning[hue]
        self.fire, self.best_catch = self.fire + fire, max(self.best_catch, fire)
        return points, hues
