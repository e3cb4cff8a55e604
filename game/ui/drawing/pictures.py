"""Pictures made of cells: the logo and thumbnails."""

import math
from collections.abc import Iterable
from functools import partial

import numpy as np
from PIL import Image, ImageDraw

from game.life.colors import HUES
from game.life.geometry import Area, Cells, Colors, Point
from game.life.lattice import HEXAGONAL, SQUARE
from game.life.palette import PALETTE
from game.ui import theme
from game.ui.drawing.painter import Painter
from game.ui.drawing.rect import Rect
from game.ui.theme import Color

_LOGO = """\
o...ooo.ooo.ooo.o...o..o..o..o.ooo
o....o..o...o...o...o.o.o.o.o..o..
o....o..oo..oo..o.o.o.ooo.oo...oo.
o....o..o...o...o.o.o.o.o.o.o..o..
ooo.ooo.o...ooo..o.o..o.o.o..o.ooo""".splitlines()
_LOGO_CELLS = [(x, y) for y, row in enumerate(_LOGO) for x, mark in enumerate(row) if mark == "o"]
_LARGEST_CELL = 9
_OVERSIZE = 3  # A thumbnail is painted this much larger and shrunk, which smooths its edges.


def logo(painter: Painter, center: Point, cell: float, seconds: float) -> None:
    """The name in live cells, with the hues drifting through it."""
    seconds = 0 if painter.is_calm else seconds
    columns, rows = len(_LOGO[0]), len(_LOGO)
    cells = [
        (
            (center[0] + (x + 0.5 - columns / 2) * cell, center[1] + (y + 0.5 - rows / 2) * cell),
            theme.CELLS[1 + math.floor(x * 6 - seconds * 8) % HUES],
        )
        for x, y in _LOGO_CELLS
    ]
    for at, color in cells:
        painter.glow(at, 1.7 * cell, theme.faded(color, 0.22))
    for at, color in cells:
        painter.box(Rect.around(at, 0.86 * cell), color, 0.2 * cell)


def thumbnail(painter: Painter, frame: Rect, area: Area, parts: Iterable[tuple[Area, Color]]) -> None:
    """An area of the board, fitted into a frame."""
    cell = min(frame.width / area.width, frame.height / area.height, _LARGEST_CELL)
    whole = Rect.around(frame.center, area.width * cell, area.height * cell)
    gap = 0.07 * cell if cell > 3 else 0
    for part, color in parts:
        corner = whole.x + (part.x - area.x) * cell, whole.y + (part.y - area.y) * cell
        painter.box(Rect(*corner, part.width * cell, part.height * cell).grown(-gap), color, 3 * gap)


class Thumbnail:
    """Many cells, painted once for each size and from then on drawn as one image."""

    def __init__(self, area: Area, cells: Cells, colors: Colors, is_hexagonal: bool = False) -> None:
        self._lattice, self._colors = HEXAGONAL if is_hexagonal else SQUARE, colors
        # An area of hexagons leans and would waste half of the frame, so there the cells are fitted.
        self._box = HEXAGONAL.box_around(cells) if is_hexagonal and len(cells) else SQUARE.box_of(area)
        self._offsets = self._lattice.centers_of(cells) - self._box.center

    def draw(self, painter: Painter, frame: Rect) -> None:
        painter.picture(self, frame, partial(self._paint, _LARGEST_CELL * painter.scale))

    def _paint(self, largest_cell: float, size: tuple[int, int]) -> Image.Image:
        width, height = (side * _OVERSIZE for side in size)
        cell = min(width / self._box.width, height / self._box.height, largest_cell * _OVERSIZE)
        down, across = self._dot(cell)
        xs, ys = (self._offsets * cell + (width / 2, height / 2)).astype(np.int64).T
        codes = np.zeros((height, width), np.uint8)
        rows, columns = (
            np.clip(ys[:, None] + down, 0, height - 1),
            np.clip(xs[:, None] + across, 0, width - 1),
        )
        codes[rows, columns] = self._colors[:, None]
        rgba = np.array([(0, 0, 0, 0), *((*rgb, 255) for rgb in PALETTE[1:])], np.uint8)
        return Image.frombytes("RGBa", (width, height), rgba.view(np.uint32)[codes].tobytes()).reduce(
            _OVERSIZE
        )

    def _dot(self, cell: float) -> Cells:
        """The pixels of one cell: how far down from its middle, and how far across."""
        half = max(cell * (0.43 if cell > 3 * _OVERSIZE else 0.5), _OVERSIZE / 2)
        reach = math.ceil(cell) + _OVERSIZE
        mask = Image.new("1", (2 * reach, 2 * reach))
        if self._lattice is HEXAGONAL:
            ImageDraw.Draw(mask).regular_polygon((reach, reach, half * 1.13), 6, rotation=30, fill=1)
        else:
            corners = reach - half, reach - half, reach + half - 1, reach + half - 1
            ImageDraw.Draw(mask).rounded_rectangle(corners, 0.45 * half, fill=1)
        return np.argwhere(np.array(mask)).T - reach
