"""Batches of shapes that the GPU draws at once. Lengths here are in pixels."""

import struct
from enum import IntEnum
from itertools import pairwise

from arcade.gl import Context, Texture2D

from game.ui.render.instancing import QUAD, Blend, InstancedQuads
from game.ui.render.programs import program_for

_FIELDS = ["box", "form", "fill", "extra"]  # as in shapes.vert
pack_shape = struct.Struct("16f").pack
# The corners of floor.vert's two figures.
_RIM = [
    corner
    for a, b in pairwise(((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)))
    for corner in ((*a, 0), (*a, 1), (*b, 0), (*b, 0), (*a, 1), (*b, 1))
]
_MIDDLE = [(x, y, 2) for x, y in QUAD]


class Kind(IntEnum):
    BOX = 0
    IMAGE = 1
    TRIANGLE = 2
    GLOW = 3
    HEXAGON = 4
    GLYPH = 5


class ShapeBatch:
    def __init__(self, context: Context) -> None:
        self.shapes = bytearray()
        self.switches: set[str] = set()  # of shapes.frag, for the rarer kinds
        self._context, self._quad = context, InstancedQuads(context, QUAD, _FIELDS)

    def flush(self, screen: tuple[int, int], atlas: Texture2D) -> None:
        if self.shapes:
            program = program_for(self._context, "shapes", *sorted(self.switches))
            atlas.use()
            self._quad.draw(
                bytes(self.shapes), program, {"screen": screen, "texel": 1 / atlas.width}, Blend.OVER
            )
            self.shapes.clear()
            self.switches.clear()


class FloorBatch:
    """Large upright boxes. All of their rims are drawn first, and then all of their middles."""

    def __init__(self, context: Context) -> None:
        self.shapes = bytearray()
        self._context = context
        self._parts = {
            ("RIM",): InstancedQuads(context, _RIM, _FIELDS),
            (): InstancedQuads(context, _MIDDLE, _FIELDS),
        }

    def flush(self, screen: tuple[int, int]) -> None:
        if self.shapes:
            for switches, figure in self._parts.items():
                program = program_for(self._context, "floor", *switches)
                figure.draw(bytes(self.shapes), program, {"screen": screen}, Blend.OVER)
            self.shapes.clear()
