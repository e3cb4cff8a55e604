"""A pool of tiles that grows as it must. It is the only caller of the kernels, and knows nothing of time."""

import copy

import numpy as np
from numpy.typing import NDArray

from game.errors import LifewakeError
from game.life import limits
from game.life.color.codes import CODE_COUNT, CODES, WHITE
from game.life.edits import Edit
from game.life.geometry.cells import Ages, Area, Cells, Colors, Decay, as_array
from game.life.rules.rule import Rule
from game.life.tiles import ages, read, thread_pool, tile_index, write
from game.life.tiles.births import SMOOTH, outcomes_for
from game.life.tiles.circuit import circuit_for
from game.life.tiles.pool import CLOCK, DIRECTIONS, FREE, Planes, bytes_per_tile, copy_tiles, empty_pool

_FIRST_CAPACITY = 32
_GROWTH = 1.25
_NO_BYTES = np.empty(0, np.uint8)


class TileEngine:
    """It is made for a rule's grid and number of states, and can run any rule that has the same."""

    def __init__(self, rule: Rule) -> None:
        self.pool = empty_pool(_FIRST_CAPACITY, Planes(decay=rule.decay_bits), rule.extent)
        self._only_color = WHITE

    def copy(self) -> "TileEngine":
        twin = copy.copy(self)
        twin._reallocate(self.pool.planes, self.pool.capacity)
        return twin

    # Changing

    def make_room_for_colors(self, colors: Colors) -> None:
        if len(self.pool.colors):
            return
        # A hue between two names is not handed down unchanged by every blend.
        is_plain = colors.min() == colors.max() and colors[0] in CODES.values()
        if is_plain and (colors[0] == self._only_color or self.survey()[0] == 0):
            self._only_color = int(colors[0])
            return
        self._reallocate(self.pool.planes._replace(colors=True), self.pool.capacity)
        self.pool.colors[:] = self._only_color

    def make_room_for_walls(self) -> None:
        if not len(self.pool.walls):
            self._reallocate(self.pool.planes._replace(walls=True), self.pool.capacity)

    def keep_ages(self, wanted: bool) -> None:
        self._reallocate(self.pool.planes._replace(born=wanted), self.pool.capacity)
        self.pool.born[:] = self.pool.state[CLOCK] % 2**32

    def write(self, edit: Edit) -> None:
        arrays, placed = _for_kernels(edit), 0
        while (placed := write.write_cells(self.pool, *arrays, placed)) < len(edit.cells):
            self._grow()

    def exchange_ages(self, cells: Cells, new_ages: int | Ages = ages.UNCHANGED) -> Ages:
        exchanged = np.full(len(cells), new_ages, np.int64)
        ages.exchange_ages(self.pool, np.require(cells, np.int64, ["C", "W"]), exchanged)
        return exchanged

    def wake_all(self) -> None:
        write.stir_everything(self.pool)

    def advance(self, rule: Rule, blend: str, is_hardy: bool, generations: int) -> int:
        """Runs some of these generations, and returns how many."""
        if self.pool.state[FREE] < DIRECTIONS:
            self._grow()
        outcomes = outcomes_for(blend, rule) if len(self.pool.colors) else SMOOTH
        return thread_pool.advance(self.pool, circuit_for(rule, is_hardy), outcomes, generations)

    # Reading

    def survey(self) -> tuple[int, Area | None]:
        population, left, top, right, bottom = read.survey(self.pool)
        return population, Area(left, top, right - left + 1, bottom - top + 1) if population else None

    def everything(self, population: int) -> Edit:
        decay = np.empty(population, np.uint8) if len(self.pool.decay) else None
        whole = Edit(np.empty((population, 2), np.int64), np.empty(population, np.uint8), decay)
        self._list_cells(whole)
        return whole

    def tally(self, population: int) -> NDArray[np.int64]:
        """The cells of each color, by its code."""
        if len(self.pool.colors):
            return self._list_cells(Edit(as_array([]), _NO_BYTES))
        return np.where(np.arange(CODE_COUNT) == self._only_color, population, 0)

    def pictures(self, blocks: Area, shift: int, with_decay: bool) -> list[NDArray[np.uint8]]:
        """Of colors, of populations, and perhaps of decay."""
        pictures = np.zeros((2 + with_decay, blocks.height, blocks.width), np.uint8)
        read.sample(self.pool, self._only_color, blocks.x, blocks.y, shift, pictures)
        return list(pictures)

    def _list_cells(self, room: Edit) -> NDArray[np.int64]:
        tally, order = np.zeros(CODE_COUNT, np.int64), read.tiles_in_reading_order(self.pool)
        read.list_cells(self.pool, self._only_color, order, *_for_kernels(room), tally)
        return tally

    # Memory

    def _grow(self) -> None:
        planes, capacity = self.pool.planes, self.pool.capacity
        most = limits.MAX_BOARD_BYTES // bytes_per_tile(planes)
        self._reallocate(planes, max(min(int(capacity * _GROWTH), most), capacity + DIRECTIONS))

    def _reallocate(self, planes: Planes, capacity: int) -> None:
        # A board that is already past a lowered limit can still be copied, and so saved.
        is_larger = capacity > self.pool.capacity or bytes_per_tile(planes) > bytes_per_tile(self.pool.planes)
        if is_larger and capacity * bytes_per_tile(planes) > limits.MAX_BOARD_BYTES:
            raise LifewakeError(
                f"the board needs more than its limit of {limits.MAX_BOARD_BYTES // 2**20:,} MiB of memory, "
                "which is a setting"
            )
        pool = empty_pool(capacity, planes)
        copy_tiles(self.pool, pool)
        if len(pool.slots) != len(self.pool.slots):
            tile_index.index_tiles(pool)
        self.pool = pool


def _for_kernels(edit: Edit) -> tuple[Cells, Colors, Decay]:
    """One layout of arrays means one compiled version of each kernel."""
    return (
        np.require(edit.cells, np.int64, ["C", "W"]),
        np.require(edit.colors, np.uint8, ["C", "W"]),
        _NO_BYTES if edit.decay is None else np.require(edit.decay, np.uint8, ["C", "W"]),
    )
