"""Keeps the sandbox's board on disk, without holding up a frame."""

import threading
from collections.abc import Callable

from game.errors import LifewakeError
from game.play.history import Snapshot
from game.play.sandbox import Sandbox
from game.store import autosave

# With the time that writing takes, a crash loses less than 30 seconds.
_EVERY = 15.0


class Autosaver:
    def __init__(self, sandbox: Sandbox, complain: Callable[[str], None]) -> None:
        self._sandbox, self._complain = sandbox, complain
        self._path = autosave.new_path()
        self._writer: threading.Thread | None = None
        self._trouble: list[str] = []
        self._due_in = _EVERY
        self._safe_branch: object = sandbox.history.branch
        self._written: object = None

    def mark_safe(self) -> None:
        """The board as it is can be had from a file, so it needs no autosave until it is edited."""
        self._sandbox.checkpoint()
        self._wait()
        self._safe_branch, self._written = self._sandbox.history.branch, None
        autosave.put_away(self._path)

    def update(self, seconds: float) -> None:
        self._due_in -= seconds
        while self._trouble:
            self._complain(f"Autosave failed. {self._trouble.pop()}")
        if self._due_in <= 0 and not (self._writer and self._writer.is_alive()):
            self._due_in = _EVERY
            self._start()

    def save_now(self) -> None:
        self._wait()
        self._start()
        self._wait()

    def _start(self) -> None:
        sandbox, grid = self._sandbox, self._sandbox.grid
        is_edited = sandbox.has_unrecorded_edits or sandbox.history.branch is not self._safe_branch
        # An empty board is not worth the last one that had something on it.
        if (
            is_edited
            and self._written != (grid, grid.revision)
            and (grid.population or sandbox.world.terrain.blocked)
        ):
            self._written = grid, grid.revision
            self._writer = threading.Thread(target=self._write, args=(sandbox.snapshot(),))
            self._writer.start()

    def _write(self, board: Snapshot) -> None:
        try:
            autosave.write(board, self._path)
        except LifewakeError as error:
            self._written = None
            self._trouble.append(str(error))

    def _wait(self) -> None:
        if self._writer:
            self._writer.join()
