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
