"""What RLE has no place for, kept in comment lines that other programs pass over.

    #C lifewake:1 blend smooth
    #C lifewake:1 colors 3r2b(17)w
    #C lifewake:1 health on
    #C lifewake:1 ages 4(0)(31)2(64)
    #C lifewake:1 hardy on

Colors and ages are runs over the cells in reading order. A color is its first letter, or a hue from 0 to 239.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from game.formats.draft import in_reading_order
from game.formats.rle_runs import LINE_WIDTH, value_lines
from game.formats.scanner import UNKNOWN, Alphabet, alphabet, as_bytes
from game.formats.text import Notify
from game.life.color.blends import BLENDS, DEFAULT_BLEND
from game.life.color.codes import HUES, LETTERS, WHITE
from game.life.health import HARDENING_AGE, MOST_HEALTH
from game.life.pattern import Pattern
from game.life.tiles.jit import kernel

VERSION = 1
_PREFIX = f"#C lifewake:{VERSION}"
_OURS = re.compile(r"\s*+lifewake:([0-9]{1,9}) ++(\w++) *+(.*)")
_KEYS = ("blend", "colors", "health", "ages", "hardy")
# Older cells are no harder, and ages that differ would make the runs short.
_OLDEST = HARDENING_AGE * (MOST_HEALTH - 1)
# On a large board lines grow, since many are slow to read. Golly splits one of 20,000 characters.
_CELLS_PER_WIDTH, _WIDEST = 400, 15_000

_NUMBERS = [f"({number})" for number in range(HUES)]
_LETTER_OF = {code: letter for letter, code in LETTERS.items()}
_COLOR_SYMBOLS = [_LETTER_OF.get(code) or _NUMBERS[code - 1] for code in range(1, WHITE + 1)]
_COLOR_LETTERS = alphabet({letter: code - 1 for letter, code in LETTERS.items()})
_NO_LETTERS = alphabet({})
_ZERO, _NINE, _OPEN, _CLOSE = b"09()"


def extra_lines(pattern: Pattern) -> Iterator[str]:
    """The lines for a pattern in reading order. A plain white one needs none."""
    if pattern.blend != DEFAULT_BLEND:
        yield f"{_PREFIX} blend {pattern.blend}"
    if (pattern.colors != WHITE).any():
        yield from _run_lines("colors", pattern.colors - 1, _COLOR_SYMBOLS)
    if pattern.ages is not None:
        yield f"{_PREFIX} health on"
        if pattern.ages.any():
            yield from _run_lines("ages", np.minimum(pattern.ages, _OLDEST).astype(np.uint8), _NUMBERS)
    if pattern.is_hardy:
        yield f"{_PREFIX} hardy on"


def with_extras(pattern: Pattern, notify: Notify) -> Pattern:
    """Moves our lines from a pattern's comments into the pattern itself."""
    comments: list[str] = []
    found: dict[str, list[str]] = defaultdict(list)
    for comment in pattern.caption.comments:
        ours = _OURS.fullmatch(comment)
        if not ours:
            comments.append(comment)
        else:
            found[ours[2] if int(ours[1]) <= VERSION and ours[2] in _KEYS else "newer"].append(ours[3])
    said = {key: "".join(parts).replace(" ", "") for key, parts in found.items()}

    if "colors" in said or "ages" in said:
        pattern = in_reading_order(pattern)  # Golly may have carried the lines into another format.
    if "newer" in said:
        notify("a newer Lifewake saved it; its cells are read, but not all of its colors and settings")
    if (blend := said.get("blend", pattern.blend)) not in BLENDS:
        notify(f"its blend {blend[:40]!r} is unknown, so it uses {DEFAULT_BLEND}")
        blend = DEFAULT_BLEND

    def values(key: str, letters: Alphabet, outcome: str) -> NDArray[np.uint8] | None:
        if key not in said:
            return None
        filled = np.empty(len(pattern.cells), np.uint8)
        if _read_values(as_bytes(said[key]), letters, filled):
            return filled
        notify(f"its lines of {key} do not fit its cells, perhaps after an edit elsewhere, so {outcome}")
        return None

    colors = values("colors", _COLOR_LETTERS, "the cells are white")
    ages = values("ages", _NO_LETTERS, "the cells are newborn")
    is_hardy = said.get("hardy") == "on"
    if ages is None and (is_hardy or said.get("health") == "on"):
        ages = np.zeros(len(pattern.cells), np.uint8)
    return replace(
        pattern,
        colors=pattern.colors if colors is None else colors + 1,
        ages=None if ages is None else ages.astype(np.int64),
        is_hardy=is_hardy,
        blend=blend,
        caption=replace(pattern.caption, comments=tuple(comments)),
    )


def _run_lines(key: str, values: NDArray[np.uint8], symbols: Sequence[str]) -> Iterator[str]:
    prefix = f"{_PREFIX} {key} "
    width = min(max(LINE_WIDTH - len(prefix), len(values) // _CELLS_PER_WIDTH), _WIDEST)
    return (prefix + line for line in value_lines(values, symbols, width))


@kernel
def _read_values(symbols: NDArray[np.uint8], letters: Alphabet, values: NDArray[np.uint8]) -> bool:
    """Fills in the values, and says whether the runs were sound and gave exactly that many."""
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
