"""Reads and writes the player's JSON files, each with a format version. A failure never stops play."""

import atexit
import json
from collections.abc import Callable
from itertools import count
from typing import Generic, TypeVar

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


class SavedFile(Generic[Contents]):
    """One JSON file in the player's folder.

    A damaged file is renamed, and a newer one is never written. Any problem is added to `notices`.
    """

    def __init__(self, name: str, model: type[Contents], version: int, notices: list[str]) -> None:
        self._path = data_folder() / f"{name}.json"
        self._model, self._version, self._notices = model, version, notices
        self._may_write = False
        self._pending: list[Callable[[Contents | None], Contents]] = []

    def read(self) -> Contents | None:
        """The file's contents, or None if it is missing, damaged, unreadable or from a newer release."""
        self._may_write = True
        try:
            saved = json.loads(self._path.read_bytes())
            if type(saved["format"]) is not int or saved["format"] < 1:
                raise ValueError("there is no such version")
            if saved["format"] <= self._version:
                return self._model.model_validate(saved)
            self._leave_alone("was saved by a newer Lifewake")
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._leave_alone(f"cannot be read ({error.strerror})")
        except (ValueError, KeyError, TypeError, RecursionError):
            self._set_aside()
        return None

    def write(self, contents: Contents) -> None:
        """Replaces the file, if `read` found that safe. Where another copy may write too, use `update`."""
        if not self._may_write:
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(self._path, json.dumps(contents.model_dump(mode="json"), indent=2).encode())
        except (OSError, LifewakeError) as error:
            self._report_unsaved(error)

    def update(self, change: Callable[[Contents | None], Contents]) -> Contents | None:
        """Reads, changes and writes the file under a lock, to keep what another copy of the game has saved.

        Returns the new contents. If the lock cannot be had it returns None, and the change is tried again
        with the next one, or at exit.
        """
        self._pending.append(change)
        return self._apply_pending()

    def _apply_pending(self) -> Contents | None:
        from filelock import FileLock, Timeout  # The menu need not wait for this import.

        atexit.unregister(self._apply_pending)
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._path.with_name(f".{self._path.stem}.lock"), _LOCK_TIMEOUT):
                contents = self.read()
                while self._pending:
                    contents = self._pending.pop(0)(contents)
                if contents is not None:
                    self.write(contents)
                return contents
        except Timeout:
            atexit.register(self._apply_pending)
            self._report_unsaved("Another copy of the game has the file locked. Saving will be tried again.")
        except OSError as error:
            self._report_unsaved(f"{self._path}: cannot write: {error.strerror}")
        return None

    def _report_unsaved(self, cause: object) -> None:
        self._notices.append(f"Your {self._path.stem} could not be saved. {cause}")

    def _leave_alone(self, problem: str) -> None:
        self._may_write = False
        self._notices.append(f"{self._path} {problem}. It is left as it is, and nothing new is saved to it.")

    def _set_aside(self) -> None:
        names = (self._path.with_suffix(f".damaged-{number}.json") for number in count(1))
        kept = next(name for name in names if not name.exists())
        try:
            self._path.rename(kept)
        except OSError:
            self._leave_alone("is damaged")
        else:
            self._notices.append(f"Your {self._path.stem} file was damaged. It is kept as {kept}.")
