"""What Arcade keeps from run to run, in `arcade.json`: high scores, the field guide and the chosen hand."""

from collections.abc import Callable, Iterable
from datetime import date

from pydantic import ConfigDict, NonNegativeInt

from game.store.saved_file import SavedFile, Stored, Versioned

FORMAT = 1
TABLE_LENGTH = 10


class ArcadeScore(Stored):
    """The result of one run."""

    model_config = ConfigDict(frozen=True)

    points: NonNegativeInt
    guardians: NonNegativeInt
    seconds: NonNegativeInt
    seed: str
    day: date
    is_daily: bool = False
    is_assisted: bool = False


class _SavedRecords(Versioned):
    """The contents of `arcade.json`."""

    runs: list[ArcadeScore] = []  # noqa: RUF012
    finds: list[str] = []  # noqa: RUF012
    hand: str = ""
    is_taught: bool = False


class ArcadeRecords:
    """The ten best runs and the best of each daily seed, with the finds of all runs."""

    def __init__(self) -> None:
        self.notices: list[str] = []
        self._file = SavedFile("arcade", _SavedRecords, FORMAT, self.notices)
        self._now = self._file.read() or _SavedRecords.model_construct(format=FORMAT)

    @property
    def table(self) -> list[ArcadeScore]:
        return self._now.runs[:TABLE_LENGTH]

    @property
    def finds(self) -> list[str]:
        return self._now.finds

    @property
    def hand(self) -> str:
        return self._now.hand

    @property
    def is_taught(self) -> bool:
        """Whether a run has got through the lessons."""
        return self._now.is_taught

    def best_daily(self, day: date) -> ArcadeScore | None:
        return _best_daily(self._now.runs, day)

    def add_score(self, run: ArcadeScore) -> None:
        def add(saved: _SavedRecords) -> None:
            runs = sorted({*saved.runs, run}, key=lambda each: (-each.points, each.day, each.seed))
            dailies = [each for each in runs[TABLE_LENGTH:] if each is _best_daily(runs, each.day)]
            saved.runs = runs[:TABLE_LENGTH] + dailies

        self._change(add)

    def add_finds(self, names: Iterable[str]) -> None:
        if new := set(names).difference(self.finds):
            self._change(lambda saved: setattr(saved, "finds", sorted(new.union(saved.finds))))

    def choose_hand(self, name: str) -> None:
        self._change(lambda saved: setattr(saved, "hand", name))

    def note_taught(self) -> None:
        if not self.is_taught:
            self._change(lambda saved: setattr(saved, "is_taught", True))

    def _change(self, change: Callable[[_SavedRecords], None]) -> None:
        """Makes a change here and to the file, which another copy of the game may have added to."""

        def changed(saved: _SavedRecords | None) -> _SavedRecords:
            change(saved := saved or self._now)
            return saved

        change(self._now)
        self._now = self._file.update(changed) or self._now


def _best_daily(runs: list[ArcadeScore], day: date) -> ArcadeScore | None:
    return next((run for run in runs if run.is_daily and run.day == day), None)
