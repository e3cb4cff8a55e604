"""A world drawn as text, with one player."""

from game.life.rules.parsing import parse_rule
from game.sim.commands import IDLE, LOCAL_PLAYER, Command
from game.sim.ticks import TICKS_PER_SECOND
from game.sim.walking.player import WorldRules
from game.sim.world import World
from tests.pictures import cells_in, contents, grid_with, marks


class Arena:
    def __init__(self, picture, pace=0, at=(0, 0), rule="B3/S23", **settings):
        marked = marks(picture, at)
        walls = [cell for cell, mark in marked.items() if mark == "#"]
        self.world = World(grid_with(cells_in(picture, at)), pace, WorldRules(**settings), walls)
        self.world.set_rule(parse_rule(rule))
        self.center_of = self.world.lattice.center_of
        self.player = self.world.add_player(
            next(self.center_of(cell) for cell, mark in marked.items() if mark == "@")
        )
        self.character, self.cutter = self.player.character, self.player.cutter
        self.events = []

    @property
    def cells(self):
        return contents(self.world.grid)

    def tick(self, command=IDLE):
        self.events += self.world.tick({LOCAL_PLAYER: command})

    def run(self, seconds, **command):
        for _ in range(round(seconds * TICKS_PER_SECOND)):
            self.tick(Command(**command))

    def cut(self, cell, **command):
        self.tick(Command(aim=self.center_of(cell), cut=True, **command))
        self.player.score_moves(self.events)

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]
