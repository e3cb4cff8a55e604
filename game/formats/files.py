"""Opening whatever the user named as a pattern, and saving one."""

import difflib
import gzip
import os
import re
import sys
import warnings
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from game.disk import replace_file
from game.errors import LifewakeError
from game.formats import apgcode, life_10x, macrocell, parsing, plaintext, rle
from game.formats.library import library_files
from game.formats.parsing import PatternBuilder, fitted, in_reading_order, only
from game.formats.pictures import write_gif, write_png
from game.formats.plaintext import read_plaintext
from game.formats.rle import read_rle, with_extras
from game.formats.text import LineError, Notify, read_text
from game.jobs import finish
from game.life import limits
from game.life.color.blends import DEFAULT_BLEND
from game.life.color.codes import WHITE
from game.life.geometry.cells import Cell
from game.life.grid import Grid
from game.life.pattern import Pattern
from game.life.rules.parsing import implied_blend
from game.life.rules.rule import LIFE, Rule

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


@dataclass(frozen=True)
class Writer:
    name: str
    suffixes: tuple[str, ...]
    write: Callable[[Pattern], str]
    about: str  # for someone choosing among them
    keeps_all: bool = False
    keeps_position: bool = False


_SIGNS = (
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
# Only for listing a folder. What a file holds is told from its content.
PATTERN_SUFFIXES = tuple(
    suffix + packing
    for suffix in (*(suffix for writer in WRITERS for suffix in writer.suffixes), ".mc", ".txt", ".apg")
    for packing in ("", ".gz")
)


STANDARD_INPUT = "-"

_PACKED = ".gz"
_WRITERS = {suffix: writer for writer in WRITERS for suffix in writer.suffixes}
_PAINTERS: dict[str, Callable[[Grid, Path], None]] = {
    ".png": write_png,
    ".gif": lambda grid, path: finish(write_gif(grid, path, 0)),
}


def parse_pattern(
    text: str, notify: Notify, rule: str | None = None, *, corner: Cell | None = None, usual_rule: Rule = LIFE
) -> Pattern:
    """The pattern in a text. `rule` and `corner` override its own, and `usual_rule` serves if it has none."""
    read, text = recognized(text, _SIGNS)
    read(text, draft := PatternBuilder(notify, rule, str(usual_rule)))
    pattern = with_extras(draft.pattern(), notify)
    if blend := rule and implied_blend(rule):
        pattern = replace(pattern, blend=blend)
    return fitted(pattern if corner is None else pattern.placed(corner), notify)


def pattern_text(pattern: Pattern, writer: Writer, notify: Notify) -> str:
    """The text to save, with a notice of whatever the format cannot keep."""
    if writer.keeps_all:
        return writer.write(in_reading_order(pattern))
    lost = _losses(pattern, writer)
    living = pattern if pattern.decay is None else only(pattern, pattern.decay == 0)
    text = writer.write(in_reading_order(living))
    if lost:
        listed = " or ".join(filter(None, (", ".join(lost[:-1]), lost[-1])))
        notify(f"{writer.name} cannot keep {listed}; RLE can")
    if pattern.rule != LIFE:
        notify(f"{writer.name} has no place for the rule {pattern.rule}, so other programs may miss its line")
    return text


def exercise_readers() -> None:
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


def read_pattern(
    source: str, notify: Notify = warnings.warn, rule: str | None = None, corner: Cell | None = None
) -> Pattern:
    """The pattern in a file, under a library name, in an apgcode, or on standard input."""
    label = "standard input" if source == STANDARD_INPUT else source
    try:
        return parse_pattern(
            _text_of(source), lambda notice: notify(f"{label}: {notice}"), rule, corner=corner
        )
    except LifewakeError as error:
        raise LifewakeError(f"{label}: {error}") from None
    except OSError as error:
        raise LifewakeError(f"{label}: cannot read: {error.strerror}") from None
    except MemoryError:
        raise LifewakeError(f"{label}: this computer has too little free memory to read it") from None


def writer_for(path: Path) -> Writer | None:
    """The pattern format that a name asks for, with or without `.gz` after it."""
    return _WRITERS.get(Path(path.name.lower().removesuffix(_PACKED)).suffix)


def check_destination(path: Path, suffixes: Collection[str] = (*_WRITERS, *_PAINTERS)) -> None:
    """Raises if a board clearly cannot be saved there, before any long work is spent on it."""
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
    if paint := _PAINTERS.get(path.suffix.lower()):
        paint(grid, path)
    else:
        write_pattern(grid.pattern(), path, notify)


def write_pattern(pattern: Pattern, path: Path, notify: Notify = warnings.warn) -> None:
    check_destination(path, _WRITERS)
    notices: list[str] = []
    try:
        content = pattern_text(pattern, writer_for(path) or WRITERS[0], notices.append).encode(
            errors="replace"
        )
    except LifewakeError as error:
        raise LifewakeError(f"{path}: {error}") from None
    if len(content) > limits.MAX_TEXT_BYTES or len(pattern.cells) > limits.MAX_LIVE_CELLS:
        notices.append("it is saved, but is past the limits of what Lifewake can open again")
    replace_file(path, gzip.compress(content, 6, mtime=0) if path.suffix.lower() == _PACKED else content)
    for notice in notices:
        notify(f"{path}: {notice}")


def _text_of(source: str) -> str:
    if source == STANDARD_INPUT:
        if sys.stdin is None:
            raise LifewakeError("it is closed")
        return read_text(sys.stdin.buffer)
    # os.path, since Path's own tests raise for a name that is too long, as an apgcode may be.
    if not os.path.isfile(source) and apgcode.START.match(source):  # noqa: PTH113
        return source
    with _path_of(source).open("rb") as file:
        return read_text(file)


def _path_of(source: str) -> Path:
    path, name = Path(source), "-".join(source.lower().split())
    if name in library_files() and not path.is_file():
        return library_files()[name]
    if not source or not path.exists():
        near = difflib.get_close_matches(name, library_files(), n=1)
        raise LifewakeError(
            "no such file or library pattern" + (f"; did you mean {near[0]}?" if near else "")
        )
    return path


def recognized(text: str, signs: Sequence[Signature]) -> tuple[Reader, str]:
    """The reader for a text, and the text with any title blanked, so that lines keep their numbers."""
    if fence := _CLOSING_FENCE.search(text, max(len(text) - 100, 0)):
        text = text[: fence.start()]
    if tag := _OPENING_TAG.match(text, 0, _GLANCE):
        text = _without(text, [tag.span(1)])

    above: list[Span] = []
    for start, end in parsing.lines(text):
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
