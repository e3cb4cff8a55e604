"""Lines of text that Pillow sets into one texture.

pyglet's labels cannot share a batch with shapes, so they could not be drawn between them.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from arcade.gl import Context
from arcade.resources import resolve
from PIL import Image, ImageDraw, ImageFont

_SIDE = 2048
_MARGIN = 2
# Set larger and shrunk, since at its own size each letter is pushed to a whole pixel and spacing suffers.
_OVERSIZE = 3


class Slot(NamedTuple):
    """Where a line is in the atlas. Its middle is halfway up the capital letters."""

    x: int
    y: int
    width: int
    height: int


@cache
def _font(pixels: int, bold: bool) -> ImageFont.FreeTypeFont:
    name = f":system:fonts/ttf/Liberation/Liberation_Sans_{'Bold' if bold else 'Regular'}.ttf"
    return ImageFont.truetype(resolve(name), pixels * _OVERSIZE)


@lru_cache(maxsize=4096)
def line_width(text: str, pixels: int, bold: bool) -> float:
    return _font(pixels, bold).getlength(text) / _OVERSIZE


class Lettering:
    def __init__(self, context: Context, before_reuse: Callable[[], None]) -> None:
        self.texture = context.texture((_SIDE, _SIDE), components=1)
        self._before_reuse = before_reuse
        self._slots: dict[tuple[str, int, bool], Slot] = {}
        self._x = self._shelf_top = self._shelf_bottom = 0

    def slot(self, text: str, pixels: int, bold: bool) -> Slot:
        key = text, pixels, bold
        if key not in self._slots:
            slot = self._set(*key)
            self._slots[key] = slot
        return self._slots[key]

    def _set(self, text: str, pixels: int, bold: bool) -> Slot:
        width = min(round(line_width(text, pixels, bold)) + 2, _SIDE - 2 * _MARGIN)
        height = 2 * round(0.75 * pixels)
        large = Image.new("L", ((width + 2 * _MARGIN) * _OVERSIZE, (height + 2 * _MARGIN) * _OVERSIZE))
        start = (_MARGIN + 1) * _OVERSIZE, (_MARGIN + height // 2 + round(0.345 * pixels)) * _OVERSIZE
        ImageDraw.Draw(large).text(start, text, 255, _font(pixels, bold), anchor="ls")
        image = large.reduce(_OVERSIZE)
        x, y = self._allot(*image.size)
        self.texture.write(image.tobytes(), viewport=(x, y, *image.size))
        return Slot(x + _MARGIN, y + _MARGIN, width, height)

    def _allot(self, width: int, height: int) -> tuple[int, int]:
        if self._x + width > _SIDE:
            self._x, self._shelf_top = 0, self._shelf_bottom
        if self._shelf_top + height > _SIDE:
            self._before_reuse()
            self._slots.clear()
            self._x = self._shelf_top = self._shelf_bottom = 0
        self._x += width
        self._shelf_bottom = max(self._shelf_bottom, self._shelf_top + height)
        return self._x - width, self._shelf_top
