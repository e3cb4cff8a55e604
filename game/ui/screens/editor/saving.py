"""Keeps the level that is being made in its file."""

from collections.abc import Callable

from game.errors import LifewakeError
from game.modes.campaign.editor_session import EditorSession
from game.store.own_levels import OwnLevel

_SAVE_AFTER = 2.0  # seconds


class LevelSaver:
    """Saves a level shortly after each change, and when asked to."""

    def __init__(self, session: EditorSession, file: OwnLevel, complain: Callable[[str], None]) -> None:
        self._session, self._file, self._complain = session, file, complain
        self._saved = session.version
        self._due_in: float | None = None

    @property
    def is_saved(self) -> bool:
        return self._file.path is not None and self._saved == self._session.version

    def save_soon(self) -> None:
        """Schedules a save. Further changes do not put off one that is already due."""
        self._due_in = self._due_in or _SAVE_AFTER

    def update(self, seconds: float) -> None:
        if self._due_in is not None:
            self._due_in -= seconds
            if self._due_in <= 0:
                self.save()

    def save_changes(self) -> bool:
        """Saves any changes, and returns whether all are safe. An untouched new level gets no file."""
        return self._saved == self._session.version or self.save()

    def save(self) -> bool:
        self._due_in = None
        try:
            self._file.save(self._session.draft())
        except LifewakeError as error:
            self._complain(f"The level is not saved. {error}")
            return False
        self._saved = self._session.version
        return True
