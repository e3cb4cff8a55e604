"""A client's picture of the board, and the compressed difference between two pictures."""

import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.color.codes import DEAD, WHITE
from game.life.edits import Edit
from game.life.geometry.cells import Cells, carry_over
from game.life.jit import Bytes, kernel
from game.net.protocol.messages import View

WALL = 255  # in place of a color
_LONG_GAP = 255
_WORD = 8

Words = NDArray[np.uint64]


@kernel
def _list_changes(
    old: Bytes, new: Bytes, old_words: Words, new_words: Words, gaps: Bytes, values: Bytes
) -> tuple[int, int]:
    """Fills the gaps and the values, and returns their lengths. Most words are the same, and are skipped."""
    written = count = reached = 0
    for word in range(len(new_words) + 1):
        if word < len(new_words) and old_words[word] == new_words[word]:
            continue
        for place in range(_WORD * word, min(_WORD * (word + 1), len(new))):
            if old[place] != new[place]:
                while place - reached >= _LONG_GAP:
                    gaps[written] = _LONG_GAP
                    written, reached = written + 1, reached + _LONG_GAP
                gaps[written], values[count] = place - reached, new[place]
                written, count, reached = written + 1, count + 1, place + 1
    return written, count


def _words_of(data: Bytes) -> Words:
    return data[: len(data) // _WORD * _WORD].view(np.uint64)


class Picture(NamedTuple):
    """The cells of a view, as one byte for each block in each layer."""

    view: View
    layers: Bytes  # indexed [layer, y, x]: colors, and under a Generations rule decay too

    @staticmethod
    def blank(view: View, layers: int = 1) -> "Picture":
        return Picture(view, np.zeros((layers, view.height, view.width), np.uint8))

    def reframed(self, view: View, layers: int) -> "Picture":
        """Returns a picture of another view, keeping the overlap if the scale and layers are the same."""
        old = self.view
        if (view, layers) == (old, len(self.layers)):
            return self
        new = Picture.blank(view, layers)
        if (view.shift, layers) == (old.shift, len(self.layers)):
            carry_over(self.layers, old.blocks, new.layers, view.blocks)
        return new

    def changes_since(self, before: "Picture") -> tuple[int, bytes]:
        """How many bytes changed, and the zlib stream of the gaps between them and then their values."""
        old, new = before.reframed(self.view, len(self.layers)).layers.ravel(), self.layers.ravel()
        gaps, values = np.empty((2, len(new)), np.uint8)
        written, count = _list_changes(old, new, _words_of(old), _words_of(new), gaps, values)
        if not count:
            return 0, b""
        # Soup has few repeats, so a search for them would cost much and find little.
        packer = zlib.compressobj(1, strategy=zlib.Z_HUFFMAN_ONLY)
        # Ending a block between the two gives each its own Huffman code.
        packed = packer.compress(gaps[:written].data) + packer.flush(zlib.Z_BLOCK)
        return count, packed + packer.compress(values[:count].data) + packer.flush()

    def changed(self, count: int, packed: bytes) -> "Picture":
        """Applies the result of `changes_since`. Data that does not fit is a ValueError."""
        if not count:
            return self
        layers, unpacker = self.layers.copy(), zlib.decompressobj()
        try:
            data = np.frombuffer(unpacker.decompress(packed, 2 * layers.size + 1), np.uint8)
            if not unpacker.eof:
                raise ValueError("the cells are cut off, or are more than the view holds")
            gaps, values = data[:-count], data[-count:]
            is_last = gaps != _LONG_GAP
            layers.ravel()[np.cumsum(gaps + is_last, dtype=np.int64)[is_last] - 1] = values
        except (zlib.error, IndexError) as error:
            raise ValueError(f"the cells do not fit the view: {error}") from None
        return Picture(self.view, layers)

    def painted(self, edit: Edit) -> "Picture":
        """Returns the picture with an edit on it. Zoomed out, erasing is left to the server."""
        layers = self.layers.copy()
        edit = edit.where(self.holds(edit.cells) & ((edit.colors != DEAD) | (self.view.shift == 0)))
        edit = edit.where(layers[0][self.indexes_of(edit.cells)] != WALL)
        layers[0][self.indexes_of(edit.cells)] = edit.colors
        if len(layers) > 1:
            layers[1][self.indexes_of(edit.cells)] = 0 if edit.decay is None else edit.decay
        return Picture(self.view, layers)

    def holds(self, cells: Cells) -> NDArray[np.bool_]:
        ys, xs = self.indexes_of(cells)
        return (xs >= 0) & (xs < self.view.width) & (ys >= 0) & (ys < self.view.height)

    def indexes_of(self, cells: Cells) -> tuple[Cells, Cells]:
        return (cells[:, 1] >> self.view.shift) - self.view.y, (cells[:, 0] >> self.view.shift) - self.view.x

    def edit_at(self, is_wanted: NDArray[np.bool_]) -> Edit:
        """Returns the wanted blocks as cells, each at its block's corner."""
        ys, xs = np.divmod(np.flatnonzero(is_wanted), max(self.view.width, 1))
        colors = self.layers[0, ys, xs]
        colors[colors > WHITE] = DEAD
        cells = np.column_stack((xs + self.view.x, ys + self.view.y)) << self.view.shift
        return Edit(cells, colors, self.layers[1, ys, xs] if len(self.layers) > 1 else None)
