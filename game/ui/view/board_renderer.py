"""Draws the whole board from a texture, whatever its population.

Under software GL a look at a texture costs more than all the rest of a pixel. So the bare ground is drawn
first, by arithmetic alone, and then cells only on the patches that have any.
"""

import math
from collections import deque
from typing import NamedTuple

import numpy as np
from arcade.gl import BufferDescription, Context

from game.life.geometry import Area, Box, Point
from game.life.grid import Grid
from game.life.lattice import HEXAGONAL, Lattice, lattice_of
from game.life.rules import Extent
from game.ui import theme
from game.ui.drawing.painter import Painter
from game.ui.drawing.programs import program_for, unit_quad
from game.ui.view.board_textures import UNITS, BoardTextures
from game.ui.view.camera import Camera
from game.ui.view.glow import GLOW_REACH, Patches
from game.ui.view.shading import Look
from game.ui.view.steadying import Field

Uniforms = dict[str, float | tuple[float, ...]]

_SMALLEST_BLOCK = 2.0  # layout units; far out, anything smaller is too hard to see
_SHAPE_ZOOM = 3
_MARK_ZOOM = 6
_PREVIEW_ZOOM = 9
_MAJOR_LINES = 8
_FLICKER_PACE = 6  # generations a second; any faster, and a blinker flashes more than three times in one
_SCRUBBING_GAP = 1 / _FLICKER_PACE  # seconds
_DASH_SPACING = 14  # layout units
_SEAM_COLOR = theme.mixed(theme.EDGE, theme.ACCENT, 0.6)


class BoardStyle(NamedTuple):
    """What there is to know about a board besides its grid."""

    pace: float = 0  # generations a second
    previews: bool = False  # whether coming births and deaths are marked
    armored: frozenset[str] = frozenset()
    accent: theme.Color = theme.WALL_EDGE  # tints the lines


def blocks_in_view(camera: Camera, lattice: Lattice) -> tuple[Area, int]:
    """The blocks on screen, if only by their glow, and the shift: a block is 2**shift cells a side."""
    view, shift = _view_of(camera)
    return lattice.area_over(view).grown(GLOW_REACH + 1), shift


class BoardRenderer:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._spans = context.buffer(reserve=16, usage="stream")
        spans = BufferDescription(self._spans, "4f", ["span"], instanced=True)
        self._quads = context.geometry([unit_quad(context), spans], mode=context.TRIANGLE_STRIP)
        self._textures = BoardTextures(context)
        self._speedometer = _Speedometer()
        self._grid: Grid | None = None
        self._grid_age = math.inf

    def show(self, grid: Grid, camera: Camera, painter: Painter, seconds: float, style: BoardStyle) -> None:
        """Covers the screen with the board. `seconds` is the time since the last frame."""
        self._grid_age += seconds
        if grid is not self._grid:
            # A new board shows no wake of the old one. But going back in time brings one grid after
            # another, and those could flash like any fast board.
            self._textures.change_grid(forgets=self._grid_age > _SCRUBBING_GAP)
            self._grid, self._grid_age = grid, 0
        zoom, lattice, textures = camera.zoom, lattice_of(grid.rule), self._textures
        view, shift = _view_of(camera)
        size = zoom * 2**shift  # of a texel, in layout units

        is_fast = self._speedometer.is_fast(grid.generation, seconds) or style.pace > _FLICKER_PACE
        look = Look(
            shift,
            previews=style.previews and zoom >= _PREVIEW_ZOOM and style.pace <= _FLICKER_PACE,
            armored=style.armored if zoom >= _PREVIEW_ZOOM and (style.armored or grid.keeps_ages) else None,
            grows=not (is_fast or painter.is_calm),
            field=_field_of(view, lattice, zoom) if is_fast else None,
        )
        pixels, has_shapes = size * painter.scale, zoom >= _SHAPE_ZOOM
        has_glyphs = painter.shows_glyphs and zoom >= _MARK_ZOOM
        needed, _ = blocks_in_view(camera, lattice)
        textures.refresh(grid, needed, look, seconds, pixels=pixels, glows=has_shapes, has_glyphs=has_glyphs)

        # Only offsets from the texture's corner reach the GPU, whose floats cannot hold far coordinates.
        blocks = textures.blocks
        x, y = lattice.place_of((blocks.x, blocks.y))
        uniforms: Uniforms = {
            **UNITS,
            "view": (view.x - x, view.y - y, view.width, view.height),
            "lattice": (lattice.shear, lattice.row_height),
            "texel": textures.texel,
            "pixels": pixels,
            "strengths": (
                _ramp(zoom, _SHAPE_ZOOM, _SHAPE_ZOOM + 3 / painter.scale),
                _ramp(zoom, _MARK_ZOOM, _PREVIEW_ZOOM),
                0.42 * _ramp(zoom, _SHAPE_ZOOM, 5),
            ),
            **_lines(lattice, blocks, zoom, shift, style.accent),
        }
        kind = ["HEXAGONAL"] * (lattice is HEXAGONAL)
        if extent := grid.rule.extent:
            kind.append("BOUNDED")
            uniforms |= _edges(extent, lattice, blocks, shift, size, painter.scale)
        has_marks = has_glyphs or textures.shader.has_marks
        detail = ["SHAPES", *["MARKS"] * has_marks, *["GLYPHS"] * has_glyphs] if has_shapes else ["BLOCKS"]

        everything = np.array([(0, 0, blocks.width, blocks.height)], np.float32)
        textures.use()
        if textures.patches is not None:
            self._cover(everything, kind, uniforms)
        self._cover(everything if textures.patches is None else textures.patches, kind + detail, uniforms)
        self._context.flush()  # The driver can draw the board while the rest of the frame is worked out.

    def _cover(self, patches: Patches, switches: list[str], uniforms: Uniforms) -> None:
        if not len(patches):
            return
        program = program_for(self._context, "board", *switches)
        for name, value in uniforms.items():
            program.set_uniform_safe(name, value)  # Each choice of switches leaves some out.
        self._spans.orphan(size=patches.nbytes)
        self._spans.write(patches.tobytes())
        self._quads.render(program, vertices=4, instances=len(patches))


