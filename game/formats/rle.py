"""RLE files: the comments and header around the runs."""

import re
from functools import partial

from game.errors import LifewakeError
from game.formats import comments, scanner
from game.formats.draft import PatternBuilder, centered
from game.formats.rle_extras import extra_lines
from game.formats.rle_runs import MANY_STATES, cell_lines
from game.formats.scanner import LETTER_STATES, Alphabet, Scanner
from game.formats.text import quoted
from game.life.geometry.cells import Area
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


def read_rle(text: str, draft: PatternBuilder) -> None:
    start, size = _read_opening(text, draft)
    if draft.corner is None and size:
        draft.corner = centered(size, draft.rule)
    count = draft.state_count
    runs = Scanner(text, _alphabet(count), partial(_explain, text, draft), count)
    draft.cells, draft.states, end, rows = runs.scan(start, len(text), draft.corner or (0, 0))

    for begin, stop in comments.marked_lines(text, "#", start, end):
        line = text[begin:stop].rstrip()
        with comments.at_line(text, begin):
            if line.startswith("#CXRLE") or comments.position_in(line) or comments.rule_in(line):
                raise LifewakeError(f"{quoted(text, begin)} belongs above the runs, not among them")
            comments.read_hash_line(line, draft)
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
        *(f"#C {line}".rstrip() for line in comments.comment_lines(caption)),
        *extra_lines(pattern),
        f"x = {bounds.width}, y = {bounds.height}, rule = {pattern.rule}",
        *(list(cell_lines(pattern.cells, states, (bounds.x, bounds.y))) or [""]),
    ]
    return "\n".join(lines) + "!\n"


def _read_opening(text: str, draft: PatternBuilder) -> tuple[int, tuple[int, int] | None]:
    """Returns where the runs start, and the size that the header claims."""
    size, has_header = None, False
    for start, end in comments.lines(text):
        with comments.at_line(text, start):
            if text[start] == "#":
                _read_comment(text[start:end].rstrip(), draft)
            elif text[start] == "!" and not has_header:
                comments.read_field(text[start + 1 : end].strip(), draft)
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
    elif position := comments.position_in(line):
        draft.corner = position
    else:
        comments.read_hash_line(line, draft)


def _read_extended(line: str, draft: PatternBuilder) -> None:
    position, generation = _EXTENDED_POSITION.search(line), _EXTENDED_GENERATION.search(line)
    if ("Pos" in line and not position) or ("Gen" in line and not generation):
        raise LifewakeError(f"this line should read like '#CXRLE Pos=-3,5 Gen=20', not {line[:60]!r}")
    if position:
        draft.corner = comments.checked_cell(position)
    if generation:
        draft.generation = int(generation[1])


def _read_ending(text: str, start: int, draft: PatternBuilder) -> None:
    """Text after the `!` is kept as comments, as older files describe themselves there."""
    found: list[str] = []
    for begin, end in comments.lines(text, start):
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
