"""Draws the whole board from a texture, whatever its population.

Under software GL a look at a texture costs more than all the rest of a pixel. So the bare ground is drawn
by arithmetic alone, and the glow and the cells only on the patches that have any.
"""

import math
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from arcade.gl import Context

from game.life.geometry.cells import Area, Box
from game.life.geometry.lattice import Lattice, lattice_of
from game.life.grid import Grid
from game.life.rules.rule import Rule
from game.ui import theme
from game.ui.render.board_textures import UNITS, BoardTextures, Detail
from game.ui.render.camera import Camera
from game.ui.render.cell_shading import CellShader, CellStyle
from game.ui.render.covering import WHOLE, Coverer
from game.ui.render.flash_filter import Field
from game.ui.render.glow import GLOW_REACH
from game.ui.render.ground import ground_of, ramp, switches_for
from game.ui.render.instancing import Blend
from game.ui.render.painter import Painter
from game.ui.render.programs import Uniforms
from game.ui.render.rect import Rect

_SMALLEST_BLOCK = 2.0  # layout units; far out, anything smaller is too hard to see
_SHAPE_ZOOM = 3
_GLOW_ZOOMS, _GLOW_STEPS = (4, 6), 5  # It comes in by steps, since each takes a new texture.
_MARK_ZOOM = 6
_PREVIEW_ZOOM = 9
_FLICKER_PACE = 6  # generations a second; any faster, and a blinker flashes more than three times in one
_SCRUBBING_GAP = 1 / _FLICKER_PACE  # seconds


class BoardStyle(NamedTuple):
    """What there is to know about a board besides its grid."""

    pace: float = 0  # generations a second
    previews: bool = False  # whether coming births and deaths are marked
    armored: frozenset[str] = frozenset()
    accent: theme.Color = theme.WALL_EDGE  # tints the lines
    backdrop: Callable[[], None] | None = None  # draws in place of the ground
    hidden: frozenset[Rect] = frozenset()  # by panels, so that it need not be drawn


def blocks_in_view(camera: Camera, lattice: Lattice) -> tuple[Area, int]:
    """The blocks on screen, if only by their glow, and the shift: a block is 2**shift cells a side."""
    view, shift = _view_of(camera)
    return lattice.area_over(view).grown(GLOW_REACH + 1), shift


