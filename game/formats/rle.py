"""What RLE has no place for, kept in comment lines that other programs pass over.

    #C lifewake:1 blend smooth
    #C lifewake:1 colors 3r2b(17)w
    #C lifewake:1 health on
    #C lifewake:1 ages 4(0)(31)2(64)
    #C lifewake:1 hardy on

Colors and ages are runs over the cells in reading order. A color is its first letter, or a hue from 0 to 239.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.errors import LifewakeError
from game.formats import parsing, scanner
from game.formats.parsing import PatternBuilder, States, centered, in_reading_order
from game.formats.scanner import LETTER_STATES, UNKNOWN, Alphabet, Scanner, alphabet, as_bytes
from game.formats.text import Notify, quoted
from game.life.color.blends import BLENDS, DEFAULT_BLEND
from game.life.color.codes import HUES, LETTERS, WHITE
from game.life.geometry.cells import Area, Cell, Cells
from game.life.health import HARDENING_AGE, MOST_HEALTH
from game.life.pattern import Pattern
from game.life.rules.rule import LIFE
from game.life.tiles.jit import kernel

HEADER = re.compile(r"(?i:x[ \t]*+=|rule[ \t]*+=)")
RUNS = re.compile(r"[0-9bo \t]++[$!]|[0-9bo.A-Xp-z \t]*+\$[0-9bo.A-Xp-z$ \t]*+(?:!|$)", re.MULTILINE)

_LONGEST_HEADER = 1000
_SIZE = r"(?:x\s*=\s*(?P<width>-?[0-9]{1,40})[\s,;]*y\s*=\s*(?P<height>-?[0-9]{1,40})(?![0-9])[\s,;]*)?"
_HEADER_FIELDS = re.compile(_SIZE + r"(?:rule\s*=\s*(?P<rule>[^\s$!][^$!]*))?", re.IGNORECASE)
# A chat program may join the lines, which leaves the runs after the header.
_HEADER_BEFORE_RUNS = re.compile(_SIZE + r"(?:rule\s*=\s*(?P<rule>[^\s$!]+)\s+)?(?<=\s)(?=[^=]*[$!])", re.I)
_EXTENDED_POSITION = re.compile(r"Pos\s*+=\s*+([-+]?[0-9]{1,40})\s*+,\s*+([-+]?[0-9]{1,40})(?!\S)")
_EXTENDED_GENERATION = re.compile(r"Gen\s*+=\s*+([0-9]{1,40})(?!\S)")


def read_rle(text: str, draft: PatternBuilder) -> None:
    start, size = _read_opening(text, draft)
    if draft.corner is None and size:
        draft.corner = centered(size, draft.rule)
    count = draft.state_count
    runs = Scanner(text, _alphabet(count), partial(_explain, text, draft), count)
    draft.cells, draft.states, end, rows = runs.scan(start, len(text), draft.corner or (0, 0))

    for begin, stop in parsing.marked_lines(text, "#", start, end):
        line = text[begin:stop].rstrip()
        with parsing.at_line(text, begin):
            if line.startswith("#CXRLE") or parsing.position_in(line) or parsing.rule_in(line):
                raise LifewakeError(f"{quoted(text, begin)} belongs above the runs, not among them")
            parsing.read_hash_line(line, draft)
    if end < len(text):
        _read_ending(text, end + 1, draft)
    elif size and rows < size[1]:
        draft.notify(f"it has {rows} of {size[1]} rows and no closing '!', so it may be cut short")


def write_rle(pattern: Pattern) -> str:
    """The text for a pattern in reading order."""
    bounds, caption = pattern.bounds or Area(0, 0, 0, 0), pattern.caption
    states = None if pattern.decay is None or pattern.rule.states == 2 else pattern.decay + 1
    lines = [
        f"#CXRLE Pos={bounds.x},{bounds.y} Gen={pattern.generation}",
        *(f"#N {line}" for line in caption.name.splitlines()),
        *(f"#O {line}" for line in caption.author.splitlines()),
        *(f"#C {line}".rstrip() for line in parsing.comment_lines(caption)),
        *extra_lines(pattern),
        f"x = {bounds.width}, y = {bounds.height}, rule = {pattern.rule}",
        *(list(cell_lines(pattern.cells, states, (bounds.x, bounds.y))) or [""]),
    ]
    return "\n".join(lines) + "!\n"


def _read_opening(text: str, draft: PatternBuilder) -> tuple[int, tuple[int, int] | None]:
    """Returns where the runs start, and the size that the header claims."""
    size, has_header = None, False
    for start, end in parsing.lines(text):
        with parsing.at_line(text, start):
            if text[start] == "#":
                _read_comment(text[start:end].rstrip(), draft)
            elif text[start] == "!" and not has_header:
                parsing.read_field(text[start + 1 : end].strip(), draft)
            elif HEADER.match(text, start) and not (size and text[start] in "xX"):
                line, has_header = text[start : min(end, start + _LONGEST_HEADER)].rstrip(), True
                header = _read_header(line, draft)
                size = (int(header["width"]), int(header["height"])) if header["width"] else size
                if header.end() < len(line):
                    return start + header.end(), size
            else:
                return start, size
    if not size or size[1] > 0:
        raise LifewakeError(
            "it has a header but no cells; it may be cut short" if size else "it holds no pattern"
        )
    return len(text), size


def _read_header(line: str, draft: PatternBuilder) -> re.Match[str]:
    header = _HEADER_FIELDS.fullmatch(line) or _HEADER_BEFORE_RUNS.match(line)
    if not header:
        raise LifewakeError(f"the header should read like 'x = 3, y = 3, rule = {LIFE}', not {line[:60]!r}")
    if header["rule"]:
        draft.set_rule(header["rule"].rstrip(",; \t"))
    return header


def _read_comment(line: str, draft: PatternBuilder) -> None:
    if line.startswith("#CXRLE"):
        _read_extended(line, draft)
    elif position := parsing.position_in(line):
        draft.corner = position
    else:
        parsing.read_hash_line(line, draft)


def _read_extended(line: str, draft: PatternBuilder) -> None:
    position, generation = _EXTENDED_POSITION.search(line), _EXTENDED_GENERATION.search(line)
    if ("Pos" in line and not position) or ("Gen" in line and not generation):
        raise LifewakeError(f"this line should read like '#CXRLE Pos=-3,5 Gen=20', not {line[:60]!r}")
    if position:
        draft.corner = parsing.checked_cell(position)
    if generation:
        draft.generation = int(generation[1])


def _read_ending(text: str, start: int, draft: PatternBuilder) -> None:
    """Text after the `!` is kept as comments, as older files describe themselves there."""
    found: list[str] = []
    for begin, end in parsing.lines(text, start):
        if HEADER.match(text, begin) or RUNS.match(text, begin):
            draft.notify("more RLE follows the closing '!', and only the first pattern is read")
            return
        found.append(re.sub(r"^#[CcD]? ?", "", text[begin:end].rstrip()))
    draft.comments += found


def _alphabet(state_count: int) -> Alphabet:
    meanings = {
        " \t\n": scanner.SPACE,
        "0123456789": scanner.DIGIT,
        "$": scanner.ROW_END,
        "!": scanner.STOP,
        "#": scanner.COMMENT,
        "b.": 0,
        "oxyz": 1,
    }
    letters = {letter: state for state, letter in enumerate(MANY_STATES[: 1 + LETTER_STATES])}
    prefixes = {spelling[0]: scanner.PREFIX for spelling in MANY_STATES[1 + LETTER_STATES : state_count]}
    return scanner.alphabet(meanings | letters | prefixes)


def _explain(text: str, draft: PatternBuilder, offset: int) -> str:
    for symbol in (text[offset : offset + 2], text[offset]):
        if symbol in MANY_STATES:
            hint = "; RLE writes dead cells as 'b' and live ones as 'o'" if symbol in ("B", "O") else ""
            return draft.why_no_state(repr(symbol)) + hint * (draft.state_count == 2)
    return f"unexpected {text[offset]!r}; RLE has counts, 'b', 'o', '$' and '!'"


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


VERSION = 1
_PREFIX = f"#C lifewake:{VERSION}"
_OURS = re.compile(r"\s*+lifewake:([0-9]{1,9}) ++(\w++) *+(.*)")
_KEYS = ("blend", "colors", "health", "ages", "hardy")
# Older cells are no harder, and ages that differ would make the runs short.
_OLDEST = HARDENING_AGE * (MOST_HEALTH - 1)
# On a large board lines grow, since many are slow to read. Golly splits one of 20,000 characters.
_CELLS_PER_WIDTH, _WIDEST = 400, 15_000

_NUMBERS = [f"({number})" for number in range(HUES)]
_LETTER_OF = {code: letter for letter, code in LETTERS.items()}
_COLOR_SYMBOLS = [_LETTER_OF.get(code) or _NUMBERS[code - 1] for code in range(1, WHITE + 1)]
_COLOR_LETTERS = alphabet({letter: code - 1 for letter, code in LETTERS.items()})
_NO_LETTERS = alphabet({})
_ZERO, _NINE, _OPEN, _CLOSE = b"09()"


def extra_lines(pattern: Pattern) -> Iterator[str]:
    """The lines for a pattern in reading order. A plain white one needs none."""
    if pattern.blend != DEFAULT_BLEND:
        yield f"{_PREFIX} blend {pattern.blend}"
    if (pattern.colors != WHITE).any():
        yield from _run_lines("colors", pattern.colors - 1, _COLOR_SYMBOLS)
    if pattern.ages is not None:
        yield f"{_PREFIX} health on"
        if pattern.ages.any():
            yield from _run_lines("ages", np.minimum(pattern.ages, _OLDEST).astype(np.uint8), _NUMBERS)
    if pattern.is_hardy:
        yield f"{_PREFIX} hardy on"


def with_extras(pattern: Pattern, notify: Notify) -> Pattern:
    """Moves our lines from a pattern's comments into the pattern itself."""
    comments: list[str] = []
    found: dict[str, list[str]] = defaultdict(list)
    for comment in pattern.caption.comments:
        ours = _OURS.fullmatch(comment)
        if not ours:
            comments.append(comment)
        else:
            found[ours[2] if int(ours[1]) <= VERSION and ours[2] in _KEYS else "newer"].append(ours[3])
    said = {key: "".join(parts).replace(" ", "") for key, parts in found.items()}

    if "colors" in said or "ages" in said:
        pattern = in_reading_order(pattern)  # Golly may have carried the lines into another format.
    if "newer" in said:
        notify("a newer Lifewake saved it; its cells are read, but not all of its colors and settings")
    if (blend := said.get("blend", pattern.blend)) not in BLENDS:
        notify(f"its blend {blend[:40]!r} is unknown, so it uses {DEFAULT_BLEND}")
        blend = DEFAULT_BLEND

    def values(key: str, letters: Alphabet, outcome: str) -> NDArray[np.uint8] | None:
        if key not in said:
            return None
        filled = np.empty(len(pattern.cells), np.uint8)
        if _read_values(as_bytes(said[key]), letters, filled):
            return filled
        notify(f"its lines of {key} do not fit its cells, perhaps after an edit elsewhere, so {outcome}")
        return None

    colors = values("colors", _COLOR_LETTERS, "the cells are white")
    ages = values("ages", _NO_LETTERS, "the cells are newborn")
    is_hardy = said.get("hardy") == "on"
    if ages is None and (is_hardy or said.get("health") == "on"):
        ages = np.zeros(len(pattern.cells), np.uint8)
    return replace(
        pattern,
        colors=pattern.colors if colors is None else colors + 1,
        ages=None if ages is None else ages.astype(np.int64),
        is_hardy=is_hardy,
        blend=blend,
        caption=replace(pattern.caption, comments=tuple(comments)),
    )


def _run_lines(key: str, values: NDArray[np.uint8], symbols: Sequence[str]) -> Iterator[str]:
    prefix = f"{_PREFIX} {key} "
    width = min(max(LINE_WIDTH - len(prefix), len(values) // _CELLS_PER_WIDTH), _WIDEST)
    return (prefix + line for line in value_lines(values, symbols, width))


@kernel
def _read_values(symbols: NDArray[np.uint8], letters: Alphabet, values: NDArray[np.uint8]) -> bool:
    """Fills in the values, and says whether the runs were sound and gave exactly that many."""
    filled = number = 0
    count = -1  # held while the value in parentheses is read
    for symbol in symbols:
        if _ZERO <= symbol <= _NINE and number <= max(len(values), HUES):
            number = 10 * number + int(symbol) - _ZERO
        elif symbol == _OPEN and count < 0:
            count, number = number, 0
        else:
            if count < 0:
                count, value = number, letters[symbol]
            else:
                value = number if symbol == _CLOSE and number < HUES else UNKNOWN
            if value == UNKNOWN or filled + max(count, 1) > len(values):
                return False
            for _ in range(max(count, 1)):
                values[filled] = value
                filled += 1
            count, number = -1, 0
    return filled == len(values) and count < 0 and number == 0