class _Speedometer:
    """Notices a board that is hurried, stepped by a held key or scrubbed, whatever its pace says."""

    _CHANGES = 4

    def __init__(self) -> None:
        self._now, self._generation = 0.0, 0
        self._changed_at = deque([-math.inf] * self._CHANGES, self._CHANGES)

    def is_fast(self, generation: int, seconds: float) -> bool:
        self._now += seconds
        if generation != self._generation:
            self._generation = generation
            self._changed_at.append(self._now)
        first, *_, last = self._changed_at
        return (
            last - first < (self._CHANGES - 1) / (_FLICKER_PACE + 1) and self._now - last < 2 / _FLICKER_PACE
        )


def _view_of(camera: Camera) -> tuple[Box, int]:
    """The places on screen, counted in blocks, and the blocks' shift."""
    shift = 0 if camera.zoom >= 1 else math.ceil(math.log2(_SMALLEST_BLOCK / camera.zoom))
    return Box(*(value / 2**shift for value in camera.seen)), shift


def _field_of(view: Box, lattice: Lattice, zoom: float) -> Field:
    """WCAG takes it to be a third of the screen each way. Rounded cells leave gaps."""
    across, down = view.width / 3, view.height / 3 / lattice.row_height
    return Field(max(int(across), 1), max(int(down), 1), 0.78 if zoom >= _MARK_ZOOM else 1)


def _lines(lattice: Lattice, blocks: Area, zoom: float, shift: int, accent: theme.Color) -> Uniforms:
    spacing = _MAJOR_LINES ** max(math.ceil(math.log(24 / zoom, _MAJOR_LINES)), 1) // 2**shift
    minor = _ramp(zoom, 10, 18)
    # Large hexagons do not run along the sides of small ones, so one honeycomb gives way to the other.
    strength = (0.8 * minor, 1 - _ramp(zoom, 8, 13)) if lattice is HEXAGONAL else (0.55 * minor, 1.0)
    return {
        "background": theme.BACKGROUND[:3],
        "line_color": theme.mixed(theme.GRID_LINE, accent, 0.07)[:3],
        "major_lines": (*lattice.place_of((-blocks.x % spacing, -blocks.y % spacing)), spacing),
        "line_strength": strength,
    }


def _edges(extent: Extent, lattice: Lattice, blocks: Area, shift: int, size: float, scale: float) -> Uniforms:
    """A bounded grid's edge, for texels that are `size` layout units wide."""
    area, spacing = extent.area, _DASH_SPACING / size
    clearance = 1 / 6 if lattice is HEXAGONAL else 0  # for the hexagons' points

    def span(start: int, side: int, first_block: int, seen: int) -> Point:
        ends = (start - clearance, start + side + clearance) if side else (-math.inf, math.inf)
        low, high = (min(max(end / 2**shift - first_block, -seen), 2 * seen) for end in ends)
        return low, high

    left, right = span(area.x, extent.width, blocks.x, blocks.width)
    top, bottom = span(area.y, extent.height, blocks.y, blocks.height)
    return {
        "edges": (left, top, right, bottom),
        "edge_style": (*_SEAM_COLOR[:3], 2 * scale) if extent.wraps else (*theme.DIM[:3], 3 * scale),
        "dashes": (-blocks.x % spacing, -blocks.y % spacing, spacing, 0.55 if extent.wraps else 2),
    }


def _ramp(value: float, start: float, end: float) -> float:
    return min(max((value - start) / (end - start), 0), 1)
