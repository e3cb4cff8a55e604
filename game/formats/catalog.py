"""Every pattern format: how it is told from its text, and what it can keep. A new one is added here."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from game.formats import apgcode, life_10x, macrocell, plaintext, rle
from game.formats.draft import PatternBuilder, fitted, in_reading_order, only
from game.formats.format_detection import Signature, recognized
from game.formats.rle_extras import with_extras
from game.formats.text import Notify
from game.life.color.blends import DEFAULT_BLEND
from game.life.color.codes import WHITE
from game.life.geometry.cells import Cell
from game.life.pattern import Pattern
from game.life.rules.parsing import implied_blend
from game.life.rules.rule import LIFE, Rule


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
