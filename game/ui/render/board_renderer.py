"""Draws the whole board from a texture, at the same cost whatever its population."""

import math
from collections import deque
from typing import NamedTuple

from game.life.geometry.cells import Area, Box
from game.life.geometry.lattice import Lattice, lattice_of
from game.life.grid import Grid
from game.ui import theme
from game.ui.render.board_textures import BoardTextures, Detail
from game.ui.render.camera import Camera
from game.ui.render.cell_shading import CellStyle
from game.ui.render.flash_filter import FieldOfView
from game.ui.render.ground import ground_uniforms, ramp
from game.ui.render.painter import Painter
from game.ui.render.texels import GLOW_REACH

_SMALLEST_BLOCK = 2.0  # layout units; far out, anything smaller is too hard to see
_SHAPE_ZOOM = 3
_GLOW_ZOOMS, _GLOW_STEPS = (4, 6), 5  # It comes in by steps, since each takes a new texture.
_MARK_ZOOM = 6
_PREVIEW_ZOOM = 9
_FLICKER_PACE = 6  # generations a second; any faster, and a blinker flashes more than three times in one
_SCRUBBING_GAP = 1 / _FLICKER_PACE  # seconds


class BoardStyle(NamedTuple):
    """How to show a board, apart from what its grid holds."""

    pace: float = 0  # generations a second
    previews: bool = False  # whether coming births and deaths are marked
    armored: frozenset[str] = frozenset()
    accent: theme.Color = theme.WALL_EDGE  # tints the lines


def blocks_in_view(camera: Camera, lattice: Lattice) -> tuple[Area, int]:
    """Returns the blocks that light any of the screen, and the shift: a block is 2**shift cells a side."""
    view, shift = _view_of(camera)
    return lattice.area_over(view).grown(GLOW_REACH + 1), shift


class BoardRenderer:
    """Draws a grid as a camera sees it, and animates its changes from frame to frame."""

    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._textures = BoardTextures(painter.context)
        self._speed = _SpeedDetector()
        self._grid: Grid | None = None
        self._grid_age = math.inf

    def draw(self, grid: Grid, camera: Camera, seconds: float, style: BoardStyle) -> None:
        """Covers the screen with the board. `seconds` is the time since the last frame."""
        painter, zoom, rule, lattice = self._painter, camera.zoom, grid.rule, lattice_of(grid.rule)
        detail = self._refresh(grid, camera, seconds, style)
        (view, shift), blocks = _view_of(camera), self._textures.blocks
        # Only offsets from the blocks' corner reach the GPU, whose floats cannot hold far coordinates.
        x, y = lattice.place_of((blocks.x, blocks.y))
        uniforms = {
            "view": (view.x - x, view.y - y, view.width, view.height),
            "pixels": zoom * 2**shift * painter.scale,
            "strengths": (
                ramp(zoom, _SHAPE_ZOOM, _SHAPE_ZOOM + 3 / painter.scale),
                ramp(zoom, _MARK_ZOOM, _PREVIEW_ZOOM),
            ),
            **ground_uniforms(rule, blocks, shift, zoom, painter.scale, style.accent),
            **self._textures.by_name,
        }
        painter.shade(
            "board",
            uniforms,
            vertex="board",
            HEXAGONAL=rule.is_hexagonal,
            BOUNDED=bool(rule.extent),
            SHAPES=zoom >= _SHAPE_ZOOM,
            GLOW=detail.glow > 0,
            MARKS=detail.has_glyphs or (zoom >= _SHAPE_ZOOM and self._textures.animator.has_marks),
            GLYPHS=detail.has_glyphs,
        )

    def _refresh(self, grid: Grid, camera: Camera, seconds: float, style: BoardStyle) -> Detail:
        painter = self._painter
        self._grid_age += seconds
        if grid is not self._grid:
            # A new board shows no wake of the old one. But going back in time brings one grid after
            # another, and those could flash like any fast board.
            self._textures.change_grid(forgets=self._grid_age > _SCRUBBING_GAP)
            self._grid, self._grid_age = grid, 0
        zoom, lattice = camera.zoom, lattice_of(grid.rule)
        needed, shift = blocks_in_view(camera, lattice)
        is_fast = self._speed.is_fast(grid.generation, seconds) or style.pace > _FLICKER_PACE
        look = CellStyle(
            shift,
            previews=style.previews and zoom >= _PREVIEW_ZOOM and style.pace <= _FLICKER_PACE,
            armored=style.armored if zoom >= _PREVIEW_ZOOM and (style.armored or grid.keeps_ages) else None,
            grows=not (is_fast or painter.is_calm),
            field=_field_of(_view_of(camera)[0], lattice, zoom) if is_fast else None,
        )
        detail = Detail(
            glow=round(_GLOW_STEPS * ramp(zoom, *_GLOW_ZOOMS)) / _GLOW_STEPS,
            has_glyphs=painter.shows_glyphs and zoom >= _MARK_ZOOM,
        )
        self._textures.refresh(grid, needed, look, detail, seconds)
        return detail


class _SpeedDetector:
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
    """Returns the places on screen, counted in blocks, and the blocks' shift."""
    shift = 0 if camera.zoom >= 1 else math.ceil(math.log2(_SMALLEST_BLOCK / camera.zoom))
    return Box(*(value / 2**shift for value in camera.seen)), shift


def _field_of(view: Box, lattice: Lattice, zoom: float) -> FieldOfView:
    """Returns the eye's field of view, which WCAG takes to be a third of the screen each way."""
    across, down = view.width / 3, view.height / 3 / lattice.row_height
    cover = 0.78 if zoom >= _MARK_ZOOM else 1  # Rounded cells leave gaps.
    return FieldOfView(max(int(across), 1), max(int(down), 1), cover)
