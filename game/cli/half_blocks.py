"""A picture as lines of text, with two dots to a character."""

import os
from enum import Enum, auto
from functools import cache
from itertools import groupby, product

import numpy as np
from numpy.typing import NDArray

from game.life.color.palette import BACKGROUND, PALETTE
from game.life.geometry.cells import Colors

_BLOCKS, _PLAIN_BLOCKS = " ▀▄█", " '.:"  # for neither dot, the upper, the lower and both
_SHADES = 8
_RESET = "\x1b[0m"
# Of a terminal's 256 colors the first few follow its theme. A cube and a row of grays come after.
_FIRST_FIXED_COLOR = 16
_FIXED_COLORS = np.array(
    [*product((0, 95, 135, 175, 215, 255), repeat=3), *((gray,) * 3 for gray in range(8, 239, 10))]
)


class ColorDepth(Enum):
    """How many colors a terminal has."""

    EIGHT_BIT = auto()
    TRUE_COLOR = auto()


class HalfBlocks:
    """Draws with the best colors and characters that the terminal has."""

    def __init__(self, encoding: str) -> None:
        self._blocks = (
            _BLOCKS if _BLOCKS.encode(encoding, "ignore").decode(encoding) == _BLOCKS else _PLAIN_BLOCKS
        )
        self._depth: ColorDepth | None = ColorDepth.EIGHT_BIT
        if os.environ.get("NO_COLOR"):
            self._depth = None
        elif os.environ.get("COLORTERM", "").lower() in ("truecolor", "24bit") or "WT_SESSION" in os.environ:
            self._depth = ColorDepth.TRUE_COLOR

    def lines(self, colors: Colors, brightness: NDArray[np.uint8]) -> list[str]:
        """Turns a picture with an even number of rows into lines of text."""
        inks = (colors.astype(int) * _SHADES + brightness // (256 // _SHADES)).tolist()
        return [self._line(upper, lower) for upper, lower in zip(inks[::2], inks[1::2], strict=True)]

    def _line(self, uppers: list[int], lowers: list[int]) -> str:
        parts, last_style = [], ""
        for (upper, lower), run in groupby(zip(uppers, lowers, strict=True)):
            block, front, back = bool(upper) + 2 * bool(lower), upper or lower, 0
            if self._depth and self._blocks == _BLOCKS and upper and lower and upper != lower:
                block, back = 1, lower
            style = _style(front, back, self._depth) if self._depth else ""
            parts.append((style if style != last_style else "") + self._blocks[block] * len(list(run)))
            last_style = style
        return "".join(parts) + (_RESET if self._depth else "")


def _style(front: int, back: int, depth: ColorDepth) -> str:
    return f"\x1b[{_code(front, True, depth)};{_code(back, False, depth)}m"


@cache
def _code(ink: int, is_front: bool, depth: ColorDepth) -> str:
    color, shade = divmod(ink, _SHADES)
    ends = zip(BACKGROUND, PALETTE[color], strict=True)
    rgb = [dark + (lit - dark) * (shade + 1) // _SHADES for dark, lit in ends]
    if depth == ColorDepth.EIGHT_BIT:
        return f"{38 if is_front else 48};5;{_nearest_of_256(rgb)}"
    return f"{38 if is_front else 48};2;{';'.join(map(str, rgb))}"


def _nearest_of_256(rgb: list[int]) -> int:
    return _FIRST_FIXED_COLOR + int(np.square(_FIXED_COLORS - rgb).sum(axis=1).argmin())
