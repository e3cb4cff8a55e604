"""An Arcade run on a board of a few patterns, with nothing generated."""

from game.life.color.codes import CODES
from game.life.geometry.cells import Area
from game.life.grid import Grid
from game.modes.arcade.run import ArcadeRun
from game.play.catalog import specimen, stamp
from game.sim.events import Caught
from tests.sim.flight import Flight


class Field(Flight):
    """`placed` has (library name, place, color). It starts at the origin, on the left of its first loop."""

    def __init__(self, *placed, upgrades=(), hand=(), players=1):
        grid = Grid()
        for name, place, color in placed:
            grid.apply(stamp(specimen(name).cells, place, CODES[color]))
        self.run = run = ArcadeRun("test", hand, grid, players=players)
        run.chunks.loaded = set(Area.around((0, 0), 6).cells())
        run.director = None
        for upgrade in upgrades:
            run.grant(upgrade)
        self.progress, self.hand = run.progress, run.hands[0]
        super().__init__(run.world, run.tick)

    @property
    def caught(self):
        return self.seen(Caught)
