"""The pattern files and the folder that the player last used, kept in `places.json`."""

from collections.abc import Callable
from pathlib import Path

from game.store.saved_file import SavedFile, Versioned

FORMAT = 1
_MAX_RECENT = 8


class _SavedPlaces(Versioned):
    """The contents of `places.json`."""

    recent: list[str] = []  # noqa: RUF012 (pydantic copies it)
    library_folder: str | None = None


class Places:
    """The player's recent pattern files, newest first, and their own pattern folder."""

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
        name = str(path.absolute())
        self._change(lambda saved: {"recent": list(dict.fromkeys([name, *saved.recent]))[:_MAX_RECENT]})

    def set_library_folder(self, folder: Path) -> None:
        self._change(lambda _saved: {"library_folder": str(folder.absolute())})

    def _change(self, new_values: Callable[[_SavedPlaces], dict[str, object]]) -> None:
        def changed(saved: _SavedPlaces | None) -> _SavedPlaces:
            saved = saved or self._saved
            return saved.model_copy(update=new_values(saved))

        self._saved = self._file.update(changed) or changed(self._saved)
