"""Reads the files that people make for their own programs, which are rows of text under some notes.

Rows of two numbers are a list of cells, and any others are a picture.
"""

import csv
import io
import re
from itertools import islice

import numpy as np

from game.errors import LifewakeError
from game.formats import arrays, life_10x, parsing, plaintext, rle
from game.formats.parsing import SNIFF_LENGTH, PatternBuilder, RowError
from game.formats.two_symbols import SIZE, redrawn
from game.life import limits
from game.life.geometry.cells import Cells

# A size in words, Excel's separator or empty row, or dblife's position.
_SETTING = re.compile(
    r"(?:[a-z]+[ :=]+[0-9]+[,; ]*+){1,2}|sep=.?|[,;]+|(?:[0-9]+[hjkl])+@?!?|@!", re.IGNORECASE
)
_COUNTS = re.compile(r"\A(?:[0-9 ,]++\n)??(?:\s*+[0-9]++(?: ?x ?[0-9]++)?[,; \t]*+\n)++")
_NUMBER = r'"?[-+]?[0-9]++(?:\.[0-9]*+)?(?:[eE]\+[0-9]++)?"?'
_PAIR = re.compile(rf"\s*+{_NUMBER}(?: *+[,;]\s*+|\s++){_NUMBER}[ \t,;]*+(?:#.*)?")
_AXIS = r"(?<![a-z])(?:{})(?:[ _]?(?:index|idx|coord[a-z]*|pos[a-z]*))?(?![a-z])"
_X, _Y = _AXIS.format("x|c|cols?|columns?"), _AXIS.format("y|r|rows?|line")
_AXES = re.compile(  # but not `R. C. Smith`, or `10 rows x 10 columns`
    rf"(?:{_X}|(?P<swapped>{_Y}))[^\w\n.]+(?:[a-z]+_)?(?(swapped){_X}|{_Y})(?! +[0-9]| +col)", re.IGNORECASE
)
_UNDER_A_SIZE = re.compile(rf"(?:\n[0-9]+)?\s*+(?:[\[({{]|\W*{_AXES.pattern})", re.IGNORECASE)
_NUMBERED_COLUMNS = re.compile(
    r"\W*([a-z_]*)(?:0\W+\1[1]\W+\1[2]|1\W+\1[2]\W+\1[3]|a\W+b\W+c)(?:\W+\w+)*\W*", re.I
)
_BANNER = re.compile(r"\s*+(#++)\n(?:#.*[a-z]{2}.*\n)++(?:\1\n)?")


def read_homemade(text: str, builder: PatternBuilder) -> None:
    try:
        notes, rows = arrays.unwrapped(*_read_notes(text, builder), builder)
        rows = _without_other_columns(notes[-1], rows)
        if _is_list(rows, has_axes=bool(_AXES.search(notes[-1]))):
            builder.cells, builder.corner = _read_list(notes, rows, builder), (0, 0)
        else:
            builder.cells = plaintext.counted_cells(redrawn(notes, rows, builder), builder.corner)
    except RowError as error:
        raise error.in_text(text) from None
    except csv.Error:
        raise RowError(rows).in_text(text) from None


def _read_notes(text: str, builder: PatternBuilder) -> tuple[list[str], str]:
    """Reads the comments, titles and headings above the rows. Returns them, and the rows."""
    comment, notes, banner = _comment_pattern(text), [""], _BANNER.match(text)
    for start, end in parsing.lines(text):
        line = text[start : min(end, start + SNIFF_LENGTH)].rstrip()
        start = text.rfind("\n", 0, start) + 1
        is_comment = comment.match(text, start) or (banner and end < banner.end())
        if not (is_comment or _is_heading(line) or (SIZE.fullmatch(line) and _UNDER_A_SIZE.match(text, end))):
            break
        if len(notes) > parsing.MAX_LINES_ABOVE and not is_comment:
            raise RowError(line)
        notes.append(line)
        with parsing.at_line(text, start):
            _read_note(line, builder)
    else:
        raise parsing.NoCellsError("it holds no pattern")
    if not any(mark in text for mark in "!/%#"):
        return notes, text[start:]
    for late in islice(comment.finditer(text, start), parsing.MAX_LINES):
        if parsing.parse_position(line := late[0].strip()):
            raise RowError(line, "several '#P' blocks must be drawn in '.' and '*', under '#Life 1.05'")
        with parsing.at_line(text, late.start()):
            _read_note(line, builder)
    return notes, comment.sub("", text[start:])


