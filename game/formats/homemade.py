"""Reads the files that people make for their own programs: a picture in any two symbols, or a list of pairs.

These have no sign of their own, so they are tried when a text's likeliest format finds a fault or no cells.
"""

import re
import textwrap
from itertools import dropwhile
from typing import NamedTuple

import numpy as np

from game.errors import LifewakeError
from game.formats import life_10x, parsing, rle, scanner
from game.formats.parsing import LineError, PatternBuilder

_LIVE, _DEAD = "1XO#*", "0.-_B"
_SNIFF_LENGTH = 10_000  # characters
_WRAPPING = "[](){}\"'"
_ROW = re.compile(rf"[01Xx#*Oo.\-_b,;\s{re.escape(_WRAPPING)}]*+[$!]?\s*+")
_COUNTED_ROW = re.compile(r"(?:[0-9]{0,12}+[.O*])++")
_CURSOR_MOVES = re.compile(r"(?:[0-9]*+[hjkl])*+@!?")  # dblife's way to say where the picture goes
_PAIRS = re.compile(rf"(?:\w++\s*+[=:])?[-+0-9,;\s{re.escape(_WRAPPING)}]*+")
_SIZE = re.compile(r"[0-9]{1,9}(?:(?:\s*+[x×,;]|\s)\s*+[0-9]{1,9})?[,;\s]*+", re.IGNORECASE)
_AXES = re.compile(r"\W*+([xy])\W++[xy]\W*+", re.IGNORECASE)
_BETWEEN_LISTS = re.compile(r"(?<=[\])}])[ \t]*+,?[ \t]*+(?=[\[({])")
_LINE = re.compile(r"^.*$", re.MULTILINE)
_FIELD = re.compile(r"[\s\[(]*+(?:-?[0-9]{1,3}|[XxOo#*.])[\s\])]*+")
_NO_FRACTION = re.compile(r"(?<=[0-9])\.0++(?:e\+00)?(?![^\s,;\])])")  # as numpy and pandas write numbers
_ERROR_VALUE = re.compile(r"#[A-Z/0]{3,}[!?]?[,;\t][01]")  # a spreadsheet's, such as #N/A
_SEPARATOR_LINE = re.compile(r"sep=.?")  # Excel's
_COMMENT = ("!", "#", "//", "%")
_UNWRAPPED = str.maketrans("", "", _WRAPPING + "$!")
_AS_BITS = scanner.alphabet({_LIVE + "xo": 1, _DEAD + "b ": 0, "\n": scanner.ROW_END})


class _Line(NamedTuple):
    start: int
    text: str


def read_homemade(text: str, builder: PatternBuilder) -> bool:
    """Returns False if the text is none of these kinds. Raises if it is one, with a fault."""
    if text.count("\n") > parsing.MAX_LINES:
        return False
    lines = [_Line(line.start(), _NO_FRACTION.sub("", line[0])) for line in _LINE.finditer(text)]
    return any(read(text, lines, builder) for read in (_read_picture, _read_counted, _read_pairs))


def check_table(text: str) -> None:
    """Raises for a text that is mostly rows of separated values, naming the first row that does not fit."""
    lines = [line for line in _LINE.finditer(text, 0, _SNIFF_LENGTH) if _is_table_row(line[0])]
    if 2 * len(lines) > text.count("\n", 0, _SNIFF_LENGTH):
        start = next((line for line in lines if not _is_cells(line[0])), lines[0]).start()
        cause = f"expected a row of cells in two symbols, or an x and a y, not {parsing.quoted(text, start)}"
        raise LineError(text, start, cause)


def _is_cells(line: str) -> bool:
    return bool(_ROW.fullmatch(line) or (_PAIRS.fullmatch(line) and len(re.findall("[0-9]+", line)) == 2))


def _is_table_row(line: str) -> bool:
    """Whether at least half of a line's fields are cells or numbers, which a title's are not."""
    fields = re.split("[,;\t]", line[:_SNIFF_LENGTH])
    return len(fields) > 1 and 2 * sum(bool(_FIELD.fullmatch(field)) for field in fields) >= len(fields)


