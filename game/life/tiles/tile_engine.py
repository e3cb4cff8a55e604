"""The `Engine` that keeps a board in a pool of tiles. It grows the pool and calls the kernels."""

import copy
from collections.abc import Iterator
from typing import Self

import numpy as np
from numpy.typing import NDArray

from game.errors import LifewakeError
from game.life.color.codes import CODE_COUNT
from game.life.edits import Edit
from game.life.engine import CHUNK_SIZE, BlockCounter, Counts, Engine, Feature
from game.life.geometry.cells import Ages, Area, Cells, Colors, Decay, as_array
from game.life.limits import MemoryLimit
from game.life.rules.rule import Rule
from game.life.tiles import ages, read, thread_pool, tile_index, write
from game.life.tiles.births import SMOOTH, blend_table_for
from game.life.tiles.circuit import circuit_for
from game.life.tiles.directions import DIRECTIONS
from game.life.tiles.pool import CLOCK, FREE, TILE, TILE_SHIFT, Planes, bytes_per_tile, copy_tiles, empty_pool

_FIRST_CAPACITY = 32
_GROWTH = 1.25
_NO_BYTES = np.empty(0, np.uint8)


class TileEngine(Engine):
    """Steps only the tiles that are changing. It runs every rule and has every feature."""

    supported = Feature.COLORS | Feature.WALLS | Feature.AGES

    def __init__(self, rule: Rule, memory_limit: MemoryLimit) -> None:
        super().__init__(rule, memory_limit)
        self._pool = empty_pool(_FIRST_CAPACITY, Planes(decay=rule.decay_bits), rule.extent)

    @staticmethod
    def can_run(rule: Rule) -> bool:
        return True

    @staticmethod
    def memory_for(count_blocks: BlockCounter, rule: Rule, features: Feature) -> int:
        return count_blocks(TILE_SHIFT) * bytes_per_tile(_planes_for(rule, features))

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._reallocate(self._pool.planes, self._pool.capacity)
        return twin

    # Changing

    def set_rule(self, rule: Rule, blend: str, is_hardy: bool) -> None:
        super().set_rule(rule, blend, is_hardy)
        write.wake_all(self._pool)

    def use(self, features: Feature) -> None:
        self._reallocate(_planes_for(self.rule, features), self._pool.capacity)
        if Feature.COLORS not in self.features:
            self._pool.colors[:] = self.only_color
        if Feature.AGES not in self.features:
            self._pool.born[:] = self._pool.state[CLOCK] % 2**32
        super().use(features)

    def step(self, generations: int) -> None:
        if self._pool.state[FREE] < DIRECTIONS:
            self._grow()
        blend_table = blend_table_for(self.blend, self.rule) if len(self._pool.colors) else SMOOTH
        circuit = circuit_for(self.rule, self.is_hardy)
        thread_pool.advance(self._pool, circuit, blend_table, generations)

    def edit(self, edit: Edit) -> None:
        arrays, placed = _for_kernels(edit), 0
        while (placed := write.write_cells(self._pool, *arrays, placed)) < len(edit.cells):
            self._grow()

    def set_walls(self, cells: Cells, is_wall: bool) -> None:
        self.edit(Edit(cells, np.full(len(cells), write.WALL if is_wall else write.NO_WALL, np.uint8)))

    def set_ages(self, cells: Cells, ages: int | Ages) -> None:
        self._exchange_ages(cells, ages)

    # Reading

    @property
    def clock(self) -> int:
        return int(self._pool.state[CLOCK])

    @property
    def memory(self) -> int:
        return self._pool.memory

    @property
    def step_cost(self) -> int:
        return self._pool.tile_count

    def measure(self) -> tuple[int, Area | None]:
        population, left, top, right, bottom = read.measure(self._pool)
        return population, Area(left, top, right - left + 1, bottom - top + 1) if population else None

    def sample(self, blocks: Area, shift: int) -> tuple[Colors, Counts]:
        colors, counts = self._pictures(blocks, shift, with_decay=False)
        return colors, counts

    def sample_decay(self, area: Area) -> Decay:
        return self._pictures(area, 0, with_decay=True)[2]

    def ages(self, cells: Cells) -> Ages:
        return self._exchange_ages(cells, ages.UNCHANGED)

    def count_colors(self) -> NDArray[np.int64]:
        counts, tiles = np.zeros(CODE_COUNT, np.int64), read.tiles_in_reading_order(self._pool)
        read.list_cells(self._pool, self.only_color, tiles, 0, 0, as_array([]), _NO_BYTES, _NO_BYTES, counts)
        return counts

    def chunks(self, area: Area | None = None, size: int = CHUNK_SIZE) -> Iterator[Edit]:
        has_decay = self.rule.states > 2
        if area is not None and area.width * area.height <= size:
            # A picture of a small area costs less than finding and sorting its tiles.
            colors, _, *decay = self._pictures(area, 0, has_decay)
            ys, xs = np.nonzero(colors)
            cells = np.empty((len(xs), 2), np.int64)
            cells[:, 0], cells[:, 1] = xs + area.x, ys + area.y
            yield Edit(cells, colors[ys, xs], decay[0][ys, xs] if decay else None)
            return
        tiles, counts = read.tiles_in_reading_order(self._pool, area), np.zeros(CODE_COUNT, np.int64)
        room, first, rows_done = max(min(size, len(tiles) * TILE**2), TILE), 0, 0
        while first < len(tiles):
            cells, colors = np.empty((room, 2), np.int64), np.empty(room, np.uint8)
            dying = np.empty(room * has_decay, np.uint8)
            count, first, rows_done = read.list_cells(
                self._pool, self.only_color, tiles, first, rows_done, cells, colors, dying, counts
            )
            chunk = Edit(cells[:count], colors[:count], dying[:count] if has_decay else None)
            yield chunk if area is None else chunk.inside(area)

    def _pictures(self, blocks: Area, shift: int, with_decay: bool) -> list[NDArray[np.uint8]]:
        """Returns pictures of the colors, the populations and, if asked, the decay."""
        pictures = np.zeros((2 + with_decay, blocks.height, blocks.width), np.uint8)
        read.sample(self._pool, self.only_color, blocks.x, blocks.y, shift, pictures)
        return list(pictures)

    def _exchange_ages(self, cells: Cells, new_ages: int | Ages) -> Ages:
        exchanged = np.full(len(cells), new_ages, np.int64)
        ages.exchange_ages(self._pool, np.require(cells, np.int64, ["C", "W"]), exchanged)
        return exchanged

    # Memory

    def _grow(self) -> None:
        planes, capacity = self._pool.planes, self._pool.capacity
        most = self.memory_limit.bytes // bytes_per_tile(planes)
        self._reallocate(planes, max(min(int(capacity * _GROWTH), most), capacity + DIRECTIONS))

    def _reallocate(self, planes: Planes, capacity: int) -> None:
        old, limit = self._pool, self.memory_limit.bytes
        # A board that is already past a lowered limit can still be copied, and so saved.
        is_larger = capacity > old.capacity or bytes_per_tile(planes) > bytes_per_tile(old.planes)
        if is_larger and capacity * bytes_per_tile(planes) > limit:
            raise LifewakeError(
                f"the board needs more than its limit of {limit // 2**20:,} MiB of memory, which is a setting"
            )
        pool = empty_pool(capacity, planes)
        copy_tiles(old, pool)
        if len(pool.slots) != len(old.slots):
            tile_index.index_tiles(pool)
        self._pool = pool


def _planes_for(rule: Rule, features: Feature) -> Planes:
    return Planes(
        Feature.COLORS in features, Feature.WALLS in features, Feature.AGES in features, rule.decay_bits
    )


def _for_kernels(edit: Edit) -> tuple[Cells, Colors, Decay]:
    """Gives an edit's arrays one memory layout, so that each kernel is compiled only once."""
    return (
        np.require(edit.cells, np.int64, ["C", "W"]),
        np.require(edit.colors, np.uint8, ["C", "W"]),
        _NO_BYTES if edit.decay is None else np.require(edit.decay, np.uint8, ["C", "W"]),
    )
