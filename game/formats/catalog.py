"""Every pattern format: how it is told from its text, and what it can keep. A new one is added here."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.formats import apgcode, comments, life_10x, macrocell, plaintext, rle
from game.formats.draft import Draft, fitted, in_reading_order, only
from game.formats.rle_extras import with_extras
from game.formats.text import LineError, Notify
from game.life.blends import DEFAULT_BLEND
from game.life.colors import WHITE
from game.life.geometry import Cell
from game.life.pattern import Pattern
from game.life.rule_text import implied_blend
from game.life.rules import LIFE, Rule


class Sign(NamedTuple):
    """The start of a line that only one format has. The first such line in a text decides."""

    line: re.Pattern[str]
    read: Callable[[str, Draft], None]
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
    Sign(macrocell.HEADER, macrocell.read_macrocell, is_header=True),
    Sign(life_10x.HEADER, life_10x.read_life_10x, is_header=True),
    Sign(rle.HEADER, rle.read_rle, is_header=True),
    Sign(life_10x.BLOCK, life_10x.read_life_10x),
    Sign(life_10x.PAIR, life_10x.read_life_10x),
    Sign(apgcode.START, apgcode.read_apgcode),
    Sign(plaintext.ROW, plaintext.read_plaintext),
    Sign(rle.RUNS, rle.read_rle),
)
RLE = Writer("RLE", (".rle",), rle.write_rle, "Keeps everything, and opens in Golly", keeps_all=True)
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

_MCELL = re.compile(r"(?i:#MCell)")
_COUNT_OR_END = re.compile(r"[0-9!]")
_GLANCE = 10_000  # characters of a line that are enough to tell its format
_LONGEST_TITLE = 300
# Words or a code fence, with nothing to suggest a damaged row of cells or a rule that would be missed.
_TITLE = re.compile(r"```\w*|(?![^$]*\$)(?!(?i:rule))(?=.*?[ac-nA-Z][a-z]{2}|.*?[A-Za-z]{2}[ac-n]).*")
_CLOSING_FENCE = re.compile(r"(?:```|\[/code\])\s*+\Z", re.IGNORECASE)


def parse_pattern(
    text: str, notify: Notify, rule: str | None = None, *, corner: Cell | None = None, usual_rule: Rule = LIFE
) -> Pattern:
    """The pattern in a text. `rule` and `corner` override its own, and `usual_rule` serves if it has none."""
    read, text = _recognized(text)
    read(text, draft := Draft(notify, rule, str(usual_rule)))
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


def _recognized(text: str) -> tuple[Callable[[str, Draft], None], str]:
    """The reader for a text, and the text with any title blanked, so that lines keep their numbers."""
    if fence := _CLOSING_FENCE.search(text, max(len(text) - 100, 0)):
        text = text[: fence.start()]
    above = []
    for start, end in comments.lines(text):
        if _MCELL.match(text, start):
            raise LineError(text, start, "this is an MCell file; save it as RLE in Golly")
        if sign := next((each for each in _SIGNS if each.line.match(text, start, start + _GLANCE)), None):
            break
        if text[start] not in "#!":
            above.append((start, end))
    else:
        # Lines of bare symbols are a picture in the wrong letters, which RLE would run into one row.
        is_picture = len(above) > 1 and not _COUNT_OR_END.search(text, above[0][0], above[0][0] + _GLANCE)
        return plaintext.read_plaintext if is_picture else rle.read_rle, text

    kept, last = [], 0
    for start, end in above:
        if not sign.is_header and not (end - start <= _LONGEST_TITLE and _TITLE.fullmatch(text, start, end)):
            break
        kept.append(text[last:start])
        last = end
    return sign.read, "".join([*kept, text[last:]])
