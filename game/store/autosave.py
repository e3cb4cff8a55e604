"""The sandbox's board, saved without being asked for.

Each run of the game has a file of its own, so two copies never overwrite each other, and a lock beside
it keeps the other copy from offering it. It is a zip of numpy arrays, which is quick enough to write every
few seconds on a board of millions of cells.
"""

import atexit
import io
import json
import secrets
import time
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from game.disk import lock, replace_file
from game.errors import LifewakeError
from game.life.color.blends import checked_blend
from game.life.color.codes import WHITE
from game.life.geometry.cells import Area, as_array, as_set
from game.life.grid import Grid
from game.life.pattern import Caption, Pattern
from game.life.rules.parsing import parse_rule
from game.life.rules.rule import LIFE
from game.modes.sandbox.history import Snapshot
from game.store.folders import data_folder

FORMAT = 1
_KEPT = 5
_WAITING, _DECLINED, _UNREADABLE = ".npz", ".declined", ".unreadable"

# For the files that this process has written and not put away:
_locks: dict[Path, BinaryIO | None] = {}
_is_current: dict[Path, bool] = {}  # whether the last write worked


def _folder() -> Path:
    return data_folder() / "autosave"


def new_path() -> Path:
    return _folder() / f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}-{secrets.token_hex(3)}{_WAITING}"


def latest() -> Path | None:
    """The board to offer. Those of a copy of the game that is still running are passed over."""
    return next(
        (path for path in _newest_first(_WAITING) if not _is_in_use(path) and not _is_newer(path)), None
    )


def from_newer_versions() -> list[Path]:
    return list(filter(_is_newer, _newest_first(_WAITING)))


def outcomes() -> list[bool]:
    """For each board that this process keeps here, whether its last save worked."""
    return [is_current for path, is_current in _is_current.items() if path.parent == _folder()]


def write(board: Snapshot, path: Path) -> None:
    _is_current[path] = False
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path not in _locks and path.parent == _folder():
            with suppress(BlockingIOError):
                _locks[path] = lock(_lock_of(path))
        replace_file(path, _packed(board))
    except OSError as error:
        raise LifewakeError(f"{path.parent}: cannot write: {error.strerror}") from None
    except MemoryError:
        raise LifewakeError("This computer has too little free memory to save the board.") from None
    _is_current[path] = True


def _packed(board: Snapshot) -> bytes:
    pattern, buffer = board.grid.pattern(), io.BytesIO()
    facts = {
        "format": FORMAT,
        "generation": pattern.generation,
        "rule": str(pattern.rule),
        "blend": pattern.blend,
        "hardy": pattern.is_hardy,
        "caption": asdict(pattern.caption),
        "crates": board.crates,
    }
    arrays = {
        "steps": np.diff(pattern.cells, axis=0, prepend=0),
        "colors": pattern.colors,
        "walls": as_array(board.walls),
        **({} if pattern.ages is None else {"ages": pattern.ages}),
        **({} if pattern.decay is None else {"decay": pattern.decay}),
    }
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("facts.json", json.dumps(facts | {"arrays": list(arrays)}))
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as file:
                np.save(file, array)
    return buffer.getvalue()


def read(path: Path) -> Snapshot:
    """A damaged file is set aside, where it is neither offered again nor pruned."""
    try:
        content = io.BytesIO(path.read_bytes())
    except OSError as error:
        raise LifewakeError(f"{path}: cannot read: {error.strerror}") from None
    if _is_newer(path):
        raise LifewakeError(f"{path} was saved by a newer Lifewake, and is left as it is.")
    try:
        with np.load(content) as archive:
            facts = json.loads(archive["facts.json"])
            grid = Grid.of(_pattern_in(archive, facts))
            crates = tuple(Area(*map(int, crate)) for crate in facts["crates"])
            return Snapshot(grid, frozenset(as_set(archive["walls"])), crates)
    except (LifewakeError, MemoryError) as error:
        raise LifewakeError(f"The autosaved board does not fit: {str(error) or 'memory ran out'}") from None
    except Exception:  # Damage comes out of zipfile, zlib and numpy as a dozen kinds of error.
        with suppress(OSError):
            path = path.rename(_unused(path, _UNREADABLE))
        raise LifewakeError(f"The autosaved board is damaged. It is kept as {path}.") from None


def _pattern_in(archive: Mapping[str, NDArray[Any]], facts: dict[str, Any]) -> Pattern:
    cells, colors = np.cumsum(archive["steps"], axis=0), archive["colors"]
    decay, ages, about = archive.get("decay"), archive.get("ages"), facts["caption"]
    shapes = {array.shape for array in (colors, decay, ages) if array is not None}
    if any(name not in archive for name in facts.get("arrays", ())):
        raise ValueError("an array is lost")  # No checksum covers a zip's list of names.
    if cells.shape[1:] != (2,) or shapes != {(len(cells),)} or (colors > WHITE).any():
        raise ValueError("the arrays disagree")
    try:
        rule, blend = parse_rule(facts.get("rule", str(LIFE))), checked_blend(facts["blend"])
    except LifewakeError as error:
        raise ValueError(error) from None
    return Pattern(
        cells,
        colors,
        decay,
        rule=rule,
        ages=ages,
        is_hardy=bool(facts.get("hardy")),
        generation=int(facts["generation"]),
        blend=blend,
        caption=Caption(str(about["name"]), str(about["author"]), tuple(map(str, about["comments"]))),
    )


def put_away(path: Path) -> None:
    """Stops offering a file. The last few stay on disk, in case that was a slip."""
    _is_current.pop(path, None)
    if held := _locks.pop(path, None):
        held.close()
    with suppress(OSError):
        _lock_of(path).unlink()
    with suppress(OSError):
        path.replace(path.with_suffix(_DECLINED))
        path.with_suffix(_DECLINED).touch()  # However old the board, it is the latest slip.
        for old in _newest_first(_DECLINED)[_KEPT:]:
            if not _is_newer(old):
                old.unlink()


@atexit.register
def _release_locks() -> None:
    for held in filter(None, _locks.values()):
        held.close()


def _lock_of(path: Path) -> Path:
    return path.with_name(f".{path.stem}.lock")


def _is_in_use(path: Path) -> bool:
    try:
        if path not in _locks and (probe := lock(_lock_of(path))):
            probe.close()
    except BlockingIOError:
        return True
    return False


def _is_newer(path: Path) -> bool:
    with suppress(Exception), zipfile.ZipFile(path) as archive:  # `read` deals with damage.
        return bool(json.loads(archive.read("facts.json"))["format"] > FORMAT)
    return False


def _unused(path: Path, suffix: str) -> Path:
    names = (path.with_name(f"{path.stem}{f'-{number}' if number else ''}{suffix}") for number in count())
    return next(name for name in names if not name.exists())


def _newest_first(suffix: str) -> list[Path]:
    try:
        return sorted(
            _folder().glob(f"*{suffix}"), key=lambda path: (path.stat().st_mtime, path), reverse=True
        )
    except OSError:
        return []
