"""Opens and saves patterns: finds the file, detects its format, and calls that format's module.

To add a format, give it a row in `_SIGNATURES` to read it, and one in `WRITERS` to save it.
"""

import difflib
import gzip
import os
import re
import sys
import warnings
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from game.disk import replace_file
from game.errors import LifewakeError
from game.formats import apgcode, life_10x, macrocell, parsing, plaintext, rle
from game.formats.library import library_files
from game.formats.parsing import LineError, Notify, PatternBuilder, fit_to_rule, in_reading_order, subset
from game.formats.pictures import write_gif, write_png
from game.formats.text import read_text
from game.jobs import finish
from game.life import limits
from game.life.color.blends import DEFAULT_BLEND
from game.life.color.codes import WHITE
from game.life.geometry.cells import Cell
from game.life.grid import Grid
from game.life.limits import MemoryLimit
from game.life.memory_check import check_pattern_fits
from game.life.pattern import Pattern
from game.life.rules.parsing import implied_blend
from game.life.rules.rule import LIFE, Rule
from game.resources import PATTERNS

Reader = Callable[[str, PatternBuilder], None]
Span = tuple[int, int]

_SNIFF_LENGTH = 10_000  # characters of a line that are enough to tell its format
_LONGEST_TITLE = 300
_MCELL = re.compile(r"#MCell", re.IGNORECASE)
_FENCE = re.compile(r"```\w*|\[code\]", re.IGNORECASE)
_CLOSING_FENCE = re.compile(r"(?:```|\[/code\])\s*+\Z", re.IGNORECASE)
_OPENING_TAG = re.compile(r"\s*+(\[code\])", re.IGNORECASE)
_HEADER_IN_A_LINE = re.compile(r"\bx ?= ?[0-9]+, ?y ?= ?[0-9]")
_WORD = re.compile(r"[ac-n][A-Za-z]{2}|[A-Za-z][ac-n][a-z]|[A-Za-z]{2}[ac-n]")  # with a letter that RLE lacks
_CELLS_OR_RULE = re.compile(r"[$=]|rule|[0-9]/[s0-9]", re.IGNORECASE)
_COUNT_OR_END = re.compile(r"[0-9!]")


class Signature(NamedTuple):
    """A line that only one format has, and that format's reader. A text's first such line decides."""

    line: re.Pattern[str]
    read: Reader
    is_header: bool = False  # Any text may stand above a header. Above cells, only a title may.


@dataclass(frozen=True)
class Writer:
    """A format that patterns can be saved in."""

    name: str
    suffixes: tuple[str, ...]
    write: Callable[[Pattern], str]
    about: str  # shown in the save dialog
    keeps_all: bool = False
    keeps_position: bool = False


_SIGNATURES = (
    Signature(macrocell.HEADER, macrocell.read_macrocell, is_header=True),
    Signature(life_10x.HEADER, life_10x.read_life_10x, is_header=True),
    Signature(rle.HEADER, rle.read_rle, is_header=True),
    Signature(life_10x.BLOCK, life_10x.read_life_10x),
    Signature(life_10x.PAIR, life_10x.read_life_10x),
    Signature(apgcode.START, apgcode.read_apgcode),
    Signature(plaintext.ROW, plaintext.read_plaintext),
    Signature(rle.RUNS, rle.read_rle),
)
RLE = Writer("RLE", (".rle",), rle.write_rle, "Keeps colors and the rule; opens in Golly", keeps_all=True)
WRITERS = (
    RLE,
    Writer(
        "Plaintext", (".cells",), plaintext.write_plaintext, "A picture of the live cells, without colors"
    ),
    Writer(
        "Life 1.06",
        (".lif", ".life"),
        life_10x.write_life_106,
        "A list of coordinates, without colors",
        keeps_position=True,
    ),
)
# Only for listing a folder. A file's format is detected from its content.
PATTERN_SUFFIXES = tuple(
    suffix + compression
    for suffix in (*(suffix for writer in WRITERS for suffix in writer.suffixes), ".mc", ".txt", ".apg")
    for compression in ("", ".gz")
)
STANDARD_INPUT = "-"

_GZIP_SUFFIX = ".gz"
_WRITERS_BY_SUFFIX = {suffix: writer for writer in WRITERS for suffix in writer.suffixes}
_IMAGE_WRITERS: dict[str, Callable[[Grid, Path], None]] = {
    ".png": write_png,
    ".gif": lambda grid, path: finish(write_gif(grid, path, 0)),
}


