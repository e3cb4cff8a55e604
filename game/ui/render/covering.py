"""Running a shader over patches of the board, or over all of the screen that shows."""

from array import array
from functools import lru_cache
from typing import Final

from arcade.gl import Context

from game.ui.render.instancing import QUAD, Blend, InstancedQuads
from game.ui.render.patches import Patches
from game.ui.render.programs import Uniforms, program_for
from game.ui.render.rect import Rect

WHOLE: Final = None
_Sides = tuple[float, float, float, float]  # left, top, right and bottom, as shares of the screen


class Coverer:
    def __init__(self, context: Context) -> None:
        self._context, self._quad = context, InstancedQuads(context, QUAD, ["span"])
        self._whole = array("f", (0, 0, 1, 1)).tobytes()

    def leave_out(self, screen: Rect, hidden: frozenset[Rect]) -> None:
        self._whole = _shown(screen, hidden)

    def cover(self, patches: Patches | None, shader: list[str], uniforms: Uniforms, blend: Blend) -> None:
        """`shader` is a name, and then switches. Its vertices are placed by patch.glsl."""
        if patches is WHOLE:
            self._quad.draw(self._whole, program_for(self._context, *shader, "WHOLE"), uniforms, blend)
        else:
            self._quad.draw(patches.tobytes(), program_for(self._context, *shader), uniforms, blend)
        # The driver can start while the rest of the frame is worked out. And under software GL, a picture
        # keeps its fast path only if no other shader's triangles are waiting with it.
        self._context.flush()


@lru_cache(maxsize=4)
def _shown(screen: Rect, hidden: frozenset[Rect]) -> bytes:
    parts = [(0.0, 0.0, 1.0, 1.0)]
    for rect in sorted(hidden):
        x, right = rect.x / screen.width, rect.right / screen.width
        y, bottom = rect.y / screen.height, rect.bottom / screen.height
        parts = [piece for part in parts for piece in _without(part, (x, y, right, bottom))]
    return array("f", (side for part in parts for side in part)).tobytes()


def _without(part: _Sides, hole: _Sides) -> list[_Sides]:
    left, top, right, bottom = part
    a, b, c, d = max(hole[0], left), max(hole[1], top), min(hole[2], right), min(hole[3], bottom)
    if a >= c or b >= d:
        return [part]
    pieces = (left, top, a, bottom), (a, top, c, b), (a, d, c, bottom), (c, top, right, bottom)
    return [piece for piece in pieces if piece[0] < piece[2] and piece[1] < piece[3]]
