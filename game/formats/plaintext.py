"""Plaintext files: `!` comments, then a picture in `.` and `O`."""

import re
from functools import partial

import numpy as np

from game.errors import LifewakeError
from game.formats import parsing, scanner
from game.formats.parsing import LineError, PatternBuilder, skip_blanks
from game.life import limits
from game.life.geometry.cells import Area
from game.life.pattern import Pattern
from game.life.rules.rule import LIFE

ROW = re.compile(r"[.Oo*]++[ \t]*+$", re.MULTILINE)

_MEANINGS = {" \t": scanner.SPACE, "!#": scanner.COMMENT, ".": 0, "Oo*": 1}
_INNER_SPACE = re.compile(r"^[ \t]*+[.Oo*]++[ \t]++[.Oo*]", re.MULTILINE)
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


def write_plaintext(pattern: Pattern) -> str:
    """Writes a pattern, whose cells must be in reading order. Rows stop at their last live cell."""
    bounds = pattern.bounds or Area(0, 0, 1, 1)
    xs, ys = (pattern.cells - bounds[:2]).T
    lasts = np.flatnonzero(np.diff(ys, append=bounds.height))
    if 2 * bounds.height + xs[lasts].sum(dtype=float) > limits.MAX_TEXT_BYTES:
        raise LifewakeError(
            f"as plaintext its {bounds.width:,} by {bounds.height:,} cells would pass the limit of "
            f"{limits.MAX_TEXT_BYTES // 2**20} MiB of text; save it as .rle"
        )
    lengths = np.full(bounds.height, 2)  # An empty row is one dot and the line's end.
    lengths[ys[lasts]] += xs[lasts]
    ends = np.cumsum(lengths)
    picture = np.full(ends[-1], ord("."), np.uint8)
    picture[ends - 1], picture[(ends - lengths)[ys] + xs] = ord("\n"), ord("O")
    rule = [f"!Rule: {pattern.rule}\n"] if pattern.rule != LIFE else []
    lines = [f"!{' ' * line.startswith(' ')}{line}\n" for line in parsing.field_lines(pattern.caption)]
    return "".join([*lines, *rule, picture.tobytes().decode()])


def _bad_symbol_message(text: str, offset: int) -> str:
    return f"unexpected {text[offset]!r}; a picture has '.' for a dead cell and 'O' or '*' for a live one"
