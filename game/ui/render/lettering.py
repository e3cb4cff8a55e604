"""Lines of text, set by Pillow.

pyglet's labels cannot share a batch with shapes, so they could not be drawn between them.
"""

from functools import cache, lru_cache
from itertools import accumulate, zip_longest

from arcade.resources import resolve
from PIL import Image, ImageDraw, ImageFont

from game.ui.render.atlas import LARGEST_SIDE

# Set larger and shrunk, since at its own size each letter is pushed to a whole pixel and spacing suffers.
_OVERSIZE = 3


@cache
def _font(pixels: int, bold: bool) -> ImageFont.FreeTypeFont:
    name = f":system:fonts/ttf/Liberation/Liberation_Sans_{'Bold' if bold else 'Regular'}.ttf"
    return ImageFont.truetype(resolve(name), pixels * _OVERSIZE)


@lru_cache(maxsize=4096)
def _letter(character: str, pixels: int, bold: bool) -> tuple[Image.Image, int, int]:
    """Its ink, and where that starts from the pen. A counter's new line then costs only some pasting."""
    font = _font(pixels, bold)
    left, top, right, bottom = map(int, font.getbbox(character, anchor="ls"))
    ink = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(ink).text((-left, -top), character, 255, font, anchor="ls")
    return ink, left, top


@lru_cache(maxsize=16384)
def _advance(character: str, following: str, pixels: int, bold: bool) -> float:
    """How far the pen moves, with the kerning of the pair."""
    font = _font(pixels, bold)
    return font.getlength(character + following) - font.getlength(following)


def _pen_stops(text: str, pixels: int, bold: bool) -> list[float]:
    """Where each letter starts, and where the last one ends."""
    pairs = zip_longest(text, text[1:], fillvalue="")
    return list(accumulate((_advance(*pair, pixels, bold) for pair in pairs), initial=0.0))


@lru_cache(maxsize=4096)
def line_width(text: str, pixels: int, bold: bool) -> float:
    return _pen_stops(text, pixels, bold)[-1] / _OVERSIZE


def set_line(text: str, pixels: int, bold: bool) -> Image.Image:
    """White letters. The image's middle is halfway up the capitals, and its height is even."""
    width, height = min(round(line_width(text, pixels, bold)) + 2, LARGEST_SIDE), 2 * round(0.75 * pixels) + 2
    large = Image.new("L", (width * _OVERSIZE, height * _OVERSIZE))
    baseline = (height // 2 + round(0.345 * pixels)) * _OVERSIZE
    for character, pen in zip(text, _pen_stops(text, pixels, bold), strict=False):
        ink, left, top = _letter(character, pixels, bold)
        large.paste(255, (_OVERSIZE + round(pen) + left, baseline + top), ink)
    return Image.merge("RGBa", [large.reduce(_OVERSIZE)] * 4)
