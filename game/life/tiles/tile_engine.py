"""The `Engine` that keeps a board in a pool of tiles. It grows the pool and calls the kernels."""

import copy
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import chain, repeat
from typing import Self

import numpy as np
from numpy.typing import NDArray

from game.life.blocks import BATCH, Blocks, unpacked
from game.life.color.blend_table import NO_TABLE, blend_table_for
from game.life.color.codes import CODE_COUNT, DEAD
from game.life.edits import Edit
from game.life.engine import CHUNK_SIZE, BlockCounter, Counts, Engine, Feature, set_at_once
from game.life.geometry.cells import Ages, Area, Cells, Colors, Decay, as_array
from game.life.geometry.masks import cells_of
from game.life.jit import Bytes, contiguous
from game.life.kernels.bands import TILE, TILE_SHIFT
from game.life.kernels.circuit import circuit_for
from game.life.kernels.directions import DIRECTIONS, SELF
from game.life.limits import MemoryLimit
from game.life.rules.rule import Rule
from game.life.tiles import ages, read, step, tile_index, write
from game.life.tiles.pool import CLOCK, FREE, PHASE, Planes, Pool, bytes_per_tile, copy_tiles, empty_pool

_FIRST_CAPACITY = 32
_GROWTH = 1.25
_NO_BYTES = np.empty(0, np.uint8)


