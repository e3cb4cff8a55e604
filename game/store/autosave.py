"""The sandbox's board, saved without being asked for.

Each run of the game has a file of its own, so two copies never overwrite each other. It is a zip of numpy
arrays, which is quick enough to write every few seconds on a board of millions of cells.
"""

import io
import json
import secrets
import time
import zipfile
import zlib
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import numpy as np

from game.disk import replace_file
from game.errors import LifewakeError
from game.life.colors import WHITE
from game.life.geometry import Area, as_array, as_set
from game.life.grid import Grid
from game.life.pattern import Caption, Pattern
from game.play.history import Snapshot
from game.store.folders import data_folder

FORMAT = 1
_KEPT = 5
_WAITING, _DECLINED, _UNREADABLE = ".npz", ".declined", ".unreadable"


def _folder() -> Path:
    return data_folder() / "autosave"


def new_path() -> Path:
    return _folder() / f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}-{secrets.token_hex(3)}{_WAITING}"


def latest() -> Path | None:
    return next(iter(_newest_first(_WAITING)), None)


def write(board: Snapshot, path: Path) -> None:
    pattern, buffer = board.grid.pattern(), io.BytesIO()
    facts = {
        "format": FORMAT,
        "generation": pattern.generation,
        "blend": pattern.blend,
        "caption": asdict(pattern.caption),
        "crates": board.crates,
    }
    arrays = {
        "steps": np.diff(pattern.cells, axis=0, prepend=0),
        "colors": pattern.colors,
        "walls": as_array(board.walls),
    }
    if board.grid.keeps_ages:
        arrays["ages"] = board.grid.ages(pattern.cells)
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("facts.json", json.dumps(facts))
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as file:
                np.save(file, array)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise LifewakeError(f"{path.parent}: cannot write: {error.strerror}") from None
    replace_file(path, buffer.getvalue())


def read(path: Path) -> Snapshot:
    """A file that cannot be read is set aside, where it is neither offered again nor pruned."""
    try:
        with np.load(path) as archive:
            facts = json.loads(archive["facts.json"])
            if facts["format"] > FORMAT:
                raise LifewakeError(f"{path} was saved by a newer Lifewake, and is left as it is.")
            cells, colors = np.cumsum(archive["steps"], axis=0), archive["colors"]
            if cells.shape != (len(colors), 2) or (colors > WHITE).any():
                raise ValueError("the arrays disagree")
            about = facts["caption"]
            caption = Caption(about["name"], about["author"], tuple(about["comments"]))
            grid = Grid.of(
                Pattern(
                    cells, colors, generation=int(facts["generation"]), blend=facts["blend"], caption=caption
                )
            )
            if "ages" in archive:
                grid.keep_ages()
                grid.set_age(cells, archive["ages"])
            return Snapshot(
                grid, frozenset(as_set(archive["walls"])), tuple(Area(*crate) for crate in facts["crates"])
            )
    except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error):
        with suppress(OSError):
            path = path.rename(path.with_suffix(_UNREADABLE))
        raise LifewakeError(f"The autosaved board is damaged. It is kept as {path}.") from None


def put_away(path: Path) -> None:
    """Stops offering a file. The last few stay on disk, in case that was a slip."""
    with suppress(OSError):
        path.replace(path.with_suffix(_DECLINED))
        for old in _newest_first(_DECLINED)[_KEPT:]:
            old.unlink()


def _newest_first(suffix: str) -> list[Path]:
    try:
        return sorted(
            _folder().glob(f"*{suffix}"), key=lambda path: (path.stat().st_mtime, path), reverse=True
        )
    except OSError:
        return []
