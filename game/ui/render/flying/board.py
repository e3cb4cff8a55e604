"""Draws the cells around a flyer: each fire as one bright body, with quiet fuel, rocks and scars around it.

All its textures cover one frame of the board, a little larger than the view. Those of the cells have a texel
for each. The rest are smooth, and have the same size at every scale.
"""

import math
from collections.abc import Sequence

import numpy as np
from arcade.gl import Framebuffer, Texture2D
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from game.life.color.codes import CODE_COUNT, PALETTE
from game.life.geometry.cells import Area, Mask, Path, Point, carry_over
from game.life.jit import Bytes
from game.play.scenery import Scenery
from game.sim.flying.fire import ASH, EMBER, FIRE, FireMap
from game.sim.wake import cells_inside
from game.sim.world import World
from game.ui import theme
from game.ui.render.camera import Camera, eased
from game.ui.render.painter import Painter, Uniforms
from game.ui.render.scenery import backdrop

_FRAME, _STEP = (208, 128), 8  # its size and the steps in which it moves, in cells at the first scale
_BODY_SIZE, _LIGHT_SIZE = (2 * _FRAME[0], 2 * _FRAME[1]), (_FRAME[0] // 2, _FRAME[1] // 2)
_ROCK = 4  # after the kinds of `sim.flying.fire`
_RISE, _FALL = 9.0, 2.6  # how quickly the body follows the cells, a second
_BLUR = 1.9  # cells, at the first scale. At larger ones it is more cells, but less of the screen.
_BLAZE_BLUR = 2.8  # cells at the first scale. At full speed, its gaps then pass under three times a second.
_LAYER_TIME, _LIGHT_EASING = 0.05, 6.0  # The light has three layers, of which one is made anew this often.
_EDIT_TIME = 0.025  # Plowing edits the cells in every tick, which is too often to read them all again.
_CROWDED = (0.02, 0.04)  # the shares of burning cells at which contrast starts to fall, and is lowest
_LINGERING = 0.9  # the share of the last crowding that is kept, so a fire at the threshold stays calmed
_TOP_SPEED, _SPEED_EASING = 40, 6.0  # The limit keeps a jump of the camera from counting for long.
_FUEL_LUMINANCE = 0.1

_RGB = np.array(PALETTE, np.float32)
_FIRE_COLORS = np.array([(0, 0, 0, 0), *((*rgb, 255) for rgb in PALETTE[1:])], np.uint8)
_DIMMING = np.sqrt(_FUEL_LUMINANCE / ((_RGB / 255) ** 2 @ (0.2126, 0.7152, 0.0722)))
_FUEL_COLORS = np.column_stack((_RGB * np.minimum(_DIMMING, 0.5)[:, None], list(theme.GLYPH_STROKES))).astype(
    np.uint8
)
# A whole picture, since numpy is slow to broadcast along so short an axis as a color's.
_SCARRED = np.tile(np.array((30, 15, 10, 0), np.float32), (*_LIGHT_SIZE[::-1], 1))

Light = NDArray[np.float32]


class FireRenderer:
    """A frame of a fire map on the GPU, at one scale."""

    def __init__(self, painter: Painter, scenery: Scenery, scale: float = 1) -> None:
        self.scars: tuple[Area, Bytes] | None = None  # and a coarse picture of them
        self.unveiled: tuple[Point, float] = ((0, 0), math.inf)  # the middle and radius of what may be shown
        # Work that can wait lets a frame with a new generation pass, but never two in a row.
        self.is_frame_full = False
        self._painter, self._scenery, self._scale = painter, scenery, scale
        context, size = painter.context, (round(_FRAME[0] * scale), round(_FRAME[1] * scale))
        self._area = self._averaged_area = Area(0, 0, *size)
        self._kinds, self._earlier, self._codes = (self._texture(size, 1, is_smooth=False) for _ in range(3))
        self._light, self._forecast = self._texture(_LIGHT_SIZE, 4), self._texture(_FRAME, 1)
        self._palette = context.texture((CODE_COUNT, 2), data=_FIRE_COLORS.tobytes() + _FUEL_COLORS.tobytes())
        # Texels that are finer than the cells would keep their corners through the blur.
        sizes = [min(size, _BODY_SIZE)] * 2 + [_BODY_SIZE] * 2 + [_FRAME] * 2
        self._average, self._spare, self._streaked, self._body, self._wide_streaked, self._blaze = (
            context.framebuffer(color_attachments=[self._texture(each, 4, dtype="f2")]) for each in sizes
        )
        self._samples = _samples_in(size)
        self._seen: object = None
        self._seen_age = 0.0
        self._blur = _BLUR * scale**0.45
        self._center: Point = (0, 0)
        self._closing: Sequence[Path] = ()
        self._speed = 0.0  # of the view, in blurs a second, since the blur sets how fine bodies are
        self._now = self._before = (
            self._area,
            np.zeros(size[::-1], np.uint8),
        )  # kinds, and those a generation ago
        self._generation, self._settled, self._undrawn, self._light_age = -1, 1.0, math.inf, 0.0
        self._layers: Light = np.zeros((3, *_LIGHT_SIZE[::-1], 4), np.float32)
        self._lit, self._next_layer = np.zeros_like(self._layers[0]), 0
        self._reach, self._wanted_reach = np.zeros((2, *_FRAME[::-1]), np.float32)

    @property
    def area(self) -> Area:
        return self._area

    def update(
        self, seconds: float, world: World, fire: FireMap, center: Point, closing: Sequence[Path] = ()
    ) -> None:
        """Follows the cells around a place. The inside of each loop that is `closing` is lit."""
        self.is_frame_full = self._generation != world.grid.generation and not self.is_frame_full
        is_first = self._seen is None
        self._undrawn, self._light_age = self._undrawn + seconds, self._light_age + seconds
        self._settled = 1 if world.frozen_for or not world.pace else min(world.beat * 1.6, 1)
        if seconds and not is_first:
            speed = min(math.dist(center, self._center) / seconds / self._blur, _TOP_SPEED)
            self._speed += (speed - self._speed) * eased(_SPEED_EASING, seconds)
        self._center, self._closing = center, closing
        self._move_frame(center)
        self._seen_age += seconds
        is_urgent = not seconds or (self._generation, self._now[0]) != (world.grid.generation, self._area)
        seen = fire, fire.revision, world.terrain.walls, self._area
        if (is_urgent or self._seen_age > _EDIT_TIME) and self._seen != seen:
            self._seen, self._seen_age = seen, 0
            self._take_in(world, fire)
        is_due = self._light_age >= _LAYER_TIME and not self.is_frame_full
        for _ in range(len(self._layers) if is_first else is_due):
            index, self._light_age = self._next_layer, self._light_age % _LAYER_TIME
            (self._light_ground, self._light_fuel, self._light_fire)[index](self._layers[index])
            self._next_layer = (index + 1) % len(self._layers)

    def show_forecast(self, area: Area, reach: Mask) -> None:
        framed = np.zeros(self._area[:1:-1], np.uint8)
        carry_over(reach.view(np.uint8), area, framed, self._area)
        shrunk = Image.fromarray(framed * np.uint8(255)).resize(_FRAME, Image.Resampling.BOX, reducing_gap=1)
        self._wanted_reach = np.asarray(shrunk.filter(ImageFilter.GaussianBlur(2.4)), np.float32) * 5

    def flash(self, loop: Path, color: theme.Color) -> None:
        """Lights the inside of a loop for a moment."""
        self._lit += self._inside(loop, (color[0] * 80, color[1] * 80, color[2] * 80))

    def draw(self, camera: Camera, unrest: float) -> None:
        """`unrest` runs from 0 while the cells keep still on screen, to 1."""
        # Each pass smears a still picture a little, so none is made unless time has passed.
        is_due = self._undrawn == math.inf or (self._undrawn and not self.is_frame_full)
        if is_due or self._area != self._averaged_area:
            self._draw_body()
            self._draw_light()
            self._averaged_area, self._undrawn = self._area, 0
        (x, y, width, height), (left, top, *size), ((across, down), radius) = (
            camera.seen,
            self._area,
            self.unveiled,
        )
        uniforms: Uniforms = {
            "view": (x - left, y - top, width, height),
            "size": tuple(size),
            "corner": (left % 1440, top % 1440),  # Its patterns repeat, and a float is exact only near 0.
            "zoom": camera.zoom * self._painter.scale,
            "scale": self._scale,
            "settled": self._settled,
            "unrest": unrest,
            "speed": self._speed,
            "unveiled": (across - left, down - top, min(radius, 1e6)),
            "light": self._light,
            "body": self._body.color_attachments[0],
            "blaze": self._blaze.color_attachments[0],
            "forecast": self._forecast,
            "earlier": self._earlier,
            **self._cell_textures,
        }
        self._painter.shade("fire", uniforms, GLYPHS=self._painter.shows_glyphs)

    @property
    def _cell_textures(self) -> Uniforms:
        return {"kinds": self._kinds, "codes": self._codes, "palette": self._palette}

    def _texture(
        self, size: tuple[int, int], components: int, is_smooth: bool = True, dtype: str = "f1"
    ) -> Texture2D:
        context = self._painter.context
        sampling, edge = context.LINEAR if is_smooth else context.NEAREST, context.CLAMP_TO_EDGE
        blank = bytes(size[0] * size[1] * components * int(dtype[1]))
        return context.texture(
            size,
            components=components,
            dtype=dtype,
            data=blank,
            filter=(sampling, sampling),
            wrap_x=edge,
            wrap_y=edge,
        )

    def _draw_body(self) -> None:
        """Brings the running average of the fire up to date, and blurs it."""
        (x, y, width, height), old = self._area, self._averaged_area
        uniforms: Uniforms = {
            "before": self._average.color_attachments[0],
            "shift": ((x - old.x) / width, (y - old.y) / height),
            "shares": (eased(_RISE, self._undrawn), eased(_FALL, self._undrawn)),
        }
        self._painter.flush()
        with self._painter.context.active_framebuffer.activate():  # Each pass leaves its own target in use.
            self._shade(self._spare, "fire_average", {**uniforms, **self._cell_textures})
            self._blur_into(self._body, self._streaked, self._spare, self._blur)
            self._blur_into(self._blaze, self._wide_streaked, self._body, _BLAZE_BLUR * self._scale)
        self._average, self._spare = self._spare, self._average

    def _draw_light(self) -> None:
        """Eases the light and the forecast toward the latest."""
        wanted = self._layers.sum(axis=0)
        for loop in self._closing:
            wanted += self._inside(loop[::2], (10, 24, 34))
        self._lit += (wanted - self._lit) * eased(_LIGHT_EASING, self._undrawn)
        self._reach += (self._wanted_reach - self._reach) * eased(7, self._undrawn)
        for texture, values in ((self._light, self._lit), (self._forecast, self._reach)):
            texture.write(np.minimum(values, 255).astype(np.uint8).tobytes())

    def _blur_into(
        self, target: Framebuffer, between: Framebuffer, source: Framebuffer, cells: float
    ) -> None:
        across, down = (cells / self._area.width, 0), (0, cells / self._area.height)
        self._shade(between, "blur", {"picture": source.color_attachments[0], "deviation": across})
        self._shade(target, "blur", {"picture": between.color_attachments[0], "deviation": down})

    def _shade(self, target: Framebuffer, name: str, uniforms: Uniforms) -> None:
        target.use()
        self._painter.shade(name, {"view": (0, 1, 1, -1), **uniforms})

    def _move_frame(self, center: Point) -> None:
        old, step = self._area, round(_STEP * self._scale)
        x, y = (
            round((middle - side / 2) / step) * step for middle, side in zip(center, old[2:], strict=True)
        )
        self._area = old._replace(x=x, y=y)
        if self._area != old:
            across, down = ((was - now) // step * _STEP for was, now in zip(old[:2], (x, y), strict=True))
            self._lit, self._layers = (
                np.roll(light, (down // 2, across // 2), (-3, -2)) for light in (self._lit, self._layers)
            )
            self._reach, self._wanted_reach = np.roll(
                [self._reach, self._wanted_reach], (down, across), (1, 2)
            )

    def _take_in(self, world: World, fire: FireMap) -> None:
        area, rocks = self._area, world.terrain.wall_cells
        kinds, self._cells = np.ascontiguousarray(fire.kinds_in(area)), world.grid.picture(area)
        xs, ys = (rocks.compress(area.holds_each(rocks), axis=0) - area[:2]).T
        kinds[ys, xs] = _ROCK
        if self._generation < 0:  # The first cells have nothing to ease in from.
            self._now = area, kinds
            self._kinds.write(kinds.data)
        if has_stepped := self._generation != world.grid.generation:
            self._generation, self._before = world.grid.generation, self._now
        if area != self._now[0]:
            carry_over(self._before[1], self._before[0], earlier := np.zeros_like(kinds), area)
            self._earlier.write(earlier.data)
        elif has_stepped:
            self._earlier, self._kinds = self._kinds, self._earlier
        self._now = area, kinds
        self._kinds.write(kinds.data)
        self._codes.write(self._cells.data)

    def _light_ground(self, light: Light) -> None:
        """Paints the backdrop, with its scars."""
        light[:] = backdrop(self._area, _LIGHT_SIZE, self._scale, self._scenery)
        if self.scars and self.scars[1].any():
            shares = self._scarring(*self.scars).repeat(4).reshape(light.shape)
            light += (_SCARRED - light) * shares

    def _light_fuel(self, light: Light) -> None:
        """Paints a tint under each field."""
        tint = self._shrunk(ASH, ASH).filter(ImageFilter.GaussianBlur(1.6))
        np.minimum(np.asarray(tint, np.float32) * 0.6, 20, out=light)
        light[..., 3] = 0

    def _light_fire(self, light: Light) -> None:
        """Paints a wide glow around each fire, and in the fourth channel how crowded the fires are."""
        fire = self._shrunk(EMBER, FIRE)
        lingering = light[..., 3] * _LINGERING
        np.minimum(np.asarray(fire.filter(ImageFilter.GaussianBlur(3.2)), np.float32) * 1.1, 60, out=light)
        crowding = np.asarray(fire.getchannel(3).filter(ImageFilter.GaussianBlur(10)))
        fineness = self._scale**0.85  # Finer bodies flash with fewer cells.
        light[..., 3] = np.maximum(np.interp(crowding / 255 * fineness, _CROWDED, (0, 255)), lingering)

    def _shrunk(self, least: int, most: int) -> Image.Image:
        """The colors of some kinds at the size of the light, with their share of a texel in alpha."""
        codes, kinds = self._cells.take(self._samples), self._now[1].take(self._samples)
        colors = _FIRE_COLORS.view(np.uint32).ravel().take(codes * ((kinds >= least) & (kinds <= most)))
        picture = Image.frombuffer("RGBa", codes.shape[::-1], colors, "raw", "RGBa", 0, 1)
        return picture.resize(_LIGHT_SIZE, Image.Resampling.BOX, reducing_gap=1)

    def _scarring(self, area: Area, scars: Bytes) -> Light:
        (x, y, width, height), side = self._area, area.width / scars.shape[1]
        box = tuple(
            value / side for value in (x - area.x, y - area.y, x + width - area.x, y + height - area.y)
        )
        picture = Image.fromarray((scars > 0) * np.uint8(255)).transform(
            _LIGHT_SIZE, Image.Transform.EXTENT, box, Image.Resampling.BILINEAR
        )
        return np.minimum(np.asarray(picture.filter(ImageFilter.GaussianBlur(1.2)), np.float32) / 170, 1)

    def _inside(self, loop: Path, rgb: tuple[float, float, float]) -> Light:
        area, is_inside = cells_inside((loop - self._area[:2]) / (2 * self._scale))
        covered = np.zeros(_LIGHT_SIZE[::-1], np.uint8)
        carry_over(is_inside * np.uint8(255), area, covered, Area(0, 0, *_LIGHT_SIZE))
        softened = np.asarray(Image.fromarray(covered).filter(ImageFilter.BoxBlur(1)))
        return np.outer(np.linspace(0, 1, 256), (*rgb, 0)).astype(np.float32).take(softened, axis=0)


def _samples_in(size: tuple[int, int]) -> NDArray[np.intp]:
    """The flat indexes of one cell of a frame for each that it has at the first scale.

    They are scattered, since a regular choice would see all or none of a regular field. The scatter repeats
    with each step of the frame, so the same cells are chosen as it moves.
    """
    scatter = np.random.default_rng(0).random((2, _STEP, _STEP))
    places = np.indices(_FRAME[::-1]) + np.tile(scatter, (_FRAME[1] // _STEP, _FRAME[0] // _STEP))
    ys, xs = (places * size[0] / _FRAME[0]).astype(np.intp)
    return np.asarray(ys * size[0] + xs)
