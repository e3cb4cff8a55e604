"""Players that do not think. A level that they win asks for no thought."""

import math
import random

from game.life.geometry.cells import Area, Cell, cell_at, center_of
from game.sim.commands import IDLE, Command
from game.sim.path_follower import PathFollower
from game.sim.player import Player
from game.sim.tuning import TICK
from game.sim.world import World

_SIGHT = 70
_CLOSE_ENOUGH = 3.5


class GreedyBot:
    """Chases the nearest cell and cuts whenever it can. It can be told to leave some cells be."""

    def __init__(self, world: World, player: Player, spared: Area | None = None) -> None:
        self._terrain, self._player, self._spared = world.terrain, player, spared
        self._follower = PathFollower(world.terrain, player)
        self._prey: Cell | None = None
        self._seen_revision = -1

    def command(self) -> Command:
        if self._seen_revision != self._terrain.grid.revision:
            self._seen_revision, self._prey = self._terrain.grid.revision, self._nearest()
        if self._prey is None:
            return IDLE
        can_cut = self._prey in self._player.cutter.planned
        return Command(self._follower.toward(self._prey, _CLOSE_ENOUGH), center_of(self._prey), cut=can_cut)

    def _nearest(self) -> Cell | None:
        here = cell_at(self._player.character.position)
        cells = [
            cell
            for cell, color in self._terrain.live(Area.around(here, _SIGHT)).items()
            if not self._terrain.is_armored(color) and not (self._spared and self._spared.holds(cell))
        ]
        return min(cells, key=lambda cell: math.dist(cell, here), default=None)


class RandomBot:
    """Wanders about an area and presses everything."""

    def __init__(self, player: Player, area: Area, seed: int) -> None:
        self._character, self._area = player.character, area
        self._random = random.Random(seed)
        self._heading_for = area.center

    def command(self) -> Command:
        (x, y), area, chance = self._character.position, self._area, self._random
        if chance.random() < TICK:
            self._heading_for = area.x + chance.random() * area.width, area.y + chance.random() * area.height
        cut, throw, dash, pulse = (chance.random() < rate * TICK for rate in (3, 0.7, 0.5, 0.2))
        aim = (x + chance.uniform(-5, 5), y + chance.uniform(-5, 5)) if cut or throw else None
        move = self._heading_for[0] - x, self._heading_for[1] - y
        return Command(move, aim, dash=dash, cut=cut, throw=throw, pulse=pulse)
