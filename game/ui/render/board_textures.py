"""Keeps the cells in view on the GPU, and does no work while they stay as they are."""

from typing import NamedTuple

import numpy as np
from arcade.gl import Context, Texture2D
from numpy.typing import NDArray

from game.life.geometry.cells import Area
from game.life.grid import Grid
from game.ui.render.bgra import bgra_texture, write_bgra
from game.ui.render.cell_shading import CellShader, CellStyle
from game.ui.render.glow import glow_of
from game.ui.render.glyphs import STROKES
from game.ui.render.patches import LARGEST_SIDE, Lit, lit_parts
from game.ui.render.texels import Texels

UNITS = {"picture": 0, "cells": 1, "glyphs": 2}  # the shaders' samplers; the picture is of the glow

_STROKES = np.frombuffer(STROKES, np.uint8)


class Detail(NamedTuple):
    """What the zoom leaves room for."""

    has_shapes: bool
    glow: float  # from 0 to 1
    has_glyphs: bool


class BoardTextures:
    def __init__(self, context: Context) -> None:
        self.blocks = Area(0, 0, 0, 0)  # the part of the board that they hold
        self.lit: Lit | None = None  # None for all of it
        self.shader = CellShader()
        self._context = context
        self._size = (0, 0)
        self._textures: dict[str, Texture2D] = {}
        self._held: tuple[int, CellStyle, Detail] | None = None

    @property
    def texel(self) -> tuple[float, float]:
        """One texel, in texture coordinates."""
        return 1 / self._size[0], 1 / self._size[1]

    def change_grid(self, forgets: bool) -> None:
        """Two grids may have the same revision, so that alone does not tell of the change."""
        self.shader, self._held = CellShader() if forgets else self.shader, None

    def refresh(
        self, grid: Grid, needed: Area, look: CellStyle, detail: Detail, seconds: float, pixels: float
    ) -> None:
        """Brings the blocks that are needed a frame on. Each of them is `pixels` wide."""
        wanted = grid.revision, look, detail
        is_held = (
            self._held is not None and self._held[1].shift == look.shift and self.blocks.contains(needed)
        )
        is_still = self._held is not None and self._held[0] == grid.revision and self.shader.is_at_rest
        if is_held and is_still and wanted == self._held:
            return
        # A still board is read with room to spare, so that most frames of a pan or a zoom need no reading.
        blocks = _aligned(needed.grown(needed.height // 6 if is_still else 0))
        if not is_held or self.blocks.width * self.blocks.height > 1.3 * blocks.width * blocks.height:
            self.blocks = blocks
        self._held = wanted

        texels = self.shader.texels(grid, self.blocks, look, seconds)
        # Software GL is quickest with sides that are powers of two, and no larger than they need be.
        size = 1 << (self.blocks.width - 1).bit_length(), 1 << (self.blocks.height - 1).bit_length()
        if size != self._size:
            self._size, self._textures = size, {}
        self._write("cells", texels)
        glow = glow_of(texels, grid.rule.is_hexagonal, detail.glow) if detail.glow else None
        if glow is not None:
            self._write_glow(glow)
        self.lit = lit_parts(texels, glow, pixels, grid.rule.is_hexagonal) if detail.has_shapes else None
        if detail.has_glyphs:
            self._write("glyphs", _STROKES[self.shader.hues])

    def use(self) -> None:
        for name, texture in self._textures.items():
            texture.use(UNITS[name])

    def _write(self, name: str, picture: NDArray[np.uint8] | Texels) -> None:
        context, (height, width) = self._context, picture.shape
        if name not in self._textures:
            sharp = context.NEAREST, context.NEAREST
            self._textures[name] = context.texture(self._size, components=picture.itemsize, filter=sharp)
        self._textures[name].write(picture.data.cast("B"), viewport=(0, 0, width, height))

    def _write_glow(self, glow: Texels) -> None:
        if "picture" not in self._textures:
            self._textures["picture"] = bgra_texture(self._context, self._size, self._context.LINEAR)
        write_bgra(self._textures["picture"], glow)


def _aligned(area: Area) -> Area:
    x, y = area.x - area.x % LARGEST_SIDE, area.y - area.y % LARGEST_SIDE
    width, height = area.x + area.width - x, area.y + area.height - y
    return Area(x, y, width + -width % LARGEST_SIDE, height + -height % LARGEST_SIDE)