def _read_note(line: str, builder: PatternBuilder) -> None:
    if position := parsing.parse_position(line):
        builder.corner = position
    elif rle.HEADER.match(line):
        rle.read_header(line, builder)
    elif line.startswith("#") and not life_10x.HEADER.match(line):
        parsing.read_hash_line(line, builder, has_fields=True)
    elif line.startswith(("!", "//", "%")) or parsing.FIELD.fullmatch(line):
        parsing.read_field(line.lstrip("!/%").strip(), builder)


def _comment_pattern(text: str) -> re.Pattern[str]:
    """Matches a comment, but not Excel's `#N/A`. Where `#` or `%` may be a cell, a comment needs words."""
    lines = [line.strip() for line in text[:SNIFF_LENGTH].splitlines()[:200] if line.strip()]
    drawn = [line for line in lines if line[0] not in "#!%/" and not _is_heading(line)]
    symbols = set("".join(drawn[2:] + [line for line in drawn[:2] if not SIZE.fullmatch(line)]))
    may_be_cell = symbols & set("#%") or not symbols & set("123456789XxOo*@")
    words = r"(?=.*[^\W0bxo_])" if may_be_cell else ""
    return re.compile(rf"^[ \t]*+(?:!|//|[#%](?![a-z/0]{{3,}}[!?]?[,;\t][-0-9#]){words}).*\n?", re.M | re.I)


def _is_heading(line: str) -> bool:
    """Whether a line may stand above the rows. A title has more letters than a picture can, and no rule."""
    signs = _SETTING, _AXES, _NUMBERED_COLUMNS, parsing.FIELD
    if rle.HEADER.match(line) or any(sign.fullmatch(line.strip("()")) for sign in signs):
        return True
    if (
        re.match(r'#|"?[-0-9]+[,;\t "]+[-0-9]', line)
        or arrays.START.match(line)
        or parsing.CELLS_OR_RULE.search(line)
    ):
        return False
    letters = set(filter(str.isalpha, re.sub("true|false|yes|a?live|dead", "", line.lower())))
    return len(letters) > 2 or bool(_AXES.search(line))


def _without_other_columns(heading: str, rows: str) -> str:
    """Drops a first column that numbers the rows, and a last one that says whether each cell is alive."""
    separator = "[,;\t]" if re.search("[,;\t]", heading) else " +"
    names = [name.strip('" ') for name in re.split(separator, heading.lower())]
    # Words between spaces may be a title, as in `My glider`, but `age height` and `Age Height` are not.
    is_words = re.fullmatch("[a-z]+ +[a-z]+|[A-Z][a-z]+ +[A-Z][a-z]+", heading)
    is_title = separator == " +" and (not is_words or arrays.CELL_WORDS.search(heading) or not _is_list(rows))
    first = re.split(separator, rows[:SNIFF_LENGTH].partition("\n")[0].strip(" "))
    if is_title or len(names) != len(first) or re.match("[#!%0-9]|//|.*[=:]", heading):
        return rows
    if names[0] in ("", "id", "index") and len(names) > 2 and any(names[2:]):
        names, rows = names[1:], re.sub(r'(?m)^"?[0-9]++"?[,;\t]', "", rows)
    if names[-1] in ("alive", "live", "state", "value") and len(names) == 3:
        names, rows = names[:2], re.sub(r"(?mi)^.*[,;\t] *(?:0|false) *$|[,;\t] *(?:1|true) *$", "", rows)
    is_known = (len(names) == 2 and _AXES.search(heading)) or _NUMBERED_COLUMNS.fullmatch(heading)
    if all(names) and not is_known:
        raise RowError(heading, "it is not a pattern, since {!r} is no heading like x,y; a title needs a '#'")
    return rows


