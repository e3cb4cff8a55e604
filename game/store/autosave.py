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
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.disk import replace_file
from game.errors import LifewakeError
from game.life.blends import checked_blend
from game.life.colors import WHITE
from game.life.geometry import Area, as_array, as_set
from game.life.grid import Grid
from game.life.pattern import Caption, Pattern
from game.life.rule_text import parse_rule
from game.life.rules import LIFE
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
            grid = Grid.of(_pattern_in(archive, facts))
            return Snapshot(
                grid, frozenset(as_set(archive["walls"])), tuple(Area(*crate) for crate in facts["crates"])
            )
    except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error):
        with suppress(OSError):
            path = path.rename(path.with_suffix(_UNREADABLE))
        raise LifewakeError(f"The autosaved board is damaged. It is kept as {path}.") from None


def _pattern_in(archive: Mapping[str, NDArray[Any]], facts: dict[str, Any]) -> Pattern:
    cells, colors = np.cumsum(archive["steps"], axis=0), archive["colors"]
    decay, ages, about = archive.get("decay"), archive.get("ages"), facts["caption"]
    shapes = {array.shape for array in (colors, decay, ages) if array is not None}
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
