"""Keeps the sandbox's board on disk, without holding up a frame."""

import sys
import threading
from collections.abc import Callable
from functools import partial

from game.errors import LifewakeError
from game.modes.sandbox.history import Snapshot
from game.modes.sandbox.local_session import LocalSession
from game.store import autosave

# With the time that writing takes, a crash loses less than 30 seconds.
_EVERY = 15.0


class Autosaver:
    """Writes an edited board every few seconds, on a thread of its own."""

    def __init__(self, sandbox: LocalSession, complain: Callable[[str], None]) -> None:
        self._sandbox, self._complain = sandbox, complain
        self._path = autosave.new_path()
        self._writer: threading.Thread | None = None
        self._trouble: list[str] = []
        self._is_safe = True  # unless the last save failed
        self._due_in = _EVERY
        self._safe_branch: object = sandbox.history.branch
        self._written: object = None

    def mark_safe(self) -> None:
        """Notes that the board is now in a file, so that it needs no autosave until it is edited."""
        self._sandbox.checkpoint()
        self._wait()
        self._safe_branch, self._written = self._sandbox.history.branch, None
        autosave.dismiss(self._path)
        self._path = autosave.new_path()

    def update(self, seconds: float) -> None:
        self._due_in -= seconds
        self._tell_trouble(self._complain)
        if self._due_in <= 0 and not (self._writer and self._writer.is_alive()):
            self._due_in = _EVERY
            self._start()

    def save_now(self) -> bool:
        """Saves, and returns whether the board is safe. Trouble is printed too, as the window may close."""
        self._wait()
        self._start()
        self._wait()
        self._tell_trouble(self._complain, partial(print, "lifewake:", file=sys.stderr))
        return self._is_safe

    def save_soon(self) -> Callable[[], bool]:
        """Starts a save. The result may be called on any thread: it waits, and says if the board is safe."""
        self._wait()
        self._start()

        def has_worked() -> bool:
            self._wait()
            return self._is_safe

        return has_worked

    def _tell_trouble(self, *listeners: Callable[[str], None]) -> None:
        while self._trouble:
            message = f"Autosave failed. {self._trouble.pop()}"
            for tell in listeners:
                tell(message)

    def _start(self) -> None:
        sandbox, grid, self._is_safe = self._sandbox, self._sandbox.grid, True
        is_edited = sandbox.has_unrecorded_edits or sandbox.history.branch is not self._safe_branch
        # An empty board is not worth the last one that had something on it.
        if (
            is_edited
            and self._written != (grid, grid.revision)
            and (grid.population or sandbox.world.terrain.blocked)
        ):
            try:
                board = sandbox.snapshot()
            except LifewakeError as error:  # The limit on memory has been lowered under it.
                self._fail(error)
                return
            self._written = grid, grid.revision
            self._writer = threading.Thread(target=self._write, args=(board,))
            self._writer.start()

    def _write(self, board: Snapshot) -> None:
        try:
            autosave.write(board, self._path)
        except LifewakeError as error:
            self._fail(error)

    def _fail(self, error: LifewakeError) -> None:
        self._written, self._is_safe = None, False
        self._trouble.append(str(error))

    def _wait(self) -> None:
        if self._writer:
            self._writer.join()