def read_pattern(
    source: str,
    notify: Notify = warnings.warn,
    rule: str | None = None,
    corner: Cell | None = None,
    memory_limit: MemoryLimit | None = None,
) -> Pattern:
    """Reads a file, a library name, an apgcode, or `-` for standard input. Errors name the source."""
    label = "standard input" if source == STANDARD_INPUT else source
    try:
        text = _read_source(source)
        return parse_pattern(
            text, lambda notice: notify(f"{label}: {notice}"), rule, corner=corner, memory_limit=memory_limit
        )
    except LifewakeError as error:
        raise LifewakeError(f"{label}: {error}") from None
    except OSError as error:
        raise LifewakeError(f"{label}: cannot read: {error.strerror}") from None
    except MemoryError:
        raise LifewakeError(f"{label}: this computer has too little free memory to read it") from None


def parse_pattern(
    text: str,
    notify: Notify,
    rule: str | None = None,
    *,
    corner: Cell | None = None,
    usual_rule: Rule = LIFE,
    memory_limit: MemoryLimit | None = None,
) -> Pattern:
    """Parses a text in any format. `rule` and `corner` override its own; `usual_rule` is the default."""
    read, text = _detect_format(text)
    read(text, builder := PatternBuilder(notify, rule, str(usual_rule), memory_limit))
    pattern = rle.apply_extra_lines(builder.pattern(), notify)
    if blend := rule and implied_blend(rule):
        pattern = replace(pattern, blend=blend)
    pattern = fit_to_rule(pattern if corner is None else pattern.placed(corner), notify)
    parsing.check_population(len(pattern.cells))
    check_pattern_fits(pattern, memory_limit)
    return pattern


def writer_for(path: Path) -> Writer | None:
    """The pattern format that a name asks for, with or without `.gz` after it."""
    return _WRITERS_BY_SUFFIX.get(Path(path.name.lower().removesuffix(_GZIP_SUFFIX)).suffix)


def check_destination(path: Path, suffixes: Collection[str] = (*_WRITERS_BY_SUFFIX, *_IMAGE_WRITERS)) -> None:
    """Raises if a board clearly cannot be saved at a path, so that no long run is wasted."""
    if path.suffix.lower() not in suffixes and not writer_for(path):
        raise LifewakeError(f"{path}: cannot tell the format; end the name with {' or '.join(suffixes)}")
    if not os.path.isdir(path.parent):  # noqa: PTH112 (Path.is_dir can raise)
        raise LifewakeError(f"{path}: cannot write: there is no folder {path.parent}")
    if os.path.isdir(path):  # noqa: PTH112
        raise LifewakeError(f"{path}: cannot write: it is a folder")
    if "\0" in path.name:
        raise LifewakeError(f"{path!r}: cannot write: a name cannot have a null character")
    if not os.access(Path(os.path.realpath(path)).parent, os.W_OK):
        raise LifewakeError(f"{path}: cannot write: its folder is not writable")


def write_grid(grid: Grid, path: Path, notify: Notify = warnings.warn) -> None:
    """Saves a pattern or a still picture, as the path's extension says."""
    check_destination(path)
    if write_image := _IMAGE_WRITERS.get(path.suffix.lower()):
        write_image(grid, path)
    else:
        write_pattern(grid.pattern(), path, notify)


def write_pattern(pattern: Pattern, path: Path, notify: Notify = warnings.warn) -> None:
    """Saves a pattern in the format that the path's extension names."""
    check_destination(path, _WRITERS_BY_SUFFIX)
    notices: list[str] = []
    try:
        content = pattern_text(pattern, writer_for(path) or RLE, notices.append).encode(errors="replace")
    except LifewakeError as error:
        raise LifewakeError(f"{path}: {error}") from None
    if len(content) > limits.MAX_TEXT_BYTES or len(pattern.cells) > limits.MAX_LIVE_CELLS:
        notices.append("it is saved, but is past the limits of what Lifewake can open again")
    replace_file(path, gzip.compress(content, 6, mtime=0) if path.suffix.lower() == _GZIP_SUFFIX else content)
    for notice in notices:
        notify(f"{path}: {notice}")


