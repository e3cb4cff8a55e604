"""What stays still in a level, painted once and then only copied to the screen."""

from collections.abc import Callable
from functools import lru_cache

from arcade.gl import Context, Framebuffer

from game.life.geometry.cells import Area
from game.ui.render.bgra import bgra_texture
from game.ui.render.camera import Camera
from game.ui.render.covering import WHOLE, Coverer
from game.ui.render.instancing import Blend
from game.ui.render.painter import Painter
from game.ui.render.rect import Rect

_MARGIN = 160  # layout units; the camera looks this far past a level, to keep it clear of the HUD
_MOST_SCREENS = 8
_ON_A_LINE = 0.5  # With the board's origin in the middle of a pixel, its lines are one pixel wide.


class Backdrop:
    """Its areas count the pixels of the board, as large as it is shown now."""

    def __init__(self, context: Context, painter: Painter) -> None:
        self._context, self._painter = context, painter
        self._cover = Coverer(context).cover
        self._picture: Framebuffer | None = None
        self._painted: object = None

    def serves(self, camera: Camera, bounds: Area) -> bool:
        """Not for a vast level, nor while the camera strays far from it."""
        seen, area = self._area_seen(camera), self._area_for(camera, bounds)
        is_small = area.width * area.height <= _MOST_SCREENS * seen.width * seen.height
        return is_small and max(area[2:]) <= self._context.info.MAX_TEXTURE_SIZE and area.contains(seen)

    def aligned(self, camera: Camera) -> Camera:
        """The nearest view in which the picture's pixels are the screen's."""
        return self._camera_on(self._area_seen(camera), camera)

    def show(self, camera: Camera, bounds: Area, content: object, paint: Callable[[Camera], None]) -> None:
        """`paint` must paint the same for as long as `content` is equal."""
        seen, area = self._area_seen(camera), self._area_for(camera, bounds)
        x, y, width, height = area
        if not self._picture or self._picture.size != (width, height):
            texture = bgra_texture(self._context, (width, height), self._context.NEAREST)
            self._picture = self._context.framebuffer(color_attachments=[texture])
        if self._painted != (wanted := (area, camera.zoom, self._painter.scale, content)):
            self._painted = wanted
            with self._painter.painting_on(self._picture):
                paint(self._camera_on(area, camera))
        self._picture.color_attachments[0].use()
        uniforms = {
            "view": (seen.x - x, seen.y - y - height, seen.width, seen.height),  # Its rows count upward.
            "texel": (1 / width, -1 / height),
            "lattice": (0, 1),
        }
        self._cover(WHOLE, ["picture"], uniforms, Blend.REPLACE)

    def _area_for(self, camera: Camera, bounds: Area) -> Area:
        """The level, or a screen about its middle if that is larger, and a margin."""
        scale, (x, y) = self._painter.scale, bounds.center
        width = max(bounds.width * camera.zoom, camera.screen.width) + 2 * _MARGIN
        height = max(bounds.height * camera.zoom, camera.screen.height) + 2 * _MARGIN
        rect = Rect.around((x * camera.zoom, y * camera.zoom), width, height)
        return Area(*(round(value * scale) for value in rect))

    def _area_seen(self, camera: Camera) -> Area:
        x, y, width, height = (value * camera.zoom * self._painter.scale for value in camera.seen)
        return Area(round(x + _ON_A_LINE), round(y + _ON_A_LINE), round(width), round(height))

    def _camera_on(self, area: Area, like: Camera) -> Camera:
        scale = self._painter.scale
        x, y = ((value - _ON_A_LINE) / (like.zoom * scale) for value in area.center)
        screen = like.screen._replace(width=area.width / scale, height=area.height / scale)
        return Camera(screen, (x, y), like.zoom, like.lattice)


@lru_cache(maxsize=1)
def backdrop_for(context: Context, painter: Painter) -> Backdrop:
    """One for the window. A screen that was left may linger in memory, and a backdrop is large."""
    return Backdrop(context, painter)
