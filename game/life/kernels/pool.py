"""The board's memory: 64×64 tiles in flat arrays, found through a hash table.

A tile is an index into these arrays. Each of its rows is one uint64, with the leftmost cell in bit 0.
It holds two generations, and `PHASE` says which is the present. Stepping overwrites the older one, so a
tile whose surroundings equal those of two generations ago already holds its future, and sleeps. Still
lifes and blinkers thus cost nothing.

A tile that differs from two generations ago is *stirred*: a 9-bit mask names the tiles of its 3×3
neighborhood that can see the difference, and only those wake. A missing tile is simply an empty one
asleep, so it is made when a neighbor wakes it and freed once it would sleep empty. Tile 0 is always
empty and stands in for missing neighbors.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

TILE_SHIFT = 6
TILE = 1 << TILE_SHIFT
LAST = TILE - 1
NO_TILE = 0

# The 3×3 neighborhood in reading order. The opposite of a direction is `SOUTHEAST - direction`.
NORTHWEST, NORTH, NORTHEAST, WEST, SELF, EAST, SOUTHWEST, SOUTH, SOUTHEAST = range(9)
DIRECTIONS = 9

# Indexes into `Pool.state`: the present phase, the generations run, then the lengths of the three stacks.
PHASE, CLOCK, FREE, STIRRED, AWAKE = range(5)


class Planes(NamedTuple):
    """Which of the optional arrays a pool has. One that it lacks has no tiles, and costs nothing."""

    colors: bool = False
    walls: bool = False
    born: bool = False


class Pool(NamedTuple):
    rows: NDArray[np.uint64]  # [tile, phase, y]
    # One plane serves both phases: a birth reads only live cells and writes only a dead one.
    colors: NDArray[np.uint8]  # [tile, y, x]; lacking while the board has one color
    walls: NDArray[np.uint64]  # [tile, y]
    born: NDArray[np.uint32]  # [tile, y, x]: the clock at the birth of a cell that is alive in both phases
    places: NDArray[np.int64]  # [tile, axis], counted in tiles
    links: NDArray[np.uint32]  # [tile, direction]; a free tile's link to itself is NO_TILE
    stir: NDArray[np.uint16]  # [tile]: whom it wakes for the next generation
    echo: NDArray[np.uint16]  # [tile]: whom it wakes for the one after, since an edit spoils both phases
    is_awake: NDArray[np.bool_]  # [tile]
    free: NDArray[np.uint32]  # a stack of tiles, as are the next two
    stirred: NDArray[np.uint32]
    awake: NDArray[np.uint32]
    slots: NDArray[np.uint32]  # the hash table, with linear probing
    state: NDArray[np.int64]

    @property
    def capacity(self) -> int:
        return len(self.rows)

    @property
    def planes(self) -> Planes:
        return Planes(len(self.colors) > 0, len(self.walls) > 0, len(self.born) > 0)

    @property
    def tile_count(self) -> int:
        return self.capacity - 1 - int(self.state[FREE])


def empty_pool(capacity: int, planes: Planes) -> Pool:
    return Pool(
        rows=_aligned_zeros((capacity, 2, TILE)),
        colors=np.zeros((capacity if planes.colors else 0, TILE, TILE), np.uint8),
        walls=np.zeros((capacity if planes.walls else 0, TILE), np.uint64),
        born=np.zeros((capacity if planes.born else 0, TILE, TILE), np.uint32),
        places=np.zeros((capacity, 2), np.int64),
        links=np.zeros((capacity, DIRECTIONS), np.uint32),
        stir=np.zeros(capacity, np.uint16),
        echo=np.zeros(capacity, np.uint16),
        is_awake=np.zeros(capacity, np.bool_),
        free=np.arange(capacity - 1, -1, -1, dtype=np.uint32),
        stirred=np.zeros(capacity, np.uint32),
        awake=np.zeros(capacity, np.uint32),
        slots=np.zeros(1 << (2 * capacity).bit_length(), np.uint32),
        state=np.array([0, 0, capacity - 1, 0, 0], np.int64),
    )


@cache
def bytes_per_tile(planes: Planes) -> int:
    return sum(array.nbytes for array in empty_pool(1, planes))


def copy_tiles(source: Pool, target: Pool) -> None:
    """Fills an empty pool from one no larger, all but its hash table."""
    added = target.capacity - source.capacity
    for name in Pool._fields:
        if name not in ("free", "slots"):
            values, room = getattr(source, name), getattr(target, name)
            room[: len(values)] = values[: len(room)]
    target.free[added:] = source.free
    target.state[FREE] += added


def _aligned_zeros(shape: tuple[int, ...]) -> NDArray[Any]:
    """Rows that start on a cache line, so that no vector load straddles two."""
    size = int(np.prod(shape))
    spare = np.zeros(size + 8, np.uint64)
    start = -spare.ctypes.data % 64 // 8
    return spare[start : start + size].reshape(shape)
