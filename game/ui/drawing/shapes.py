"""A batch of shapes that the GPU draws in one call. Lengths here are in pixels."""

from array import array
from enum import IntEnum

from arcade.gl import BufferDescription, Context, Program, Texture2D

from game.resources import ASSETS

_FLOATS_PER_SHAPE = 16


class Kind(IntEnum):
    BOX = 0
    TEXT = 1
    TRIANGLE = 2
    GLOW = 3


def load_program(context: Context, name: str) -> Program:
    vertex, fragment = (
        (ASSETS / "shaders" / f"{name}.{stage}").read_text("utf-8") for stage in ("vert", "frag")
    )
    return context.program(vertex_shader=vertex, fragment_shader=fragment)


def unit_quad(context: Context) -> BufferDescription:
    return BufferDescription(context.buffer(data=array("f", [-1, -1, 1, -1, -1, 1, 1, 1])), "2f", ["corner"])


class ShapeBatch:
    def __init__(self, context: Context) -> None:
        self.numbers: list[float] = []  # box, form, fill and extra for each shape, as in shapes.vert
        self._context = context
        self._program = load_program(context, "shapes")
        self._buffer = context.buffer(reserve=4 * _FLOATS_PER_SHAPE, usage="stream")
        shapes = BufferDescription(
            self._buffer, "4f 4f 4f 4f", ["box", "form", "fill", "extra"], instanced=True
        )
        self._geometry = context.geometry([unit_quad(context), shapes], mode=context.TRIANGLE_STRIP)

    def flush(self, screen: tuple[int, int], atlas: Texture2D) -> None:
        if not self.numbers:
            return
        self._buffer.orphan(size=4 * len(self.numbers))
        self._buffer.write(array("f", self.numbers))
        self._program["screen"] = screen
        atlas.use()
        self._context.blend_func = self._context.ONE, self._context.ONE_MINUS_SRC_ALPHA
        with self._context.enabled(self._context.BLEND):
            self._geometry.render(self._program, vertices=4, instances=len(self.numbers) // _FLOATS_PER_SHAPE)
        self.numbers.clear()
