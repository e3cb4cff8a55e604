"""Keeps the cells in view on the GPU, and does no work while they stay as they are."""

from typing import NamedTuple

import numpy as np
from arcade.gl import CLAMP_TO_EDGE, Context, Texture2D
from numpy.typing import NDArray

from game.life.geometry.cells import Area
from game.life.grid import Grid
from game.ui.render.cell_shading import CellAnimator, CellStyle
from game.ui.render.texels import Texels, glow_of
from game.ui.theme import GLYPH_STROKES

_STROKES = np.frombuffer(GLYPH_STROKES, np.uint8)
_STEP = 8  # texels; the textures move and grow this much at a time


class Detail(NamedTuple):
    """The extras that cells are large enough on screen to show."""

    glow: float  # from 0 to 1
    has_glyphs: bool


class BoardTextures:
    """The textures of the cells in view, of their glow and of their glyphs."""

    def __init__(self, context: Context) -> None:
        self.blocks = Area(0, 0, 0, 0)  # the part of the board that they hold
        self.animator = CellAnimator()
        self.by_name: dict[str, Texture2D] = {}  # as board.frag names its samplers
        self._context = context
        self._held: tuple[int, CellStyle, Detail] | None = None

    def change_grid(self, forgets: bool) -> None:
        """Makes the next refresh read the board, since two grids may have the same revision."""
        self.animator, self._held = CellAnimator() if forgets else self.animator, None

    def refresh(self, grid: Grid, needed: Area, look: CellStyle, detail: Detail, seconds: float) -> None:
        """Advances the textures by one frame, and makes them hold at least the needed blocks."""
        wanted = grid.revision, look, detail
        is_held = (
            self._held is not None and self._held[1].shift == look.shift and self.blocks.contains(needed)
        )
        is_still = self._held is not None and self._held[0] == grid.revision and self.animator.is_at_rest
        if is_held and is_still and wanted == self._held:
            return
        # A still board is read with room to spare, so that most frames of a pan or a zoom need no reading.
        blocks = _aligned(needed.grown(needed.height // 6 if is_still else 0))
        if not is_held or self.blocks.width * self.blocks.height > 1.3 * blocks.width * blocks.height:
            self.blocks = blocks
        self._held = wanted

        texels = self.animator.texels(grid, self.blocks, look, seconds)
        self._upload("cells", texels)
        if detail.glow:
            self._upload("glow", glow_of(texels, grid.rule.is_hexagonal, detail.glow))
        if detail.has_glyphs:
            self._upload("glyphs", _STROKES[self.animator.hues])

    def _upload(self, name: str, picture: NDArray[np.uint8] | Texels) -> None:
        height, width = picture.shape
        if name not in self.by_name or self.by_name[name].size != (width, height):
            self.by_name[name] = self._context.texture(
                (width, height), components=picture.itemsize, wrap_x=CLAMP_TO_EDGE, wrap_y=CLAMP_TO_EDGE
            )
        self.by_name[name].write(picture.data.cast("B"))


def _aligned(area: Area) -> Area:
    x, y = area.x - area.x % _STEP, area.y - area.y % _STEP
    width, height = area.x + area.width - x, area.y + area.height - y
    return Area(x, y, width + -width % _STEP, height + -height % _STEP)
