"""Writing a file so that a crash, a full disk or a second copy of the game leaves the old one whole."""

import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from game.errors import LifewakeError

_DRAFT = ".lifewake-{}.tmp"
_ABANDONED_AFTER = 3600.0  # seconds; no save that is still going on has a draft this old
_PATIENCE, _PAUSE = 2.0, 0.002


def replace_file(path: Path, content: bytes) -> None:
    target = Path(os.path.realpath(path))  # Through a link, not over it.
    draft = target.with_name(_DRAFT.format(secrets.token_hex(6)))
    try:
        # A rename would go through either of these.
        if target.exists() and not target.is_file():
            raise LifewakeError(f"{path}: cannot write: it is not an ordinary file")
        if target.exists() and not os.access(target, os.W_OK):
            raise LifewakeError(f"{path}: cannot write: it is read-only")
        _remove_abandoned_drafts(target.parent)
        with draft.open("xb") as file:
            if target.exists():
                with suppress(OSError):  # Some disks, such as memory cards, have no modes.
                    shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise LifewakeError(f"{path}: cannot write: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def lock(path: Path) -> BinaryIO | None:
    """An open file that no one else can lock until it is closed or this process ends.

    It raises BlockingIOError if another has it, and gives None where files cannot be made or locked.
    """
    try:
        file = path.open("ab")
    except OSError:
        return None
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        file.close()
        if isinstance(error, BlockingIOError | PermissionError):
            raise BlockingIOError(*error.args) from None
        return None
    return file


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Waits its turn, but not for long: the copy of the game that has the lock may be frozen."""
    deadline, file = time.monotonic() + _PATIENCE, None
    while time.monotonic() < deadline:
        try:
            file = lock(path)
            break
        except BlockingIOError:
            time.sleep(_PAUSE)
    try:
        yield
    finally:
        if file:
            file.close()


def _remove_abandoned_drafts(folder: Path) -> None:
    """A process that is killed while it saves leaves one behind."""
    with suppress(OSError):
        for draft in folder.glob(_DRAFT.format("[0-9a-f]" * 12)):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                draft.unlink()
