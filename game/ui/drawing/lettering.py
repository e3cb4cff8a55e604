"""Lines of text, set by Pillow.

pyglet's labels cannot share a batch with shapes, so they could not be drawn between them.
"""

from functools import cache, lru_cache

from arcade.resources import resolve
from PIL import Image, ImageDraw, ImageFont

from game.ui.drawing.atlas import LARGEST_SIDE

# Set larger and shrunk, since at its own size each letter is pushed to a whole pixel and spacing suffers.
_OVERSIZE = 3


@cache
def _font(pixels: int, bold: bool) -> ImageFont.FreeTypeFont:
    name = f":system:fonts/ttf/Liberation/Liberation_Sans_{'Bold' if bold else 'Regular'}.ttf"
    return ImageFont.truetype(resolve(name), pixels * _OVERSIZE)


@lru_cache(maxsize=4096)
def line_width(text: str, pixels: int, bold: bool) -> float:
    return _font(pixels, bold).getlength(text) / _OVERSIZE


def set_line(text: str, pixels: int, bold: bool) -> Image.Image:
    """White letters. The image's middle is halfway up the capitals, and its height is even."""
    width, height = min(round(line_width(text, pixels, bold)) + 2, LARGEST_SIDE), 2 * round(0.75 * pixels) + 2
    large = Image.new("L", (width * _OVERSIZE, height * _OVERSIZE))
    start = _OVERSIZE, (height // 2 + round(0.345 * pixels)) * _OVERSIZE
    ImageDraw.Draw(large).text(start, text, 255, _font(pixels, bold), anchor="ls")
    return Image.merge("RGBa", [large.reduce(_OVERSIZE)] * 4)
