"""Reads and writes RLE: comments, a header, and runs of cells such as `bo$2bo$3o!`.

What RLE has no place for goes in extra comment lines, which other programs pass over:

    #C lifewake:1 blend smooth
    #C lifewake:1 colors 3r2b(17)w
    #C lifewake:1 health on
    #C lifewake:1 ages 4(0)(31)2(64)
    #C lifewake:1 hardy on

Colors and ages are runs over the cells in reading order. A color is its first letter, or a hue from 0 to 239.
Runs are written with numpy, a block at a time, since there may be tens of millions.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.errors import LifewakeError
from game.formats import parsing, scanner
from game.formats.parsing import Notify, PatternBuilder, States, default_corner, in_reading_order, quoted
from game.formats.scanner import LETTER_STATES, UNKNOWN, Alphabet, Scanner, alphabet, as_bytes
from game.life.color.blends import BLENDS, DEFAULT_BLEND
from game.life.color.codes import HUES, LETTERS, WHITE
from game.life.engine import HARDENING_AGE, MOST_HEALTH
from game.life.geometry.cells import Area, Cell, Cells
from game.life.jit import kernel
from game.life.pattern import Pattern
from game.life.rules.rule import LIFE

HEADER = re.compile(r"(?i:x[ \t]*+=|rule[ \t]*+=)")
RUNS = re.compile(r"[0-9bo \t]++[$!]|[0-9bo.A-Xp-z \t]*+\$[0-9bo.A-Xp-z$ \t]*+(?:!|$)", re.MULTILINE)

_LONGEST_HEADER = 1000
_SIZE = r"(?:x\s*=\s*(?P<width>-?[0-9]{1,40})[\s,;]*y\s*=\s*(?P<height>-?[0-9]{1,40})(?![0-9])[\s,;]*)?"
_HEADER_FIELDS = re.compile(_SIZE + r"(?:rule\s*=\s*(?P<rule>[^\s$!][^$!]*))?", re.IGNORECASE)
# A chat program may join the lines, which leaves the runs after the header.
_HEADER_BEFORE_RUNS = re.compile(_SIZE + r"(?:rule\s*=\s*(?P<rule>[^\s$!]+)\s+)?(?<=\s)(?=[^=]*[$!])", re.I)
_EXTENDED_POSITION = re.compile(r"Pos\s*+=\s*+([-+]?[0-9]{1,40})\s*+,\s*+([-+]?[0-9]{1,40})(?!\S)")
_EXTENDED_GENERATION = re.compile(r"Gen\s*+=\s*+([0-9]{1,40})(?!\S)")

Integers = NDArray[np.int64]

_LINE_WIDTH = 70
_BLOCK_SIZE = 2**20
_ROW_END = 256
_SYMBOL_COUNT = 512
_TWO_STATES = ["b", "o"]
_MANY_STATES = [
    ".",
    *(prefix + chr(ord("A") + letter) for prefix in ["", *"pqrstuvwxy"] for letter in range(LETTER_STATES)),
][:_ROW_END]

_EXTRAS_VERSION = 1
_PREFIX = f"#C lifewake:{_EXTRAS_VERSION}"
_EXTRA_LINE = re.compile(r"\s*+lifewake:([0-9]{1,9}) ++(\w++) *+(.*)")
_KEYS = ("blend", "colors", "health", "ages", "hardy")
# Older cells are no harder, and ages that differ would make the runs short.
_MAX_SAVED_AGE = HARDENING_AGE * (MOST_HEALTH - 1)
# On a large board lines grow, since many are slow to read. Golly splits one of 20,000 characters.
_CELLS_PER_WIDTH, _MAX_LINE_WIDTH = 400, 15_000

_NUMBERS = [f"({number})" for number in range(HUES)]
_LETTER_OF = {code: letter for letter, code in LETTERS.items()}
_COLOR_SYMBOLS = [_LETTER_OF.get(code) or _NUMBERS[code - 1] for code in range(1, WHITE + 1)]
_COLOR_LETTERS = alphabet({letter: code - 1 for letter, code in LETTERS.items()})
_NO_LETTERS = alphabet({})
_ZERO, _NINE, _OPEN, _CLOSE = b"09()"


def read_rle(text: str, builder: PatternBuilder) -> None:
    start, size = _read_preamble(text, builder)
    if builder.corner is None and size:
        builder.corner = default_corner(size, builder.rule)
    count = builder.state_count
    runs = Scanner(text, _alphabet(count), partial(_bad_symbol_message, text, builder), count)
    builder.cells, builder.states, end, rows = runs.scan(start, len(text), builder.corner or (0, 0))

    for begin, stop in parsing.marked_lines(text, "#", start, end):
        line = text[begin:stop].rstrip()
        with parsing.at_line(text, begin):
            if line.startswith("#CXRLE") or parsing.parse_position(line) or parsing.parse_rule_line(line):
                raise LifewakeError(f"{quoted(text, begin)} belongs above the runs, not among them")
            parsing.read_hash_line(line, builder)
    if end < len(text):
        _read_trailer(text, end + 1, builder)
    elif size and rows < size[1]:
        builder.notify(f"it has {rows} of {size[1]} rows and no closing '!', so it may be cut short")


def write_rle(pattern: Pattern) -> str:
    """Writes a pattern, whose cells must be in reading order."""
    bounds, caption = pattern.bounds or Area(0, 0, 0, 0), pattern.caption
    states = None if pattern.decay is None or pattern.rule.states == 2 else pattern.decay + 1
    lines = [
        f"#CXRLE Pos={bounds.x},{bounds.y} Gen={pattern.generation}",
        *(f"#N {line}" for line in caption.name.splitlines()),
        *(f"#O {line}" for line in caption.author.splitlines()),
        *(f"#C {line}".rstrip() for line in parsing.comment_lines(caption)),
        *_extra_lines(pattern),
        f"x = {bounds.width}, y = {bounds.height}, rule = {pattern.rule}",
        *(list(_cell_lines(pattern.cells, states, (bounds.x, bounds.y))) or [""]),
    ]
    return "\n".join(lines) + "!\n"


def apply_extra_lines(pattern: Pattern, notify: Notify) -> Pattern:
    """Takes the `lifewake:` lines out of a pattern's comments, and applies their colors and settings."""
    comments: list[str] = []
    found: dict[str, list[str]] = defaultdict(list)
    for comment in pattern.caption.comments:
        extra = _EXTRA_LINE.fullmatch(comment)
        if not extra:
            comments.append(comment)
        else:
            is_known = int(extra[1]) <= _EXTRAS_VERSION and extra[2] in _KEYS
            found[extra[2] if is_known else "newer"].append(extra[3])
    if not found:
        return pattern
    fields = {key: "".join(parts).replace(" ", "") for key, parts in found.items()}

    if "colors" in fields or "ages" in fields:
        pattern = in_reading_order(pattern)  # Golly may have carried the lines into another format.
    if "newer" in fields:
        notify("a newer Lifewake saved it; its cells are read, but not all of its colors and settings")
    if (blend := fields.get("blend", pattern.blend)) not in BLENDS:
        notify(f"its blend {blend[:40]!r} is unknown, so it uses {DEFAULT_BLEND}")
        blend = DEFAULT_BLEND

    def values(key: str, letters: Alphabet, outcome: str) -> NDArray[np.uint8] | None:
        if key not in fields:
            return None
        filled = np.empty(len(pattern.cells), np.uint8)
        if _read_values(as_bytes(fields[key]), letters, filled):
            return filled
        notify(f"its lines of {key} do not fit its cells, perhaps after an edit elsewhere, so {outcome}")
        return None

    colors = values("colors", _COLOR_LETTERS, "the cells are white")
    ages = values("ages", _NO_LETTERS, "the cells are newborn")
    is_hardy = fields.get("hardy") == "on"
    if ages is None and (is_hardy or fields.get("health") == "on"):
        ages = np.zeros(len(pattern.cells), np.uint8)
    return replace(
        pattern,
        colors=pattern.colors if colors is None else colors + 1,
        ages=None if ages is None else ages.astype(np.int64),
        is_hardy=is_hardy,
        blend=blend,
        caption=replace(pattern.caption, comments=tuple(comments)),
    )


