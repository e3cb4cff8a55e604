"""Painting a board as the window shows it: rounded cells that glow on the dark."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from game.errors import LifewakeError
from game.formats.framing import View
from game.life.geometry import Area, Colors
from game.life.grid import Grid
from game.life.palette import BACKGROUND, PALETTE

_LARGEST_CELL = 32  # in pixels, like the next two
_SMALLEST_SHAPED_CELL = 4
_ELBOW_ROOM = 6
_MOST_DOTS_WHEN_ALONE = 9
_CELL_SIZE, _CORNER_RADIUS = 0.86, 0.2
_GLOW, _GLOW_RADIUS, _GLOW_DETAIL = 0.42, 0.7, 4
_WAKE, _WAKE_KEPT, _FAINTEST_WAKE = 0.13, 0.62, 5
# All is painted as light, which is added to the background last.
_LIGHT = bytes(channel - dark for rgb in PALETTE for channel, dark in zip(rgb, BACKGROUND, strict=True))


class Canvas:
    """Paints one area, again and again if need be. Cells of the earlier pictures leave a wake."""

    def __init__(self, area: Area, most_pixels: int) -> None:
        if area.width < 1 or area.height < 1:
            raise LifewakeError(f"cannot make a picture of {area.width:,} by {area.height:,} cells")
        self._view = View.of(area, most_pixels, most_pixels)
        dots = self._view.dots
        self._scale = min(most_pixels // max(dots.width, dots.height), _LARGEST_CELL)
        self.size = (dots.width * self._scale, dots.height * self._scale)
        self._background = Image.new("RGB", self.size, BACKGROUND)
        self._wake = Image.new("RGB", (dots.width, dots.height))
        self._shapes = None
        if self._scale >= _SMALLEST_SHAPED_CELL:
            self._shapes = Image.fromarray(np.tile(_cell_shape(self._scale), (dots.height, dots.width)))

    def paint(self, grid: Grid) -> Image.Image:
        colors, brightness = self._view.look(grid)
        if self._view.shift:
            _enlarge_lone_dots(colors, brightness)
        hues = Image.fromarray(colors)
        hues.putpalette(_LIGHT)
        light = Image.new("RGB", hues.size)
        light.paste(hues.convert("RGB"), mask=Image.fromarray(brightness))
        if self._shapes is None:
            return ImageChops.add(self._background, light.resize(self.size, Image.Resampling.NEAREST))

        cells = Image.composite(light, self._wake, Image.fromarray(colors > 0))
        self._wake = ImageChops.lighter(_dimmed(light, _WAKE), _dimmed(self._wake, _WAKE_KEPT))
        glow = self._glow(light)
        lit = ImageChops.lighter(glow, cells.resize(self.size, Image.Resampling.NEAREST))
        glow.paste(lit, mask=self._shapes)
        return ImageChops.add(self._background, glow)

    def _glow(self, light: Image.Image) -> Image.Image:
        detail = min(_GLOW_DETAIL, self._scale // 2)
        small = light.resize((light.width * detail, light.height * detail), Image.Resampling.NEAREST)
        blurred = small.filter(ImageFilter.GaussianBlur(_GLOW_RADIUS * detail))
        return blurred.point([round(level * _GLOW) for level in range(256)] * 3).resize(
            self.size, Image.Resampling.BILINEAR
        )


def _dimmed(light: Image.Image, share: float) -> Image.Image:
    levels = (int(level * share) for level in range(256))
    return light.point([level if level >= _FAINTEST_WAKE else 0 for level in levels] * 3)


def _cell_shape(pixels: int) -> NDArray[np.uint8]:
    fine = 8  # Drawn large and reduced, for smooth corners.
    side = min(round(pixels * _CELL_SIZE), pixels - 1)
    start = (pixels - side) // 2 * fine
    end = start + side * fine - 1
    shape = Image.new("L", (pixels * fine, pixels * fine))
    ImageDraw.Draw(shape).rounded_rectangle((start, start, end, end), _CORNER_RADIUS * pixels * fine, 255)
    return np.asarray(shape.reduce(fine))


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
