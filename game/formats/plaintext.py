"""Plaintext files: `!` comments, then a picture in `.` and `O`. In dblife's, rows read like `3.2O.O`."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.errors import LifewakeError
from game.formats import parsing, scanner
from game.formats.parsing import LineError, PatternBuilder, skip_blanks
from game.life.geometry.cells import Cell, Cells
from game.life.grid import Grid

ROW = re.compile(r"[.Oo*]++[ \t]*+$", re.MULTILINE)
COUNTED_ROWS = re.compile(
    r"(?=[^O*]*+[O*])(?=[^2-9]*+[2-9])(?:[ \t]*+(?:[0-9]{0,12}+[.O*])*+[ \t]*+(?:\n|\Z))++"
)

_PIECE = 2**20  # characters
_MEANINGS = {" \t": scanner.SPACE, "!#": scanner.COMMENT, ".": 0, "Oo*": 1}
_INNER_SPACE = re.compile(r"^[ \t]*+[.Oo*]++[ \t]++[.Oo*]", re.MULTILINE)
_WHOLE_ROW = re.compile(r"^[ \t]*+([Oo*#]++)[ \t]*+$", re.MULTILINE)
_ROW_WITH_DOT = re.compile(r"^[ \t]*+[Oo*]*+\.", re.MULTILINE)


def read_plaintext(text: str, builder: PatternBuilder) -> None:
    for start, end in sorted({*parsing.marked_lines(text, "!"), *parsing.marked_lines(text, "#")}):
        line = text[start:end].rstrip()
        with parsing.at_line(text, start):
            if line[0] == "!":
                parsing.read_field(line[1:].removeprefix(" "), builder)
            elif parsing.parse_position(line):
                raise LifewakeError("a file with '#P' blocks should start with '#Life 1.05'")
            else:
                parsing.read_hash_line(line, builder, has_fields=True)
    first = next((start for start, _ in parsing.lines(text) if text[start] not in "!#"), len(text))
    builder.cells = row_scanner(text, scanner.ROW_END).scan(first, len(text), (0, 0)).cells
    check_spaces(text, first)
    if not _ROW_WITH_DOT.search(text, text.rfind("\n", 0, first) + 1):
        marks = {mark for row in _WHOLE_ROW.findall(text, 0, first + parsing.SNIFF_LENGTH) for mark in row}
        if len(marks) > 1:
            raise LineError(text, first, "it has no '.', so one of its symbols may stand for dead cells")


def counted_cells(rows: str, corner: Cell | None) -> Cells:
    """The cells in well-formed rows of `.` and `O`, in which a symbol may have a count."""
    meanings = scanner.alphabet(_MEANINGS | {"0123456789": scanner.DIGIT, "\n": scanner.ROW_END})
    return scanner.Scanner(rows, meanings, str).scan(0, len(rows), corner or (0, 0)).cells


def row_scanner(text: str, line_end: int) -> scanner.Scanner:
    """A scanner for rows of `.` and `O`. `line_end` is the meaning that it gives to a newline."""
    return scanner.Scanner(
        text, scanner.alphabet(_MEANINGS | {"\n": line_end}), partial(_bad_symbol_message, text)
    )


def check_spaces(text: str, first: int) -> None:
    """Raises if spaces, which the scanner skips, seem to stand for dead cells from `first` on."""
    start = text.rfind("\n", 0, first) + 1
    if text.find(" ", start) >= 0 or text.find("\t", start) >= 0:
        gap = _INNER_SPACE.search(text, start)
        if not gap and not _ROW_WITH_DOT.search(text, start):
            indent = re.escape(text[start : min(first, start + 1000)])
            gap = re.compile(rf"^(?!{indent}[Oo*])[ \t]*+[Oo*]", re.MULTILINE).search(text, start)
        if gap:
            raise LineError(text, skip_blanks(text, gap.start()), "write dead cells as '.', not as spaces")


def write_plaintext(grid: Grid) -> Iterator[str]:
    """Rows stop at their last live cell, and an empty one is a dot."""
    yield from (f"!{' ' * line.startswith(' ')}{line}\n" for line in parsing.field_lines(grid.caption))
    if parsing.needs_rule_line(grid.rule, grid.caption):
        yield f"!Rule: {grid.rule}\n"
    left = min((int(cells[:, 0].min()) for cells in living_cells(grid)), default=0)
    row, column = None, 0  # where the text so far ends
    for cells in living_cells(grid):
        xs, ys = cells[:, 0] - left, cells[:, 1]
        starts = [0, *(np.flatnonzero(np.diff(ys)) + 1).tolist(), len(ys)]
        for start, end in pairwise(starts):
            y = int(ys[start])
            if row is not None and y > row:
                yield "\n"
                yield from _repeated(".\n", y - row - 1)
                column = 0
            for x_start, x_end in _spans(xs[start:end]):
                some = xs[start:end][x_start:x_end]
                yield from _repeated(".", int(some[0]) - column)
                picture = np.full(some[-1] - some[0] + 1, ord("."), np.uint8)
                picture[some - some[0]], column = ord("O"), int(some[-1]) + 1
                yield picture.tobytes().decode()
            row = y
    yield ".\n" if row is None else "\n"


def living_cells(grid: Grid) -> Iterator[Cells]:
    """Yields the cells that are not dying, in reading order."""
    parts = (cells if decay is None else cells[decay == 0] for cells, _, decay in grid.chunks())
    return filter(len, parts)


def _spans(xs: NDArray[np.int64]) -> Iterable[tuple[int, int]]:
    """Splits a row's cells into stretches that are narrow enough to draw at once."""
    if xs[-1] - xs[0] < _PIECE:
        return [(0, len(xs))]
    return pairwise([0, *(np.flatnonzero(np.diff(xs // _PIECE)) + 1).tolist(), len(xs)])


def _repeated(text: str, count: int) -> Iterator[str]:
    return (text * min(_PIECE, count - done) for done in range(0, count, _PIECE))


def _bad_symbol_message(text: str, offset: int) -> str:
    return f"unexpected {text[offset]!r}; a picture has '.' for a dead cell and 'O' or '*' for a live one"
