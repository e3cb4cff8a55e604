"""Drawing many copies of one figure in a single call."""

from array import array
from collections.abc import Sequence
from enum import Enum
from itertools import chain

from arcade.gl import ONE, ONE_MINUS_SRC_ALPHA, BufferDescription, Context

from game.ui.render.programs import Program, Uniforms

# As two separate triangles, and not a strip, software GL can see that it is one upright box.
QUAD = (-1, -1), (1, -1), (-1, 1), (-1, 1), (1, -1), (1, 1)
_FIELD_BYTES = 16


class Blend(Enum):
    """How a premultiplied color meets what is there."""

    REPLACE = None
    OVER = ONE, ONE_MINUS_SRC_ALPHA
    ADD = ONE, ONE


class InstancedQuads:
    def __init__(self, context: Context, corners: Sequence[tuple[int, ...]], fields: list[str]) -> None:
        """Every three corners are a triangle. A copy has four floats for each of the fields."""
        self._context, self._corner_count = context, len(corners)
        self._copy_bytes = _FIELD_BYTES * len(fields)
        self._copies = context.buffer(reserve=self._copy_bytes, usage="stream")
        shared = context.buffer(data=array("f", chain(*corners)))
        self._geometry = context.geometry(
            [
                BufferDescription(shared, f"{len(corners[0])}f", ["corner"]),
                BufferDescription(self._copies, " ".join(["4f"] * len(fields)), fields, instanced=True),
            ],
            mode=context.TRIANGLES,
        )

    def draw(self, copies: bytes, program: Program, uniforms: Uniforms, blend: Blend) -> None:
        if not copies:
            return
        program.set(uniforms)
        self._copies.orphan(size=len(copies))
        self._copies.write(copies)
        if blend.value:
            self._context.blend_func = blend.value
            self._context.enable(self._context.BLEND)
        count = len(copies) // self._copy_bytes
        self._geometry.render(program.compiled, vertices=self._corner_count, instances=count)
        self._context.disable(self._context.BLEND)  # type: ignore[no-untyped-call]