def is_misleading_picture(text: str) -> bool:
    """Whether a text is a picture that another reader would take, misreading its size or its spaces."""
    lines = [line for line in text[:_SNIFF_LENGTH].splitlines() if line.strip()]
    lines = [line for line in lines if line.strip()[0] not in "#!" or _ROW.fullmatch(line)]
    rows = list(dropwhile(lambda line: _SIZE.fullmatch(line.strip()), lines))
    symbols = set("".join(rows))
    has_counts = symbols & set("01") and symbols & set("obxXO.")
    if len(rows) < 2 or has_counts or not all(map(_ROW.fullmatch, rows)):
        return False
    is_spaced = "$" in symbols and symbols & set(" \t") and not symbols & set("b.")
    return 1 <= len(lines) - len(rows) <= 2 or bool(is_spaced)


def _split(
    lines: list[_Line], row: re.Pattern[str], hash_is_cell: bool
) -> tuple[list[_Line], list[_Line]] | None:
    """Parts the rows from the comments and from what stands above them. Blank lines between rows are rows."""
    rows: list[_Line] = []
    others: list[_Line] = []
    for line in lines:
        plain = line.text.strip()
        is_row = (hash_is_cell and plain[:1] == "#" and row.fullmatch(plain)) or _ERROR_VALUE.match(plain)
        is_comment = plain.startswith(_COMMENT) and not is_row
        if is_comment and hash_is_cell and all(each.text.strip() in ("", "#") for each in rows):
            rows = []  # They were empty lines of this comment.
        if not is_comment and (row.fullmatch(plain) or not plain):
            rows += [line] if plain or rows else []
        elif is_comment or (not rows and _may_stand_above(plain)):
            others.append(line)
        elif len(rows) == 1 and _SIZE.fullmatch(rows[0].text.strip()) and _may_stand_above(plain):
            others, rows = [*others, *rows, line], []
        else:
            return None
    while rows and not rows[-1].text.strip():
        rows.pop()
    return (rows, others) if rows else None


def _may_stand_above(line: str) -> bool:
    signs = (_SIZE, _AXES, _CURSOR_MOVES, _SEPARATOR_LINE, parsing.FIELD)
    is_title = parsing.is_title(line) and not _is_table_row(line)
    return bool(is_title or rle.HEADER.match(line) or any(sign.fullmatch(line) for sign in signs))


def _read_others(text: str, lines: list[_Line], builder: PatternBuilder) -> None:
    for start, line in lines:
        with parsing.at_line(text, start):
            line = line.strip()
            if position := parsing.parse_position(line):
                if builder.corner is not None:
                    raise LifewakeError(
                        "several '#P' blocks must be drawn in '.' and '*', under '#Life 1.05'"
                    )
                builder.corner = position
            elif rle.HEADER.match(line):
                rle.read_header(line, builder)
            elif line.startswith("#") and not life_10x.HEADER.match(line):
                parsing.read_hash_line(line, builder, has_fields=True)
            elif line.startswith(("!", "//", "%")) or parsing.FIELD.fullmatch(line):
                parsing.read_field(line.lstrip("!/%").strip(), builder)


def _read_picture(text: str, lines: list[_Line], builder: PatternBuilder) -> bool:
    parts = _split(lines, _ROW, hash_is_cell=False)
    if not (parts and set("1XxOo*") & set("".join(row.text for row in _without_size(parts[0])))):
        parts = _split(lines, _ROW, hash_is_cell=True)
    if parts is None:
        return False
    rows = _without_size(parts[0])
    picture = _BETWEEN_LISTS.sub(
        "\n", "\n".join(row.text for row in rows if row.text.strip() not in (*_WRAPPING, "],"))
    )
    picture = picture.translate(_UNWRAPPED)
    live, dead = (
        [each for each in symbols if each in picture or each.lower() in picture] for symbols in (_LIVE, _DEAD)
    )
    if not live or re.search("[-+][01]", picture):
        return False
    if len(live) > 1 or len(dead) > 1:
        one, other = (live if len(live) > 1 else dead)[:2]
        firsts = (next(row for row in rows if each in row.text.upper()) for each in (one, other))
        kind = "live" if len(live) > 1 else "dead"
        raise LineError(
            text, max(firsts).start, f"the picture has both {one!r} and {other!r} for {kind} cells"
        )
    cells = _bare_rows(picture, has_dead=bool(dead) or live == ["1"], notify=builder.notify)
    if cells is None:
        raise LineError(
            text, rows[0].start, "the picture's cells are separated in some places and not in others"
        )
    if live == ["1"] and max(map(len, cells)) == 2 and re.search("[01][,; \t]", picture.strip()):
        return False  # Two columns of numbers are coordinates.
    if len(cells) > 2 and not any(cells[1::2]):
        cells = cells[::2]
        builder.notify("every other line is blank, which is read as double spacing and not as empty rows")
    elif dead and "" in cells:
        builder.notify("a blank line among the rows is read as a row of dead cells")
    _read_others(text, parts[1], builder)
    bare = "\n".join(cells)
    builder.cells = scanner.Scanner(bare, _AS_BITS, str).scan(0, len(bare), builder.corner or (0, 0)).cells
    return True


