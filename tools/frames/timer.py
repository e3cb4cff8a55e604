"""Times the real window a frame at a time."""

import gc
import subprocess
import time
from collections.abc import Callable, Iterator
from itertools import islice

from game.ui.app.window import GameWindow

FRAME = 1 / 60
_WARM_UP = 30  # frames; the screen fades in, and the driver compiles its shaders


class FrameTimer:
    """A timer of frames.

    A frame is input, a sixtieth of a second of the game, drawing, the flip and waiting for the driver.
    """

    def __init__(self, window: GameWindow, clock: Callable[[], float]) -> None:
        self._window, self._clock = window, clock
        window.set_vsync(False)
        while not window.app.warmup.is_ready:
            time.sleep(0.1)
        # With no window manager nothing gives it the focus, and a level pauses when that is lost.
        subprocess.run(["xdotool", "windowfocus", "--sync", str(window._window)], check=True)
        window.get_location()  # A round trip, after which the events are in the queue.
        window.dispatch_events()

    def time(self, scene: Iterator[object], most_frames: int) -> list[float]:
        """Returns the milliseconds of each frame."""
        for _ in islice(scene, _WARM_UP):
            self._timed_frame()
        gc.collect()  # Setting a scene up leaves whole runs behind.
        return [self._timed_frame() for _ in islice(scene, most_frames)]

    def _timed_frame(self) -> float:
        window, began = self._window, self._clock()
        window.dispatch_events()
        window.on_update(FRAME)
        window.on_draw()
        window.flip()
        window.ctx.finish()
        return 1000 * (self._clock() - began)
