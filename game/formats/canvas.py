"""Painting a board as the window shows it: rounded cells that glow on the dark."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter

from game.errors import LifewakeError
from game.formats.framing import DotFrame
from game.formats.pixel_layout import pixel_layout_of
from game.life.color.palette import BACKGROUND, PALETTE
from game.life.geometry.cells import Area, Colors
from game.life.geometry.lattice import Lattice
from game.life.grid import Grid

_ELBOW_ROOM = 6  # dots
_MOST_DOTS_WHEN_ALONE = 9
_GLOW, _GLOW_RADIUS, _GLOW_DETAIL = 0.42, 0.7, 4
_WAKE, _WAKE_KEPT, _FAINTEST_WAKE = 0.13, 0.62, 5
# All is painted as light, which is added to the background last.
_LIGHT = bytes(channel - dark for rgb in PALETTE for channel, dark in zip(rgb, BACKGROUND, strict=True))


class Canvas:
    """Paints one area, again and again if need be. Cells of the earlier pictures leave a wake."""

    def __init__(self, area: Area, lattice: Lattice, most_pixels: int) -> None:
        if area.width < 1 or area.height < 1:
            raise LifewakeError(f"cannot make a picture of {area.width:,} by {area.height:,} cells")
        self._view = DotFrame.of(area, most_pixels, most_pixels)
        dots = self._view.dots
        self._tiling = pixel_layout_of(lattice, dots, most_pixels)
        self.size = self._tiling.size
        self._background = Image.new("RGB", self.size, BACKGROUND)
        self._wake = Image.new("RGB", (dots.width, dots.height))

    def paint(self, grid: Grid) -> Image.Image:
        colors, brightness = self._view.look(grid)
        if self._view.shift:
            _enlarge_lone_dots(colors, brightness)
        hues = Image.fromarray(colors)
        hues.putpalette(_LIGHT)
        light = Image.new("RGB", hues.size)
        light.paste(hues.convert("RGB"), mask=Image.fromarray(brightness))
        tiling = self._tiling
        if tiling.shapes is None:
            return ImageChops.add(self._background, tiling.spread(light))

        cells = Image.composite(light, self._wake, Image.fromarray(colors > 0))
        self._wake = ImageChops.lighter(_dimmed(light, _WAKE), _dimmed(self._wake, _WAKE_KEPT))
        glow = self._glow(light)
        glow.paste(ImageChops.lighter(glow, tiling.spread(cells)), mask=tiling.shapes)
        return ImageChops.add(self._background, glow)

    def _glow(self, light: Image.Image) -> Image.Image:
        detail = min(_GLOW_DETAIL, self._tiling.scale // 2)
        width, height = (side * detail // self._tiling.scale for side in self.size)
        small = self._tiling.spread(light).resize((width, height), Image.Resampling.NEAREST)
        blurred = small.filter(ImageFilter.GaussianBlur(_GLOW_RADIUS * detail))
        return blurred.point([round(level * _GLOW) for level in range(256)] * 3).resize(
            self.size, Image.Resampling.BILINEAR
        )


def _dimmed(light: Image.Image, share: float) -> Image.Image:
    levels = (int(level * share) for level in range(256))
    return light.point([level if level >= _FAINTEST_WAKE else 0 for level in levels] * 3)


def _enlarge_lone_dots(colors: Colors, brightness: NDArray[np.uint8]) -> None:
    """Keeps a far-off glider from passing for a speck of dust."""
    is_live = brightness > 0
    nearby = Image.fromarray(is_live * np.uint8(255)).filter(ImageFilter.BoxBlur(_ELBOW_ROOM))
    few = 255 * _MOST_DOTS_WHEN_ALONE // (2 * _ELBOW_ROOM + 1) ** 2
    height, width = colors.shape
    ys, xs = np.divmod(np.flatnonzero(is_live & (np.asarray(nearby) <= few)), width)
    lone_colors = colors[ys, xs]
    for dx, dy in Area.around((0, 0), 1).cells():
        beside = np.clip(ys + dy, 0, height - 1), np.clip(xs + dx, 0, width - 1)
        colors[beside] = lone_colors
        brightness[beside] = np.maximum(brightness[beside], 255 // (1 + abs(dx) + abs(dy)))
