"""The pattern files and the folder that the player last used, kept in `places.json`."""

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
        self._file = SavedFile("places", _SavedPlaces.model_construct(format=FORMAT), self.notices)

    @property
    def recent(self) -> list[Path]:
        return [Path(name) for name in self._file.now.recent]

    @property
    def library_folder(self) -> Path | None:
        return Path(folder) if (folder := self._file.now.library_folder) else None

    def add_recent(self, path: Path) -> None:
        def with_path(saved: _SavedPlaces) -> _SavedPlaces:
            recent = dict.fromkeys([str(path.absolute()), *saved.recent])
            return saved.model_copy(update={"recent": list(recent)[:_MAX_RECENT]})

        self._file.change(with_path)

    def set_library_folder(self, folder: Path) -> None:
        self._file.set(library_folder=str(folder.absolute()))
