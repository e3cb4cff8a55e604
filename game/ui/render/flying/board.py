"""Draws the cells around a flyer: bright fire, hollow ash, rocks, and the light that the fire casts."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from game.life.color.codes import CODE_COUNT, PALETTE, WHITE
from game.life.geometry.cells import Area, Mask, Path, carry_over
from game.life.jit import Bytes
from game.play.scenery import Scenery
from game.sim.flying.fire import ASH, EMBER, FIRE, WINDOW, FireMap, spread, window_at
from game.sim.wake import cells_inside
from game.sim.world import World
from game.ui import theme
from game.ui.render.camera import Camera, eased
from game.ui.render.painter import Painter, Uniforms
from game.ui.render.scenery import backdrop

# A cell's state on screen. The first four are the kinds of `sim.fire`.
_NEWBORN, _COOLING, _ROCK, _ROCK_RIM, _GHOST = range(FIRE + 1, FIRE + 6)
_GHOST_GENERATIONS = 3
# Its brightness and its form, at the start of a generation and at the end.
# A form of 0 is a rock, 0.2 is hollow, 0.6 is solid, and 1 has a white-hot middle.
_LOOKS = np.array(
    [
        (0, 0.2, 0, 0.2),
        (0.56, 0.2, 0.56, 0.2),
        (0.8, 0.42, 0.8, 0.42),
        (1, 0.9, 1, 0.9),
        (0.6, 0.7, 1, 0.9),
        (1, 0.7, 0.56, 0.2),
        (0.13, 0, 0.13, 0),
        (0.27, 0, 0.27, 0),
        (0.6, 0.6, 0.2, 0.6),
        (0.2, 0.6, 0.1, 0.6),
        (0.1, 0.6, 0, 0.6),
    ],
    np.float32,
)
_RGB = np.array(PALETTE, np.float32)
_STROKES = np.frombuffer(theme.GLYPH_STROKES, np.uint8)
_FIRE_RGBA = (
    np.array([(0, 0, 0, 255), *((*rgb, 255) for rgb in PALETTE[1:])], np.uint8).view(np.uint32).ravel()
)
_LIGHT_STEP = 2  # cells for each texel of light
_LIGHT_SIZE = WINDOW[0] // _LIGHT_STEP, WINDOW[1] // _LIGHT_STEP
_GLOW, _CROWDED_GLOW, _WASH, _BRIGHTEST_LIGHT = 0.75, 0.9, 1.15, 175
_LIGHT_EASING = 7.0
_CROWDED = (0.045, 0.08)  # the shares of live cells at which contrast starts to fall, and is lowest


class FireRenderer:
    """A window of the fire map on the GPU. Cells ease in and out, which also keeps them from flashing."""

    def __init__(
        self, painter: Painter, world: World, fire: Callable[[], FireMap], sceneries: Sequence[Scenery]
    ) -> None:
        self._sceneries = sceneries
        context, (width, height) = painter.context, WINDOW
        self._painter, self._world, self._fire = painter, world, fire
        self._cells = context.texture(WINDOW, filter=(context.NEAREST, context.NEAREST))
        self._strokes = context.texture(WINDOW, components=1, filter=(context.NEAREST, context.NEAREST))
        self._light = context.texture(_LIGHT_SIZE)
        self._area, self._generation, self._seen = window_at(fire().area.center), -1, None
        self._colors = np.zeros((height, width), np.uint8)
        self._states = np.zeros_like(self._colors)
        self._ground = backdrop(self._area, _LIGHT_STEP * 4, self._sceneries)
        self._take_in()
        self._lit = self._wanted_light.copy()

    def update(self, seconds: float, closing: Path | None) -> None:
        """`closing` is a loop that is about to close, whose inside is lit."""
        self._take_in()
        wanted = self._wanted_light
        if closing is not None:
            wanted = wanted.copy()
            self._add_light(wanted, closing, (14, 30, 42))
        self._lit += (wanted - self._lit) * eased(_LIGHT_EASING, seconds)

    def flash(self, loop: Path, color: theme.Color) -> None:
        """Lights the inside of a loop for a moment."""
        self._add_light(self._lit, loop, (color[0] * 90, color[1] * 90, color[2] * 90))

    def draw(self, camera: Camera, scenery: Scenery, scrolling: float) -> None:
        """`scrolling` runs from 0 while the camera rests, to 1."""
        share = min(self._world.beat * 1.4, 1) if self._world.pace else 1
        brightness, form = (_LOOKS[:, :2] + (_LOOKS[:, 2:] - _LOOKS[:, :2]) * share).T
        texels = np.empty((len(_LOOKS), CODE_COUNT, 4), np.uint8)
        texels[..., :3], texels[..., 3] = brightness[:, None, None] * _RGB, form[:, None] * 255
        self._cells.write(texels.view(np.uint32).ravel().take(self._indexes).tobytes())
        self._light.write(np.minimum(self._lit, 255).astype(np.uint8).tobytes())
        x, y, width, height = camera.seen
        uniforms: Uniforms = {
            "view": (x - self._area.x, y - self._area.y, width, height),
            "size": WINDOW,
            "zoom": camera.zoom * self._painter.scale,
            "scrolling": scrolling,
            "dot_size": scenery.dot,
            "cells": self._cells,
            "light": self._light,
            "strokes": self._strokes,
        }
        self._painter.shade("arcade", uniforms, GLYPHS=self._painter.shows_glyphs)

    def _take_in(self) -> None:
        world, fire = self._world, self._fire()
        if self._seen == (seen := (fire, fire.revision, world.terrain.walls)):
            return
        self._seen = seen
        if (area := window_at(fire.area.center)) != self._area:
            self._move_window(area)
        before, kinds = self._states, fire.kinds_in(area)
        colors = world.grid.picture(area) * (kinds > 0)
        if self._generation != world.grid.generation:
            was_burning = (before >= EMBER) & (before <= _NEWBORN)
            is_fading = (before >= _GHOST) & (before < _GHOST + _GHOST_GENERATIONS - 1)
            states = was_burning * np.uint8(_GHOST) + is_fading * (before + 1)
            np.copyto(states, kinds, where=kinds > 0)
            states[(kinds == FIRE) & ~was_burning] = _NEWBORN
            states[(kinds == ASH) & was_burning] = _COOLING
        else:
            is_same = np.where(kinds > 0, (before == _NEWBORN) | (before == _COOLING), before >= _GHOST)
            states = np.where(is_same, before, kinds)
        self._generation, self._states = world.grid.generation, states
        np.copyto(self._colors, colors, where=kinds > 0)
        self._add_rocks()
        self._indexes = self._states.astype(np.uint16) * CODE_COUNT + self._colors
        self._strokes.write(_STROKES.take(colors).tobytes())
        self._wanted_light = self._light_of(colors * (kinds > ASH), _crowding(kinds > 0))

    def _add_rocks(self) -> None:
        cells = self._world.terrain.wall_cells
        if len(cells := cells[self._area.holds_each(cells)]):
            is_rock = np.zeros(self._states.shape, np.bool_)
            is_rock[cells[:, 1] - self._area.y, cells[:, 0] - self._area.x] = True
            self._colors[is_rock], self._states[is_rock] = WHITE, _ROCK
            self._states[is_rock & spread(~is_rock)] = _ROCK_RIM

    def _light_of(self, burning: Bytes, crowding: Bytes) -> NDArray[np.float32]:
        """The backdrop, with a tight glow around the fire and a wide wash of its color."""
        fire = Image.frombuffer("RGBA", WINDOW, _FIRE_RGBA.take(burning)).convert("RGB").reduce(_LIGHT_STEP)
        wash = np.asarray(fire.reduce(4).filter(ImageFilter.GaussianBlur(2.2)), np.float32)
        ground = Image.fromarray((self._ground + np.minimum(wash * _WASH, 42)).astype(np.uint8))
        light = np.zeros((*_LIGHT_SIZE[::-1], 4), np.float32)
        light[..., :3] = np.asarray(fire.filter(ImageFilter.GaussianBlur(1.3)), np.float32)
        # Where the cells lose contrast, their glow is what shows the fire.
        light[..., :3] *= (crowding * np.float32(_CROWDED_GLOW / 255) + _GLOW)[..., None]
        light[..., :3] += np.asarray(ground.resize(_LIGHT_SIZE, Image.Resampling.BILINEAR))
        np.minimum(light, _BRIGHTEST_LIGHT, out=light)
        light[..., 3] = crowding
        return light

    def _move_window(self, area: Area) -> None:
        old, self._area = self._area, area
        self._ground = backdrop(self._area, _LIGHT_STEP * 4, self._sceneries)
        colors, states, lit = np.zeros_like(self._colors), np.zeros_like(self._states), self._lit.copy()
        carry_over(self._colors, old, colors, self._area)
        carry_over(self._states, old, states, self._area)
        planes = np.moveaxis(self._lit, 2, 0), np.moveaxis(lit, 2, 0)
        carry_over(planes[0], _in_light_texels(old), planes[1], _in_light_texels(self._area))
        self._colors, self._states, self._lit = colors, states, lit

    def _add_light(self, light: NDArray[np.float32], loop: Path, rgb: tuple[float, float, float]) -> None:
        area, is_inside = cells_inside(loop / _LIGHT_STEP)
        covered = np.zeros(light.shape[:2], np.bool_)
        carry_over(is_inside, area, covered, _in_light_texels(self._area))
        # The rim is dimmer, or its corners would show outside the wake.
        light[covered] += np.multiply((*rgb, 0), 0.35)
        light[~spread(~covered)] += np.multiply((*rgb, 0), 0.65)


def _in_light_texels(area: Area) -> Area:
    return Area(*(value // _LIGHT_STEP for value in area))


def _crowding(is_alive: Mask) -> Bytes:
    """How crowded the wide surroundings of each texel of light are, from 0 to 255."""
    density = Image.fromarray(is_alive * np.uint8(255)).reduce(8).filter(ImageFilter.GaussianBlur(2.2))
    ramp = np.interp(np.asarray(density) / 255, _CROWDED, (0, 255)).astype(np.uint8)
    return np.asarray(Image.fromarray(ramp).resize(_LIGHT_SIZE, Image.Resampling.BILINEAR))
