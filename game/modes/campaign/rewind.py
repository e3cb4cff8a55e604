"""An attempt that can be wound back a few seconds."""

from game.modes.campaign.level import Level
from game.modes.campaign.level_run import LevelRun
from game.sim.commands import Command
from game.sim.events import Event
from game.sim.tuning import REWIND_TIME, TICKS_PER_SECOND

_LAG = round(REWIND_TIME * TICKS_PER_SECOND)
_CATCH_UP = 8  # ticks for each live one


class RewindableRun:
    """A copy of the physics would not repeat exactly, so the past is reached by replaying commands.

    A second attempt replays them a few seconds behind the first, which makes a rewind instant.
    """

    def __init__(self, level: Level) -> None:
        self.attempt = LevelRun(level)
        self._shadow = LevelRun(level)
        self.commands: list[Command] = []

    def tick(self, command: Command) -> list[Event]:
        if self.attempt.outcome is None:
            self.commands.append(command)
            self._replay(_CATCH_UP)
        return self.attempt.tick(command)

    def rewind(self) -> None:
        self._replay(len(self.commands))
        self.attempt, self._shadow = self._shadow, LevelRun(self.attempt.level)
        del self.commands[self.attempt.world.ticks :]

    def _replay(self, most: int) -> None:
        done = self._shadow.world.ticks
        for command in self.commands[done : min(done + most, max(len(self.commands) - _LAG, 0))]:
            self._shadow.tick(command)
