"""Each hue's glyph. They mix as the paints do, and forms.glsl draws them."""

from game.life.color.codes import CODE_COUNT, name_of

_DASH, _UPRIGHT, _RING = 1, 2, 4
_BY_NAME = {
    "red": _DASH,
    "orange": _DASH | _UPRIGHT,
    "yellow": _UPRIGHT,
    "green": _UPRIGHT | _RING,
    "blue": _RING,
    "violet": _RING | _DASH,
    "white": 0,
}

STROKES = bytes([0, *(_BY_NAME[name_of(code)] for code in range(1, CODE_COUNT))])  # by color code
