"""Runs such as `3o` or `12(40)` as lines of text, a block at a time, since there may be tens of millions."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.formats.draft import States
from game.formats.scanner import LETTER_STATES
from game.life.geometry.cells import Cell, Cells

Integers = NDArray[np.int64]

LINE_WIDTH = 70
_BLOCK = 2**20
_ROW_END = 256
_SYMBOL_COUNT = 512
_TWO_STATES = ["b", "o"]
MANY_STATES = [
    ".",
    *(prefix + chr(ord("A") + letter) for prefix in ["", *"pqrstuvwxy"] for letter in range(LETTER_STATES)),
][:_ROW_END]


def cell_lines(cells: Cells, states: States | None, corner: Cell) -> Iterator[str]:
    """The body of an RLE file, for cells in reading order, without its closing `!`."""
    symbols = [*(_TWO_STATES + MANY_STATES[2:] if states is None else MANY_STATES), "$"]
    states = np.ones(len(cells), np.uint8) if states is None else states
    for start in range(0, len(cells), _BLOCK):
        before = cells[start - 1] if start else (corner[0] - 1, corner[1])
        (xs, ys), kinds = cells[start : start + _BLOCK].T, states[start : start + _BLOCK]
        rows_down = np.diff(ys, prepend=before[1])
        gaps = np.where(rows_down > 0, xs - corner[0], np.diff(xs, prepend=before[0]) - 1)
        firsts = np.flatnonzero(rows_down | gaps | np.diff(kinds, prepend=0))
        counts = np.column_stack((rows_down[firsts], gaps[firsts], np.diff(firsts, append=len(xs))))
        meanings = np.column_stack((np.full(len(firsts), _ROW_END), np.zeros_like(firsts), kinds[firsts]))
        yield from _lines(counts[counts > 0], meanings[counts > 0], symbols, LINE_WIDTH - 1)


def value_lines(values: NDArray[np.uint8], symbols: Sequence[str], width: int) -> Iterator[str]:
    """One value for each cell, as runs."""
    for start in range(0, len(values), _BLOCK):
        block = values[start : start + _BLOCK].astype(np.int64)
        firsts = np.flatnonzero(np.diff(block, prepend=-1))
        yield from _lines(np.diff(firsts, append=len(block)), block[firsts], symbols, width)


def _lines(counts: Integers, meanings: Integers, symbols: Sequence[str], width: int) -> Iterator[str]:
    # Few runs differ, so Python spells each kind once and numpy looks up the rest.
    runs = counts * _SYMBOL_COUNT + meanings
    kinds = np.unique(runs)
    spellings = [
        f"{count if count > 1 else ''}{symbols[meaning]}"
        for count, meaning in (divmod(kind, _SYMBOL_COUNT) for kind in kinds.tolist())
    ]
    table, index = np.array(spellings, np.bytes_), np.searchsorted(kinds, runs)
    text = table[index].tobytes().translate(None, b"\0").decode()
    ends = np.cumsum(np.strings.str_len(table)[index])
    # A line ends with the run that reaches a multiple of the stride, which leaves room for the longest.
    stride = width - table.itemsize + 1
    breaks = ends[np.searchsorted(ends, np.arange(stride, len(text), stride))].tolist()
    return (text[start:end] for start, end in pairwise([0, *breaks, len(text)]) if start < end)
