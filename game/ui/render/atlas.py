"""One texture that holds every line of text and every picture, so that they share a batch with shapes."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from arcade.gl import Context
from PIL import Image

_SIDE = 2048
_MARGIN = 2  # clear pixels round each image, since a shape reaches a pixel past its edge
LARGEST_SIDE = _SIDE - 2 * _MARGIN


class Slot(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Atlas:
    """It fills shelf by shelf, and starts again when it is full."""

    def __init__(self, context: Context, before_reuse: Callable[[], None]) -> None:
        self.texture = context.texture((_SIDE, _SIDE), filter=(context.NEAREST,) * 2)
        self._before_reuse = before_reuse
        self._slots: dict[Hashable, Slot] = {}
        self._x = self._shelf_top = self._shelf_bottom = 0

    def slot(self, key: Hashable, paint: Callable[[], Image.Image]) -> Slot:
        """Where an image is. `paint` makes it, with premultiplied alpha, unless it is there already."""
        slot = self._slots.get(key)
        if slot is None:
            slot = self._slots[key] = self._add(paint())
        return slot

    def _add(self, image: Image.Image) -> Slot:
        width, height = (min(side, LARGEST_SIDE) for side in image.size)
        padded = image.crop((-_MARGIN, -_MARGIN, width + _MARGIN, height + _MARGIN))
        x, y = self._allot(*padded.size)
        self.texture.write(padded.tobytes(), viewport=(x, y, *padded.size))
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
