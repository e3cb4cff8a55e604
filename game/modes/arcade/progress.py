"""What a run has earned so far: its light, score, chain, rings and upgrades."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.modes.arcade import tuning
from game.modes.arcade.lands import Land
from game.play.catches import MIXED_HUES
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
    mending: float = 1.0  # times the usual


@dataclass
class RunProgress:
    """The numbers of one run, and the rules for how a catch changes them."""

    seconds: float = 0.0
    light: float = tuning.FULL_LIGHT
    mending: float = 0.0  # toward the next hull point, from 0 to 1
    score: int = 0
    chain: int = 0
    chain_left: float = 0.0  # seconds
    rings: dict[str, float] = field(default_factory=lambda: dict.fromkeys(MIXED_HUES, 0.0))  # pars, by hue
    upgrades: list[Card] = field(default_factory=list)
    perks: Perks = field(default_factory=Perks)
    guardians: int = 0  # beaten
    land_began: float = 0.0  # a time
    stirring: float = 0.0  # toward waking the guardian, from 0 to 1
    loops: int = 0
    fire: int = 0
    mixed: int = 0
    largest: list[int] = field(default_factory=lambda: [0])  # the largest catch of fire in each land so far
    finds: set[str] = field(default_factory=set)

    @property
    def best_catch(self) -> int:
        return max(self.largest)

    @property
    def lingered(self) -> float:
        """The seconds for which this land has been overdue."""
        return max(self.seconds - self.land_began - tuning.LINGER_TIME, 0)

    def drain(self, land: Land) -> float:
        """The light that is lost in a second. A full light drains three times as fast as an empty one."""
        haste = 2 ** min(self.lingered / tuning.LINGER_DOUBLING, 10)
        return float(land.drain * (0.5 + self.light / tuning.FULL_LIGHT) * haste)

    def ring_size(self, hue: str) -> float:
        return tuning.FIRST_RING + tuning.RING_GROWTH * sum(each.hue == hue for each in self.upgrades)

    def tick(self, land: Land, drains: bool) -> None:
        self.seconds += TICK
        self.chain_left = max(self.chain_left - TICK, 0)
        if not self.chain_left:
            self.chain = 0
        if drains:
            self.add_light(-self.drain(land) * TICK)
        else:
            self.land_began = self.seconds  # Lessons may take as long as they need.

    def add_light(self, amount: float) -> None:
        self.light = min(max(self.light + amount, 0), tuning.FULL_LIGHT)

    def add_catch(self, catch: Catch, creatures: int, land: Land) -> int:
        """Counts a catch, with the creatures in it. Returns its points."""
        fire, burning, perks = catch.fire_count, catch.fire_by_hue, self.perks
        pars, mixed = fire / land.par, sum(burning[hue] for hue in MIXED_HUES)
        if pars >= tuning.GOOD_CATCH:
            self.chain, self.chain_left = min(self.chain + 1, perks.longest_chain), perks.chain_time
        worth = ((fire + (tuning.MIXED_BONUS - 1) * mixed) / land.par) ** tuning.CATCH_POWER
        points = points_for(worth + tuning.POINTS_PER_CREATURE * creatures, land) * max(self.chain, 1)
        self.score += points
        light = min(tuning.LIGHT_PER_PAR * pars**tuning.GROWTH_POWER, tuning.MOST_LIGHT_AT_ONCE)
        self.add_light(light + tuning.LIGHT_PER_CREATURE * min(creatures, 3))
        self.mending += pars / land.mending * perks.mending
        self.stirring = min(self.stirring + pars**tuning.GROWTH_POWER / land.quota, 1)
        for hue in MIXED_HUES:
            self.rings[hue] = min(self.rings[hue] + burning[hue] / land.par, self.ring_size(hue))
        self.fire += fire
        self.mixed += mixed
        self.largest[-1] = max(self.largest[-1], fire)
        return points


def points_for(pars: float, land: Land) -> int:
    return round(tuning.POINTS_PER_FIRE * land.par * pars)
