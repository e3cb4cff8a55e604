"""Writing a file so that a crash or a full disk leaves the old one whole."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from game.errors import LifewakeError


def replace_file(path: Path, content: bytes) -> None:
    target = Path(os.path.realpath(path))  # Through a link, not over it.
    draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise LifewakeError(f"{path}: cannot write: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
