"""A cell's color as one byte: 0 is dead, 1 to 240 go round a painter's wheel from red, 241 is white."""

from functools import cache

from game.errors import LifewakeError

DEAD = 0
HUES = 240
WHITE = HUES + 1
CODE_COUNT = WHITE + 1

HUE_NAMES = ("red", "orange", "yellow", "green", "blue", "violet")
HUES_PER_NAME = HUES // len(HUE_NAMES)
NAMES = (*HUE_NAMES, "white")
CODES = {name: 1 + index * HUES_PER_NAME for index, name in enumerate(HUE_NAMES)} | {"white": WHITE}
LETTERS = {name[0]: code for name, code in CODES.items()}

Rgb = tuple[int, int, int]

BACKGROUND: Rgb = (0x0B, 0x10, 0x20)
_WHITE: Rgb = (0xE6, 0xEC, 0xF5)
_HUES = [bytes.fromhex(digits) for digits in ("FF5470", "FF9F43", "FFE45E", "3DDC97", "4DA3FF", "B57BFF")]


def code_of(name: str) -> int:
    """The byte for a color's name."""
    if name not in NAMES:
        raise LifewakeError(f"unknown color {name!r}; choose from {', '.join(NAMES)}")
    return CODES[name]


@cache
def name_of(code: int) -> str:
    """The name nearest to a live cell's color. Halfway between two, it is the mixed one."""
    if code == WHITE:
        return "white"
    index, past = divmod(code - 1, HUES_PER_NAME)
    is_primary = index % 2 == 0
    if 2 * past > HUES_PER_NAME or (2 * past == HUES_PER_NAME and is_primary):
        index += 1
    return HUE_NAMES[index % len(HUE_NAMES)]


def _rgb_of(code: int) -> Rgb:
    if code in (DEAD, WHITE):
        return _WHITE if code == WHITE else BACKGROUND
    index, past = divmod(code - 1, HUES_PER_NAME)
    ends = zip(_HUES[index], _HUES[(index + 1) % len(_HUES)], strict=True)
    red, green, blue = (round(a + (b - a) * past / HUES_PER_NAME) for a, b in ends)
    return red, green, blue


PALETTE = tuple(map(_rgb_of, range(CODE_COUNT)))  # by color code; a dead cell has the background's
