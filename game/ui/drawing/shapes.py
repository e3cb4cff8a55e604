"""A batch of shapes that the GPU draws in one call. Lengths here are in pixels."""

import struct
from enum import IntEnum

from arcade.gl import BufferDescription, Context, Texture2D

from game.ui.drawing.programs import program_for, unit_quad

_SHAPE = struct.Struct("16f")  # box, form, fill and extra, as in shapes.vert
pack_shape = _SHAPE.pack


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
        self._context = context
        self._buffer = context.buffer(reserve=_SHAPE.size, usage="stream")
        shapes = BufferDescription(
            self._buffer, "4f 4f 4f 4f", ["box", "form", "fill", "extra"], instanced=True
        )
        self._geometry = context.geometry([unit_quad(context), shapes], mode=context.TRIANGLE_STRIP)

    def flush(self, screen: tuple[int, int], atlas: Texture2D) -> None:
        if not self.shapes:
            return
        self._buffer.orphan(size=len(self.shapes))
        self._buffer.write(bytes(self.shapes))
        program = program_for(self._context, "shapes", *sorted(self.switches))
        program["screen"], program["texel"] = screen, 1 / atlas.width
        atlas.use()
        self._context.blend_func = self._context.ONE, self._context.ONE_MINUS_SRC_ALPHA
        with self._context.enabled(self._context.BLEND):
            self._geometry.render(program, vertices=4, instances=len(self.shapes) // _SHAPE.size)
        self.shapes.clear()
        self.switches.clear()
