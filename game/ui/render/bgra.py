"""Textures with blue as the lowest byte, as the window has it. Software GL is quickest with those."""

from typing import TYPE_CHECKING

from arcade.gl import CLAMP_TO_EDGE, Context, Texture2D
from pyglet import gl

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_FORMAT = gl.GL_BGRA, gl.GL_UNSIGNED_BYTE


def bgra_texture(context: Context, size: tuple[int, int], smoothing: int) -> Texture2D:
    texture = context.texture(size, filter=(smoothing,) * 2, wrap_x=CLAMP_TO_EDGE, wrap_y=CLAMP_TO_EDGE)
    texture.use(context.default_texture_unit)
    gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, *size, 0, *_FORMAT, None)
    return texture


def write_bgra(texture: Texture2D, picture: "NDArray[np.uint32]") -> None:
    """Into its first corner."""
    height, width = picture.shape
    texture.use(texture.ctx.default_texture_unit)
    gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, 0, 0, width, height, *_FORMAT, picture.tobytes())
