"""The five lands, which lie in rings around the start and then repeat."""

import math
from dataclasses import dataclass
from typing import Literal

from game.life.geometry.cells import Point
from game.modes.arcade.tuning import LAND_WIDTH

Hazard = Literal["strays", "convoys", "eruptions", "rain", "bombs"]
Landmark = Literal["grove", "lane", "fuse"]

COMMON_ASH = ("block", "beehive", "blinker") * 2 + ("loaf", "boat", "tub", "pond", "ship")


@dataclass(frozen=True)
class Land:
    """What one land is made of. Patterns are named as in the library."""

    name: str
    motto: str
    ash: int  # objects in a chunk
    rocks: float  # in a chunk
    seeds: tuple[str, ...]  # its methuselahs
    fire: int  # the burning cells that are kept in view
    wildness: float  # the share of new fires that are methuselahs
    rare_ash: tuple[str, ...]
    oscillators: tuple[str, ...]
    ships: tuple[str, ...]
    landmarks: tuple[Landmark, ...]
    hazard: Hazard
    hazard_time: float  # between two of them
    creatures: tuple[str, ...]  # each as often as it is listed
    creature_time: float
    most_creatures: int
    mite_time: float  # how long a fire burns in view before it breeds mites


LANDS = (
    Land(
        "The Meadow",
        "Quiet ash, and the first fires.",
        ash=14,
        rocks=0.1,
        seeds=("r-pentomino", "pi-heptomino", "century", "b-heptomino"),
        fire=420,
        wildness=0.2,
        rare_ash=("barge", "long-boat", "mango", "eater", "toad", "beacon", "snake", "aircraft-carrier"),
        oscillators=("pulsar", "pentadecathlon", "octagon-ii", "mold"),
        ships=("glider", "loafer"),
        landmarks=("grove", "grove", "fuse"),
        hazard="strays",
        hazard_time=7,
        creatures=("sower", "sower", "lancer"),
        creature_time=15,
        most_creatures=2,
        mite_time=40,
    ),
    Land(
        "The Marches",
        "Convoys cross here, and lancers ride with them.",
        ash=13,
        rocks=0.3,
        seeds=("r-pentomino", "pi-heptomino", "herschel", "b-heptomino"),
        fire=480,
        wildness=0.3,
        rare_ash=("ship-tie", "half-bakery", "long-barge", "long-ship", "boat-tie", "clock", "canoe", "hat"),
        oscillators=("pulsar", "figure-eight", "tumbler", "jam", "caterer"),
        ships=("lightweight-spaceship", "middleweight-spaceship", "heavyweight-spaceship", "copperhead"),
        landmarks=("lane", "lane", "grove"),
        hazard="convoys",
        hazard_time=11,
        creatures=("lancer", "lancer", "sower"),
        creature_time=9,
        most_creatures=3,
        mite_time=18,
    ),
    Land(
        "The Quarry",
        "Rocks hem you in, and snippers hunt your wake.",
        ash=15,
        rocks=1.5,
        seeds=("acorn", "rabbits", "pi-heptomino", "century"),
        fire=520,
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
        hazard="eruptions",
        hazard_time=8,
        creatures=("snipper", "snipper", "lancer", "sower"),
        creature_time=8,
        most_creatures=3,
        mite_time=12,
    ),
    Land(
        "The Squalls",
        "It rains gliders.",
        ash=12,
        rocks=0.4,
        seeds=("r-pentomino", "acorn", "herschel", "rabbits"),
        fire=570,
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
        hazard="rain",
        hazard_time=8,
        creatures=("lancer", "snipper", "lancer", "sower"),
        creature_time=6.5,
        most_creatures=4,
        mite_time=14,
    ),
    Land(
        "The Furnace",
        "Everything burns.",
        ash=15,
        rocks=0.7,
        seeds=("r-pentomino", "acorn", "rabbits", "pi-heptomino"),
        fire=650,
        wildness=0.3,
        rare_ash=("moose-antlers", "block-on-table", "beehive-with-tail", "great-on-off", "test-tube-baby"),
        oscillators=("queen-bee-shuttle", "rattlesnake", "koks-galaxy", "pulsar"),
        ships=("coe-ship", "schick-engine", "spider"),
        landmarks=("fuse", "lane", "grove"),
        hazard="bombs",
        hazard_time=9,
        creatures=("lancer", "snipper", "lancer", "sower"),
        creature_time=5,
        most_creatures=4,
        mite_time=12,
    ),
)


def _first_lands() -> dict[str, int]:
    firsts: dict[str, int] = {}
    for number, land in enumerate(LANDS):
        for name in (*COMMON_ASH, *land.rare_ash, *land.oscillators, *land.ships):
            firsts.setdefault(name, number)
    return firsts


FINDS = _first_lands()  # the field guide: each named pattern, and the land where it is first found


def ring_at(place: Point) -> int:
    """Which ring a place is in, counting from 0 at the start."""
    return int(math.hypot(*place) / LAND_WIDTH)


def land_of(ring: int) -> Land:
    return LANDS[ring % len(LANDS)]
