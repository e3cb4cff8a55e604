"""Medals and best scores, kept in `progress.json`."""

from collections.abc import Iterable

from pydantic import ConfigDict, NonNegativeInt

from game.store.saved_file import SavedFile, Stored, Versioned

FORMAT = 1


class Record(Stored):
    model_config = ConfigDict(frozen=True)

    medals: tuple[str, ...] = ()
    best_score: NonNegativeInt = 0

    def merged(self, other: "Record") -> "Record":
        medals = tuple(sorted({*self.medals, *other.medals}))
        return Record(medals=medals, best_score=max(self.best_score, other.best_score))


class _SavedProgress(Versioned):
    levels: dict[str, Record]


class Progress:
    def __init__(self) -> None:
        self.records: dict[str, Record] = {}
        self.notices: list[str] = []
        self._file = SavedFile("progress", _SavedProgress, FORMAT, self.notices)
        self._merge({})

    def add_win(self, level_id: str, medals: Iterable[str], score: int) -> None:
        with self._file.locked():
            self._merge({level_id: Record(medals=tuple(medals), best_score=score)})
            self._file.write(_SavedProgress(format=FORMAT, levels=self.records))

    def _merge(self, records: dict[str, Record]) -> None:
        saved = self._file.read()
        for level_id, record in [*(saved.levels.items() if saved else []), *records.items()]:
            self.records[level_id] = self.records.get(level_id, Record()).merged(record)
