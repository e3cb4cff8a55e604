"""The colors of everything on screen."""

from game.life.colors import CODE_COUNT, DEAD, HUE_NAMES, HUES_PER_NAME, WHITE

Color = tuple[float, float, float, float]


def _hex(digits: str) -> Color:
    red, green, blue = bytes.fromhex(digits)
    return red / 255, green / 255, blue / 255, 1.0


def faded(color: Color, opacity: float) -> Color:
    return color[0], color[1], color[2], color[3] * opacity


def mixed(first: Color, second: Color, share: float) -> Color:
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue, alpha


CLEAR: Color = (0.0, 0.0, 0.0, 0.0)
BACKGROUND = _hex("0B1020")
PANEL = _hex("141B31")
EDGE = _hex("27314F")
RAISED = _hex("202A48")
GRID_LINE = _hex("1C2440")
WALL = _hex("2A3556")
WALL_EDGE = _hex("47568A")
CRATE = _hex("3A3040")
CRATE_EDGE = _hex("D9B384")
TEXT = _hex("E6ECF5")
DIM = _hex("8C98B8")
ACCENT = _hex("6FF2FF")

HUES = RED, ORANGE, YELLOW, GREEN, BLUE, VIOLET = tuple(
    map(_hex, ("FF5470", "FF9F43", "FFE45E", "3DDC97", "4DA3FF", "B57BFF"))
)


WORLD_ACCENTS = {1: GREEN, 2: ORANGE, 3: BLUE, 4: VIOLET, 5: RED}


def _cell_color(code: int) -> Color:
    if code in (DEAD, WHITE):
        return TEXT if code == WHITE else CLEAR
    index, past = divmod(code - 1, HUES_PER_NAME)
    return mixed(HUES[index], HUES[(index + 1) % len(HUE_NAMES)], past / HUES_PER_NAME)


CELLS = tuple(map(_cell_color, range(CODE_COUNT)))  # by color code
