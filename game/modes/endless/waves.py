"""When spaceships come, how many, and from where."""

import math
import random
from dataclasses import dataclass

from game.life.geometry.cells import Area, Cell, Point, cell_at
from game.life.grid import Grid
from game.life.pattern import Pattern
from game.play.catalog import placed
from game.sim.vectors import Vec2d, between

PACE = 4  # It never rises. Waves get harder by being denser.
FIELD = Area(-56, -38, 112, 76)  # life that leaves it is gone
WARNING = 3 * PACE  # generations from a wave's announcement to its arrival
PRIMARIES = ("red", "yellow", "blue")

_BETWEEN_WAVES, _LULL, _LULL_EVERY = 10 * PACE, 7 * PACE, 4
_FIRST_SHIPS = 2.0
BOSS_EVERY = 5  # waves; a gun and a puffer take turns
_BOSS_TIME = 10 * PACE  # more generations until the next wave
_GUN_DISTANCE, _PUFFER_DISTANCE = 22, 44
# How each kind is turned for each heading, and how far out it starts.
_LANES: dict[Cell, tuple[str, int, int]] = {
    (1, 1): ("glider", 0, 12),
    (-1, 1): ("glider", 1, 12),
    (-1, -1): ("glider", 2, 12),
    (1, -1): ("glider", 3, 12),
    (1, 0): ("lightweight-spaceship", 0, 28),
    (-1, 0): ("lightweight-spaceship", 2, 28),
}
_FOLLOWING_GAP = 8  # between two ships of one wave on one heading


@dataclass(frozen=True)
class Ship:
    """One spaceship of a wave, at the place where it appears."""

    pattern: Pattern
    start: Point
    heading: Cell


@dataclass(frozen=True)
class Wave:
    """Spaceships that arrive together."""

    number: int
    arrives: int  # a generation
    ships: list[Ship]
    boss: str = ""  # "gun" or "puffer", if the first of its ships is one

    @property
    def next_arrives(self) -> int:
        return (
            self.arrives
            + _BETWEEN_WAVES
            + _LULL * (self.number % _LULL_EVERY == 0)
            + _BOSS_TIME * bool(self.boss)
        )


def difficulty(seconds: float) -> float:
    return 1 + math.sqrt(seconds / 170)


def plan_wave(seed: str, number: int, arrives: int, targets: list[Point]) -> Wave:
    """Chooses a wave's ships. Each wave has its own generator, so a seed's waves do not depend on play."""
    chance = random.Random(f"{seed}/{number}")
    count = round(_FIRST_SHIPS * difficulty(arrives / PACE))
    # The first wave is only falling gliders, which are slow enough to learn on.
    headings = [heading for heading in _LANES if number > 1 or heading[1] > 0]
    headings, colors = chance.sample(headings, len(headings)), chance.sample(PRIMARIES, len(PRIMARIES))
    ships, boss = [], ("puffer", "gun")[number // BOSS_EVERY % 2] if number % BOSS_EVERY == 0 else ""
    if boss:
        side, target = chance.choice((-1, 1)), chance.choice(targets)
        ships.append((_gun if boss == "gun" else _puffer)(side, target, colors[-1]))
        # The few ships that come with it come from the other side.
        count, headings = count // 3, [heading for heading in headings if heading[0] != side]
    for index in range(count):
        lap, lane = divmod(index, len(headings))
        name, turn, distance = _LANES[headings[lane]]
        behind = Vec2d(*headings[lane]) * (distance + index + lap * _FOLLOWING_GAP)
        start = targets[(index + number) % len(targets)] - behind
        corner = cell_at(start - (1.5, 1.5))
        ship = placed(name, corner, colors[index % len(colors)], chance.randrange(4), turn=turn)
        ships.append(Ship(ship, start, headings[lane]))
    return Wave(number, arrives, ships, boss)


def glider_toward(middle: Cell, way: Point, color: str) -> Pattern:
    _, turn, _ = _LANES[1 if way[0] > 0 else -1, 1 if way[1] > 0 else -1]
    return placed("glider", (middle[0] - 1, middle[1] - 1), color, turn=turn)


def _gun(side: int, target: Point, color: str) -> Ship:
    """A gun above the garden, whose gliders fall toward a place."""
    gun = placed("gosper-glider-gun", (0, 0), color, flip=side < 0)
    later = Grid.of(gun)
    later.step(_GUN_DISTANCE * 4)
    cells = later.pattern().cells
    foremost = cells[cells[:, 1] > cells[:, 1].max() - 3].mean(axis=0).tolist()
    x, y = cell_at(between(foremost, target))
    gun = gun.placed((x, y))
    return Ship(gun, Area.bounding(gun.cells).center, (side, 1))


def _puffer(side: int, target: Point, color: str) -> Ship:
    start = -side * _PUFFER_DISTANCE, target[1]
    puffer = placed("pufferfish", (0, 0), color, turn=side % 4)
    return Ship(puffer.placed(cell_at(between(Area.bounding(puffer.cells).center, start))), start, (side, 0))
