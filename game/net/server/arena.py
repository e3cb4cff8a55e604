"""The small field on which a round is flown."""

import math
from collections.abc import Collection
from itertools import product
from random import Random

import numpy as np

from game.life.geometry.cells import Area, Point
from game.life.grid import Grid
from game.life.rules.parsing import parse_rule
from game.net.server.meadow import CHUNK, Chunk, random_fire
from game.play.catalog import PRIMARIES, stamp
from game.sim.events import Event
from game.sim.flying.fire import FIRE, FireMap, window_at
from game.sim.flying.flyer import Flyer

_SMALL, _LARGE, _FEW_PLAYERS = (160, 110), (224, 144), 3  # Either lies well within one fire map.
_FIRE, _FIRE_PER_PLAYER, _MOST_FIRE = 220, 70, 900  # the burning cells that are kept up
_MARGIN, _CLEARANCE = 14, 28  # from a new fire to the edge, and to any flyer
_START_RADIUS = 14
_GOLDEN_ANGLE = 2.39996  # spreads any number of players around a circle


class Arena:
    """A bounded board whose fires are kept burning. Whoever steps its grid calls `follow_step`."""

    def __init__(self, seed: int, players: int) -> None:
        width, height = _SMALL if players <= _FEW_PLAYERS else _LARGE
        self.area = Area(-width // 2, -height // 2, width, height)
        self.grid = Grid(rule=parse_rule(f"Life:P{width},{height}"))
        self._chance = Random(seed)
        self._wanted_fire = min(_FIRE + _FIRE_PER_PLAYER * players, _MOST_FIRE)
        reach = range(-math.ceil(width / 2 / CHUNK), math.ceil(width / 2 / CHUNK))
        for chunk in product(reach, reach):
            for edit in Chunk(str(seed), chunk).edits:
                if self.area.grown(-2).holds_each(edit.cells).all():
                    self.grid.apply(edit)
        for _ in range(self._wanted_fire // 40):
            self._light_fire([(0, 0)])
        self.fire = FireMap(self.grid, window_at((0, 0)))

    @staticmethod
    def start_of(key: int) -> Point:
        return _START_RADIUS * math.cos(key * _GOLDEN_ANGLE), _START_RADIUS * math.sin(key * _GOLDEN_ANGLE)

    def follow_step(self, flyers: Collection[Flyer], events: list[Event]) -> None:
        if np.count_nonzero(self.fire.kinds == FIRE) < self._wanted_fire:
            self._light_fire([flyer.position for flyer in flyers])
        # Made afresh, it depends only on the cells, and so a client can work out the same one.
        self.fire = FireMap(self.grid, window_at((0, 0)))
        for flyer in flyers:
            flyer.burn_wake(self.fire, events)

    def _light_fire(self, avoided: list[Point]) -> None:
        chance, (x, y, width, height) = self._chance, self.area.grown(-_MARGIN)
        place = chance.uniform(x, x + width), chance.uniform(y, y + height)
        if all(math.dist(place, other) > _CLEARANCE for other in avoided):
            cells = random_fire(chance)
            self.grid.apply(stamp(cells, place, chance.choice(PRIMARIES), chance.randrange(4)))
