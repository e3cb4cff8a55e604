"""Flying a world, or a run, by commands."""

import math
from dataclasses import replace

from game.sim.commands import IDLE, Command
from game.sim.ticks import TICK, TICKS_PER_SECOND


class Flight:
    """Gives each flyer of a world the same commands, by way of `tick`, and keeps the events."""

    def __init__(self, world, tick):
        self.world, self.flyer, self.events, self._tick = world, world.flyers[0], [], tick

    def fly(self, seconds, command=IDLE):
        for _ in range(max(round(seconds * TICKS_PER_SECOND), 1)):
            self.events += self._tick({flyer.key: command for flyer in self.world.flyers})
            command = replace(command, dash=False, throw=False)

    def circle(self, radius, turns=1.1):
        """Clockwise from the left, around a place that far to the right of the first flyer."""
        step = TICK * self.flyer.traits.speed / radius
        for tick in range(round(turns * math.tau / step)):
            self.fly(0, Command((math.sin(tick * step), -math.cos(tick * step))))

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]
