"""RLE files: the comments and header around the runs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from game.errors import LifewakeError
from game.formats.rle_colors import BLEND_PREFIX, COLORS_PREFIX, color_runs, with_saved_colors
from game.formats.rle_runs import read_runs, write_runs
from game.formats.text import LineError, Notify, line_number
from game.life.blends import DEFAULT_BLEND
from game.life.colors import WHITE
from game.life.geometry import Area, Cell
from game.life.limits import check_coordinate
from game.life.pattern import Caption, Pattern
from game.life.rule_text import parse_rule
from game.life.rules import LIFE

_LINE_WIDTH = 70
_NUMBER = r"([-+]?[0-9]{1,40})"
_COMMENT = re.compile(r"^[ \t]*#(.*)", re.MULTILINE)
_HEADER = re.compile(r"^[ \t]*((?:x|rule)[ \t]*=.*)", re.MULTILINE | re.IGNORECASE)
_HEADER_FIELDS = re.compile(
    r"(?:x\s*=\s*-?[0-9]+[\s,;]*y\s*=\s*-?(?P<height>[0-9]{1,40})[\s,;]*)?(?:rule\s*=\s*(?P<rule>\S.*))?",
    re.IGNORECASE,
)
_RUNS_LINE = re.compile(r"^[ \t]*+(?=.*[$!])[0-9bo$ ]++(?:!.*)?$", re.MULTILINE)
_POSITION = re.compile(rf"[PR]\s*{_NUMBER}[\s,]+{_NUMBER}")
_EXTENDED_POSITION = re.compile(rf"Pos\s*=\s*{_NUMBER}\s*,\s*{_NUMBER}(?!\S)")
_EXTENDED_GENERATION = re.compile(r"Gen\s*=\s*([0-9]{1,40})(?!\S)")


@dataclass
class _Preamble:
    names: list[str] = field(default_factory=list)
    authors: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    corner: Cell = (0, 0)
    generation: int = 0
    height: int = 0


def read_rle(text: str, notify: Notify, rule: str | None = None) -> Pattern:
    """The pattern in an RLE text. A `rule` that is given overrides the text's own."""
    # Blanked, a comment keeps its length, so that errors can still count lines.
    bare = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    header = _HEADER.search(bare)
    if header and _RUNS_LINE.search(bare, 0, header.start()):
        header = None  # It belongs to a second pattern. Other text above a header is a title.
    start = header.end() if header else 0
    closing = bare.find("!", start)
    end = len(bare) if closing < 0 else closing
    if not header and not bare[:end].strip() and closing < 0:
        raise LifewakeError("it holds no pattern")

    preamble = _Preamble()
    for line in [*_COMMENT.finditer(text, 0, end), *([header] if header else [])]:
        try:
            (_read_header if line is header else _read_comment)(line[1].strip(), preamble, rule)
        except LifewakeError as error:
            raise LineError(line_number(text, line.start()), str(error)) from None

    cells = read_runs(bare, start, end, preamble.corner)
    rows = int(cells[-1, 1]) - preamble.corner[1] + 1 if len(cells) else 0
    if closing < 0 and rows < preamble.height:
        notify(f"it has {rows} of {preamble.height} rows and no closing '!', so it may be cut short")
    caption = Caption(" ".join(preamble.names), " ".join(preamble.authors), tuple(preamble.comments))
    pattern = Pattern(
        cells, np.full(len(cells), WHITE, np.uint8), generation=preamble.generation, caption=caption
    )
    return with_saved_colors(pattern, notify)


def write_rle(pattern: Pattern) -> str:
    order = np.lexsort(pattern.cells.T)
    bounds, caption = pattern.bounds or Area(0, 0, 0, 0), pattern.caption
    lines = [
        f"#CXRLE Pos={bounds.x},{bounds.y} Gen={pattern.generation}",
        *(f"#N {line}" for line in caption.name.splitlines()),
        *(f"#O {line}" for line in caption.author.splitlines()),
        *(f"#C {line}".rstrip() for comment in caption.comments for line in re.split("[\r\n]", comment)),
        *([f"#C {BLEND_PREFIX}{pattern.blend}"] if pattern.blend != DEFAULT_BLEND else []),
        *_wrapped(color_runs(pattern.colors[order]), f"#C {COLORS_PREFIX}"),
        f"x = {bounds.width}, y = {bounds.height}, rule = {LIFE}",
        *_wrapped(write_runs(pattern.cells[order], (bounds.x, bounds.y))),
    ]
    return "\n".join(lines) + "\n"


def _read_header(line: str, preamble: _Preamble, given_rule: str | None) -> None:
    fields = _HEADER_FIELDS.fullmatch(line)
    if not fields:
        raise LifewakeError(f"the header should read like 'x = 3, y = 3, rule = {LIFE}', not {line[:60]!r}")
    preamble.height = int(fields["height"] or 0)
    parse_rule(given_rule or (fields["rule"] or str(LIFE)).rstrip(",; "))


def _read_comment(line: str, preamble: _Preamble, given_rule: str | None) -> None:
    kind, rest = line[:1], line[1:].removeprefix(" ")
    if line.startswith("CXRLE"):
        _read_extended(line, preamble)
    elif position := _POSITION.fullmatch(line):
        preamble.corner = _corner(position)
    elif kind in "rR" and re.fullmatch(r"(ule\s*=?)?\s*\S+/\S*", rest):
        parse_rule(given_rule or re.sub(r"^ule\s*=?", "", rest).strip())
    elif kind == "r" and len(line.split()) == 2 and line[1].isspace():
        parse_rule(given_rule or rest.strip())
    elif kind == "N":
        preamble.names.append(rest.strip())
    elif kind == "O":
        preamble.authors.append(rest.strip())
    else:
        preamble.comments.append(rest if kind in "CcD" else line)


def _read_extended(line: str, preamble: _Preamble) -> None:
    position, generation = _EXTENDED_POSITION.search(line), _EXTENDED_GENERATION.search(line)
    if ("Pos" in line and not position) or ("Gen" in line and not generation):
        raise LifewakeError(f"this line should read like '#CXRLE Pos=-3,5 Gen=20', not {'#' + line[:60]!r}")
    if position:
        preamble.corner = _corner(position)
    if generation:
        preamble.generation = int(generation[1])


def _corner(numbers: re.Match[str]) -> Cell:
    corner = int(numbers[1]), int(numbers[2])
    check_coordinate(max(corner, key=abs))
    return corner


def _wrapped(runs: Iterable[str], prefix: str = "") -> Iterator[str]:
    line = prefix
    for run in runs:
        if len(line) + len(run) > _LINE_WIDTH:
            yield line
            line = prefix
        line += run
    if line != prefix:
        yield line
