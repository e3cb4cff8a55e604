"""High scores: Arcade's in `arcade.json`, with its field guide, and endless mode's in `scores.json`."""

from collections.abc import Iterable
from datetime import date
from typing import Any, Generic, TypeVar

from pydantic import ConfigDict, NonNegativeInt

from game.store.saved_file import SavedFile, Stored, Versioned

FORMAT = 1
TABLE_LENGTH = 10


class RunScore(Stored):
    """The result of one run, in any mode."""

    model_config = ConfigDict(frozen=True)

    points: NonNegativeInt
    seconds: NonNegativeInt
    day: date
    is_daily: bool = False
    is_assisted: bool = False  # played slower, or with an assist


class EndlessScore(RunScore):
    """The result of an endless run."""

    wave: NonNegativeInt


class ArcadeScore(RunScore):
    """The result of a run of Arcade."""

    guardians: NonNegativeInt
    seed: str


class _EndlessFile(Versioned):
    """The contents of `scores.json`."""

    runs: list[EndlessScore]


class _ArcadeFile(Versioned):
    """The contents of `arcade.json`."""

    runs: list[ArcadeScore] = []  # noqa: RUF012 (pydantic copies it)
    finds: list[str] = []  # noqa: RUF012
    hand: str = ""
    is_taught: bool = False  # whether a run has got through the lessons


Score = TypeVar("Score", bound=RunScore)


class HighScores(Generic[Score]):
    """A mode's ten best runs, and the best of each daily seed."""

    def __init__(self, name: str, blank: _EndlessFile | _ArcadeFile) -> None:
        self.notices: list[str] = []
        self.file: SavedFile[Any] = SavedFile(name, blank, self.notices)

    @property
    def table(self) -> list[Score]:
        return list(self.file.now.runs[:TABLE_LENGTH])

    def best_daily(self, day: date) -> Score | None:
        return _best_daily(self.file.now.runs, day)

    def rank_of(self, run: Score) -> int | None:
        """A run's place in the table, counting from 1."""
        return self.table.index(run) + 1 if run in self.table else None

    def add(self, run: Score) -> None:
        self.file.change(lambda saved: saved.model_copy(update={"runs": _worth_keeping([*saved.runs, run])}))


def endless_scores() -> HighScores[EndlessScore]:
    return HighScores("scores", _EndlessFile.model_construct(format=FORMAT, runs=[]))


class ArcadeRecords(HighScores[ArcadeScore]):
    """Arcade's high scores, with what else it keeps from run to run."""

    file: SavedFile[_ArcadeFile]

    def __init__(self) -> None:
        super().__init__("arcade", _ArcadeFile.model_construct(format=FORMAT))

    @property
    def finds(self) -> list[str]:
        return self.file.now.finds

    def add_finds(self, names: Iterable[str]) -> None:
        if new := set(names).difference(self.finds):
            self.file.change(lambda saved: saved.model_copy(update={"finds": sorted(new.union(saved.finds))}))

    def choose_hand(self, name: str) -> None:
        self.file.set(hand=name)


def _worth_keeping(runs: list[Score]) -> list[Score]:
    runs = sorted(dict.fromkeys(runs), key=lambda run: -run.points)
    return runs[:TABLE_LENGTH] + [run for run in runs[TABLE_LENGTH:] if run is _best_daily(runs, run.day)]


def _best_daily(runs: list[Score], day: date) -> Score | None:
    return next((run for run in runs if run.is_daily and run.day == day), None)
