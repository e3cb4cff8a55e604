"""The small field on which a round is flown, with its scattered ash and its fires."""

import math
from collections.abc import Collection
from itertools import product
from random import Random

import numpy as np

from game.life.edits import Edit
from game.life.geometry.cells import Area, Cell, Cells, Point, as_array
from game.life.grid import Grid
from game.life.rules.parsing import parse_rule
from game.play.catalog import PRIMARIES, aged, specimen, stamp
from game.sim.events import Event
from game.sim.flying.fire import FIRE, FireMap, window_at
from game.sim.flying.flyer import Flyer

_SMALL, _LARGE, _FEW_PLAYERS = (160, 110), (224, 144), 3  # Either lies well within one fire map.
_FIRE, _FIRE_PER_PLAYER, _MOST_FIRE = 220, 70, 900  # the burning cells that are kept up
_MARGIN, _CLEARANCE = 14, 28  # from a new fire to the edge, and to any flyer
_START_RADIUS = 14
_GOLDEN_ANGLE = 2.39996  # spreads any number of players around a circle

_CHUNK = 64
_COMMON_ASH = ("block", "beehive", "blinker") * 2 + ("loaf", "boat", "tub", "pond", "ship")
_RARE_ASH = ("barge", "long-boat", "mango", "eater", "toad", "beacon", "snake", "aircraft-carrier")
_SEEDS = ("r-pentomino", "pi-heptomino", "century", "b-heptomino")
_OSCILLATORS = ("pulsar", "pentadecathlon", "octagon-ii", "mold")
_OBJECTS, _WILDNESS = 14, 0.2  # in a chunk, and the share of new fires that are methuselahs
_START = Area.around((0, 0), 34)  # Nothing burns here at first.
_LANDMARK_CHANCE, _FIRE_CHANCE, _OSCILLATOR_CHANCE = 0.07, 0.3, 0.25  # for a chunk
_RARE_CHANCE, _OFF_COLOR_CHANCE = 0.07, 0.15  # for an object
_GAP = 3  # empty cells between objects, so that ash stays ash
_REGION = 1.5  # chunks across a patch of one color
# Random 8×8 soups, a row to a byte, that burn for 72 generations and spread by under a cell in every eight.
_COMPACT_FIRES = """
443b4ab652692c16 1ee355fd78722c60 6adc199ab678c86a 46e8aaabf5c71438 188aa35a5d0b1a74 3e539c865298897c
7a1397cfd904560c 0aa444fc2c0a5e24 1eb276328a35e218 14db0dea90baa02c 745a84809400253c 0224a6e58e62917c
14a62a5e68592462 683bd9bd8478046a 48ddcf65cde5db1c 54955016b218a218
""".split()  # noqa: SIM905


