"""The pattern files and the folder that the player last used, kept in `places.json`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.store.saved_file import SavedFile, Versioned

FORMAT = 1
_MOST_RECENT = 8


class _SavedPlaces(Versioned):
    recent: list[str] = []  # noqa: RUF012 (pydantic copies it)
    library_folder: str | None = None


class Places:
    def __init__(self) -> None:
        self.notices: list[str] = []
        self._file = SavedFile("places", _SavedPlaces, FORMAT, self.notices)
        self._saved = self._file.read() or _SavedPlaces.model_construct(format=FORMAT)

    @property
    def recent(self) -> list[Path]:
        return [Path(name) for name in self._saved.recent]

    @property
    def library_folder(self) -> Path | None:
        return Path(self._saved.library_folder) if self._saved.library_folder else None

    def add_recent(self, path: Path) -> None:
        with self._changing() as saved:
            saved.recent = list(dict.fromkeys([str(path.absolute()), *saved.recent]))[:_MOST_RECENT]

    def set_library_folder(self, folder: Path) -> None:
        with self._changing() as saved:
            saved.library_folder = str(folder.absolute())

    @contextmanager
    def _changing(self) -> Iterator[_SavedPlaces]:
        with self._file.locked():
            self._saved = self._file.read() or self._saved
            yield self._saved
            self._file.write(self._saved)