def pattern_text(pattern: Pattern, writer: Writer, notify: Notify) -> str:
    """Writes a pattern as text, with a notice of whatever the format cannot keep."""
    if writer.keeps_all:
        return writer.write(in_reading_order(pattern))
    lost = _losses(pattern, writer)
    living = pattern if pattern.decay is None else subset(pattern, pattern.decay == 0)
    text = writer.write(in_reading_order(living))
    if lost:
        listed = " or ".join(filter(None, (", ".join(lost[:-1]), lost[-1])))
        notify(f"{writer.name} cannot keep {listed}; RLE can")
    if pattern.rule != LIFE:
        notify(f"{writer.name} has no place for the rule {pattern.rule}, so other programs may miss its line")
    return text


def compile_readers() -> None:
    """Calls each reader's kernel once, so that it is compiled before play begins."""
    for text in ("#C lifewake:1 colors r\no!", "0 0", "[M2]\n*$"):
        parse_pattern(text, print)


def _losses(pattern: Pattern, writer: Writer) -> list[str]:
    is_moved = len(pattern.cells) and (pattern.rule.extent or pattern.cells.min(axis=0).any())
    has = {
        "the colors": (pattern.colors != WHITE).any(),
        "the blend": pattern.blend != DEFAULT_BLEND,
        "the dying cells": pattern.decay is not None and pattern.decay.any(),
        "health": pattern.ages is not None,
        "hardy cells": pattern.is_hardy,
        "the position": is_moved and not writer.keeps_position,
        "the generation": pattern.generation,
    }
    return [what for what, is_there in has.items() if is_there]


def _read_source(source: str) -> str:
    if source == STANDARD_INPUT:
        if sys.stdin is None:
            raise LifewakeError("it is closed")
        return read_text(sys.stdin.buffer)
    path, name = Path(source), "-".join(source.lower().split())
    # os.path, since Path's own tests raise for a name that is too long, as an apgcode may be.
    if not os.path.isfile(source):  # noqa: PTH113
        if apgcode.START.match(source):
            return source
        if name in library_files():
            path = library_files()[name]
        elif not source or not path.exists():
            near = difflib.get_close_matches(name, library_files(), n=1)
            hint = f"; did you mean {near[0]}?" if near else ""
            raise LifewakeError(f"no such file or library pattern{hint}")
    if path.is_relative_to(PATTERNS):  # The game's own files are plain UTF-8.
        return path.read_text("utf-8", errors="replace")
    with path.open("rb") as file:
        return read_text(file)


def _detect_format(text: str) -> tuple[Reader, str]:
    """Returns the reader for a text, and the text less any title or code fence. Lines keep their numbers."""
    if fence := _CLOSING_FENCE.search(text, max(len(text) - 100, 0)):
        text = text[: fence.start()]
    if tag := _OPENING_TAG.match(text, 0, _SNIFF_LENGTH):
        text = _delete_spans(text, [tag.span(1)])

    above: list[Span] = []
    for start, end in parsing.lines(text):
        if _MCELL.match(text, start):
            raise LineError(text, start, "this is an MCell file; save it as RLE in Golly")
        for line, read, is_header in _SIGNATURES:
            if line.match(text, start, start + _SNIFF_LENGTH):
                return read, _delete_spans(text, above if is_header else _title_lines(text, above))
        if text[start] not in "#!":
            if header := _HEADER_IN_A_LINE.search(text, start, min(end, start + _LONGEST_TITLE)):
                return rle.read_rle, _delete_spans(text, [*above, (start, header.start())])
            above.append((start, end))
    # Lines of bare symbols are a picture in the wrong letters, which RLE would run into one row.
    is_picture = len(above) > 1 and not _COUNT_OR_END.search(text, above[0][0], above[0][0] + _SNIFF_LENGTH)
    return plaintext.read_plaintext if is_picture else rle.read_rle, text


def _title_lines(text: str, lines: list[Span]) -> list[Span]:
    """The leading lines that are prose. One that may be cells or a rule is left for the reader to refuse."""
    for index, (start, end) in enumerate(lines):
        line = text[start : min(end, start + _LONGEST_TITLE + 1)].rstrip()
        is_prose = len(line) <= _LONGEST_TITLE and _WORD.search(line) and not _CELLS_OR_RULE.search(line)
        if not (is_prose or _FENCE.fullmatch(line)):
            return lines[:index]
    return lines


def _delete_spans(text: str, spans: list[Span]) -> str:
    starts, ends = [0, *(end for _, end in spans)], [*(start for start, _ in spans), len(text)]
    return "".join(text[start:end] for start, end in zip(starts, ends, strict=True))
