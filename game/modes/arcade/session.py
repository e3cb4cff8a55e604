"""A player's run of Arcade: its seed, its starting hand, its lessons, and the result that is kept."""

import secrets
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from game.modes.arcade import items
from game.modes.arcade.lands import LANDS
from game.modes.arcade.run import ArcadeRun
from game.modes.arcade.tutorial import Tutorial
from game.sim.commands import LOCAL_PLAYER, Command
from game.sim.events import Event


class StartingHand(NamedTuple):
    """What a hand deals from the start beside matches, once the field guide has enough finds."""

    finds: int
    extras: tuple[items.ItemKind, ...]


STARTING_HANDS = {
    "Match": StartingHand(0, ()),
    "Painter": StartingHand(10, (items.PAINT,)),
    "Gardener": StartingHand(20, (items.SEEDS,)),
    "Admiral": StartingHand(32, (items.SHIPS, items.PAINT)),
    "Gunner": StartingHand(48, (items.GUN, items.SEEDS)),
}
USUAL_HAND = "Match"


@dataclass
class ArcadeSession:
    """A run, with what its result must say of it."""

    run: ArcadeRun
    day: date
    is_daily: bool = False
    is_assisted: bool = False
    hand: str = USUAL_HAND
    tutorial: Tutorial | None = None
    save_id: str | None = None  # of its latest save

    @staticmethod
    def begin(
        day: date,
        seed: int | None = None,
        is_daily: bool = False,
        hand: str = USUAL_HAND,
        teaches: bool = False,
    ) -> "ArcadeSession":
        """A new run. A daily one is the same for everyone, so it has the usual hand."""
        name = f"daily {day}" if is_daily else str(secrets.randbelow(10**6) if seed is None else seed)
        hand = USUAL_HAND if is_daily or teaches else hand
        run = ArcadeRun(name, STARTING_HANDS[hand].extras, is_peaceful=teaches)
        return ArcadeSession(run, day, is_daily, hand=hand, tutorial=Tutorial(run) if teaches else None)

    @property
    def land(self) -> int:
        """The land whose guardian is next, counting from 1."""
        return self.run.progress.guardians + 1

    @property
    def is_won(self) -> bool:
        return self.land > len(LANDS)

    def tick(self, command: Command, is_assisted: bool) -> list[Event]:
        """Runs one tick. A single assisted tick marks the whole run."""
        self.is_assisted |= is_assisted
        events = self.run.tick({LOCAL_PLAYER: command})
        if self.tutorial:
            self.tutorial.watch(events)
        return events

    def summary(self) -> str:
        """The result as one line, to send to a friend."""
        progress, seconds = self.run.progress, int(self.run.progress.seconds)
        parts = [
            f"Lifewake {self.run.seed if self.is_daily else 'seed ' + self.run.seed}",
            f"{progress.score:,} points",
            f"all {len(LANDS)} guardians" if self.is_won else f"land {self.land} of {len(LANDS)}",
            f"{seconds // 60}:{seconds % 60:02}",
            f"best catch {progress.best_catch}",
        ]
        return " · ".join(parts + ["with assists"] * self.is_assisted)
