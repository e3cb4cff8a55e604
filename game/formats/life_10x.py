"""Life 1.05, which is blocks of `.` and `*`, and Life 1.06, which is one `x y` a line."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from game.formats import parsing
from game.formats.parsing import DefiniteError, LineError, PatternBuilder, quoted, skip_blanks
from game.formats.plaintext import check_spaces, living_cells, row_scanner
from game.formats.scanner import FULL_ROW_END, as_bytes
from game.life import limits
from game.life.geometry.cells import Cell, Cells
from game.life.grid import Grid
from game.life.jit import kernel
from game.life.rules.rule import LIFE

HEADER = re.compile(r"(?i:#[ \t]*+life[ \t]*+1\.0[56])")
BLOCK = re.compile(r"#P[-+0-9 \t,]*+\s++[.*Oo]++[ \t]*+$", re.MULTILINE)
_PAIR = re.compile(r"[-+]?[0-9]++[ \t,]++[-+]?[0-9]++[ \t]*+$", re.MULTILINE)

_BLANK_BETWEEN_ROWS = re.compile(r"^[ \t]*+[.*Oo]++[ \t]*+\n[ \t]*+\n\s*+[.*Oo]", re.MULTILINE)
_NEWLINE, _ZERO, _NINE, _MINUS, _PLUS, _HASH, _SPACE, _TAB, _COMMA = b"\n09-+# \t,"


def read_life_10x(text: str, builder: PatternBuilder) -> None:
    """Reads either version. The first line of cells decides which, since headers are often wrong."""
    blocks = _read_hash_lines(text, builder)
    first = next((start for start, _ in parsing.lines(text) if text[start] != "#"), len(text))
    if text[first : first + 1] in (".", "*", "O", "o"):
        builder.cells = _read_blocks(text, first, blocks, builder)
        builder.corner = (0, 0) if blocks else None
    elif moved := next((start for start, corner in blocks if corner != (0, 0)), None):
        raise DefiniteError(text, moved, "'#P' goes with rows of '.' and '*', not with coordinates")
    else:
        builder.cells, builder.corner = _read_pairs(text), (0, 0)
    builder.cells = without_repeats(builder.cells)


def write_life_106(grid: Grid) -> Iterator[str]:
    lines = ["#Life 1.06", *(f"#D {line}".rstrip() for line in parsing.field_lines(grid.caption))]
    lines += [f"#R {grid.rule}"] if parsing.needs_rule_line(grid.rule, grid.caption) else []
    yield "\n".join(lines) + "\n"
    for cells in living_cells(grid):
        yield "%d %d\n" * len(cells) % tuple(cells.ravel().tolist())


def _read_hash_lines(text: str, builder: PatternBuilder) -> list[tuple[int, Cell]]:
    """Reads the `#` lines, and returns the offset and position of each `#P`."""
    blocks = []
    for start, end in parsing.marked_lines(text, "#"):
        line = text[start:end].rstrip()
        with parsing.at_line(text, start):
            if position := (0, 0) if line == "#P" else parsing.parse_position(line):
                blocks.append((start, position))
            elif line == "#N":
                builder.set_rule(str(LIFE))
            elif not HEADER.match(line) and not line.startswith("#P "):
                parsing.read_hash_line(line, builder, has_fields=True)
        if line.startswith("#P ") and not position:
            raise DefiniteError(
                text, start, f"a block should start like '#P -3 5', not {quoted(text, start)}"
            )
    return blocks


def _read_blocks(text: str, first: int, blocks: list[tuple[int, Cell]], builder: PatternBuilder) -> Cells:
    if not blocks or first < blocks[0][0]:
        blocks = [(first, (0, 0)), *blocks]
    rows, parts, population, has_blanks = row_scanner(text, FULL_ROW_END), [], 0, False
    for (start, corner), end in zip(blocks, [*(start for start, _ in blocks[1:]), len(text)], strict=True):
        parts.append(rows.scan(start, end, corner).cells.copy())
        population += len(parts[-1])
        parsing.check_population(population)
        has_blanks = has_blanks or _has_blank_row(text, start, end)
    check_spaces(text, first)
    if has_blanks:
        builder.notify("a blank line inside a block is skipped, as in Golly; an empty row is written as '.'")
    return np.concatenate(parts)


def _has_blank_row(text: str, start: int, end: int) -> bool:
    is_possible = text.find("\n\n", start, end) >= 0 or text.find(" \n", start, end) >= 0
    return is_possible and _BLANK_BETWEEN_ROWS.search(text, start, end) is not None


def _read_pairs(text: str) -> Cells:
    symbols = as_bytes(text)
    # Counted first, so that nothing is allocated for a file that is then refused.
    count, fault = _scan_pairs(symbols, limits.MAX_COORDINATE, np.empty((0, 2), np.int64))
    if fault >= 0:
        start = text.rfind("\n", 0, fault) + 1
        if _PAIR.match(text, skip_blanks(text, start)):
            raise DefiniteError(text, start, parsing.TOO_FAR)
        raise LineError(text, start, f"expected two whole numbers such as '-3 5', not {quoted(text, start)}")
    parsing.check_population(count)
    cells = np.empty((count, 2), np.int64)
    _scan_pairs(symbols, limits.MAX_COORDINATE, cells)
    return cells


def without_repeats(cells: Cells) -> Cells:
    """The distinct cells, in reading order. Sorting packed numbers is far quicker than sorting pairs."""
    if not len(cells):
        return cells
    low = int(cells.min())
    if (int(cells.max()) - low).bit_length() > 31:
        return np.unique(cells[:, ::-1], axis=0)[:, ::-1].copy()
    keys = (cells[:, 1] - low) << 31 | (cells[:, 0] - low)
    keys.sort()
    keys = keys[np.append(True, keys[1:] != keys[:-1])]
    return np.column_stack(((keys & (2**31 - 1)) + low, (keys >> 31) + low))


@kernel
def _scan_pairs(symbols: NDArray[np.uint8], max_coordinate: int, cells: Cells) -> tuple[int, int]:
    """Fills in as many cells as fit. Returns their count, and the offset of a fault or else -1."""
    count = column = value = digits = sign = 0
    is_comment = False
    for at in range(len(symbols) + 1):
        symbol = symbols[at] if at < len(symbols) else _NEWLINE
        if is_comment and symbol != _NEWLINE:
            continue
        if _ZERO <= symbol <= _NINE:
            value, digits = 10 * value + int(symbol) - _ZERO, digits + 1
            if value > max_coordinate or column == 2:
                return count, at
        elif symbol in (_MINUS, _PLUS) and not digits and not sign:
            sign = -1 if symbol == _MINUS else 1
        elif symbol in (_SPACE, _NEWLINE, _TAB, _COMMA, _HASH) and (digits or not sign):
            if digits:
                if count < len(cells):
                    cells[count, column] = -value if sign < 0 else value
                column, value, digits, sign = column + 1, 0, 0, 0
            is_comment = symbol == _HASH
            if symbol == _NEWLINE:
                if column == 1:
                    return count, at
                count, column = count + column // 2, 0
        else:
            return count, at
    return count, -1
