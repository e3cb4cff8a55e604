"""Colors and the blend, kept in RLE comment lines that other programs pass over.

    #C lifewake:1 blend wheel
    #C lifewake:1 colors 3r2b(17)w

Colors are runs over the live cells in reading order: a color's first letter, or a hue from 0 to 239.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from game.formats.rle_runs import counted
from game.formats.text import Notify
from game.life.blends import BLENDS, DEFAULT_BLEND
from game.life.colors import HUES, LETTERS, WHITE
from game.life.geometry import Colors
from game.life.pattern import Pattern

VERSION = 1
BLEND_PREFIX = f"lifewake:{VERSION} blend "
COLORS_PREFIX = f"lifewake:{VERSION} colors "

_OURS = re.compile(r"lifewake:([0-9]{1,9}) +(\w+) *(.*)")
_SYMBOLS = {code: f"({code - 1})" for code in range(1, HUES + 1)} | {code: s for s, code in LETTERS.items()}
_CODES = {f"({hue})": hue + 1 for hue in range(HUES)} | LETTERS
_RUN = re.compile(r"([0-9]{0,9})(\([0-9]+\)|.)")


def color_runs(colors: Colors) -> Iterator[str]:
    """The runs to write, one by one. All white needs none."""
    if (colors == WHITE).all():
        return
    starts = np.flatnonzero(np.diff(colors, prepend=0))
    lengths = np.diff(starts, append=len(colors))
    for code, length in zip(colors[starts].tolist(), lengths.tolist(), strict=True):
        yield counted(length, _SYMBOLS[code])


def with_saved_colors(pattern: Pattern, notify: Notify) -> Pattern:
    """Moves our lines from a pattern's comments into its colors and blend."""
    comments, runs, blend, has_newer = [], [], DEFAULT_BLEND, False
    for comment in pattern.caption.comments:
        ours = _OURS.fullmatch(comment.strip())
        if ours and int(ours[1]) > VERSION:
            has_newer = True
        elif ours and ours[2] == "colors":
            runs.append(ours[3].replace(" ", ""))
        elif ours and ours[2] == "blend":
            blend = ours[3]
        else:
            comments.append(comment)

    if has_newer:
        notify("a newer Lifewake saved it; its cells are read, but not its colors and settings")
    if blend not in BLENDS:
        notify(f"its blend {blend!r} is unknown, so it uses {DEFAULT_BLEND}")
        blend = DEFAULT_BLEND
    colors = _read_colors("".join(runs), len(pattern.cells)) if runs else pattern.colors
    if colors is None:
        notify(
            "its color lines do not fit its cells, perhaps after an edit elsewhere, so the cells are white"
        )
        colors = pattern.colors
    return replace(
        pattern, colors=colors, blend=blend, caption=replace(pattern.caption, comments=tuple(comments))
    )


def _read_colors(text: str, population: int) -> Colors | None:
    codes = bytearray()
    counts: list[int] = []
    for run in _RUN.finditer(text):
        if run[2] not in _CODES or len(counts) == population:
            return None
        codes.append(_CODES[run[2]])
        counts.append(int(run[1] or 1))
    return (
        np.repeat(np.frombuffer(codes, np.uint8), np.array(counts, np.int64))
        if sum(counts) == population
        else None
    )
