"""An Arcade run on a board drawn as text, with nothing generated, and ways to fly it."""

import math
from dataclasses import replace

from game.life.color.codes import CODES
from game.life.geometry.cells import Area
from game.life.grid import Grid
from game.modes.arcade.run import ArcadeRun
from game.play.catalog import specimen, stamp
from game.sim.commands import IDLE, LOCAL_PLAYER, Command
from game.sim.events import Caught
from game.sim.flying.flyer import SPEED
from game.sim.ticks import TICKS_PER_SECOND


class Field:
    """`placed` has (library name, place, color). It starts at the origin, on the left of its first loop."""

    def __init__(self, *placed, upgrades=(), hand=()):
        grid = Grid()
        for name, place, color in placed:
            grid.apply(stamp(specimen(name).cells, place, CODES[color]))
        self.run = run = ArcadeRun("test", hand, grid)
        run.chunks.loaded = set(Area.around((0, 0), 6).cells())
        run.director = None
        for upgrade in upgrades:
            run.grant(upgrade)
        self.world, self.flyer, self.progress, self.events = run.world, run.flyer, run.progress, []

    def fly(self, seconds, command=IDLE):
        for _ in range(max(round(seconds * TICKS_PER_SECOND), 1)):
            self.events += self.run.tick({LOCAL_PLAYER: command})
            command = replace(command, dash=False, throw=False)

    def circle(self, radius, turns=1.1):
        for tick in range(round(turns * math.tau * radius / SPEED * TICKS_PER_SECOND)):
            angle = tick / TICKS_PER_SECOND * SPEED / radius
            self.fly(0, Command((math.sin(angle), -math.cos(angle))))

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def caught(self):
        return self.seen(Caught)
