"""Times the real window a frame at a time, in turn with the plainest frame that there is."""

import random
import subprocess
import time
from collections.abc import Callable, Iterator
from itertools import islice
from statistics import median

from arcade.gl.geometry import quad_2d_fs

from game.ui.app.window import GameWindow

FRAME = 1 / 60
_WARM_UP = 30  # frames; the screen fades in, and the driver compiles its shaders
_TURN, _QUADS = 30, 7  # frames of the game, and then of the quad

_VERTEX = """#version 330
in vec2 in_vert;
out vec2 at;
void main() { gl_Position = vec4(in_vert, 0.0, 1.0); at = in_vert * 0.5 + 0.5; }"""
_FRAGMENT = """#version 330
uniform sampler2D picture;
in vec2 at;
out vec4 color;
void main() { color = texture(picture, at); }"""


class FrameTimer:
    """A timer of frames.

    A frame is input, a sixtieth of a second of the game, drawing, the flip and waiting for the driver.
    """

    def __init__(self, window: GameWindow, clock: Callable[[], float]) -> None:
        self._window, self._clock, context = window, clock, window.ctx
        window.set_vsync(False)
        while not window.app.warmup.is_ready:
            time.sleep(0.1)
        # With no window manager nothing gives it the focus, and a level pauses when that is lost.
        subprocess.run(["xdotool", "windowfocus", "--sync", str(window._window)], check=True)
        window.get_location()  # A round trip, after which the events are in the queue.
        window.dispatch_events()
        # As cheap as an ordinary quad gets: no clearing, no blending and no filtering.
        noise = random.Random(1).randbytes(4 * window.width * window.height)
        self._picture = context.texture(window.get_size(), data=noise, filter=(context.NEAREST,) * 2)
        self._program = context.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT)
        self._quad = quad_2d_fs()

    def time(self, scene: Iterator[object], most_frames: int) -> tuple[list[float], list[float]]:
        """Returns the milliseconds of each frame, and for each those of the quad at about the same time."""
        for _ in islice(scene, _WARM_UP):
            self._timed(self._play)
        frames: list[float] = []
        quads: list[float] = []
        scene = islice(scene, most_frames)
        while turn := [self._timed(self._play) for _ in islice(scene, _TURN)]:
            frames += turn
            quads += [median(self._timed(self._draw_quad) for _ in range(_QUADS))] * len(turn)
        return frames, quads

    def _play(self) -> None:
        self._window.on_update(FRAME)
        self._window.on_draw()

    def _draw_quad(self) -> None:
        self._picture.use()
        self._quad.render(self._program)

    def _timed(self, draw: Callable[[], None]) -> float:
        began = self._clock()
        self._window.dispatch_events()
        draw()
        self._window.flip()
        self._window.ctx.finish()
        return 1000 * (self._clock() - began)
