"""Draws shapes and text in layout units, in the order that they are asked for."""

import math
import struct
from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from enum import IntEnum
from functools import cache, lru_cache, partial
from itertools import count, pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from arcade import ArcadeContext
from arcade.gl import ONE, ONE_MINUS_SRC_ALPHA, BufferDescription, Geometry, Program, Texture2D
from arcade.gl.geometry import quad_2d_fs
from arcade.resources import add_resource_handle
from PIL.Image import Image

from game.life.geometry.cells import Box, Path, Point
from game.resources import ASSETS
from game.ui.render.atlas import Atlas, Slot
from game.ui.render.font import Font, FontFinder
from game.ui.theme import BACKGROUND, CLEAR, GLYPH_STROKES, TEXT, WHITE, Color

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

LEFT, CENTER, RIGHT = 0.0, 0.5, 1.0
JOINERS = "\u200c\u200d"  # They spell, as in Persian, but take no room.

Uniforms = Mapping[str, float | tuple[float, ...] | Texture2D]
_Bounds = tuple[float, float, float, float]  # a Box, or the same numbers without the cost of making one

_Result = TypeVar("_Result")

_pack_shape = struct.Struct("16f").pack  # the four attributes of shapes.vert
add_resource_handle("shaders", ASSETS / "shaders")
_OUTLINE = ((-1, -1), (1, -1), (-1, 2), (2, 2))  # where dark copies of a text go, under it


class _Kind(IntEnum):
    """The kinds of shape, numbered as in shape_kinds.glsl."""

    BOX = 0
    IMAGE = 1
    TRIANGLE = 2
    GLOW = 3
    HEXAGON = 4
    GLYPH = 5
    TEXT = 6


class _Drawing(NamedTuple):
    """What a function added to a frame, and what it returned."""

    shapes: bytearray
    words: list[str]
    word_rects: list[Box]
    result: Any


