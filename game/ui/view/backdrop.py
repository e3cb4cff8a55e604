"""What stays still in a level, painted once and then only copied to the screen."""

from collections.abc import Callable

from arcade.gl import Context, Framebuffer

from game.life.geometry import Area
from game.ui.drawing.bgra import bgra_texture
from game.ui.drawing.figures import Blend
from game.ui.drawing.painter import Painter
from game.ui.view.camera import Camera
from game.ui.view.covering import WHOLE, Coverer

_MARGIN = 160  # layout units; a dash or a shake may look this far past the level
_ON_A_LINE = 0.5  # With the board's origin in the middle of a pixel, its lines are one pixel wide.


class Backdrop:
    """Its areas count the pixels of the board, as large as it is shown now."""

    def __init__(self, context: Context, painter: Painter) -> None:
        self._context, self._painter = context, painter
        self._cover = Coverer(context).cover
        self._picture: Framebuffer | None = None
        self._area = Area(0, 0, 0, 0)
        self._painted: object = None

    def aligned(self, camera: Camera) -> Camera:
        """The nearest view in which the picture's pixels are the screen's."""
        return self._camera_on(self._area_seen(camera), camera)

    def show(self, camera: Camera, bounds: Area, content: object, paint: Callable[[Camera], None]) -> None:
        """`paint` must paint the same for as long as `content` is equal. The camera keeps near the bounds."""
        seen, wanted = self._area_seen(camera), (content, camera.zoom, self._painter.scale)
        if not self._picture or wanted != self._painted or not self._area.contains(seen):
            self._area, self._painted = self._worth_keeping(seen, bounds, camera.zoom), wanted
            self._picture = self._painted_by(paint, camera)
        x, y, width, height = self._area
        self._picture.color_attachments[0].use()
        uniforms = {
            "view": (seen.x - x, seen.y - y - height, seen.width, seen.height),  # Its rows count upward.
            "texel": (1 / width, -1 / height),
            "lattice": (0, 1),
        }
        self._cover(WHOLE, ["picture"], uniforms, Blend.REPLACE)

    def _painted_by(self, paint: Callable[[Camera], None], camera: Camera) -> Framebuffer:
        context, size = self._context, (self._area.width, self._area.height)
        picture = context.framebuffer(color_attachments=[bgra_texture(context, size, context.NEAREST)])
        with self._painter.painting_on(picture):
            paint(self._camera_on(self._area, camera))
        return picture

    def _worth_keeping(self, seen: Area, bounds: Area, zoom: float) -> Area:
        """All that the camera is likely to see, but no more than a screen beyond this one."""
        scale, largest = self._painter.scale, self._context.info.MAX_TEXTURE_SIZE
        level = Area(*(round(value * zoom * scale) for value in bounds))

        def span(start: int, side: int, level_start: int, level_side: int) -> tuple[int, int]:
            most, margin = max(min(side, (largest - side) // 2), 0), round(_MARGIN * scale)
            beyond = start - level_start, level_start + level_side - start - side
            before, after = (min(max(length, 0) + margin, most) for length in beyond)
            return start - before, before + side + after

        x, width = span(seen.x, seen.width, level.x, level.width)
        y, height = span(seen.y, seen.height, level.y, level.height)
        return Area(x, y, width, height)

    def _area_seen(self, camera: Camera) -> Area:
        x, y, width, height = (value * camera.zoom * self._painter.scale for value in camera.seen)
        return Area(round(x + _ON_A_LINE), round(y + _ON_A_LINE), round(width), round(height))

    def _camera_on(self, area: Area, like: Camera) -> Camera:
        scale = self._painter.scale
        x, y = ((value - _ON_A_LINE) / (like.zoom * scale) for value in area.center)
        screen = like.screen._replace(width=area.width / scale, height=area.height / scale)
        return Camera(screen, (x, y), like.zoom, like.lattice)