class Arena:
    """A bounded board whose fires are kept burning. Whoever steps its grid calls `follow_step`."""

    def __init__(self, seed: int, players: int) -> None:
        width, height = _SMALL if players <= _FEW_PLAYERS else _LARGE
        self.area = Area(-width // 2, -height // 2, width, height)
        self.grid = Grid(rule=parse_rule(f"Life:P{width},{height}"))
        self._chance = Random(seed)
        self._wanted_fire = min(_FIRE + _FIRE_PER_PLAYER * players, _MOST_FIRE)
        reach = range(-math.ceil(width / 2 / _CHUNK), math.ceil(width / 2 / _CHUNK))
        for chunk in product(reach, reach):
            for edit in _Chunk(str(seed), chunk).edits:
                if self.area.grown(-2).holds_each(edit.cells).all():
                    self.grid.apply(edit)
        for _ in range(self._wanted_fire // 40):
            self._light_fire([(0, 0)])
        self.fire = FireMap(self.grid, window_at((0, 0)))

    @staticmethod
    def start_of(key: int) -> Point:
        return _START_RADIUS * math.cos(key * _GOLDEN_ANGLE), _START_RADIUS * math.sin(key * _GOLDEN_ANGLE)

    def follow_step(self, flyers: Collection[Flyer], events: list[Event]) -> None:
        if np.count_nonzero(self.fire.kinds_in(self.fire.area) == FIRE) < self._wanted_fire:
            self._light_fire([flyer.position for flyer in flyers])
        # Made afresh, it depends only on the cells, and so a client can work out the same one.
        self.fire = FireMap(self.grid, window_at((0, 0)))
        for flyer in flyers:
            flyer.burn_wake(self.fire, events)

    def _light_fire(self, avoided: list[Point]) -> None:
        chance, (x, y, width, height) = self._chance, self.area.grown(-_MARGIN)
        place = chance.uniform(x, x + width), chance.uniform(y, y + height)
        if all(math.dist(place, other) > _CLEARANCE for other in avoided):
            cells = _random_fire(chance)
            self.grid.apply(stamp(cells, place, chance.choice(PRIMARIES), chance.randrange(4)))


def _random_fire(chance: Random) -> Cells:
    """A compact fire, or a methuselah, which spreads quickly."""
    if chance.random() < _WILDNESS:
        return aged(chance.choice(_SEEDS), chance.randrange(8, 28, 2))
    rows = np.frombuffer(bytes.fromhex(chance.choice(_COMPACT_FIRES)), np.uint8)
    cells: Cells = np.argwhere(np.unpackbits(rows).reshape(8, 8)) - 4
    return cells


class _Chunk:
    """The cells of one square of the field. It is made in stages, from the largest things down."""

    def __init__(self, seed: str, chunk: Cell) -> None:
        self.area = Area(chunk[0] * _CHUNK, chunk[1] * _CHUNK, _CHUNK, _CHUNK)
        self.edits: list[Edit] = []
        self._chance = Random(f"{seed}/chunk {chunk}")
        self._color = Random(f"{seed}/color {chunk[0] // _REGION} {chunk[1] // _REGION}").choice(PRIMARIES)
        self._taken: list[Area] = []
        if self._chance.random() < _LANDMARK_CHANCE and not self.area.overlaps(_START):
            self._chance.choice((self._add_grove, self._add_grove, self._add_fuse))()
        elif not self.area.overlaps(_START):
            self._add_fire()
        self._add_ash()

    def _add_grove(self) -> None:
        """Four of one oscillator, in a square."""
        cells = specimen(self._chance.choice(_OSCILLATORS)).cells
        half = int(np.abs(cells).max()) + 5
        for x, y in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
            self._put(cells, (_CHUNK // 2 + x * half, _CHUNK // 2 + y * half), self._chance.choice(PRIMARIES))

    def _add_fuse(self) -> None:
        """A very long barge. It is ash until a throw lights it, and then it burns from end to end."""
        line = [cell for step in range(-25, 25) for cell in ((step + 1, step), (step, step + 1))]
        self._put(as_array(line), (_CHUNK // 2, _CHUNK // 2), self._color, self._chance.randrange(4))

    def _add_fire(self) -> None:
        chance = self._chance
        if chance.random() < _OSCILLATOR_CHANCE:
            self._scatter(specimen(chance.choice(_OSCILLATORS)).cells)
        elif chance.random() < _FIRE_CHANCE:
            self._scatter(specimen(chance.choice(_SEEDS)).cells)

    def _add_ash(self) -> None:
        for _ in range(_OBJECTS):
            is_rare = self._chance.random() < _RARE_CHANCE
            self._scatter(specimen(self._chance.choice(_RARE_ASH if is_rare else _COMMON_ASH)).cells)

    def _scatter(self, cells: Cells) -> None:
        chance = self._chance
        color = chance.choice(PRIMARIES) if chance.random() < _OFF_COLOR_CHANCE else self._color
        at = chance.randrange(4, _CHUNK - 4), chance.randrange(4, _CHUNK - 4)
        self._put(cells, at, color, chance.randrange(4))

    def _put(self, cells: Cells, at: Cell, color: int, quarters: int = 0) -> None:
        """Adds an object at a cell of this chunk, if it lies within the chunk and its place is free."""
        edit = stamp(cells, (self.area.x + at[0], self.area.y + at[1]), color, quarters)
        area = Area.bounding(edit.cells)
        if self.area.contains(area.grown(2)) and not any(map(area.overlaps, self._taken)):
            self._taken.append(area.grown(_GAP))
            self.edits.append(edit)
