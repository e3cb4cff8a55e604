"""High scores: Arcade's in `arcade.json`, with its field guide, and endless mode's in `scores.json`."""

from collections.abc import Iterable
from datetime import date
from typing import Any, Generic, TypeVar

from pydantic import ConfigDict, NonNegativeInt, PositiveInt

from game.store.saved_file import SavedFile, Stored, Versioned

ENDLESS_FORMAT, ARCADE_FORMAT = 1, 2
TABLE_LENGTH = 10


class RunScore(Stored):
    """The result of one run, in any mode."""

    model_config = ConfigDict(frozen=True)

    points: NonNegativeInt
    seconds: NonNegativeInt
    day: date
    is_daily: bool = False
    is_assisted: bool = False  # played slower, or with an assist
    rules: PositiveInt = 1  # the version of its mode's rules. Scores under two cannot be compared.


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
    """A mode's ten best runs, and the best of each daily seed, under each version of its rules."""

    rules = 1

    def __init__(self, name: str, blank: _EndlessFile | _ArcadeFile) -> None:
        self.notices: list[str] = []
        self.file: SavedFile[Any] = SavedFile(name, blank, self.notices)

    @property
    def table(self) -> list[Score]:
        return _under(self.rules, self.file.now.runs)[:TABLE_LENGTH]

    @property
    def earlier_table(self) -> list[Score]:
        """The best runs under earlier rules."""
        return [run for run in self.file.now.runs if run.rules < self.rules][:TABLE_LENGTH]

    def best_daily(self, day: date) -> Score | None:
        return _best_daily(_under(self.rules, self.file.now.runs), day)

    def rank_of(self, run: Score) -> int | None:
        """A run's place in the table, counting from 1."""
        return self.table.index(run) + 1 if run in self.table else None

    def add(self, run: Score) -> None:
        self.file.change(lambda saved: saved.model_copy(update={"runs": _worth_keeping([*saved.runs, run])}))


def endless_scores() -> HighScores[EndlessScore]:
    return HighScores("scores", _EndlessFile.model_construct(format=ENDLESS_FORMAT, runs=[]))


class ArcadeRecords(HighScores[ArcadeScore]):
    """Arcade's high scores, with what else it keeps from run to run."""

    file: SavedFile[_ArcadeFile]
    rules = 2

    def __init__(self) -> None:
        super().__init__("arcade", _ArcadeFile.model_construct(format=ARCADE_FORMAT))

    @property
    def finds(self) -> list[str]:
        return self.file.now.finds

    def add_finds(self, names: Iterable[str]) -> None:
        if new := set(names).difference(self.finds):
            self.file.change(lambda saved: saved.model_copy(update={"finds": sorted(new.union(saved.finds))}))

    def choose_hand(self, name: str) -> None:
        self.file.set(hand=name)


def _under(rules: int, runs: Iterable[Score]) -> list[Score]:
    return sorted((run for run in runs if run.rules == rules), key=lambda run: -run.points)


def _worth_keeping(runs: list[Score]) -> list[Score]:
    tables = [_under(rules, dict.fromkeys(runs)) for rules in sorted({run.rules for run in runs})]
    return [
        run
        for table in tables
        for rank, run in enumerate(table)
        if rank < TABLE_LENGTH or run is _best_daily(table, run.day)
    ]


def _best_daily(runs: list[Score], day: date) -> Score | None:
    return next((run for run in runs if run.is_daily and run.day == day), None)
