"""Tells a text's format from its content. To read another format, give it a row in `_SIGNATURES`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from game.formats import apgcode, life_10x, macrocell, mcell, parsing, plaintext, rle
from game.formats.parsing import LONGEST_TITLE, PatternBuilder

Reader = Callable[[str, PatternBuilder], None]
Span = tuple[int, int]

_SNIFF_LENGTH = 10_000  # characters of a line that are enough to tell its format
_CLOSING_FENCE = re.compile(r"(?:```|\[/code\])\s*+\Z", re.IGNORECASE)
_OPENING_FENCE = re.compile(r"^[ \t]*+(```\w*+(?=[ \t]*+$)|\[code\])", re.IGNORECASE | re.MULTILINE)
_HEADER_IN_A_LINE = re.compile(r"\bx ?= ?[0-9]+, ?y ?= ?[0-9]")
_COUNT_OR_END = re.compile(r"[0-9!]")


class Signature(NamedTuple):
    """A line that only one format has, and that format's reader. A text's first such line decides."""

    line: re.Pattern[str]
    read: Reader
    is_header: bool = False  # Any text may stand above a header. Above cells, only a title may.


_SIGNATURES = (
    Signature(macrocell.HEADER, macrocell.read_macrocell, is_header=True),
    Signature(mcell.HEADER, mcell.read_mcell, is_header=True),
    Signature(life_10x.HEADER, life_10x.read_life_10x, is_header=True),
    Signature(rle.HEADER, rle.read_rle, is_header=True),
    Signature(life_10x.BLOCK, life_10x.read_life_10x),
    Signature(life_10x.PAIR, life_10x.read_life_10x),
    Signature(apgcode.START, apgcode.read_apgcode),
    Signature(plaintext.ROW, plaintext.read_plaintext),
    Signature(rle.RUNS, rle.read_rle),
)


def without_fences(text: str) -> str:
    """The text less a code fence or `[code]` tags around it. Lines keep their numbers."""
    if fence := _CLOSING_FENCE.search(text, max(len(text) - 100, 0)):
        text = text[: fence.start()]
    if fence := _OPENING_FENCE.search(text, 0, _SNIFF_LENGTH):
        text = _delete_spans(text, [fence.span(1)])
    return text


def detect_format(text: str) -> tuple[Reader, str]:
    """Returns the reader for a text, and the text less any title. Lines keep their numbers."""

    above: list[Span] = []
    for start, end in parsing.lines(text):
        for line, read, is_header in _SIGNATURES:
            if line.match(text, start, start + _SNIFF_LENGTH):
                return read, _delete_spans(text, above if is_header else _title_lines(text, above))
        if text[start] not in "#!":
            if header := _HEADER_IN_A_LINE.search(text, start, min(end, start + LONGEST_TITLE)):
                return rle.read_rle, _delete_spans(text, [*above, (start, header.start())])
            above.append((start, end))
    # Lines of bare symbols are a picture in the wrong letters, which RLE would run into one row.
    is_picture = len(above) > 1 and not _COUNT_OR_END.search(text, above[0][0], above[0][0] + _SNIFF_LENGTH)
    return plaintext.read_plaintext if is_picture else rle.read_rle, text


def _title_lines(text: str, lines: list[Span]) -> list[Span]:
    """The leading lines that are prose. One that may be cells or a rule is left for the reader to refuse."""
    for index, (start, end) in enumerate(lines):
        line = text[start : min(end, start + LONGEST_TITLE + 1)].rstrip()
        if not parsing.is_title(line):
            return lines[:index]
    return lines


def _delete_spans(text: str, spans: list[Span]) -> str:
    starts, ends = [0, *(end for _, end in spans)], [*(start for start, _ in spans), len(text)]
    return "".join(text[start:end] for start, end in zip(starts, ends, strict=True))