class TileEngine(Engine):
    """The engine that keeps a board as 64×64 tiles, and steps only those that are changing.

    It runs every rule and has every feature.
    """

    supported = ~Feature.NONE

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
        twin._pool = self._reallocated(self._pool.planes, self._pool.capacity)
        return twin

    def copy_with(self, features: Feature) -> Self:
        twin = copy.copy(self)
        twin.use(features)  # This gives it a pool of its own.
        return twin

    # Changing

    def set_rule(self, rule: Rule, blend: str, is_hardy: bool) -> None:
        write.wake_all(self._pool)
        super().set_rule(rule, blend, is_hardy)

    def use(self, features: Feature) -> None:
        pool = self._reallocated(_planes_for(self.rule, features), self._pool.capacity)
        if Feature.COLORS not in self.features:
            pool.colors[:] = self.only_color
        if Feature.AGES not in self.features:
            pool.born[:] = pool.state[CLOCK] % 2**32
        # A tile that sleeps records nothing, and would go on as if its gray cells were there.
        if (features ^ self.features) & (Feature.ENVELOPE | Feature.GRAY):
            write.wake_all(pool)
        set_at_once(self, _pool=pool, features=features)

    def step(self, generations: int) -> None:
        if self._pool.state[FREE] < DIRECTIONS:
            self._grow()
        blend_table = blend_table_for(self.blend, self.rule) if len(self._pool.colors) else NO_TABLE
        circuit = circuit_for(self.rule, self.is_hardy)
        step.advance(self._pool, circuit, blend_table, generations)

    def edit(self, edit: Edit) -> None:
        cells, colors, placed = contiguous(edit.cells, np.int64), contiguous(edit.colors, np.uint8), 0
        decay = _NO_BYTES if edit.decay is None else contiguous(edit.decay, np.uint8)
        while (placed := write.write_cells(self._pool, cells, colors, decay, placed)) < len(cells):
            self._grow()

    def reserve(self, blocks: int) -> None:
        if blocks + 1 > self._pool.capacity:
            self._pool = self._reallocated(self._pool.planes, blocks + 1)

    def add_blocks(self, blocks: Blocks) -> None:
        places, rows, placed = contiguous(blocks.places, np.int64), contiguous(blocks.rows, np.uint64), 0
        while (placed := write.write_tiles(self._pool, places, rows, placed)) < len(places):
            self._grow(len(places) - placed)

    def set_walls(self, cells: Cells, is_wall: bool) -> None:
        self.edit(Edit(cells, np.full(len(cells), write.WALL if is_wall else write.NO_WALL, np.uint8)))

    def set_gray(self, cells: Cells, beside: Iterable[Cells]) -> None:
        self._pool.gray[:] = 0
        write.wake_all(self._pool)
        for some, code in chain([(cells, DEAD), (cells, write.GRAY)], zip(beside, repeat(write.BESIDE_GRAY))):
            self.edit(Edit(some, np.full(len(some), code, np.uint8)))

    def set_ages(self, cells: Cells, ages: int | Ages) -> None:
        self._exchange_ages(cells, ages)

    # Reading

    @property
    def clock(self) -> int:
        return self._pool.state.item(CLOCK)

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
        colors, counts = self._pictures(2, blocks, shift)
        return colors, counts

    def picture(self, area: Area) -> Colors:
        return self._pictures(1, area)[0]

    def bits(self, area: Area) -> Bytes:
        bits = np.zeros((area.height, area.width // 8), np.uint8)
        read.sample_bits(self._pool, area.x, area.y, bits)
        return bits

    def sample_decay(self, area: Area) -> Decay:
        return self._pictures(3, area)[2]

    def sample_envelope(self, blocks: Area, shift: int) -> Counts:
        return self._pictures(2, blocks, shift, of_envelope=True)[1]

    def walls_in(self, area: Area) -> Cells:
        tiles = read.tiles_in_reading_order(self._pool, area)
        cells = Blocks(self._pool.places[tiles], self._pool.walls[tiles]).cells()
        return cells[area.holds_each(cells)]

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
            colors, *others = self._pictures(3 if has_decay else 1, area)
            is_there = colors > DEAD
            decay = others[-1][is_there] if has_decay else None
            yield Edit(cells_of(is_there, area), colors[is_there], decay)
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

    def blocks(self) -> Iterator[Blocks]:
        pool = self._pool
        every, bits = np.flatnonzero(pool.links[:, SELF]), pool.planes.decay
        for start in range(0, len(every), BATCH):
            tiles = every[start : start + BATCH]
            planes = [pool.decay[tiles * bits + bit] for bit in range(bits)]
            blocks = Blocks(
                pool.places[tiles], reduce(np.bitwise_or, planes, pool.rows[tiles, pool.state[PHASE]])
            )
            if self.features & (Feature.COLORS | Feature.AGES) or planes:
                is_there = unpacked(blocks.rows)
                counts = sum(
                    unpacked(plane)[is_there].view(np.uint8) << bit for bit, plane in enumerate(planes)
                )
                blocks = blocks._replace(
                    colors=pool.colors[tiles][is_there] if pool.planes.colors else None,
                    decay=np.asarray(counts, np.uint8) if planes else None,
                    ages=self.ages(blocks.cells()) if pool.planes.born else None,
                )
            yield blocks

    def _pictures(
        self, count: int, blocks: Area, shift: int = 0, of_envelope: bool = False
    ) -> list[NDArray[np.uint8]]:
        """Returns the first `count` of three pictures: the colors, the populations and the decay."""
        pictures = np.zeros((count, blocks.height, blocks.width), np.uint8)
        read.sample(self._pool, self.only_color, blocks.x, blocks.y, shift, of_envelope, pictures)
        return list(pictures)

    def _exchange_ages(self, cells: Cells, new_ages: int | Ages) -> Ages:
        exchanged = np.full(len(cells), new_ages, np.int64)
        ages.exchange_ages(self._pool, contiguous(cells, np.int64), exchanged)
        return exchanged

    # Memory

    def _grow(self, wanted: int = 0) -> None:
        planes, capacity = self._pool.planes, self._pool.capacity
        most = self.memory_limit.bytes // bytes_per_tile(planes)
        capacity = max(min(int((capacity + wanted) * _GROWTH), most), capacity + DIRECTIONS)
        self._pool = self._reallocated(planes, capacity)

    def _reallocated(self, planes: Planes, capacity: int) -> Pool:
        old, limit = self._pool, self.memory_limit.bytes
        # A board that is already past a lowered limit can still be copied, and so saved.
        is_larger = capacity > old.capacity or bytes_per_tile(planes) > bytes_per_tile(old.planes)
        if is_larger and capacity * bytes_per_tile(planes) > limit:
            raise self.memory_limit.error()
        pool = empty_pool(capacity, planes)
        copy_tiles(old, pool)
        if len(pool.slots) != len(old.slots):
            tile_index.index_tiles(pool)
        return pool


def _planes_for(rule: Rule, features: Feature) -> Planes:
    return Planes(
        Feature.COLORS in features,
        Feature.WALLS in features,
        Feature.AGES in features,
        Feature.ENVELOPE in features,
        Feature.GRAY in features,
        rule.decay_bits,
    )
