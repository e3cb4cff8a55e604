"""Medals, best scores and best times, kept in `progress.json`."""

from collections.abc import Iterable

from pydantic import ConfigDict, NonNegativeFloat, NonNegativeInt

from game.store.saved_file import SavedFile, Stored, Versioned

FORMAT = 1


class Record(Stored):
    """A player's medals, best score and best time on one level."""

    model_config = ConfigDict(frozen=True)

    medals: tuple[str, ...] = ()
    best_score: NonNegativeInt = 0
    best_seconds: NonNegativeFloat | None = None

    def merged(self, other: "Record") -> "Record":
        medals = tuple(sorted({*self.medals, *other.medals}))
        seconds = min(filter(None, (self.best_seconds, other.best_seconds)), default=None)
        return Record(medals=medals, best_score=max(self.best_score, other.best_score), best_seconds=seconds)


class _SavedProgress(Versioned):
    """The contents of `progress.json`."""

    levels: dict[str, Record]


class Progress:
    """The player's record on each level. A save only ever adds to what the file holds."""

    def __init__(self) -> None:
        self.notices: list[str] = []
        self._file = SavedFile(
            "progress", _SavedProgress.model_construct(format=FORMAT, levels={}), self.notices
        )

    @property
    def records(self) -> dict[str, Record]:
        return self._file.now.levels

    def add_win(
        self, level_id: str, medals: Iterable[str], score: int, seconds: float | None = None
    ) -> Record | None:
        """Saves a win, and returns the level's record before it."""
        before, win = (
            self.records.get(level_id),
            Record(medals=tuple(medals), best_score=score, best_seconds=seconds),
        )

        def with_win(saved: _SavedProgress) -> _SavedProgress:
            record = saved.levels.get(level_id, Record()).merged(win)
            return saved.model_copy(update={"levels": saved.levels | {level_id: record}})

        self._file.change(with_win)
        return before
