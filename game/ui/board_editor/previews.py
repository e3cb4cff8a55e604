"""What a list shows of a pattern's file: its name, a fact and a thumbnail."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.errors import LifewakeError
from game.formats.files import read_grid
from game.formats.framing import DotFrame
from game.formats.library import library_files
from game.formats.presets import name_of_rule
from game.life.color.codes import WHITE
from game.life.geometry.cells import Area
from game.life.limits import MemoryLimit
from game.life.pattern import Pattern
from game.life.rules.rule import LIFE
from game.ui.board_editor.numbers import shown_number
from game.ui.render import thumbnails

_THUMBNAIL_CELLS = 72  # on a side; a larger pattern is shown in blocks
_QUICK_TO_READ = 200_000  # bytes
_MEMORY = MemoryLimit(64 * 2**20)
_MOST_KEPT = 512


class Preview(NamedTuple):
    """A file's name, a fact about it, and its cells shrunk for a thumbnail."""

    name: str
    fact: str
    tip: str = ""
    dots: Pattern | None = None

    @property
    def words(self) -> str:
        return f"{self.name} {self.fact} {self.tip}".casefold()


def read_preview(file: Path) -> Preview:
    try:
        if file.stat().st_size > _QUICK_TO_READ:
            return Preview(file.name, "a large file")
        grid = read_grid(str(file), lambda _notice: None, memory_limit=_MEMORY)
    except (LifewakeError, OSError) as error:
        cause = str(error).removeprefix(f"{file}: ")
        return (
            Preview(file.name, "a large pattern")
            if "limit" in cause
            else Preview(file.name, "cannot be read", cause[:120])
        )
    caption, view = (
        grid.caption,
        DotFrame.of(grid.bounds or Area(0, 0, 1, 1), _THUMBNAIL_CELLS, _THUMBNAIL_CELLS),
    )
    colors = grid.sample(view.dots, view.shift)[0]
    dots = Pattern(np.argwhere(colors)[:, ::-1], colors[colors > 0], rule=grid.rule)
    is_ours = file in library_files().values()
    fact = caption.comments[0] if is_ours else f"{shown_number(grid.population)} cells"
    fact += "" if grid.rule == LIFE else f", {name_of_rule(grid.rule) or grid.rule}"
    tip = "  ·  ".join(filter(None, (*caption.comments[is_ours:][:1], caption.author)))
    return Preview((caption.name or file.name)[:60], fact, tip[:150], dots)


class Previews:
    """The previews of a player's pattern files.

    They are read on a thread, since a few kilobytes can hold millions of cells.
    """

    def __init__(self) -> None:
        self._reader = ThreadPoolExecutor(1, thread_name_prefix="lifewake-preview")
        self._read: dict[Path, Future[Preview]] = {}

    def of(self, file: Path) -> Preview:
        """The preview, or only the file's name until it has been read."""
        if file not in self._read:
            if len(self._read) > _MOST_KEPT:
                self.forget()
            self._read[file] = self._reader.submit(read_preview, file)
        return self._read[file].result() if self._read[file].done() else Preview(file.name, "")

    def forget(self) -> None:
        while self._read:
            self._read.popitem()[1].cancel()


@lru_cache(maxsize=256)
def thumbnail_of(dots: Pattern, color: int) -> thumbnails.Thumbnail:
    area, shown = dots.bounds or Area(0, 0, 1, 1), in_color(dots, color)
    return thumbnails.Thumbnail(area, shown.cells, shown.colors, dots.rule.is_hexagonal)


def in_color(pattern: Pattern, color: int) -> Pattern:
    """Dyes a pattern, unless it has colors of its own."""
    return pattern.dyed(color) if (pattern.colors == WHITE).all() else pattern
