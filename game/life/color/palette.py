"""What each color code looks like, in the window and in pictures."""

from game.life.color.codes import CODE_COUNT, DEAD, HUES_PER_NAME, WHITE

Rgb = tuple[int, int, int]

BACKGROUND: Rgb = (0x0B, 0x10, 0x20)
_WHITE: Rgb = (0xE6, 0xEC, 0xF5)
_HUES = [bytes.fromhex(digits) for digits in ("FF5470", "FF9F43", "FFE45E", "3DDC97", "4DA3FF", "B57BFF")]


def _rgb_of(code: int) -> Rgb:
    if code in (DEAD, WHITE):
        return _WHITE if code == WHITE else BACKGROUND
    index, past = divmod(code - 1, HUES_PER_NAME)
    ends = zip(_HUES[index], _HUES[(index + 1) % len(_HUES)], strict=True)
    red, green, blue = (round(a + (b - a) * past / HUES_PER_NAME) for a, b in ends)
    return red, green, blue


PALETTE = tuple(map(_rgb_of, range(CODE_COUNT)))  # by color code; a dead cell has the background's
