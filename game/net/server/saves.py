"""Saves and resumes a shared board. Each port has a folder, which only its server writes to."""

import hashlib
from contextlib import suppress
from pathlib import Path

from game.errors import LifewakeError
from game.life.grid import Grid
from game.life.limits import MemoryLimit
from game.life.pattern import Pattern
from game.modes.sandbox.history import Snapshot
from game.net.server.room import FORMAT, Room
from game.store import autosave
from game.store.folders import data_folder
from game.store.saved_file import SavedFile

_FOLDER, _BOARD = "shared", "board.npz"


def last_port() -> int | None:
    """Returns the port of the board that `lifewake serve` saved last."""
    with suppress(OSError, ValueError):
        boards = (data_folder() / _FOLDER).glob(f"[0-9]*/{_BOARD}")
        if (port := int(max(boards, key=lambda path: path.stat().st_mtime).parent.name)) < 2**16:
            return port
    return None


class Saves:
    """One port's saved board and room. Errors that need not stop the server are added to `notices`."""

    def __init__(self, port: int, board_path: Path | None = None) -> None:
        self.folder = data_folder() / _FOLDER / str(port)
        self.board_path = board_path or self.folder / _BOARD
        self.notices: list[str] = []
        self._room_file = SavedFile(f"{_FOLDER}/{port}/room", Room, FORMAT, self.notices)
        with suppress(OSError):  # The first write says what is wrong.
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # The room holds the secrets.

    def read_room(self) -> Room:
        return self._room_file.read() or Room()

    def write_room(self, room: Room) -> None:
        self._room_file.write(room)

    def write_board(self, board: Snapshot) -> bool:
        try:
            autosave.write(board, self.board_path)
        except LifewakeError as error:
            self.notices.append(f"The board could not be saved. {error}")
            return False
        return True

    def resume(
        self, pattern: Pattern | None, is_fresh: bool = False, memory_limit: MemoryLimit | None = None
    ) -> tuple[Snapshot, Room, bool]:
        """Returns the board and room to serve, and whether they carry on from a save.

        Giving the pattern that the saved board began as resumes it, so that restarting a server with the
        same command loses nothing.
        """
        room, origin = self.read_room(), _digest(pattern) if pattern else None
        if self.board_path.exists():
            if not is_fresh and origin in (None, room.origin):
                try:
                    return autosave.read(self.board_path, memory_limit=memory_limit), room, True
                except LifewakeError as error:
                    if self.board_path.exists():  # It was not set aside, and must not be overwritten.
                        raise
                    self.notices.append(str(error))
            else:
                self._move_to_autosaves()
        room = Room() if is_fresh else room
        room.origin = origin or ""
        grid = Grid.of(pattern, memory_limit) if pattern else Grid(memory_limit=memory_limit)
        return Snapshot(grid), room, False

    def _move_to_autosaves(self) -> None:
        kept = autosave.new_path()
        try:
            kept.parent.mkdir(parents=True, exist_ok=True)
            self.board_path.rename(kept)
        except OSError as error:
            raise LifewakeError(f"{self.board_path}: cannot set it aside: {error.strerror}") from None
        self.notices.append("The board that was here is kept, and the sandbox will offer to restore it.")


def _digest(pattern: Pattern) -> str:
    parts = (pattern.cells.tobytes(), pattern.colors.tobytes(), str(pattern.rule).encode())
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]
