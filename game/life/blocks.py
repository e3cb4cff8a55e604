"""Cells in bulk, as aligned 64×64 blocks of bits. That is up to 128 times as compact as a list."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.geometry.cells import Ages, Cells, Colors, Decay, Mask

BLOCK_SIDE = 64
BATCH = 256  # blocks at a time, which is at most a million cells


class Blocks(NamedTuple):
    """A batch of a board's 64×64 blocks, each as rows of bits.

    The last three have a value for each cell, in the order of `cells`, or are None.
    """

    places: Cells  # counted in blocks
    rows: NDArray[np.uint64]  # [block, y], with the leftmost cell in bit 0
    colors: Colors | None = None
    decay: Decay | None = None
    ages: Ages | None = None

    def cells(self) -> Cells:
        """The live and dying cells, block by block, and within each in reading order."""
        block, y, x = np.nonzero(unpacked(self.rows))
        cells: Cells = self.places[block] * BLOCK_SIDE + np.column_stack((x, y))
        return cells


def unpacked(rows: NDArray[np.unsignedinteger]) -> Mask:
    """Rows of bits as an array with one more axis, for x."""
    as_bytes = np.ascontiguousarray(rows)[..., None].view(np.uint8)
    return np.unpackbits(as_bytes, axis=-1, bitorder="little").view(np.bool_)
