"""A timed round on a field of its own, which takes the shared board's place until it ends."""

import math
import secrets
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from game.errors import LifewakeError
from game.life.geometry.cells import Area, Point
from game.life.jit import Bytes
from game.modes.sandbox.history import Snapshot
from game.net.protocol.updates import EffectInfo, RoundInfo, State
from game.net.server.arena import Arena
from game.net.server.room import PlayerRecord
from game.net.server.shared_world import SharedWorld
from game.sim.commands import Command
from game.sim.events import Event
from game.sim.flying.fire import ASH
from game.sim.flying.flyer import Flyer
from game.sim.flying.world import PACE
from game.sim.ticks import TICKS_PER_SECOND

COUNTDOWN, LENGTH = 3, 180  # seconds
_ONLY_FLYING = "A round is on, and the board is back when it ends."


class Round(SharedWorld):
    """A shared world that runs at Arcade's pace, in which players can only fly."""

    def __init__(self, players: int) -> None:
        self._arena = Arena(secrets.randbits(32), players)
        super().__init__(Snapshot(self._arena.grid), is_running=False, speed=PACE)

    @property
    def is_over(self) -> bool:
        return self._seconds >= LENGTH

    @property
    def _seconds(self) -> float:
        return self.world.ticks / TICKS_PER_SECOND - COUNTDOWN

    def tick(self, commands: Mapping[int, Command]) -> list[EffectInfo]:
        self.is_running, generation = self._seconds >= 0, self.world.grid.generation
        effects = super().tick(commands)
        if self.world.grid.generation != generation:
            self._arena.follow_step(self.flyers.values(), [])
        return effects

    def check_open(self) -> None:
        raise LifewakeError(_ONLY_FLYING)

    def take_off(self, record: PlayerRecord, at: Point) -> None:
        super().take_off(record, self._arena.start_of(record.id))
        self.flyers[record.id].refit(loses_wake_when_hurt=True)  # A hit costs that, and no hull.

    def _fly(self, flyer: Flyer, command: Command, events: list[Event]) -> None:
        flyer.glide(replace(command, shielded=True), events, self._arena.area)
        if self.is_running:
            flyer.touch(self.world.terrain, self._arena.fire, events)

    def state(self) -> State:
        seconds = self._seconds
        clock = RoundInfo(countdown=max(math.ceil(-seconds), 0), seconds=math.ceil(LENGTH - max(seconds, 0)))
        return super().state().model_copy(update={"round": clock, "layers": 2})

    def _second_layer(self, area: Area) -> Bytes:
        """1 for ash."""
        return np.asarray(self._arena.fire.kinds_in(area) == ASH, np.uint8)
