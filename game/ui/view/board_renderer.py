"""Draws the whole board with one texture and one shader, whatever its population."""

import math

from arcade.gl import Context

from game.life.geometry import Area
from game.life.grid import Grid
from game.play.world import World
from game.ui import theme
from game.ui.drawing.shapes import load_program, unit_quad
from game.ui.view.camera import Camera
from game.ui.view.shading import FLICKER_PACE, WAKE_TIME, Look, Shader

_MARGIN = 3  # texels past the screen's edge, whose glow reaches into it
_SMALLEST_BLOCK = 2.0  # layout units; far out, anything smaller is too hard to see
_GLOW_ZOOM = 3
_PREVIEW_ZOOM = 9
_MAJOR_LINES = 8


class BoardRenderer:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._program = load_program(context, "board")
        self._quad = context.geometry([unit_quad(context)], mode=context.TRIANGLE_STRIP)
        self._texture = context.texture((1, 1))
        self._shader = Shader()
        self._grid: Grid | None = None
        self._showing: object = None
        self._unchanged_for = 0.0

    def draw(self, world: World, camera: Camera, scale: float, seconds: float, accent: theme.Color) -> None:
        """`scale` is pixels for each layout unit, and `seconds` the time since the last frame."""
        shift = 0 if camera.zoom >= 1 else math.ceil(math.log2(_SMALLEST_BLOCK / camera.zoom))
        block = 2**shift
        texel_size = camera.zoom * block
        left, top = (value / block for value in camera.to_board((0, 0)))
        width, height = camera.screen.width / texel_size, camera.screen.height / texel_size
        blocks = Area(math.floor(left), math.floor(top), math.ceil(width) + 1, math.ceil(height) + 1).grown(
            _MARGIN
        )
        is_close, is_fast = camera.zoom >= _PREVIEW_ZOOM, world.pace > FLICKER_PACE
        look = Look(
            shift,
            glows=camera.zoom >= _GLOW_ZOOM,
            is_fast=is_fast,
            previews=is_close and not is_fast and bool(world.players),
            armored=world.terrain.armored if is_close else None,
        )
        self._refresh(world.grid, blocks, look, seconds)

        spacing = _MAJOR_LINES ** max(math.ceil(math.log(24 / camera.zoom, _MAJOR_LINES)), 1) // block
        # Only offsets from the texture's corner reach the GPU, whose floats cannot hold far coordinates.
        uniforms = {
            "view": (left - blocks.x, top - blocks.y, width, height),
            "texel": (1 / self._texture.width, 1 / self._texture.height),
            "glow": (blocks.height * look.glows, 0.42 * _ramp(camera.zoom, _GLOW_ZOOM, 5)),
            "pixels": texel_size * scale,
            "roundness": _ramp(camera.zoom * scale, 3, 6),
            "background": theme.BACKGROUND[:3],
            "line_color": theme.mixed(theme.GRID_LINE, accent, 0.07)[:3],
            "major_lines": (-blocks.x % spacing, -blocks.y % spacing, spacing),
            "line_strength": (0.55 * _ramp(camera.zoom, 10, 18), 1.0),
        }
        for name, value in uniforms.items():
            self._program[name] = value
        self._texture.use()
        self._quad.render(self._program)

    def _refresh(self, grid: Grid, blocks: Area, look: Look, seconds: float) -> None:
        if grid is not self._grid:  # A new board shows no wake of the old one.
            self._grid, self._shader, self._showing = grid, Shader(), None
        showing = (grid.revision, blocks, look)
        if showing != self._showing:
            self._showing, self._unchanged_for = showing, 0
        elif self._unchanged_for > 1.5 * WAKE_TIME:
            return
        self._unchanged_for += seconds

        texels = self._shader.texels(grid, blocks, look, seconds)
        height, width, _ = texels.shape
        if width > self._texture.width or height > self._texture.height:
            size = max(width, self._texture.width), max(height, self._texture.height)
            self._texture = self._context.texture((size[0] + 64, size[1] + 64))
        self._texture.write(texels.data.cast("B"), viewport=(0, 0, width, height))


def _ramp(value: float, start: float, end: float) -> float:
    return min(max((value - start) / (end - start), 0), 1)
