"""The lands, which lie around the start, each outside the last, and then repeat."""

import math
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Literal

from game.life.geometry.cells import Point, cell_at
from game.modes.arcade import guardians
from game.modes.arcade.guardian import Guardian, Site
from game.modes.arcade.tuning import LAND_WIDTH
from game.play import scenery
from game.play.catalog import turns_toward
from game.play.creatures import Creature, Lancer, Mite, Snipper, Sower
from game.play.ground import COMMON_ASH, MEADOW, Ground
from game.play.scenery import Scenery, Tune
from game.sim.vectors import Vec2d


@dataclass(frozen=True)
class Land:
    """One land: its guardian, its look and tune, its ground, and what comes at the player there."""

    name: str
    motto: str
    guardian: type[Guardian]
    scenery: Scenery
    tune: Tune
    ground: Ground
    fire: int  # the burning cells that are kept in view
    hazard: Literal["strays", "convoys", "eruptions", "rain", "bombs"]
    hazard_time: float  # between two of them
    creatures: tuple[type[Creature], ...]  # each as often as it is listed
    creature_time: float
    most_creatures: int
    mite_time: float  # how long a fire burns in view before it breeds mites


LANDS = (
    Land(
        "The Meadow",
        "Quiet ash, and the first fires.",
        guardians.Battery,
        scenery.GRASS,
        Tune((0, 4, 5, 3, 0, 4, 3, 3), "x.....x.x.......", "4...2.4.7...4...2...0.2.4......."),
        MEADOW,
        fire=420,
        hazard="strays",
        hazard_time=7,
        creatures=(Sower, Sower, Lancer),
        creature_time=15,
        most_creatures=2,
        mite_time=40,
    ),
    Land(
        "The Marches",
        "Convoys cross here, and lancers ride with them.",
        guardians.Fleet,
        scenery.DUSK,
        Tune((1, 1, 3, 4, 1, 1, 0, 5), "x...x..xx...x...", "0..04.4.7..64...0..02.2.4.2.1..."),
        Ground(
            ash=13,
            rocks=0.3,
            seeds=("r-pentomino", "pi-heptomino", "herschel", "b-heptomino"),
            wildness=0.3,
            rare_ash=(
                "ship-tie",
                "half-bakery",
                "long-barge",
                "long-ship",
                "boat-tie",
                "clock",
                "canoe",
                "hat",
            ),
            oscillators=("pulsar", "figure-eight", "tumbler", "jam", "caterer"),
            ships=("lightweight-spaceship", "middleweight-spaceship", "heavyweight-spaceship", "copperhead"),
            landmarks=("lane", "lane", "grove"),
        ),
        fire=480,
        hazard="convoys",
        hazard_time=11,
        creatures=(Lancer, Lancer, Sower),
        creature_time=9,
        most_creatures=3,
        mite_time=18,
    ),
    Land(
        "The Quarry",
        "Rocks hem you in, and snippers hunt your wake.",
        guardians.PufferTrains,
        scenery.DUST,
        Tune((5, 5, 3, 4, 5, 5, 1, 2), "x..x..x...x.x...", "7..4..2...4.0...7..4..8...7.4..."),
        Ground(
            ash=15,
            rocks=1.5,
            seeds=("acorn", "rabbits", "pi-heptomino", "century"),
            wildness=0.35,
            rare_ash=(
                "big-s",
                "loop",
                "paperclip",
                "shillelagh",
                "integral-sign",
                "bipole",
                "bi-pond",
                "elevener",
            ),
            oscillators=("fumarole", "mazing", "unix", "pinwheel", "burloaferimeter"),
            ships=("turtle", "dart"),
            landmarks=("fuse", "fuse", "grove"),
        ),
        fire=520,
        hazard="eruptions",
        hazard_time=8,
        creatures=(Snipper, Snipper, Lancer, Sower),
        creature_time=8,
        most_creatures=3,
        mite_time=12,
    ),
    Land(
        "The Squalls",
        "It rains gliders.",
        guardians.Rakes,
        scenery.RAIN,
        Tune((3, 4, 2, 5, 3, 4, 5, 5), "x.x...x.x.x...x.", "7.6.4.2.7.6.4.2.9.7.4.2.4...2..."),
        Ground(
            ash=12,
            rocks=0.4,
            seeds=("r-pentomino", "acorn", "herschel", "rabbits"),
            wildness=0.35,
            rare_ash=(
                "spiral",
                "long-snake",
                "tub-with-tail",
                "very-long-boat",
                "quadpole",
                "spark-coil",
                "phoenix",
            ),
            oscillators=("koks-galaxy", "dinner-table", "worker-bee", "achims-p16"),
            ships=("canada-goose", "crab", "weekender", "30p5h2v0"),
            landmarks=("lane", "grove", "fuse"),
        ),
        fire=570,
        hazard="rain",
        hazard_time=8,
        creatures=(Lancer, Snipper, Lancer, Sower),
        creature_time=6.5,
        most_creatures=4,
        mite_time=14,
    ),
    Land(
        "The Furnace",
        "Everything burns.",
        guardians.Spacefiller,
        scenery.CINDERS,
        Tune((2, 3, 2, 1, 2, 3, 4, 3), "x.xx..x.x.xx..x.", "0.1.0.4.0.1.0.7.0.1.0.4.8.7.4.1."),
        Ground(
            ash=15,
            rocks=0.7,
            seeds=("r-pentomino", "acorn", "rabbits", "pi-heptomino"),
            wildness=0.3,
            rare_ash=(
                "moose-antlers",
                "block-on-table",
                "beehive-with-tail",
                "great-on-off",
                "test-tube-baby",
            ),
            oscillators=("queen-bee-shuttle", "rattlesnake", "koks-galaxy", "pulsar"),
            ships=("coe-ship", "schick-engine", "spider"),
            landmarks=("fuse", "lane", "grove"),
        ),
        fire=650,
        hazard="bombs",
        hazard_time=9,
        creatures=(Lancer, Snipper, Lancer, Sower),
        creature_time=5,
        most_creatures=4,
        mite_time=12,
    ),
)
CREATURES = {kind.name: kind for land in LANDS for kind in land.creatures} | {Mite.name: Mite}


def _first_lands() -> dict[str, int]:
    firsts: dict[str, int] = {}
    for number, ground in enumerate(land.ground for land in LANDS):
        for name in (*COMMON_ASH, *ground.rare_ash, *ground.oscillators, *ground.ships):
            firsts.setdefault(name, number)
    return firsts


FINDS = _first_lands()  # the field guide: each named pattern, and the land where it is first found
FINDABLE = tuple(FINDS)


def land_number_at(place: Point) -> int:
    """Which land a place is in, counting from 0 at the start."""
    return int(math.hypot(*place) / LAND_WIDTH)


def land_of(number: int) -> Land:
    return LANDS[number % len(LANDS)]


@lru_cache(64)
def site_of(seed: str, number: int) -> Site:
    """A land's guardian waits at its outer edge."""
    first = Random(f"{seed}/bearing").uniform(0, math.tau)
    angle = first + 0.45 * math.sin(2.4 * number + 7 * first) / math.sqrt(number + 1)
    outward = Vec2d(math.cos(angle), math.sin(angle))
    return Site(
        cell_at(outward * ((number + 1) * LAND_WIDTH - 140)), turns_toward((1, 0), outward.perpendicular())
    )
