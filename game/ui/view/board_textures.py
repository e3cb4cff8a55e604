"""Keeps the cells in view on the GPU, and does no work while they stay as they are."""

import math

import numpy as np
from arcade.gl import Context, Texture2D
from numpy.typing import NDArray

from game.life.geometry import Area
from game.life.grid import Grid
from game.ui.drawing.glyphs import STROKES
from game.ui.view.glow import Patches, glow_of, lit_patches
from game.ui.view.shading import Look, Shader

UNITS = {"cells": 0, "glow": 1, "glyphs": 2}  # board.frag's samplers

_ALIGNMENT = 8  # texels; the largest side of a patch
_PATCH_PIXELS = 20  # Smaller patches cost more in triangles than they save in pixels.
_STROKES = np.frombuffer(STROKES, np.uint8)


class BoardTextures:
    def __init__(self, context: Context) -> None:
        self.blocks = Area(0, 0, 0, 0)  # the part of the board that they hold
        self.patches: Patches | None = None  # what is not bare ground; None for all of it
        self.shader = Shader()
        self._context = context
        self._size = (0, 0)
        self._textures: dict[str, Texture2D] = {}
        self._held: tuple[int, Look, bool, bool] | None = None

    @property
    def texel(self) -> tuple[float, float]:
        """One texel, in texture coordinates."""
        return 1 / self._size[0], 1 / self._size[1]

    def change_grid(self, forgets: bool) -> None:
        """Two grids may have the same revision, so that alone does not tell of the change."""
        self.shader, self._held = Shader() if forgets else self.shader, None

    def refresh(
        self,
        grid: Grid,
        needed: Area,
        look: Look,
        seconds: float,
        *,
        pixels: float,
        glows: bool,
        has_glyphs: bool,
    ) -> None:
        """Brings the blocks that are needed a frame on. Each of them is `pixels` wide."""
        wanted = grid.revision, look, glows, has_glyphs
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
        self._write("cells", texels)
        self.patches = None
        if glows:
            glow = glow_of(texels, grid.rule.is_hexagonal)
            self._write("glow", glow)
            side = min(2 ** max(math.ceil(math.log2(_PATCH_PIXELS / pixels)), 0), _ALIGNMENT)
            self.patches = lit_patches(texels, glow, side)
        if has_glyphs:
            self._write("glyphs", _STROKES[self.shader.hues])

    def use(self) -> None:
        for name, texture in self._textures.items():
            texture.use(UNITS[name])

    def _write(self, name: str, picture: NDArray[np.uint8] | NDArray[np.uint32]) -> None:
        context, (height, width) = self._context, picture.shape
        # Software GL is quickest with sides that are powers of two, and no larger than they need be.
        size = 1 << (width - 1).bit_length(), 1 << (height - 1).bit_length()
        if size != self._size:
            self._size, self._textures = size, {}
        if name not in self._textures:
            smoothing = context.LINEAR if name == "glow" else context.NEAREST
            self._textures[name] = context.texture(size, components=picture.itemsize, filter=(smoothing,) * 2)
        self._textures[name].write(picture.data.cast("B"), viewport=(0, 0, width, height))


def _aligned(area: Area) -> Area:
    x, y = area.x - area.x % _ALIGNMENT, area.y - area.y % _ALIGNMENT
    width, height = area.x + area.width - x, area.y + area.height - y
    return Area(x, y, width + -width % _ALIGNMENT, height + -height % _ALIGNMENT)
