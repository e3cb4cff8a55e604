"""The body of an RLE file, such as `bo$2bo$3o!`, to and from cells.

A file may hold tens of millions of runs, so numpy reads them a block at a time.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from game.formats.text import LineError, line_number
from game.life import limits
from game.life.geometry import Cell, Cells

Integers = NDArray[np.int64]

_BLOCK = 2**18
_MOST_DIGITS = len(str(limits.MAX_COORDINATE))
_OUT_OF_RANGE = 10 ** (_MOST_DIGITS + 1)

_UNKNOWN, _SPACE, _DIGIT, _DEAD, _LIVE, _ROW_END = range(6)
_MEANINGS = np.full(256, _UNKNOWN, np.uint8)
for _meaning, _symbols in enumerate((b" \t\n\v\f", b"0123456789", b"b.", b"oxyzA", b"$"), _SPACE):
    _MEANINGS[list(_symbols)] = _meaning


def read_runs(text: str, start: int, end: int, corner: Cell) -> Cells:
    """The live cells of `text[start:end]`, in reading order."""
    runs = [np.empty((0, 3), np.int64)]
    x = y = population = 0
    for offsets, meanings, counts in _tokens(text, start, end):
        is_row_end, is_live = meanings == _ROW_END, meanings == _LIVE
        ys = y + np.cumsum(counts * is_row_end)
        traveled = x + np.cumsum(counts * ~is_row_end)
        ends = traveled - np.maximum.accumulate(traveled * is_row_end)
        x, y = min(int(ends[-1]), _OUT_OF_RANGE), min(int(ys[-1]), _OUT_OF_RANGE)

        ends, ys, counts = ends[is_live] + corner[0], ys[is_live] + corner[1], counts[is_live]
        too_far = np.maximum(ends - 1, ys) > limits.MAX_COORDINATE
        _refuse(text, offsets[is_live][too_far], f"a cell is past the limit of ±{limits.MAX_COORDINATE:,}")
        too_many = population + np.cumsum(counts) > limits.MAX_LIVE_CELLS
        _refuse(
            text, offsets[is_live][too_many], f"more than the limit of {limits.MAX_LIVE_CELLS:,} live cells"
        )
        population += int(counts.sum())
        runs.append(np.column_stack((ends, ys, counts)))

    ends, ys, counts = np.concatenate(runs).T
    xs = np.repeat(ends - np.cumsum(counts), counts) + np.arange(population)
    return np.column_stack((xs, np.repeat(ys, counts)))


def write_runs(cells: Cells, corner: Cell) -> Iterator[str]:
    """The runs for cells in reading order, one by one, up to the closing `!`."""
    steps = np.diff(cells, axis=0, prepend=cells[:1])
    starts = np.flatnonzero((steps != (1, 0)).any(axis=1))
    lengths = np.diff(starts, append=len(cells))
    x, y = corner
    for (run_x, run_y), length in zip(cells[starts].tolist(), lengths.tolist(), strict=True):
        if run_y > y:
            yield counted(run_y - y, "$")
            x = corner[0]
        if run_x > x:
            yield counted(run_x - x, "b")
        yield counted(length, "o")
        x, y = run_x + length, run_y
    yield "!"


def counted(count: int, symbol: str) -> str:
    return symbol if count == 1 else f"{count}{symbol}"


def _tokens(text: str, start: int, end: int) -> Iterator[tuple[Integers, NDArray[np.uint8], Integers]]:
    """For each block, where its symbols are in the text, what they mean, and their counts."""
    symbols, offsets = np.empty(0, np.uint8), np.empty(0, np.int64)
    for block_start in range(start, end, _BLOCK):
        block_text = text[block_start : min(block_start + _BLOCK, end)]
        block = np.frombuffer(block_text.encode("ascii", errors="replace"), np.uint8)
        kept = np.flatnonzero(_MEANINGS[block] != _SPACE)
        symbols, offsets = np.append(symbols, block[kept]), np.append(offsets, block_start + kept)
        meanings = _MEANINGS[symbols]
        if len(unknown := offsets[meanings == _UNKNOWN]):
            _refuse(text, unknown, _why_unknown(text[unknown[0]]))

        tags = np.flatnonzero(meanings != _DIGIT)
        digits = np.diff(tags, prepend=-1, append=len(symbols)) - 1
        too_long = np.append(0, tags + 1)[digits > _MOST_DIGITS]
        _refuse(text, offsets[too_long], f"a count is past the limit of {limits.MAX_COORDINATE:,}")
        if len(tags):
            yield offsets[tags], meanings[tags], _counts(symbols, tags, digits[:-1])
            # Digits at the end belong to the next block's first symbol.
            symbols, offsets = symbols[tags[-1] + 1 :], offsets[tags[-1] + 1 :]
    _refuse(text, offsets, "the pattern ends in the middle of a run; the text may be cut short")


def _counts(symbols: NDArray[np.uint8], tags: Integers, digits: Integers) -> Integers:
    counts = np.zeros(len(tags), np.int64)
    for place in range(int(digits.max())):
        long_enough = np.flatnonzero(digits > place)
        counts[long_enough] += (
            symbols[tags[long_enough] - 1 - place].astype(np.int64) - ord("0")
        ) * 10**place
    return np.maximum(counts, 1)


def _why_unknown(symbol: str) -> str:
    if "B" <= symbol <= "X":
        return f"{symbol!r} is not a state of Life; RLE writes dead cells as 'b' and live ones as 'o'"
    return f"unexpected {symbol!r}; RLE has counts, 'b', 'o', '$' and '!'"


def _refuse(text: str, offsets: Integers, cause: str) -> None:
    if len(offsets):
        raise LineError(line_number(text, int(offsets[0])), cause)
