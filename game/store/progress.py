"""Medals and best scores, kept in `progress.json`."""

import json
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from pydantic import BaseModel, ConfigDict, NonNegativeInt

from game.disk import replace_file
from game.errors import LifewakeError
from game.formats.text import read_text
from game.store.folders import data_folder

FORMAT = 1


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)

    medals: tuple[str, ...] = ()
    best_score: NonNegativeInt = 0

    def merged(self, other: "Record") -> "Record":
        medals = tuple(sorted({*self.medals, *other.medals}))
        return Record(medals=medals, best_score=max(self.best_score, other.best_score))


class _Saved(BaseModel):
    format: int
    levels: dict[str, Record]


class Progress:
    """Trouble with the file never stops play. It is added to `notices`, for the player to see."""

    def __init__(self) -> None:
        self.records: dict[str, Record] = {}
        self.notices: list[str] = []
        self._path = data_folder() / "progress.json"
        self._take_in_file()

    def add_win(self, level_id: str, medals: Iterable[str], score: int) -> None:
        self._merge({level_id: Record(medals=tuple(medals), best_score=score)})
        # Reading first keeps what another copy of the game has saved meanwhile.
        if not self._take_in_file():
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(
                self._path, _Saved(format=FORMAT, levels=self.records).model_dump_json(indent=2).encode()
            )
        except (OSError, LifewakeError) as error:
            self.notices.append(f"Your progress could not be saved. {error}")

    def _merge(self, records: dict[str, Record]) -> None:
        for level_id, record in records.items():
            self.records[level_id] = self.records.get(level_id, Record()).merged(record)

    def _take_in_file(self) -> bool:
        """Merges in the saved records, and returns whether the file may be written."""
        try:
            with self._path.open("rb") as file:
                saved = json.loads(read_text(file))
            if saved["format"] > FORMAT:
                return self._leave_alone("was saved by a newer Lifewake")
            self._merge(_Saved.model_validate(saved).levels)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            return self._leave_alone(f"cannot be read ({error.strerror})")
        except (LifewakeError, ValueError, KeyError, TypeError, RecursionError):
            return self._set_aside()
        return True

    def _leave_alone(self, trouble: str) -> bool:
        self.notices.append(f"{self._path} {trouble}. It is left as it is, and new progress is not saved.")
        return False

    def _set_aside(self) -> bool:
        names = (self._path.with_name(f"progress.damaged-{number}.json") for number in count(1))
        kept: Path = next(name for name in names if not name.exists())
        try:
            self._path.rename(kept)
        except OSError:
            return self._leave_alone("is damaged")
        self.notices.append(f"Your progress file was damaged. It is kept as {kept}.")
        return True
