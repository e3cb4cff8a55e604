"""The board's memory: 64×64 tiles in flat arrays, found through a hash table.

A tile is an index into these arrays. Each of its rows is one uint64, with the leftmost cell in bit 0.
It holds two generations, and `PHASE` says which is the present. Stepping overwrites the older one, so a
tile whose surroundings equal those of two generations ago already holds its future, and sleeps. Still
lifes and blinkers thus cost nothing.

A tile that differs from two generations ago is *changed*, and has a *wake mask*: nine bits name the tiles
of its 3×3 neighborhood that can see the difference, and eight more the *bands* of eight rows that can. Only
those wake, so a glider costs a band or two. A missing tile is simply an empty one asleep, so it is made when
a neighbor wakes it and freed once it would sleep empty. Tile 0 is always empty and stands in for missing
neighbors.

On a torus the links wrap round, and the seam may run through the middle of a tile.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.kernels.array_struct import ArrayStruct
from game.life.kernels.bands import TILE, Rows, aligned_rows
from game.life.kernels.directions import DIRECTIONS
from game.life.rules.rule import Extent

NO_TILE = 0


# Indexes into `Pool.state`: the present phase, the generations run, the lengths of the three stacks, the
# planes of decay, whether the grid is a torus, and its outermost cells.
PHASE, CLOCK, FREE, CHANGED, AWAKE, DECAY_BITS, WRAPS, LEFT, TOP, RIGHT, BOTTOM = range(11)
_BOUNDLESS = Extent(0, 0, wraps=False)

Tile = int


class Planes(NamedTuple):
    """The set of optional arrays that a pool has. One that it lacks has length 0."""

    colors: bool = False
    walls: bool = False
    born: bool = False
    envelope: bool = False
    gray: bool = False
    decay: int = 0  # the bits that a dying cell's count needs


@dataclass(frozen=True, eq=False)
class Pool(ArrayStruct):
    """The memory of one board on tiles, as flat arrays."""

    rows: Rows  # [tile, phase, y]
    # One plane serves both phases: a birth reads only live cells and writes only a dead one.
    colors: NDArray[np.uint8]  # [tile, y, x]; lacking while the board has one color
    walls: Rows  # [tile, y]
    born: NDArray[np.uint32]  # [tile, y, x]: the clock at the birth of a cell that is alive in both phases
    envelope: Rows  # [tile, y]: the cells that have been alive
    gray: Rows  # [tile, layer, y]: LifeHistory's gray cells, and then the cells beside them
    decay: Rows  # [tile * DECAY_BITS + bit, y]: how long each cell has been dying
    places: NDArray[np.int64]  # [tile, axis], counted in tiles
    links: NDArray[np.uint32]  # [tile, direction]; a free tile's link to itself is NO_TILE
    wake_mask: NDArray[np.uint32]  # [tile]: what it wakes for the next generation
    next_wake_mask: NDArray[np.uint32]  # [tile]: for the one after, as an edit spoils both phases
    awake_bands: NDArray[np.uint8]  # [tile]: its bands that are awake
    free: NDArray[np.uint32]  # a stack of tiles, as are the next two
    changed: NDArray[np.uint32]
    awake: NDArray[np.uint32]
    slots: NDArray[np.uint32]  # the hash table, with linear probing
    state: NDArray[np.int64]

    @property
    def capacity(self) -> int:
        return len(self.rows)

    @property
    def planes(self) -> Planes:
        return Planes(
            len(self.colors) > 0,
            len(self.walls) > 0,
            len(self.born) > 0,
            len(self.envelope) > 0,
            len(self.gray) > 0,
            int(self.state[DECAY_BITS]),
        )

    @cached_property
    def memory(self) -> int:
        return sum(array.nbytes for array in self.arrays().values())

    @property
    def tile_count(self) -> int:
        return self.capacity - 1 - int(self.state[FREE])


def empty_pool(capacity: int, planes: Planes, extent: Extent | None = None) -> Pool:
    extent = extent or _BOUNDLESS
    x, y, width, height = extent.area
    return Pool(
        rows=aligned_rows(capacity, 2),
        colors=aligned_rows(capacity if planes.colors else 0, 8).view(np.uint8).reshape(-1, TILE, TILE),
        walls=aligned_rows(capacity if planes.walls else 0),
        born=np.zeros((capacity if planes.born else 0, TILE, TILE), np.uint32),
        envelope=aligned_rows(capacity if planes.envelope else 0),
        gray=aligned_rows(capacity if planes.gray else 0, 2),
        decay=aligned_rows(capacity * planes.decay),
        places=np.zeros((capacity, 2), np.int64),
        links=np.zeros((capacity, DIRECTIONS), np.uint32),
        wake_mask=np.zeros(capacity, np.uint32),
        next_wake_mask=np.zeros(capacity, np.uint32),
        awake_bands=np.zeros(capacity, np.uint8),
        free=np.arange(capacity - 1, -1, -1, dtype=np.uint32),
        changed=np.zeros(capacity, np.uint32),
        awake=np.zeros(capacity, np.uint32),
        slots=np.zeros(1 << (2 * capacity).bit_length(), np.uint32),
        state=np.array(
            [0, 0, capacity - 1, 0, 0, planes.decay, extent.wraps, x, y, x + width - 1, y + height - 1],
            np.int64,
        ),
    )


@cache
def bytes_per_tile(planes: Planes) -> int:
    return empty_pool(1, planes).memory


def copy_tiles(source: Pool, target: Pool) -> None:
    """Fills an empty pool from one no larger. Its hash table is filled only if it is the same size."""
    added = target.capacity - source.capacity
    for name, values in source.arrays().items():
        room = getattr(target, name)
        if name != "free" and (name != "slots" or len(values) == len(room)):
            room[: len(values)] = values[: len(room)]
    target.free[added:] = source.free
    target.state[FREE] += added
