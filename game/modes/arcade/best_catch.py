"""Keeps the seconds that led up to a run's best catch."""

from collections import deque
from typing import NamedTuple

from game.life.geometry import cells
from game.life.geometry.cells import Area, Colors
from game.life.jit import Bytes
from game.modes.arcade.events import LandEntered
from game.modes.arcade.run import ArcadeRun
from game.sim.events import Caught, Event
from game.sim.vectors import Vec2d

_FRAME_TICKS, _FRAMES = 8, 42


class Moment(NamedTuple):
    """The cells around the flyers at one tick."""

    area: Area
    colors: Colors
    is_fire: Bytes  # as bits
    flyers: list[tuple[Vec2d, cells.Path]]  # each with its wake


class Clip(NamedTuple):
    """A catch, with the moments that led up to it and then the one after it."""

    caught: Caught
    moments: list[Moment]
    land: str


class BestCatch:
    """A recorder of a run's last few seconds. Its `clip` is that of the most fire caught so far."""

    def __init__(self) -> None:
        self.clip: Clip | None = None
        self._recent = deque[Moment](maxlen=_FRAMES)

    def watch(self, run: ArcadeRun, events: list[Event]) -> None:
        for event in events:
            best = self.clip.caught.catch.fire_count if self.clip else 0
            if isinstance(event, LandEntered):
                self._recent.clear()
            elif isinstance(event, Caught) and event.catch.fire_count > best:
                self.clip = Clip(event, [*self._recent, _moment_of(run)], run.land.name)
        if run.world.ticks % _FRAME_TICKS == 0 and not run.outcome:
            self._recent.append(_moment_of(run))


def _moment_of(run: ArcadeRun) -> Moment:
    fire, flyers = run.world.fire, [(each.position, each.wake.points) for each in run.world.flyers]
    return Moment(fire.area, fire.grid.picture(fire.area), fire.burning_bits(), flyers)
