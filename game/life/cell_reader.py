"""Reads a board's cells as counts, pictures and lists, and keeps the lists within the memory limit."""

from collections.abc import Iterable, Iterator

import numpy as np

from game.errors import LifewakeError
from game.life.blocks import Blocks
from game.life.color.codes import NAMES, name_of
from game.life.color.numbers import only_color_in, palette_of
from game.life.edits import Edit
from game.life.engine import CHUNK_SIZE, Counts, Engine, Feature
from game.life.geometry.cells import Ages, Area, Cell, Cells, Colors, Decay, as_array
from game.life.jit import Bytes
from game.life.limits import MemoryLimit

_SMALL_AREA = 2**24  # Its cells fit in any list, and need not be counted first.
_LIST_BYTES = 18  # for each cell
EDIT_COPIES = 4  # of a list, while its cells are turned, moved and written


class CellReader:
    """The part of a `Grid` that only reads its engine's cells."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.revision = 0  # rises with every change, so that readers can cache what they worked out
        self._measured: tuple[int, int, Area | None] = (0, 0, None)  # a revision, its population and bounds

    @property
    def keeps_colors(self) -> bool:
        """Whether it stores a color for each cell, as it does once it has had several."""
        return Feature.COLORS in self._engine.features

    @property
    def keeps_ages(self) -> bool:
        return Feature.AGES in self._engine.features

    @property
    def keeps_envelope(self) -> bool:
        return Feature.ENVELOPE in self._engine.features

    # Counts

    @property
    def population(self) -> int:
        return self._engine.count() or self._measure()[0]

    @property
    def bounds(self) -> Area | None:
        return self._measure()[1]

    @property
    def step_cost(self) -> int:
        """Roughly the most work that one generation takes, where a lone glider is 1."""
        return self._engine.step_cost

    @property
    def memory(self) -> int:
        return self._engine.memory

    def color_counts(self) -> dict[str, int]:
        """Returns the population of each named color that has any."""
        if not self.keeps_colors:
            return {name_of(self._engine.only_color): self.population} if self.population else {}
        by_code, counts = self._engine.count_colors(), dict.fromkeys(NAMES, 0)
        for code in np.flatnonzero(by_code).tolist():
            counts[name_of(code)] += int(by_code[code])
        return {name: count for name, count in counts.items() if count}

    def palette(self) -> int:
        """The colors of the cells. An empty board has the one that it would keep no colors for."""
        if not self.keeps_colors or not self.population:
            return palette_of(np.array([self._engine.only_color]))
        return palette_of(np.flatnonzero(self._engine.count_colors()))

    def only_color(self) -> int | None:
        """The color of every cell, if that is one of the seven with a name."""
        return only_color_in(self.palette())

    def population_in(self, area: Area) -> int:
        return self._engine.count_in(area)

    def _measure(self) -> tuple[int, Area | None]:
        if self._measured[0] != self.revision:
            self._measured = (self.revision, *self._engine.measure())
        return self._measured[1:]

    # Pictures

    def color_at(self, cell: Cell) -> int:
        return int(self.picture(Area(*cell, 1, 1))[0, 0])

    def ages(self, cells: Cells) -> Ages:
        """Returns the generations that each cell has survived, or 0 for all while ages are not kept."""
        return self._engine.ages(cells) if self.keeps_ages else np.zeros(len(cells), np.int64)

    def picture(self, area: Area) -> Colors:
        """Returns an area's colors, indexed [y, x]."""
        return self._engine.picture(area)

    def bits(self, area: Area) -> Bytes:
        """Returns a bit for each cell, leftmost lowest, of an area whose sides lie on multiples of eight."""
        return self._engine.bits(area)

    def envelope(self, blocks: Area, shift: int) -> Counts:
        """Returns how many cells of each block have been alive while the envelope has been kept."""
        return self._engine.sample_envelope(blocks, shift)

    def decay_in(self, area: Area) -> Decay:
        """Returns how long each cell of an area has been dying, indexed [y, x]."""
        if self._engine.rule.states == 2:
            return np.zeros((area.height, area.width), np.uint8)
        return self._engine.sample_decay(area)

    def sample(self, blocks: Area, shift: int) -> tuple[Colors, Counts]:
        """Returns a color and a population, up to `MOST_COUNTED`, for each block of 2**shift cells a side."""
        return self._engine.sample(blocks, shift)

    # Lists

    def chunks(self, area: Area | None = None, size: int = CHUNK_SIZE) -> Iterator[Edit]:
        """Yields the cells in reading order, about `size` at a time. The board must not change meanwhile."""
        return self._engine.chunks(area, size)

    def blocks(self) -> Iterator[Blocks]:
        """Yields the whole board in bulk. It must not change meanwhile."""
        return self._engine.blocks()

    def within(self, area: Area) -> Edit:
        """Returns an area's cells, in reading order."""
        if area.width * area.height > _SMALL_AREA and 2 * self.population > self.most_listed:
            self.check_listable(self.population_in(area), copies=2)  # The chunks are joined.
        return self._joined(self._engine.chunks(area))

    @property
    def most_listed(self) -> int:
        """The most cells in one list. A lowered memory limit does not count, so a board can still be read."""
        return max(self._engine.memory_limit.bytes, MemoryLimit.bytes) // _LIST_BYTES

    @property
    def most_edited(self) -> int:
        """The most cells that it is practical to list, change and write back."""
        return self._engine.most_edited or self.most_listed // EDIT_COPIES

    def check_listable(self, cells: int, copies: int = 1) -> None:
        """Raises if so many lists of so many of its cells would pass the memory limit."""
        if cells > (most := self.most_listed // copies):
            raise LifewakeError(f"its {cells:,} cells are too many to list; the memory limit holds {most:,}")

    def _joined(self, chunks: Iterable[Edit]) -> Edit:
        if parts := list(chunks):
            return parts[0] if len(parts) == 1 else Edit.joined(parts)
        nothing = np.empty(0, np.uint8)
        return Edit(as_array([]), nothing, nothing if self._engine.rule.states > 2 else None)
