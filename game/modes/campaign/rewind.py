"""Winding a level back a few seconds."""

from game.modes.campaign.level import Level
from game.modes.campaign.level_run import LevelRun, LevelSnapshot
from game.sim.commands import Command
from game.sim.events import Event
from game.sim.tuning import REWIND_TIME, TICKS_PER_SECOND
from game.sim.world import LOCAL_PLAYER

_REWIND_TICKS = round(REWIND_TIME * TICKS_PER_SECOND)
_SNAPSHOT_EVERY = TICKS_PER_SECOND


class RewindableRun:
    """A level run that keeps a snapshot of every second. A rewind restores one and replays the rest of it."""

    def __init__(self, level: Level) -> None:
        self.run = LevelRun(level)
        self.commands: list[Command] = []
        self._snapshots: list[LevelSnapshot] = []

    def tick(self, command: Command) -> list[Event]:
        if self.run.outcome is None:
            if len(self.commands) == _SNAPSHOT_EVERY * len(self._snapshots):
                self._snapshots.append(self.run.snapshot())
            self.commands.append(command)
        return self.run.tick({LOCAL_PLAYER: command})

    def rewind(self) -> None:
        if not self._snapshots:
            return
        del self.commands[max(len(self.commands) - _REWIND_TICKS, 0) :]
        del self._snapshots[len(self.commands) // _SNAPSHOT_EVERY + 1 :]
        self.run.restore(self._snapshots[-1])
        for command in self.commands[self.run.world.ticks :]:
            self.run.tick({LOCAL_PLAYER: command})