def _read_preamble(text: str, builder: PatternBuilder) -> tuple[int, tuple[int, int] | None]:
    """Reads the comments and header. Returns where the runs start, and the size that the header gives."""
    size, has_header = None, False
    for start, end in parsing.lines(text):
        with parsing.at_line(text, start):
            if text.startswith("#CXRLE", start):
                _read_extended(text[start:end].rstrip(), builder)
            elif text[start] == "#":
                if position := parsing.parse_position(line := text[start:end].rstrip()):
                    builder.corner = position
                else:
                    parsing.read_hash_line(line, builder)
            elif text[start] == "!" and not has_header:
                parsing.read_field(text[start + 1 : end].strip(), builder)
            elif HEADER.match(text, start) and not (size and text[start] in "xX"):
                line, has_header = text[start : min(end, start + _LONGEST_HEADER)].rstrip(), True
                header = _read_header(line, builder)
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


def _read_header(line: str, builder: PatternBuilder) -> re.Match[str]:
    header = _HEADER_FIELDS.fullmatch(line) or _HEADER_BEFORE_RUNS.match(line)
    if not header:
        raise LifewakeError(f"the header should read like 'x = 3, y = 3, rule = {LIFE}', not {line[:60]!r}")
    if header["rule"]:
        builder.set_rule(header["rule"].rstrip(",; \t"))
    return header


