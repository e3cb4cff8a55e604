"""Reads and writes the player's JSON files, each with a format version. A failure never stops play.

A file is never simply overwritten, since another copy of the game may have added to it. A change is a
function from the contents to the new contents, and is made to what the disk holds, under a lock. If that
fails the change waits, and is tried again with the next one, by `save_waiting`, and at exit.
"""

import atexit
import json
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict

from game.disk import replace_file
from game.errors import LifewakeError
from game.resources import data_folder

_LOCK_TIMEOUT = 2.0  # seconds; the copy of the game that holds the lock may be frozen


class Stored(BaseModel):
    """The base of every model that is saved as JSON."""

    model_config = ConfigDict(defer_build=True)  # The menu need not wait for checks that no file asks for.


class Versioned(Stored):
    """The base of a whole file's model."""

    format: int


Contents = TypeVar("Contents", bound=Versioned)


@dataclass
class _Backlog:
    """The changes to one file that are not yet on the disk, and what is to be done once they are."""

    file: "SavedFile[Any]"
    changes: list[Callable[[Any], Any]] = field(default_factory=list)
    followers: list[Callable[[], None]] = field(default_factory=list)


# By path, so that a change outlives the screen that made it, and keeps its turn.
_backlogs: dict[Path, _Backlog] = {}
_backlog_lock = threading.RLock()  # A server saves on threads of its own.


class SavedFile(Generic[Contents]):
    """One JSON file in the player's folder, whose contents with any unsaved changes are `now`.

    A damaged file is renamed, and a newer one is never written. Any problem is added to `notices`.
    """

    def __init__(self, name: str, blank: Contents, notices: list[str]) -> None:
        """`blank` is what a new file holds, and has the newest format."""
        self._path = data_folder() / f"{name}.json"
        self._format, self._notices = blank.format, notices
        self.now = self._on_disk = blank
        self.refresh()

    def refresh(self) -> None:
        """Takes in what another copy of the game has saved."""
        try:
            self._read()
        except LifewakeError as error:
            self._notices.append(str(error))

    def change(self, change: Callable[[Contents], Contents]) -> None:
        """`change` may be called many times, and must leave its argument as it is."""
        with _backlog_lock:
            _backlogs.setdefault(self._path, _Backlog(self)).changes.append(change)
            self.now = change(self.now)
            if problem := self.save(_LOCK_TIMEOUT):
                self._notices.append(f"Your {self._path.stem} could not be saved. {problem}")

    def set(self, **values: object) -> None:
        self.change(lambda saved: saved.model_copy(update=values))

    def once_saved(self, follower: Callable[[], None]) -> None:
        """Calls something as soon as every change so far is on the disk."""
        if backlog := _backlogs.get(self._path):
            backlog.followers.append(follower)
        else:
            follower()

    def save(self, patience: float) -> str | None:
        """Writes the waiting changes, or returns why it could not."""
        from filelock import FileLock, Timeout  # The menu need not wait for this import.

        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._path.with_name(f".{self._path.stem}.lock"), patience):
                self._read()
                written = self.now.model_dump(mode="json") | {"format": self._format}
                replace_file(self._path, json.dumps(written, indent=2).encode())
        except Timeout:
            return "Another copy of the game has the file locked. Saving will be tried again."
        except OSError as error:
            return f"{self._path}: cannot write: {error.strerror}"
        except LifewakeError as error:
            return str(error)
        self._on_disk = self.now
        for follower in _backlogs.pop(self._path).followers:
            follower()
        return None

    def _read(self) -> None:
        """Raises if the file must not be written. If it is missing, what it last held still counts."""
        try:
            saved = json.loads(self._path.read_bytes())
            if type(saved["format"]) is not int or saved["format"] < 1:
                raise ValueError("there is no such version")
            if saved["format"] <= self._format:
                self._on_disk = self._on_disk.model_validate(saved)
            problem = "was saved by a newer Lifewake" * (saved["format"] > self._format)
        except (FileNotFoundError, NotADirectoryError):
            problem = ""
        except OSError as error:
            problem = f"cannot be read ({error.strerror})"
        except (ValueError, KeyError, TypeError, RecursionError):
            problem = "" if self._set_aside() else "is damaged"
        self.now = self._on_disk
        for change in backlog.changes if (backlog := _backlogs.get(self._path)) else ():
            self.now = change(self.now)
        if problem:
            raise LifewakeError(
                f"{self._path} {problem}. It is left as it is, and nothing new is saved to it."
            )

    def _set_aside(self) -> bool:
        names = (self._path.with_suffix(f".damaged-{number}.json") for number in count(1))
        kept = next(name for name in names if not name.exists())
        try:
            self._path.rename(kept)
        except OSError:
            return False
        self._notices.append(f"Your {self._path.stem} file was damaged. It is kept as {kept}.")
        return True


def save_waiting(patience: float = 0) -> None:
    """Tries again to save every change that waits. The player has been told of each already."""
    with _backlog_lock:
        for path in list(_backlogs):
            if path in _backlogs:  # A follower may have saved it meanwhile.
                _backlogs[path].file.save(patience)


atexit.register(save_waiting, _LOCK_TIMEOUT)
