"""Reads a picture in any two symbols. The one that looks fuller is alive."""

import csv
import re
import textwrap
from collections.abc import Iterator, Sequence

from game.errors import LifewakeError
from game.formats import parsing, plaintext, rle
from game.formats.parsing import PatternBuilder, RowError

SIZE = re.compile(r"\s*+[1-9][0-9]*+(?:[x×,;\s]++[1-9][0-9]*+)?[,;\s]*+")

_MARKS = {*"1XxOo#*"}
_FULLNESS = {  # Any other symbol is fuller than these.
    **dict.fromkeys(["", *".-_,~·", "dead", "false", "off", "no", "none"], 0),
    **dict.fromkeys("0bwfnd□░○◻⬜⬛⚪⚫", 1),
}


def redrawn(notes: list[str], text: str, builder: PatternBuilder) -> str:
    """Redraws a picture in `.` and `O`."""
    parsing.check_population(max(map(text.count, _MARKS)))  # before the slow work of splitting it
    if plaintext.COUNTED_ROWS.fullmatch(text):
        return text
    if text.count("\n") > parsing.MAX_LINES:
        raise parsing.NoCellsError(
            f"it is not a pattern, or a picture past the limit of {parsing.MAX_LINES:,} rows"
        )
    rows = _without_size(re.sub(r"\$\s*\n|[$!]\s*+\Z", "\n", text).rstrip().split("\n"))
    symbols: dict[str, str] = {}  # each spelling, and the symbol that it stands for
    for row, cells in zip(rows, _split(rows), strict=True):
        symbols |= {cell: _symbol(cell) for cell in set(cells) - symbols.keys()}
        if len(set(symbols.values()) - {""}) > 2:
            symbols = {
                cell: symbol.upper() if symbol in ("x", "o") else symbol for cell, symbol in symbols.items()
            }
        if len(set(symbols.values()) - {""}) > 2 or not all(map(_is_one_symbol, symbols.values())):
            raise RowError(row)
    may_be_rle = "!" in text or any(map(rle.HEADER.match, notes))
    live, dead = _live_and_dead(set(symbols.values()), rows, notes, may_be_rle)
    bits = {cell: "O" if symbol == live else "." for cell, symbol in symbols.items()}
    drawn = ["".join(map(bits.__getitem__, cells)) for cells in _split(rows)]
    if len(rows) > 2 and not any(rows[1::2]) and (dead or not re.search(r"\n[ \t]{2,}\$?\n", text)):
        builder.notify("every other line is blank, which is read as double spacing and not as empty rows")
        del drawn[1::2]
    elif dead and "" in rows:
        builder.notify("a blank line among the rows is read as a row of dead cells")
    elif not dead and " " in symbols and _is_on_even_columns(drawn):
        builder.notify("each space is read as a dead cell, and not as a gap between cells")
    return "\n".join(drawn)


def _is_on_even_columns(rows: list[str]) -> bool:
    return any("O.O" in row for row in rows) and not any("O" in row[1::2] for row in rows)


def _without_size(rows: list[str]) -> list[str]:
    """Drops the size, on one or two lines. One that has only the picture's symbols must count its rows."""
    for count in (2, 1, 0):
        heads, rest = rows[:count], "\n".join(row.rstrip(" ") for row in rows[count:]).strip("\n").split("\n")
        if any(rest) and all(map(SIZE.fullmatch, heads)) and (count < 2 or heads[0].strip().isdigit()):
            numbers = re.findall("[0-9]+", " ".join(heads))
            drawn = set("".join(rest[:100]))
            counts_rows = len(rest) > 9 and str(len(rest)) in numbers and len(heads[-1]) != len(rest[0])
            counts_rows = counts_rows and ("0" in drawn or not heads[-1].startswith(" "))
            digits = set("".join(heads[-1:])) & set("23456789" if drawn & set("01") else "0123456789")
            if counts_rows or digits - drawn or re.search("10[x×,; ]", "".join(heads)):
                break
    return rest


def _split(rows: list[str]) -> Iterator[Sequence[str]]:
    """Splits each row at its separators, or else into characters."""
    full = [row for row in rows if row.strip()]
    visible = {symbol for row in full for symbol in set(row.rstrip(",;\t ")) - set(" \t")}
    has_tabs = any("\t" in (row.strip() if len(visible) > 1 else row.rstrip()) for row in full)
    if separator := next((each for each in ",;" if each in visible), "\t" * has_tabs):
        return csv.reader(rows, delimiter=separator, quoting=csv.QUOTE_NONE)
    is_all_gaps = all(re.fullmatch(r"\s*[01](?: [01])+\s*", row) and row == full[0] for row in full)
    if is_all_gaps or (len(visible) > 1 and any(" " in row.strip() for row in full)):
        return map(str.split, rows)
    if len(visible) > 1:
        return (row.strip(",; \t") for row in rows)
    return (row.rstrip(",; \t") for row in textwrap.dedent("\n".join(rows)).split("\n"))


def _symbol(cell: str) -> str:
    cell = re.sub(
        r"(?<=[0-9])(?:\.0*+)?(?:[eE]\+00)?$", "", cell.strip("\"' \t\ufe0f")
    )  # numpy writes 1 as `1.`
    return cell.lower() if len(cell) > 1 else cell


def _is_one_symbol(cell: str) -> bool:
    """A word or a number is one symbol, but a run such as `XX` is not."""
    return len(cell) < 2 or (cell.isalnum() and len(set(cell)) > 1)


def _live_and_dead(symbols: set[str], rows: list[str], notes: list[str], may_be_rle: bool) -> tuple[str, str]:
    *_, dead, live = "", "", *sorted(symbols, key=lambda each: (_FULLNESS.get(each.lower(), 2), each))
    fullness = [_FULLNESS.get(symbol.lower(), 2) for symbol in (dead, live)]
    # A word, a letter's last line or bad RLE can pass for a picture. Other symbols than the usual need more.
    is_under_prose = sum(map(parsing.is_title, (note for note in notes if note[:1] not in "#!%/"))) > 1
    is_usual = live in _MARKS and dead in "0.-_b" and not (is_under_prose and len(rows) == 1)
    is_drawn = len(symbols) > 1 and len(rows) > 1 and not may_be_rle
    if not fullness[1] or not (is_usual or is_drawn):
        raise RowError(rows[0])
    if fullness[0] == fullness[1]:
        raise LifewakeError(f"either {dead!r} or {live!r} may be the live cells; write the dead ones as '.'")
    return live, dead
