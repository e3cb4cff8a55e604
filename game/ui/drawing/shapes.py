"""Batches of shapes that the GPU draws at once. Lengths here are in pixels."""

import struct
from array import array
from enum import IntEnum
from itertools import chain

from arcade.gl import BufferDescription, Context, Geometry, Program, Texture2D

from game.ui.drawing.programs import program_for, unit_quad

_SHAPE = struct.Struct("16f")  # box, form, fill and extra, as in shapes.vert
pack_shape = _SHAPE.pack
# The corners of floor.vert's two strips of triangles.
_RIM = [(x, y, side) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)) for side in (0, 1)]
_MIDDLE = [(x, y, 2) for y in (-1, 1) for x in (-1, 1)]


class Kind(IntEnum):
    BOX = 0
    IMAGE = 1
    TRIANGLE = 2
    GLOW = 3
    HEXAGON = 4
    GLYPH = 5


class _Batch:
    def __init__(self, context: Context) -> None:
        self.shapes = bytearray()
        self._context = context
        self._buffer = context.buffer(reserve=_SHAPE.size, usage="stream")

    def _geometry_of(self, corners: BufferDescription) -> Geometry:
        shapes = BufferDescription(
            self._buffer, "4f 4f 4f 4f", ["box", "form", "fill", "extra"], instanced=True
        )
        return self._context.geometry([corners, shapes], mode=self._context.TRIANGLE_STRIP)

    def _draw(self, screen: tuple[int, int], *passes: tuple[Geometry, Program, int]) -> None:
        """Each pass has its number of corners."""
        self._buffer.orphan(size=len(self.shapes))
        self._buffer.write(bytes(self.shapes))
        self._context.blend_func = self._context.ONE, self._context.ONE_MINUS_SRC_ALPHA
        with self._context.enabled(self._context.BLEND):
            for geometry, program, corners in passes:
                program["screen"] = screen
                geometry.render(program, vertices=corners, instances=len(self.shapes) // _SHAPE.size)
        self.shapes.clear()


class ShapeBatch(_Batch):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.switches: set[str] = set()  # of shapes.frag, for the rarer kinds
        self._quad = self._geometry_of(unit_quad(context))

    def flush(self, screen: tuple[int, int], atlas: Texture2D) -> None:
        if self.shapes:
            program = program_for(self._context, "shapes", *sorted(self.switches))
            program["texel"] = 1 / atlas.width
            atlas.use()
            self._draw(screen, (self._quad, program, 4))
            self.switches.clear()


class FloorBatch(_Batch):
    """Large upright boxes. All of their rims are drawn first, and then all of their middles."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._rim, self._middle = (
            self._geometry_of(
                BufferDescription(context.buffer(data=array("f", chain(*corners))), "3f", ["corner"])
            )
            for corners in (_RIM, _MIDDLE)
        )

    def flush(self, screen: tuple[int, int]) -> None:
        if self.shapes:
            rim, middle = program_for(self._context, "floor", "RIM"), program_for(self._context, "floor")
            self._draw(screen, (self._rim, rim, len(_RIM)), (self._middle, middle, len(_MIDDLE)))
