"""The compiled scanner that turns rows of symbols into cells, for RLE, plaintext and Life 1.05."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.formats import parsing
from game.formats.parsing import DefiniteError, LineError, States
from game.life import limits
from game.life.geometry.cells import Cell, Cells
from game.life.jit import kernel

Alphabet = NDArray[np.int64]  # each byte's meaning: a state from 0 up, or one of these
UNKNOWN, SPACE, DIGIT, ROW_END, STOP, COMMENT, PREFIX = range(-1, -8, -1)
FULL_ROW_END = -8  # ends a row only if it has a symbol
LETTER_STATES = 24  # 'A' to 'X'; each prefix from 'p' on adds as many

_OK, _BAD_SYMBOL, _TOO_FAR, _TOO_MANY, _HUGE_COUNT, _UNFINISHED = range(6)
_LARGEST_COUNT = 10 * limits.MAX_COORDINATE
_NEWLINE, _ZERO, _LETTER_A, _BEFORE_PREFIXES = b"\n0Ao"
# Cells are kept on the first pass up to this many. More are only counted, so that a refusal costs little.
_FIRST_CAPACITY = 2**23


class ScanResult(NamedTuple):
    """The cells in a stretch of text, and where the scan stopped."""

    cells: Cells  # in reading order
    states: States
    end: int  # where the STOP symbol is, or else the end of the text
    rows: int


def alphabet(meanings: Mapping[str, int]) -> Alphabet:
    """Builds the table of meanings from strings of symbols that mean the same."""
    table = np.full(256, UNKNOWN, np.int64)
    for symbols, meaning in meanings.items():
        table[list(symbols.encode())] = meaning
    return table


def as_bytes(text: str) -> NDArray[np.uint8]:
    """The text as an array with one byte for each character, so that offsets are the same in both."""
    return np.frombuffer(text.encode("ascii", errors="replace"), np.uint8)


class Scanner:
    """A reader of the rows of symbols in one text. The formats differ only in the alphabet that they pass."""

    def __init__(self, text: str, meanings: Alphabet, explain: Callable[[int], str], states: int = 2) -> None:
        """`explain` says what is wrong with the symbol at an offset."""
        self._text, self._symbols = text, as_bytes(text)
        self._meanings, self._explain, self._states = meanings, explain, states

    def scan(self, start: int, end: int, corner: Cell) -> ScanResult:
        """Reads the cells between two offsets, placing the first symbol at `corner`."""
        capacity, bounds = min(end - start, _FIRST_CAPACITY), (limits.MAX_COORDINATE, limits.MAX_LIVE_CELLS)
        while True:
            cells, states = np.empty((capacity, 2), np.int64), np.empty(capacity, np.uint8)
            error, offset, population, rows = _scan(
                self._symbols[:end], start, self._meanings, self._states, corner, bounds, cells, states
            )
            if error:
                raise (DefiniteError if error in (_TOO_FAR, _TOO_MANY) else LineError)(
                    self._text, offset, self._cause(error, offset)
                )
            if population <= capacity:
                return ScanResult(cells[:population], states[:population], offset, rows)
            capacity = population

    def _cause(self, error: int, offset: int) -> str:
        if error == _BAD_SYMBOL:
            return self._explain(offset)
        return {
            _TOO_FAR: parsing.TOO_FAR,
            _TOO_MANY: parsing.too_many_cells(),
            _HUGE_COUNT: f"a count is past the limit of {limits.MAX_COORDINATE:,}",
            _UNFINISHED: "the pattern ends in the middle of a run; the text may be cut short",
        }[error]


@kernel
def _scan(
    symbols: NDArray[np.uint8],
    at: int,
    meanings: Alphabet,
    state_count: int,
    corner: Cell,
    bounds: tuple[int, int],
    cells: Cells,
    states: States,
) -> tuple[int, int, int, int]:
    """Fills in as many cells as fit. Returns an error code, its offset, the population and the rows."""
    (left, top), (max_coordinate, max_cells) = corner, bounds
    x, y, population = left, top, 0
    count = prefix = 0
    last = last_newline = -1  # offsets; `last` is of any symbol that is part of a run
    while at < len(symbols):
        symbol = symbols[at]
        meaning = meanings[symbol]
        if prefix and meaning != SPACE:
            meaning += prefix
            if not _LETTER_A <= symbol < _LETTER_A + LETTER_STATES:
                return _BAD_SYMBOL, last, 0, 0
        if meaning >= 0:
            if meaning >= state_count:
                return _BAD_SYMBOL, last if prefix else at, 0, 0
            count = max(count, 1)
            if meaning:
                if x + count - 1 > max_coordinate or y > max_coordinate:
                    return _TOO_FAR, at, 0, 0
                if population + count > max_cells:
                    return _TOO_MANY, at, 0, 0
                if population + count <= len(cells):
                    for step in range(count):
                        cells[population + step, 0], cells[population + step, 1] = x + step, y
                        states[population + step] = meaning
                population += count
            x = min(x + count, max_coordinate + 1)
            count, prefix, last = 0, 0, at
        elif meaning == DIGIT:
            count, last = 10 * count + int(symbol) - _ZERO, at
            if count >= _LARGEST_COUNT:
                return _HUGE_COUNT, at, 0, 0
        elif meaning == ROW_END:
            x, y = left, min(y + max(count, 1), max_coordinate + 1)
            count, last = 0, at
        elif meaning == FULL_ROW_END:
            x, y = left, y + (x > left)
        elif meaning == PREFIX:
            prefix, last = LETTER_STATES * (int(symbol) - _BEFORE_PREFIXES), at
        elif meaning == STOP:
            return _OK, at, population, y - top + 1
        elif meaning == COMMENT and last <= last_newline:
            while at < len(symbols) and symbols[at] != _NEWLINE:
                at += 1
            last_newline = at
        elif meaning != SPACE:
            return _BAD_SYMBOL, at, 0, 0
        if symbol == _NEWLINE:
            last_newline = at
        at += 1
    if count or prefix:
        return _UNFINISHED, last, 0, 0
    return _OK, len(symbols), population, y - top + (x > left)
