"""What a run has earned so far: its light, score, chain, rings and upgrades."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from game.modes.arcade import tuning
from game.play.catches import CHAIN_FIRE, MIXED_HUES, POINTS_PER_ASH, fire_points, hues_of
from game.sim.catch import Catch
from game.sim.ticks import TICK


class Card(NamedTuple):
    """What the player is shown of an upgrade."""

    name: str  # as a saved run and a command have it
    hue: str
    title: str
    effect: str
    picture: str  # rows of cells, with a space between them


@dataclass
class Perks:
    """The numbers of a run that upgrades can change."""

    chain_time: float = tuning.CHAIN_TIME
    longest_chain: int = tuning.LONGEST_CHAIN
    hits_end_chain: bool = True
    light_per_ash: float = tuning.LIGHT_PER_ASH
    fire_to_mend_at_once: float = math.inf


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
    upgrades: list[Card] = field(default_factory=list)
    perks: Perks = field(default_factory=Perks)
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
    def fire_per_hull(self) -> int:
        return tuning.FIRE_PER_HULL[min(self.guardians, len(tuning.FIRE_PER_HULL) - 1)]

    def ring_size(self, hue: str) -> int:
        return tuning.FIRST_RING + tuning.RING_GROWTH * sum(each.hue == hue for each in self.upgrades)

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

    def add_catch(self, catch: Catch, creatures: int, strikes: int) -> int:
        """Counts a catch, with the creatures in it and its strikes on a guardian. Returns its points."""
        fire, ash, burning = catch.fire_count, catch.ash_count, catch.fire_by_hue
        if fire >= CHAIN_FIRE or creatures or strikes:
            self.chain, self.chain_left = min(self.chain + 1, self.perks.longest_chain), self.perks.chain_time
        worth = (
            fire_points(fire) * max(len(hues_of(catch)), 1)
            + tuning.POINTS_PER_CREATURE * creatures**2
            + tuning.POINTS_PER_STRIKE * strikes
        )
        points = worth * max(self.chain, 1) + POINTS_PER_ASH * ash
        self.score += points
        self.add_light(
            fire * tuning.LIGHT_PER_FIRE
            + ash * self.perks.light_per_ash
            + creatures * tuning.LIGHT_PER_CREATURE
            + strikes * tuning.LIGHT_PER_STRIKE
        )
        for hue in MIXED_HUES:
            self.rings[hue] = min(self.rings[hue] + burning[hue], self.ring_size(hue))
            self.mixed += burning[hue]
        self.fire, self.best_catch = self.fire + fire, max(self.best_catch, fire)
        return points
