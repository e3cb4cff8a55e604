"""Writes a log file for each unexpected error, with its traceback and the libraries' versions."""

import platform
import secrets
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from game.disk import replace_file
from game.errors import LifewakeError
from game.resources import data_folder

_MAX_LOGS = 20
_PREFIX = "lifewake-error-"
_PACKAGES = ("lifewake", "arcade", "pyglet", "pymunk", "numba", "numpy")


def write(error: BaseException) -> Path | None:
    """Writes a log and returns its path. If no folder takes it, it goes to standard error."""
    versions = ", ".join(f"{name} {_version_of(name)}" for name in _PACKAGES)
    heading = f"Python {platform.python_version()} on {platform.platform()}\n{versions}\n\n"
    text = heading + "".join(traceback.format_exception(error))
    name = f"{_PREFIX}{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}.log"
    for find_folder in (_folder, tempfile.gettempdir):
        with suppress(OSError, LifewakeError):
            (folder := Path(find_folder())).mkdir(parents=True, exist_ok=True)
            replace_file(folder / name, text.encode(errors="backslashreplace"))
            _prune()
            return folder / name
    print(text, file=sys.stderr)
    return None


def describe(error: BaseException, log: Path | None) -> str:
    """The message that tells the player of the error, and where its log is."""
    place = f"The details are in {log}" if log else "No log could be written."
    cause = error if isinstance(error, LifewakeError) else type(error).__name__
    return f"An unexpected error occurred ({cause}). {place}"


def _folder() -> Path:
    return data_folder() / "logs"


def _version_of(package: str) -> str:
    try:
        return version(package)
    except PackageNotFoundError:
        return "(not installed)"


def _prune() -> None:
    with suppress(OSError):
        for old in sorted(_folder().glob(f"{_PREFIX}*.log"))[:-_MAX_LOGS]:
            old.unlink()