def _without_size(rows: list[_Line]) -> list[_Line]:
    """Drops a size line, such as `10 10`, that has only digits which a row can have."""
    for count in (2, 1):
        heads, rest = (
            [row.text.strip() for row in rows[:count]],
            [row for row in rows[count:] if row.text.strip()],
        )
        if rest and all(_SIZE.fullmatch(head) for head in heads):
            is_digits = bool(set("01") & set(rest[0].text))
            sizes = {int(number) for number in re.findall("[0-9]+", " ".join(heads))}
            if not is_digits or (
                len(heads[-1]) != len(rest[0].text.strip()) and len(rest) in sizes and len(rest) > 1
            ):
                return rows[rows.index(rest[0]) :]
    return rows


def _bare_rows(picture: str, has_dead: bool, notify: parsing.Notify) -> list[str] | None:
    """One symbol for each cell, or None if only some are separated. An empty field is a dead cell."""
    rows = textwrap.dedent(picture).split("\n")
    has_tabs = any("\t" in (row.strip() if has_dead else row.rstrip()) for row in rows)
    separator = next(
        (each for each in ",;" if any(each in row.rstrip(",; \t") for row in rows)), "\t" * has_tabs
    )
    if separator or (has_dead and any(" " in row.strip() for row in rows)):
        split = [row.split(separator or None) for row in (picture.split("\n") if separator else rows)]
        fields = [[field.strip(",; \t") or " " for field in row] for row in split]
        return (
            ["".join(row).rstrip() for row in fields]
            if all(len(f) == 1 for row in fields for f in row)
            else None
        )
    rows = [row.strip(",; \t") if has_dead else row.rstrip(",; \t") for row in rows]
    if (
        not has_dead
        and any(" " in row.strip() for row in rows)
        and not any(row[1::2].strip() for row in rows)
    ):
        notify("each space is read as a dead cell, and not as a gap between cells")
    return rows


def _read_counted(text: str, lines: list[_Line], builder: PatternBuilder) -> bool:
    """dblife's pictures, whose rows read like `3.2O.O`."""
    if (parts := _split(lines, _COUNTED_ROW, hash_is_cell=False)) is None:
        return False
    rows = "\n".join(row.text.strip() for row in parts[0])
    if not set("O*") & set(rows):
        return False
    _read_others(text, parts[1], builder)
    meanings = scanner.alphabet({"O*": 1, ".": 0, "0123456789": scanner.DIGIT, "\n": scanner.ROW_END})
    builder.cells = scanner.Scanner(rows, meanings, str).scan(0, len(rows), builder.corner or (0, 0)).cells
    return True


def _read_pairs(text: str, lines: list[_Line], builder: PatternBuilder) -> bool:
    if (parts := _split(lines, _PAIRS, hash_is_cell=False)) is None:
        return False
    body = re.sub(r"\A\s*+\w++\s*+[=:]", "", "\n".join(row.text for row in parts[0]))
    has_brackets = bool(set(body) & set("])}"))
    ends = r"[\])}]" if has_brackets else "[\n;]" if re.search("[0-9][, ]+[-+0-9]", body) else "\n"
    groups = [found for part in re.split(ends, body) if (found := re.findall(r"[^\s,;\[({\"']+", part))]
    if len(groups) > 1 and groups[0] == [str(len(groups) - 1)]:  # a count of the cells
        del groups[0]
    is_flat = has_brackets and len(groups) == 1 and len(groups[0]) % 2 == 0  # as Golly's scripts list cells
    numbers = [number for group in groups for number in group]
    if not groups or not (is_flat or all(len(group) == 2 for group in groups)):
        return False
    if not all(re.fullmatch("[-+]?[0-9]{1,18}", number) for number in numbers):
        return False
    _read_others(text, parts[1], builder)
    cells = np.array(numbers, np.int64).reshape(-1, 2)
    axes = [names[1].lower() for line in parts[1] if (names := _AXES.fullmatch(line.text))]
    if not axes:
        life_10x.note_if_picture(cells, builder)
    builder.cells, builder.corner = (
        life_10x.without_repeats(cells[:, ::-1] if axes == ["y"] else cells),
        (0, 0),
    )
    return True
