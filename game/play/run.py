"""What a run of any mode has: a world, an outcome, and now and then a choice to make."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime
from typing import Protocol

from game.sim.commands import Command
from game.sim.events import Chose, Event, Lost, Won
from game.sim.world import World


class Option(Protocol):
    """Something that a run can offer, such as an upgrade."""

    @property
    def name(self) -> str:
        """What a command calls it."""


class Run(ABC):
    """A mode's rules at work on one world. It waits while it has an `offer`, and ends with an `outcome`."""

    world: World
    offer: Sequence[Option] = ()
    outcome: Won | Lost | None = None

    def tick(self, commands: Mapping[int, Command]) -> list[Event]:
        """Runs one tick, with each player's command under their key. A choice takes no time."""
        if self.outcome:
            return self._run_out(commands)
        if not self.offer:
            return self._advance(commands)
        for key, command in commands.items():
            if command.choice and any(option.name == command.choice for option in self.offer):
                self.offer = []
                self._take(command.choice)
                return [Chose(command.choice, actor=key)]
        return []

    @abstractmethod
    def _advance(self, commands: Mapping[int, Command]) -> list[Event]:
        """Runs one tick of play, which may bring an offer or an outcome."""

    def _run_out(self, commands: Mapping[int, Command]) -> list[Event]:
        """Runs one tick after the outcome."""
        return []

    def _take(self, name: str) -> None:  # noqa: B027
        """Puts into effect what was chosen from an offer."""


def today() -> date:
    """The date in UTC, so that a daily seed is the same everywhere."""
    return datetime.now(UTC).date()