class Painter:
    """A batch of one frame's shapes, text and pictures, which `flush` draws."""

    def __init__(self, context: ArcadeContext, font_with: FontFinder = lambda _character: None) -> None:
        self.context = context
        self.screen = Box(0, 0, 1, 1)
        self.scale = 1.0  # pixels for each layout unit
        self.words: list[str] = []  # all the text of this frame
        self.word_rects: list[Box] = []  # and where it is
        self.panel_rects: list[Box] = []  # where the HUD hides the board in this frame
        self.shows_glyphs = False  # on cells and swatches, so that nothing is told by color alone
        self.is_calm = False  # reduced motion: nothing shakes, pulses, drifts or swoops
        self._pixels = (1, 1)
        self._opacity = 1.0
        self._shapes = bytearray()
        self._drawings: dict[Hashable, _Drawing] = {}  # of this frame
        self._last_drawings: dict[Hashable, _Drawing] = {}
        self._programs: dict[Hashable, Program] = {}
        self._uniforms: dict[Program, dict[str, object]] = {}  # what each was last given
        self._shape_buffer = context.buffer(reserve=64, usage="stream")
        corners = context.buffer(data=array("f", (-1, -1, 1, -1, -1, 1, 1, 1)))
        self._shape_quad = context.geometry(
            [
                BufferDescription(corners, "2f", ["corner"]),
                BufferDescription(
                    self._shape_buffer, "4f 4f 4f 4f", ["box", "form", "fill", "extra"], instanced=True
                ),
            ],
            mode=context.TRIANGLE_STRIP,
        )
        self._screen_quad = quad_2d_fs()
        self._fonts = lru_cache(maxsize=64)(partial(Font, font_with=cache(font_with)))
        self._atlas = Atlas(context, before_reuse=self._release_atlas)

    def begin_frame(self) -> None:
        self.words, self.word_rects, self.panel_rects = [], [], []
        self._drawings, self._last_drawings = {}, self._drawings

    def resize(self, pixels: tuple[int, int], scale: float) -> None:
        self._pixels, self.scale = pixels, scale
        self.screen = Box(0, 0, pixels[0] / scale, pixels[1] / scale)

    def flush(self) -> None:
        """Draws everything that has been asked for since the last flush."""
        self._atlas.render_new_lines()
        if self._shapes:
            self._shape_buffer.orphan(size=len(self._shapes))
            self._shape_buffer.write(self._shapes)
            uniforms: Uniforms = {"screen": self._pixels, "atlas": self._atlas.texture}
            program = self._program("shapes", "shapes", {})
            self._render(self._shape_quad, program, uniforms, blends=True, instances=len(self._shapes) // 64)
            self._shapes = bytearray()

    def shade(self, name: str, uniforms: Uniforms, **defines: int) -> None:
        """Replaces the whole screen with assets/shaders/`name`.frag."""
        self.flush()
        self._render(self._screen_quad, self._program("screen", name, defines), uniforms, blends=False)

    @contextmanager
    def fading(self, opacity: float) -> Iterator[None]:
        before, self._opacity = self._opacity, self._opacity * opacity
        try:
            yield
        finally:
            self._opacity = before

    def box(
        self,
        rect: Box,
        fill: Color,
        radius: float = 0,
        edge: Color = CLEAR,
        border: float = 1,
        angle: float = 0,
    ) -> None:
        self._shape(_Kind.BOX, rect, fill, radius, edge, border if edge[3] else 0, angle)

    def circle(
        self, center: Point, radius: float, fill: Color, edge: Color = CLEAR, border: float = 1
    ) -> None:
        bounds = center[0] - radius, center[1] - radius, 2 * radius, 2 * radius
        self._shape(_Kind.BOX, bounds, fill, radius, edge, border if edge[3] else 0, 0)

    def line(self, start: Point, end: Point, color: Color, width: float = 2) -> None:
        (x0, y0), (x1, y1), length = start, end, math.dist(start, end) + width
        bounds = (x0 + x1 - length) / 2, (y0 + y1 - width) / 2, length, width
        self._shape(_Kind.BOX, bounds, color, width / 2, CLEAR, 0, math.atan2(y1 - y0, x1 - x0))

    def lines(self, starts: Path, ends: Path, colors: "ArrayLike", widths: "ArrayLike") -> None:
        """Draws many lines at once, with one color and width for all or one for each."""
        import numpy as np  # The menu is up before numpy has loaded.

        across, down = (ends - starts).T
        sizes = np.empty_like(starts)
        sizes[:, 0], sizes[:, 1] = np.hypot(across, down) + widths, widths
        self.boxes((starts + ends) / 2, sizes, colors, sizes[:, 1] / 2, np.arctan2(down, across))

    def boxes(
        self,
        centers: Path,
        sizes: "ArrayLike",
        fills: "ArrayLike",
        radii: "ArrayLike",
        angles: "ArrayLike" = 0,
    ) -> None:
        """Draws many boxes at once, with each value the same for all or given for each."""
        import numpy as np

        shapes = np.zeros((len(centers), 16), np.float32)
        shapes[:, 2:4], shapes[:, 5] = sizes, radii
        shapes[:, :2] = centers - shapes[:, 2:4] / 2
        shapes[:, :6] *= self.scale
        shapes[:, 4], shapes[:, 7], shapes[:, 8:12] = _Kind.BOX, angles, fills
        shapes[:, 11] *= self._opacity
        self._shapes += shapes.tobytes()

    def remembered(self, draw: Callable[..., _Result], *arguments: Hashable) -> _Result:
        """Calls `draw(painter, *arguments)`, or repeats what the same call drew in the last frame.

        So `draw` must depend on nothing else that changes, and must not `shade`.
        """
        key, drawings = (draw, arguments, self._opacity, self.scale, self.shows_glyphs), self._drawings
        if drawing := self._last_drawings.get(key):
            self._shapes += drawing.shapes
            self.words += drawing.words
            self.word_rects += drawing.word_rects
        else:
            start, first_word = len(self._shapes), len(self.words)
            made = draw(self, *arguments)
            drawing = _Drawing(
                self._shapes[start:], self.words[first_word:], self.word_rects[first_word:], made
            )
        drawings[key] = drawing  # If the atlas started again meanwhile, these are no longer the frame's.
        result: _Result = drawing.result
        return result

    def path(self, points: Iterable[Point], color: Color, width: float = 2) -> None:
        for start, end in pairwise(points):
            self.line(start, end, color, width)

    def triangle(self, center: Point, size: float, color: Color, angle: float = 0) -> None:
        """Draws a triangle that points right, or is turned clockwise by an angle in radians."""
        self._shape(_Kind.TRIANGLE, Box.around(center, 0.88 * size, size), color, 0, CLEAR, 0, angle)

    def hexagon(
        self,
        center: Point,
        width: float,
        fill: Color,
        radius: float = 0,
        edge: Color = CLEAR,
        border: float = 1,
    ) -> None:
        """Draws a hexagon with a point at the top. The width is from flat side to flat side."""
        rect = Box.around(center, width, width * 2 / math.sqrt(3))
        self._shape(_Kind.HEXAGON, rect, fill, radius, edge, border if edge[3] else 0, 0)

    def glyph(self, center: Point, size: float, code: int, ink: Color = BACKGROUND) -> None:
        """Draws a cell color's glyph to fit a swatch of this size, if glyphs are on."""
        if self.shows_glyphs and GLYPH_STROKES[code]:
            self._shape(_Kind.GLYPH, Box.around(center, size), ink, 0, (GLYPH_STROKES[code], 0, 0, 0), 0, 0)

    def glow(self, center: Point, radius: float, color: Color) -> None:
        self._shape(_Kind.GLOW, Box.around(center, 2 * radius), color, radius, CLEAR, 0, 0)

    def text(
        self,
        text: str,
        at: Point,
        size: float = 14,
        color: Color = TEXT,
        bold: bool = False,
        align: float = LEFT,
        room: float | None = None,
        outlined: bool = False,
    ) -> float:
        """Writes one line whose middle is at the height of `at`, cut to fit `room`. Returns its width."""
        return self.remembered(Painter._write, text, at[0], at[1], size, color, bold, align, room, outlined)

    def _write(
        self,
        text: str,
        across: float,
        down: float,
        size: float,
        color: Color,
        bold: bool,
        align: float,
        room: float | None,
        outlined: bool,
    ) -> float:
        text = _one_line(text) if room is None else self.shortened(text, room, size, bold)
        self.words.append(text)
        font = self._font(size, bold)
        pieces, pixels = font.pieces_of(text, self._atlas.widest_line(font))
        # On whole pixels, letters stay sharp.
        x, y = round(across * self.scale - pixels * align), round(down * self.scale)
        width, step = pixels / self.scale, max(round(self.scale), 1)
        self.word_rects.append(Box(x / self.scale, down - size / 2, width, size))
        layers = [(dx * step, dy * step, BACKGROUND) for dx, dy in _OUTLINE] if outlined else []
        for dx, dy, tint in (*layers, (0, 0, color)):
            for piece, offset in pieces:
                slot = self._atlas.line(piece, font)
                corner = x + offset + dx, y - slot.height // 2 + dy
                self._paste(_Kind.TEXT, slot, corner, tint, font.oversampling)
        return width

    def prepare(self, characters: str, size: float, bold: bool = False) -> None:
        """Renders some characters ahead of need. A number in a new size would otherwise drop a frame."""
        for character in characters:
            self._atlas.line(character, self._font(size, bold))

    def picture(self, key: Hashable, frame: Box, paint: Callable[[tuple[int, int]], Image]) -> None:
        """Draws an RGBa image, which `paint` makes once for each key and size in pixels."""
        size = max(round(frame.width * self.scale), 1), max(round(frame.height * self.scale), 1)
        slot = self._atlas.picture((key, size), lambda: paint(size))
        corner = round(frame.x * self.scale), round(frame.y * self.scale)
        self._paste(_Kind.IMAGE, slot, corner, WHITE, oversampling=1)

    def width_of(self, text: str, size: float = 14, bold: bool = False) -> float:
        return self._font(size, bold).width_of(_one_line(text)) / self.scale

    def shortened(self, text: str, width: float, size: float = 14, bold: bool = False) -> str:
        """Returns the text, cut to a width with an ellipsis if it is wider."""
        return self._font(size, bold).shortened(_one_line(text), width * self.scale)

    def wrapped(self, text: str, width: float, size: float = 14) -> list[str]:
        """Breaks the text into lines of at most this width."""
        return list(self._font(size, bold=False).wrap(" ".join(_one_line(text).split()), width * self.scale))

    def _release_atlas(self) -> None:
        """Draws and forgets everything that refers to a place in the atlas."""
        self.flush()
        self._drawings, self._last_drawings = {}, {}

    def _font(self, size: float, bold: bool) -> Font:
        return self._fonts(max(round(size * self.scale), 1), bold)

    def _program(self, vertex: str, fragment: str, defines: Mapping[str, int]) -> Program:
        key = vertex, fragment, *defines.items()
        if key not in self._programs:
            self._programs[key] = self.context.load_program(
                vertex_shader=f":shaders:{vertex}.vert",
                fragment_shader=f":shaders:{fragment}.frag",
                defines={name: str(int(value)) for name, value in defines.items()},
            )
        return self._programs[key]

    def _render(
        self, quad: Geometry, program: Program, uniforms: Uniforms, blends: bool, instances: int = 1
    ) -> None:
        units, held = count(), self._uniforms.setdefault(program, {})
        for name, value in uniforms.items():
            if isinstance(value, Texture2D):
                texture, value = value, next(units)
                texture.use(value)
            if held.get(name) != value:
                held[name] = value
                program.set_uniform_safe(name, value)  # A shader drops those that its defines leave unused.
        if blends:
            self.context.blend_func = ONE, ONE_MINUS_SRC_ALPHA
        (self.context.enable if blends else self.context.disable)(self.context.BLEND)
        quad.render(program, vertices=4, instances=instances)

    def _paste(self, kind: _Kind, slot: Slot, corner: Point, tint: Color, oversampling: int) -> None:
        self._shapes += _pack_shape(
            *corner, slot.width, slot.height,
            kind, 0, 0, 0,
            *tint[:3], tint[3] * self._opacity,
            slot.x, slot.y, oversampling, 0,
        )  # fmt: skip

    def _shape(
        self,
        kind: _Kind,
        bounds: _Bounds,
        fill: Color,
        radius: float,
        edge: Color,
        border: float,
        angle: float,
    ) -> None:
        # Spelled out, since this runs hundreds of times in every frame.
        scale, opacity, (x, y, width, height) = self.scale, self._opacity, bounds
        self._shapes += _pack_shape(
            x * scale, y * scale, width * scale, height * scale,
            kind, radius * scale, border * scale, angle,
            fill[0], fill[1], fill[2], fill[3] * opacity,
            edge[0], edge[1], edge[2], edge[3] * opacity,
        )  # fmt: skip


def _one_line(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " for c in text if c not in JOINERS)
