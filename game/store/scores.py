"""Endless mode's high scores, kept in `scores.json`."""

from datetime import date

from pydantic import ConfigDict, NonNegativeInt

from game.store.saved_file import SavedFile, Stored, Versioned

FORMAT = 1
TABLE_LENGTH = 10


class EndlessScore(Stored):
    """The result of one endless run."""

    model_config = ConfigDict(frozen=True)

    points: NonNegativeInt
    wave: NonNegativeInt
    seconds: NonNegativeInt
    day: date
    is_daily: bool
    is_assisted: bool = False  # played slower, or with an assist


class _SavedScores(Versioned):
    """The contents of `scores.json`."""

    runs: list[EndlessScore]


class Scores:
    """The ten best runs, and the best of each daily seed."""

    def __init__(self) -> None:
        self.notices: list[str] = []
        self._runs: list[EndlessScore] = []
        self._file = SavedFile("scores", _SavedScores, FORMAT, self.notices)
        self._merge_file(self._file.read())

    @property
    def table(self) -> list[EndlessScore]:
        return self._runs[:TABLE_LENGTH]

    def best_daily(self, day: date) -> EndlessScore | None:
        return next((run for run in self._runs if run.is_daily and run.day == day), None)

    def add(self, run: EndlessScore) -> None:
        self._merge([run])
        self._file.update(self._merge_file)

    def _merge_file(self, saved: _SavedScores | None) -> _SavedScores:
        self._merge(saved.runs if saved else [])
        return _SavedScores.model_construct(format=FORMAT, runs=self._runs)

    def _merge(self, runs: list[EndlessScore]) -> None:
        self._runs = sorted(dict.fromkeys([*self._runs, *runs]), key=lambda run: -run.points)
        self._runs = [run for run in self._runs if run in self.table or run == self.best_daily(run.day)]