def _is_list(rows: str, has_axes: bool = False) -> bool:
    """Whether most rows are two numbers. Rows of 0 and 1 that repeat, or of one digit, are a picture."""
    sample = [row for row in rows[:SNIFF_LENGTH].split("\n") if row.strip()][:100]
    if len(sample) > 2 and SIZE.fullmatch(sample[0]) and re.search(r"[01](?:  |\t\s)", "\n".join(sample[1:])):
        del sample[0]  # It may be the size of a picture whose dead cells are blank.
    pairs, values = list(filter(_PAIR.fullmatch, sample)), re.findall("[-0-9]+", "\n".join(sample))
    has_repeats = set(values) <= {"0", "1"} and len(set(pairs)) < len(pairs)
    is_picture = len(sample) > 1 and (has_repeats or len(set("".join(values))) == 1) and not has_axes
    return 2 * len(pairs) + any(map(_PAIR.fullmatch, sample[-1:])) > len(sample) and not is_picture


def _read_list(notes: list[str], rows: str, builder: PatternBuilder) -> Cells:
    parsing.check_population(rows.count("\n") - 2)
    if builder.corner not in (None, (0, 0)):
        raise LifewakeError("'#P' goes with rows of '.' and '*', not with coordinates")
    first, pairs = rows[: rows.find("\n")], _COUNTS.sub("", rows)
    cells = _whole_numbers(pairs)
    axes = next(filter(None, map(_AXES.search, reversed(notes))), None)
    advice = "the heading x,y above the first cell would tell"
    is_headed = notes[-1] == arrays.UNNAMED or (_AXES.search(notes[-1]) and "rows" not in notes[-1])
    if len(pairs) == len(rows) and not is_headed and SIZE.fullmatch(first) and _is_size(cells):
        raise RowError(first, "{!r} may be the board's size or a cell; " + advice)
    if axes:
        return life_10x.without_repeats(cells[:, ::-1] if axes["swapped"] else cells)
    titles = "".join(note for note in notes if not note.startswith("#"))
    may_be_other = titles or (len(cells) > 2 and re.search("[,;\t]", first))
    if may_be_other and not arrays.CELL_WORDS.search(titles) and _is_scattered(cells):
        raise LifewakeError(f"it may be scattered cells, or other numbers and not a pattern; {advice}")
    if len(cells) > 1 and np.isin(cells, (0, 1)).all():
        builder.notify("its two columns are read as coordinates, x and y, and not as a picture in 0 and 1")
    return life_10x.without_repeats(cells)


def _whole_numbers(rows: str) -> Cells:
    rows = re.sub(r"(?<=[0-9])[ \t]*#.*", "", rows) if "#" in rows else rows
    data = rows.encode().translate(bytes.maketrans(b',;"', b"   "))
    try:
        numbers = np.loadtxt(io.BytesIO(data), comments=None, ndmin=2)
    except ValueError:
        numbers = np.empty((0, 0))
    if numbers.shape[1] != 2 or (numbers != np.trunc(numbers)).any():
        bad = re.search(rf"(?m)^(?!{_PAIR.pattern}$)[ \t]*\S.*|^.*\.0*[1-9].*", rows)
        raise RowError(bad[0] if bad else rows)
    if np.abs(numbers).max() > limits.MAX_COORDINATE:
        raise RowError(f"{np.abs(numbers).max():.0f}", parsing.TOO_FAR)
    return numbers.astype(np.int64)


def _is_scattered(cells: Cells) -> bool:
    """Whether most cells are too far from all others to affect them. A long list is taken on trust."""
    return len(cells) < 1000 and bool(np.median((np.abs(cells[:, None] - cells).max(2) <= 2).sum(1)) < 2)


def _is_size(pairs: Cells) -> bool:
    """Whether the first pair bounds the rest. They may reach it if they count from 1 and are in order."""
    if len(rest := pairs[1:]) < 2:
        return False
    is_from_one = rest.min() > 0 and (np.diff(rest, axis=0) >= 0).all(axis=0).any()
    return bool((np.sort(rest.max(axis=0)) < np.sort(pairs[0]) + is_from_one).all())
