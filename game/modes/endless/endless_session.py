"""A player's run of endless mode: its seed, whether it was assisted, and the record of its score."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime

from game.modes.endless.endless_run import EndlessRun
from game.sim.commands import Command
from game.sim.events import Event
from game.sim.world import LOCAL_PLAYER


def today() -> date:
    """The date in UTC, so that the daily seed is the same everywhere."""
    return datetime.now(UTC).date()


@dataclass(frozen=True)
class EndlessResult:
    """What the high scores keep about a run."""

    points: int
    wave: int
    seconds: int
    day: date
    is_daily: bool
    is_assisted: bool


class EndlessSession:
    """Starts a run, and hands its result to `record` once, when it is lost or cut short."""

    def __init__(self, day: date, is_daily: bool, record: Callable[[EndlessResult], None]) -> None:
        self.day, self.is_daily = day, is_daily
        self.run = EndlessRun(f"daily {day}" if is_daily else secrets.token_hex(8))
        self._record = record
        self._is_assisted = self._is_recorded = False

    @property
    def result(self) -> EndlessResult:
        run = self.run
        points, seconds = run.player.score.points, int(run.seconds)
        return EndlessResult(points, run.wave.number, seconds, self.day, self.is_daily, self._is_assisted)

    def tick(self, command: Command, is_assisted: bool) -> list[Event]:
        """Runs one tick. A single assisted tick marks the whole run."""
        self._is_assisted |= is_assisted
        events = self.run.tick({LOCAL_PLAYER: command})
        if self.run.outcome:
            self.end()
        return events

    def end(self) -> None:
        """Records the run as it stands, unless it has no points."""
        if self.result.points and not self._is_recorded:
            self._is_recorded = True
            self._record(self.result)
