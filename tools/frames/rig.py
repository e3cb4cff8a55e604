"""The real window, run a frame at a time, and the plainest frame to compare it with."""

import random
import subprocess
import time
from array import array
from collections.abc import Callable
from typing import Self

from game.ui.app.launch import open_window

FRAME = 1 / 60

_VERTEX = """#version 330
in vec2 corner;
out vec2 at;
void main() { gl_Position = vec4(corner, 0.0, 1.0); at = corner * 0.5 + 0.5; }"""
_FRAGMENT = """#version 330
uniform sampler2D picture;
in vec2 at;
out vec4 color;
void main() { color = texture(picture, at); }"""


class Rig:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.window = window = open_window(has_sound=False)
        self._clock, context = clock, window.ctx
        window.set_vsync(False)
        while not window.warmup.is_ready:
            time.sleep(0.1)
        # With no window manager nothing gives it the focus, and a level pauses when that is lost.
        subprocess.run(["xdotool", "windowfocus", "--sync", str(window._window)], check=True)
        window.get_location()  # A round trip, after which the events are in the queue.
        window.dispatch_events()
        # As cheap as an ordinary quad gets: no clearing, no blending and no filtering.
        noise = random.Random(1).randbytes(4 * window.width * window.height)
        self._picture = context.texture(window.get_size(), data=noise, filter=(context.NEAREST,) * 2)
        self._program = context.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT)
        from arcade.gl import BufferDescription  # Only now, so that pyglet has the game's options.

        corners = context.buffer(data=array("f", [-1, -1, 1, -1, -1, 1, 1, 1]))
        self._quad = context.geometry(
            [BufferDescription(corners, "2f", ["corner"])], mode=context.TRIANGLE_STRIP
        )
        print(f"{context.info.RENDERER}, {window.width}×{window.height}", flush=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.window.close()

    def frame(self) -> float:
        """Milliseconds for a sixtieth of a second of the game: input, ticks, drawing and showing."""
        return self._timed(self._play)

    def quad_frame(self) -> float:
        """Milliseconds for a frame of one full-screen textured quad."""
        return self._timed(self._draw_quad)

    def _play(self) -> None:
        self.window.on_update(FRAME)
        self.window.on_draw()

    def _draw_quad(self) -> None:
        self._picture.use()
        self._quad.render(self._program)

    def _timed(self, draw: Callable[[], None]) -> float:
        began = self._clock()
        self.window.dispatch_events()
        draw()
        self.window.flip()
        self.window.ctx.finish()
        return 1000 * (self._clock() - began)
