"""Where each dot of a picture lands among its pixels, and the shape that it is drawn in."""

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from game.life.geometry.cells import Area
from game.life.geometry.lattice import HEXAGONAL, SQUARE, Lattice

_LARGEST_CELL, _SMALLEST_SHAPED_CELL = 32, 4  # in pixels
_CELL_SIZE, _CORNER_RADIUS = 0.86, 0.2


class PixelLayout(ABC):
    size: tuple[int, int]
    scale: int  # the width of a dot in pixels
    shapes: Image.Image | None = None  # a mask of every cell, unless they are too small to have a shape

    @abstractmethod
    def spread(self, dots: Image.Image) -> Image.Image:
        """Gives each pixel the color of its dot."""


class _SquareLayout(PixelLayout):
    def __init__(self, dots: Area, most_pixels: int) -> None:
        self.scale = min(most_pixels // max(dots.width, dots.height), _LARGEST_CELL)
        self.size = (dots.width * self.scale, dots.height * self.scale)
        if self.scale >= _SMALLEST_SHAPED_CELL:
            self.shapes = Image.fromarray(np.tile(_rounded_square(self.scale), (dots.height, dots.width)))

    def spread(self, dots: Image.Image) -> Image.Image:
        return dots.resize(self.size, Image.Resampling.NEAREST)


class _HexagonLayout(PixelLayout):
    """Odd rows lie half a cell to the right. A row is a whole number of pixels high, so all look alike."""

    def __init__(self, dots: Area, most_pixels: int) -> None:
        scale = max(min(most_pixels // (max(dots.width, dots.height) + 1), _LARGEST_CELL), 1)
        self.scale = scale - scale % 2 if scale >= _SMALLEST_SHAPED_CELL else scale
        pitch = round(self.scale * HEXAGONAL.row_height)
        rim = pitch // 6  # where the points of the first and the last row stick out
        self.size = (dots.width * self.scale + self.scale // 2, dots.height * pitch + 2 * rim)

        # Each pixel is in the nearer of two hexagons, one from the row above it and one from the row below.
        xs = (np.arange(self.size[0], dtype=np.float32)[None, :] + 0.5) / self.scale
        ys = (np.arange(self.size[1], dtype=np.float32)[:, None] + 0.5 - rim) / pitch - 0.5
        rows = np.stack((np.floor(ys), np.floor(ys) + 1))
        across = xs - (rows + dots.y % 2) % 2 / 2
        columns = np.floor(across)
        dx, dy = np.abs(across - columns - 0.5), np.abs(ys - rows) * HEXAGONAL.row_height
        reach = np.maximum(dx, dx / 2 + dy * HEXAGONAL.row_height)  # 0.5 at a hexagon's edge
        is_inside = (columns >= 0) & (columns < dots.width) & (rows >= 0) & (rows < dots.height)
        indices = np.where(is_inside, rows.astype(np.int32) * dots.width + columns.astype(np.int32), -1)
        self._dot_at = np.where(reach[0] <= reach[1], indices[0], indices[1])
        if self.scale >= _SMALLEST_SHAPED_CELL:
            cover = (_CELL_SIZE / 2 - reach.min(axis=0)) * self.scale + 0.5
            self.shapes = Image.fromarray((255 * cover.clip(0, 1)).astype(np.uint8))

    def spread(self, dots: Image.Image) -> Image.Image:
        colors = np.asarray(dots).reshape(-1, 3)
        return Image.fromarray(np.vstack((colors, np.zeros_like(colors[:1]))).take(self._dot_at, axis=0))


def pixel_layout_of(lattice: Lattice, dots: Area, most_pixels: int) -> PixelLayout:
    return (_SquareLayout if lattice is SQUARE else _HexagonLayout)(dots, most_pixels)


def _rounded_square(pixels: int) -> NDArray[np.uint8]:
    fine = 8  # Drawn large and reduced, for smooth corners.
    side = min(round(pixels * _CELL_SIZE), pixels - 1)
    start = (pixels - side) // 2 * fine
    end = start + side * fine - 1
    shape = Image.new("L", (pixels * fine, pixels * fine))
    ImageDraw.Draw(shape).rounded_rectangle((start, start, end, end), _CORNER_RADIUS * pixels * fine, 255)
    return np.asarray(shape.reduce(fine))
