"""Telling a text's format, and finding where it begins among what was copied along with it."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.formats import comments
from game.formats.draft import PatternBuilder
from game.formats.plaintext import read_plaintext
from game.formats.rle import read_rle
from game.formats.text import LineError

Reader = Callable[[str, PatternBuilder], None]
Span = tuple[int, int]

_GLANCE = 10_000  # characters of a line that are enough to tell its format
_LONGEST_TITLE = 300
_MCELL = re.compile(r"#MCell", re.IGNORECASE)
_FENCE = re.compile(r"```\w*|\[code\]", re.IGNORECASE)
_CLOSING_FENCE = re.compile(r"(?:```|\[/code\])\s*+\Z", re.IGNORECASE)
_OPENING_TAG = re.compile(r"\s*+(\[code\])", re.IGNORECASE)
_HEADER_IN_A_LINE = re.compile(r"\bx ?= ?[0-9]+, ?y ?= ?[0-9]")
_WORD = re.compile(r"[ac-n][A-Za-z]{2}|[A-Za-z][ac-n][a-z]|[A-Za-z]{2}[ac-n]")  # with a letter that RLE lacks
_MORE_THAN_A_TITLE = re.compile(r"[$=]|rule|[0-9]/[s0-9]", re.IGNORECASE)
_COUNT_OR_END = re.compile(r"[0-9!]")


class Signature(NamedTuple):
    """The start of a line that only one format has. The first such line in a text decides."""

    line: re.Pattern[str]
    read: Reader
    is_header: bool = False  # Any text may stand above a header. Above cells, only a title may.


def recognized(text: str, signs: Sequence[Signature]) -> tuple[Reader, str]:
    """The reader for a text, and the text with any title blanked, so that lines keep their numbers."""
    if fence := _CLOSING_FENCE.search(text, max(len(text) - 100, 0)):
        text = text[: fence.start()]
    if tag := _OPENING_TAG.match(text, 0, _GLANCE):
        text = _without(text, [tag.span(1)])

    above: list[Span] = []
    for start, end in comments.lines(text):
        if _MCELL.match(text, start):
            raise LineError(text, start, "this is an MCell file; save it as RLE in Golly")
        if sign := next((each for each in signs if each.line.match(text, start, start + _GLANCE)), None):
            return sign.read, _without(text, above if sign.is_header else _titles(text, above))
        if text[start] not in "#!":
            if header := _HEADER_IN_A_LINE.search(text, start, min(end, start + _LONGEST_TITLE)):
                return read_rle, _without(text, [*above, (start, header.start())])
            above.append((start, end))
    # Lines of bare symbols are a picture in the wrong letters, which RLE would run into one row.
    is_picture = len(above) > 1 and not _COUNT_OR_END.search(text, above[0][0], above[0][0] + _GLANCE)
    return read_plaintext if is_picture else read_rle, text


def _titles(text: str, lines: list[Span]) -> list[Span]:
    """The first lines, up to one that may be damaged cells or may name a rule. The reader refuses that."""
    for index, (start, end) in enumerate(lines):
        line = text[start : min(end, start + _LONGEST_TITLE + 1)].rstrip()
        is_prose = len(line) <= _LONGEST_TITLE and _WORD.search(line) and not _MORE_THAN_A_TITLE.search(line)
        if not (is_prose or _FENCE.fullmatch(line)):
            return lines[:index]
    return lines


def _without(text: str, spans: list[Span]) -> str:
    starts, ends = [0, *(end for _, end in spans)], [*(start for start, _ in spans), len(text)]
    return "".join(text[start:end] for start, end in zip(starts, ends, strict=True))