def _read_extended(line: str, builder: PatternBuilder) -> None:
    """Reads the position and generation in Golly's `#CXRLE` line."""
    position, generation = _EXTENDED_POSITION.search(line), _EXTENDED_GENERATION.search(line)
    if ("Pos" in line and not position) or ("Gen" in line and not generation):
        raise LifewakeError(f"this line should read like '#CXRLE Pos=-3,5 Gen=20', not {line[:60]!r}")
    if position:
        builder.corner = parsing.matched_cell(position)
    if generation:
        builder.generation = int(generation[1])


def _read_trailer(text: str, start: int, builder: PatternBuilder) -> None:
    """Keeps the text after the `!` as comments, since older files describe themselves there."""
    found: list[str] = []
    for begin, end in parsing.lines(text, start):
        if HEADER.match(text, begin) or RUNS.match(text, begin):
            builder.notify("more RLE follows the closing '!', and only the first pattern is read")
            return
        found.append(re.sub(r"^#[CcD]? ?", "", text[begin:end].rstrip()))
    builder.comments += found


@cache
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
    letters = {letter: state for state, letter in enumerate(_MANY_STATES[: 1 + LETTER_STATES])}
    prefixes = {spelling[0]: scanner.PREFIX for spelling in _MANY_STATES[1 + LETTER_STATES : state_count]}
    return scanner.alphabet(meanings | letters | prefixes)


def _bad_symbol_message(text: str, builder: PatternBuilder, offset: int) -> str:
    for symbol in (text[offset : offset + 2], text[offset]):
        if symbol in _MANY_STATES:
            hint = "; RLE writes dead cells as 'b' and live ones as 'o'" if symbol in ("B", "O") else ""
            return builder.bad_state_message(repr(symbol)) + hint * (builder.state_count == 2)
    return f"unexpected {text[offset]!r}; RLE has counts, 'b', 'o', '$' and '!'"


@kernel
def _read_values(symbols: NDArray[np.uint8], letters: Alphabet, values: NDArray[np.uint8]) -> bool:
    """Decodes runs into `values`. Returns whether they were well formed and filled it exactly."""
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


def _extra_lines(pattern: Pattern) -> Iterator[str]:
    """The `lifewake:` comment lines for a pattern in reading order. A plain white one needs none."""
    if pattern.blend != DEFAULT_BLEND:
        yield f"{_PREFIX} blend {pattern.blend}"
    if (pattern.colors != WHITE).any():
        yield from _run_lines("colors", pattern.colors - 1, _COLOR_SYMBOLS)
    if pattern.ages is not None:
        yield f"{_PREFIX} health on"
        if pattern.ages.any():
            yield from _run_lines("ages", np.minimum(pattern.ages, _MAX_SAVED_AGE).astype(np.uint8), _NUMBERS)
    if pattern.is_hardy:
        yield f"{_PREFIX} hardy on"


def _run_lines(key: str, values: NDArray[np.uint8], symbols: Sequence[str]) -> Iterator[str]:
    prefix = f"{_PREFIX} {key} "
    width = min(max(_LINE_WIDTH - len(prefix), len(values) // _CELLS_PER_WIDTH), _MAX_LINE_WIDTH)
    return (prefix + line for line in _value_lines(values, symbols, width))


def _cell_lines(cells: Cells, states: States | None, corner: Cell) -> Iterator[str]:
    """The body of an RLE file, for cells in reading order, without its closing `!`."""
    symbols = [*(_TWO_STATES + _MANY_STATES[2:] if states is None else _MANY_STATES), "$"]
    states = np.ones(len(cells), np.uint8) if states is None else states
    for start in range(0, len(cells), _BLOCK_SIZE):
        before = cells[start - 1] if start else (corner[0] - 1, corner[1])
        (xs, ys), kinds = cells[start : start + _BLOCK_SIZE].T, states[start : start + _BLOCK_SIZE]
        rows_down = np.diff(ys, prepend=before[1])
        gaps = np.where(rows_down > 0, xs - corner[0], np.diff(xs, prepend=before[0]) - 1)
        firsts = np.flatnonzero(rows_down | gaps | np.diff(kinds, prepend=0))
        counts = np.column_stack((rows_down[firsts], gaps[firsts], np.diff(firsts, append=len(xs))))
        meanings = np.column_stack((np.full(len(firsts), _ROW_END), np.zeros_like(firsts), kinds[firsts]))
        yield from _format_runs(counts[counts > 0], meanings[counts > 0], symbols, _LINE_WIDTH - 1)


def _value_lines(values: NDArray[np.uint8], symbols: Sequence[str], width: int) -> Iterator[str]:
    """Run-length encodes one value for each cell."""
    for start in range(0, len(values), _BLOCK_SIZE):
        block = values[start : start + _BLOCK_SIZE].astype(np.int64)
        firsts = np.flatnonzero(np.diff(block, prepend=-1))
        yield from _format_runs(np.diff(firsts, append=len(block)), block[firsts], symbols, width)


def _format_runs(counts: Integers, meanings: Integers, symbols: Sequence[str], width: int) -> Iterator[str]:
    """Spells out runs, and breaks them into lines of at most `width` characters."""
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