class BoardRenderer:
    def __init__(self, context: Context) -> None:
        self._coverer = Coverer(context)
        self._textures = BoardTextures(context)
        self._speedometer = _Speedometer()
        self._grid: Grid | None = None
        self._grid_age = math.inf

    def show_ground(self, rule: Rule, camera: Camera, scale: float, accent: theme.Color) -> None:
        blocks, _ = blocks_in_view(camera, lattice_of(rule))
        uniforms = _placing(rule, blocks, camera, scale, accent)
        self._coverer.leave_out(camera.screen, frozenset())
        self._coverer.cover(WHOLE, ["board", *switches_for(rule), "GROUND"], uniforms, Blend.REPLACE)

    def show(self, grid: Grid, camera: Camera, painter: Painter, seconds: float, style: BoardStyle) -> None:
        """Covers the screen with the board. `seconds` is the time since the last frame."""
        zoom, textures, cover = camera.zoom, self._textures, self._coverer.cover
        detail = self._refresh(grid, camera, painter, seconds, style)
        uniforms = {
            **UNITS,
            **_placing(grid.rule, textures.blocks, camera, painter.scale, style.accent),
            "texel": textures.texel,
            "strengths": (
                ramp(zoom, _SHAPE_ZOOM, _SHAPE_ZOOM + 3 / painter.scale),
                ramp(zoom, _MARK_ZOOM, _PREVIEW_ZOOM),
            ),
        }
        board, lit = ["board", *switches_for(grid.rule)], textures.lit
        ground = [] if style.backdrop else ["GROUND"]
        if style.backdrop:  # Only now: software GL would finish it before taking the new textures.
            style.backdrop()
        textures.use()
        self._coverer.leave_out(camera.screen, style.hidden)
        cells = _switches_for_cells(detail, textures.shader)
        if lit:
            if ground:
                cover(WHOLE, [*board, *ground], uniforms, Blend.REPLACE)
            cover(lit.glow, ["picture"], uniforms, Blend.ADD)
            cover(lit.cells, [*board, *cells], uniforms, Blend.OVER)
        elif detail.glow:
            cover(WHOLE, ["picture"], uniforms, Blend.REPLACE if ground else Blend.ADD)
            cover(WHOLE, [*board, *ground, *cells, "OVER_GLOW"], uniforms, Blend.OVER)
        else:
            cover(WHOLE, [*board, *ground, *cells], uniforms, Blend.REPLACE if ground else Blend.OVER)

    def _refresh(
        self, grid: Grid, camera: Camera, painter: Painter, seconds: float, style: BoardStyle
    ) -> Detail:
        self._grid_age += seconds
        if grid is not self._grid:
            # A new board shows no wake of the old one. But going back in time brings one grid after
            # another, and those could flash like any fast board.
            self._textures.change_grid(forgets=self._grid_age > _SCRUBBING_GAP)
            self._grid, self._grid_age = grid, 0
        zoom, lattice = camera.zoom, lattice_of(grid.rule)
        needed, shift = blocks_in_view(camera, lattice)
        is_fast = self._speedometer.is_fast(grid.generation, seconds) or style.pace > _FLICKER_PACE
        look = CellStyle(
            shift,
            previews=style.previews and zoom >= _PREVIEW_ZOOM and style.pace <= _FLICKER_PACE,
            armored=style.armored if zoom >= _PREVIEW_ZOOM and (style.armored or grid.keeps_ages) else None,
            grows=not (is_fast or painter.is_calm),
            field=_field_of(_view_of(camera)[0], lattice, zoom) if is_fast else None,
        )
        detail = Detail(
            has_shapes=zoom >= _SHAPE_ZOOM,
            glow=round(_GLOW_STEPS * ramp(zoom, *_GLOW_ZOOMS)) / _GLOW_STEPS,
            has_glyphs=painter.shows_glyphs and zoom >= _MARK_ZOOM,
        )
        self._textures.refresh(grid, needed, look, detail, seconds, pixels=zoom * 2**shift * painter.scale)
        return detail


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


def _switches_for_cells(detail: Detail, shader: CellShader) -> list[str]:
    if not detail.has_shapes:
        return ["BLOCKS"]
    if detail.has_glyphs:
        return ["SHAPES", "MARKS", "GLYPHS"]
    return ["SHAPES", "MARKS"] if shader.has_marks else ["SHAPES", *["SIZES"] * shader.has_sizes]


def _view_of(camera: Camera) -> tuple[Box, int]:
    """The places on screen, counted in blocks, and the blocks' shift."""
    shift = 0 if camera.zoom >= 1 else math.ceil(math.log2(_SMALLEST_BLOCK / camera.zoom))
    return Box(*(value / 2**shift for value in camera.seen)), shift


def _field_of(view: Box, lattice: Lattice, zoom: float) -> Field:
    """WCAG takes it to be a third of the screen each way. Rounded cells leave gaps."""
    across, down = view.width / 3, view.height / 3 / lattice.row_height
    return Field(max(int(across), 1), max(int(down), 1), 0.78 if zoom >= _MARK_ZOOM else 1)


def _placing(rule: Rule, blocks: Area, camera: Camera, scale: float, accent: theme.Color) -> Uniforms:
    """Only offsets from the blocks' corner reach the GPU, whose floats cannot hold far coordinates."""
    (view, shift), lattice = _view_of(camera), lattice_of(rule)
    x, y = lattice.place_of((blocks.x, blocks.y))
    return {
        "view": (view.x - x, view.y - y, view.width, view.height),
        "lattice": (lattice.shear, lattice.row_height),
        "pixels": camera.zoom * 2**shift * scale,
        **ground_of(rule, blocks, shift, camera.zoom, scale, accent),
    }
