"""Keeps the level that is being made in its file."""

from collections.abc import Callable

from game.errors import LifewakeError
from game.modes.campaign.editor_session import EditorSession
from game.store.own_levels import OwnLevel

_SAVE_AFTER = 2.0  # seconds


class LevelSaver:
    def __init__(self, bench: EditorSession, file: OwnLevel, complain: Callable[[str], None]) -> None:
        self._bench, self._file, self._complain = bench, file, complain
        self._saved = bench.version
        self._due_in: float | None = None

    @property
    def is_saved(self) -> bool:
        return self._file.path is not None and self._saved == self._bench.version

    def save_soon(self) -> None:
        """Further changes do not put off a save that is already due."""
        self._due_in = self._due_in or _SAVE_AFTER

    def update(self, seconds: float) -> None:
        if self._due_in is not None:
            self._due_in -= seconds
            if self._due_in <= 0:
                self.save()

    def save_changes(self) -> bool:
        """Whether nothing would be lost. A new level that was never touched gets no file."""
        return self._saved == self._bench.version or self.save()

    def save(self) -> bool:
        self._due_in = None
        try:
            self._file.save(self._bench.draft())
        except LifewakeError as error:
            self._complain(f"The level is not saved. {error}")
            return False
        self._saved = self._bench.version
        return True
