"""The lines around a pattern's cells: its name, author, comments, position and rule."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from game.errors import LifewakeError
from game.formats.draft import PatternBuilder
from game.formats.text import LineError, line_end, skip_blanks
from game.life.geometry.cells import Cell
from game.life.limits import check_coordinate
from game.life.pattern import Caption

# Python goes through these one at a time, so a file of nothing else must not hold it for minutes.
MOST_LINES = 500_000

_NUMBER = r"([-+]?[0-9]{1,40})"
_POSITION = re.compile(rf"#[PR]\s*+{_NUMBER}[\s,]++{_NUMBER}")
_RULE = re.compile(r"#[rR](?:\s++|ule\s*+[:=]\s*+|ule\s++(?=\S++$)|(?=[0-9BSbs]++/))(\S.*)")
_FIELD = re.compile(r"(name|author|rule) ?[:=]\s*+(\S.*)", re.IGNORECASE)
_SCRIPT = re.compile(r"\[\[\s.*?(?:\]\]|\Z)", re.DOTALL)


def lines(text: str, start: int = 0) -> Iterator[tuple[int, int]]:
    """Where each line that is not blank starts, past its indent, and ends."""
    for _ in range(MOST_LINES):
        if (start := skip_blanks(text, start)) == len(text):
            return
        end = line_end(text, start)
        yield start, end
        start = end
    raise LineError(text, start, f"it has more than the limit of {MOST_LINES:,} lines of comments")


def marked_lines(text: str, mark: str, start: int = 0, end: int | None = None) -> Iterator[tuple[int, int]]:
    """The same for lines that begin with a mark, passing quickly over the rest."""
    for _ in range(MOST_LINES):
        if (start := text.find(mark, start, end)) < 0:
            return
        stop = line_end(text, start)
        if skip_blanks(text, text.rfind("\n", 0, start) + 1) == start:
            yield start, stop
        start = stop
    raise LineError(text, start, f"it has more than the limit of {MOST_LINES:,} lines with {mark!r}")


@contextmanager
def at_line(text: str, offset: int) -> Iterator[None]:
    """Adds the line's number to an error."""
    try:
        yield
    except LifewakeError as error:
        raise LineError(text, offset, str(error)) from None


def position_in(line: str) -> Cell | None:
    """What a line such as `#P -3 5` says."""
    match = _POSITION.fullmatch(line)
    return checked_cell(match) if match else None


def checked_cell(numbers: re.Match[str]) -> Cell:
    cell = int(numbers[1]), int(numbers[2])
    check_coordinate(max(cell, key=abs))
    return cell


def rule_in(line: str) -> str | None:
    """What a line such as `#r 23/36` says."""
    match = _RULE.fullmatch(line)
    return match[1] if match else None


def read_hash_line(line: str, draft: PatternBuilder, has_fields: bool = False) -> None:
    """Takes a line that starts with `#`. With fields, a comment may say `Name:` or `Author:`."""
    kind, rest = line[1:2], line[2:].removeprefix(" ")
    if rule := rule_in(line):
        draft.set_rule(rule)
    elif kind in ("N", "O") and not line[2:3].strip():
        (draft.names if kind == "N" else draft.authors).extend(filter(None, [rest.strip()]))
    else:
        comment = rest if kind in ("C", "c", "D") and not line[2:3].islower() else line[1:].removeprefix(" ")
        read_field(comment, draft) if has_fields else draft.comments.append(comment)


def read_field(comment: str, draft: PatternBuilder) -> None:
    """Takes a comment that may be a field, such as `Name: Glider`."""
    field = _FIELD.fullmatch(comment)
    key, value = (field[1].lower(), field[2]) if field else ("", "")
    if key == "name" and not draft.names:
        draft.names.append(value)
    elif key == "author" and not draft.authors:
        draft.authors.append(value)
    elif key == "rule" and " " not in value:
        draft.set_rule(value)
    else:
        draft.comments.append(comment)


def comment_lines(caption: Caption) -> list[str]:
    return [line for comment in caption.comments for line in re.split("[\r\n]", comment)]


def field_lines(caption: Caption) -> list[str]:
    """A caption as `read_field` takes it. A space keeps a comment from being taken for a field."""
    fields = {"Name": caption.name, "Author": caption.author}
    return [
        *(f"{key}: {' '.join(value.splitlines())}" for key, value in fields.items() if value.strip()),
        *(f" {line}" if _FIELD.fullmatch(line) else line for line in comment_lines(caption)),
    ]


def without_scripts(comments: tuple[str, ...]) -> str:
    """The comments to show, less the `[[ ... ]]` scripts that are meant for web viewers."""
    return _SCRIPT.sub("", "\n".join(comments)).strip("\n ")
