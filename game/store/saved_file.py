"""A JSON file of the player's, with a format version. Trouble with it never stops play."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict

from game.disk import locked, replace_file
from game.errors import LifewakeError
from game.formats.text import read_text
from game.store.folders import data_folder


class Stored(BaseModel):
    model_config = ConfigDict(defer_build=True)  # The menu need not wait for checks that no file asks for.


class Versioned(Stored):
    format: int


Contents = TypeVar("Contents", bound=Versioned)


class SavedFile(Generic[Contents]):
    """A damaged or newer file is kept, and what happened is added to `notices` for the player to see."""

    def __init__(self, name: str, model: type[Contents], version: int, notices: list[str]) -> None:
        self._path = data_folder() / f"{name}.json"
        self._model, self._version, self._notices = model, version, notices
        self._may_write = False

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Read again and then write inside this, so as to keep what another copy of the game has saved."""
        with suppress(OSError):  # Writing says what is wrong.
            self._path.parent.mkdir(parents=True, exist_ok=True)
        with locked(self._path.with_name(f".{self._path.stem}.lock")):
            yield

    def read(self) -> Contents | None:
        self._may_write = True
        try:
            with self._path.open("rb") as file:
                saved = json.loads(read_text(file))
            if type(saved["format"]) is not int or saved["format"] < 1:
                raise ValueError("there is no such version")
            if saved["format"] <= self._version:
                return self._model.model_validate(saved)
            self._leave_alone("was saved by a newer Lifewake")
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._leave_alone(f"cannot be read ({error.strerror})")
        except (LifewakeError, ValueError, KeyError, TypeError, RecursionError):
            self._set_aside()
        return None

    def write(self, contents: Contents) -> None:
        if not self._may_write:
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(self._path, json.dumps(contents.model_dump(mode="json"), indent=2).encode())
        except (OSError, LifewakeError) as error:
            self._notices.append(f"Your {self._path.stem} could not be saved. {error}")

    def _leave_alone(self, trouble: str) -> None:
        self._may_write = False
        self._notices.append(f"{self._path} {trouble}. It is left as it is, and nothing new is saved to it.")

    def _set_aside(self) -> None:
        names = (self._path.with_suffix(f".damaged-{number}.json") for number in count(1))
        kept = next(name for name in names if not name.exists())
        try:
            self._path.rename(kept)
        except OSError:
            self._leave_alone("is damaged")
        else:
            self._notices.append(f"Your {self._path.stem} file was damaged. It is kept as {kept}.")
