"""Checks every mode against the frame budget, under software GL: `python -m tools.benchmark_frames`."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

import numpy as np

from game.ui.app.launch import open_window

# The most that a frame may cost, in frames of one full-screen textured quad.
MEDIAN_BUDGET, SLOW_BUDGET = 5, 8


@contextmanager
def private_screen() -> Iterator[None]:
    """Starts an X server and makes a folder of saved games that are the benchmark's own."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server,
    ):
        assert server.stdout
        os.environ.pop("WAYLAND_DISPLAY", None)
        os.environ.update(
            DISPLAY=f":{int(server.stdout.readline())}", LIBGL_ALWAYS_SOFTWARE="1", LIFEWAKE_HOME=home
        )
        try:
            yield
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", nargs="+", default=[""], metavar="TEXT", help="the scenes with this in their name"
    )
    parser.add_argument("--frames", type=int, default=900, help="the most to time in each scene")
    parser.add_argument(
        "--cpu", action="store_true", help="use the CPU time of all threads, on a busy machine"
    )
    options = parser.parse_args()
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        sys.exit("It needs Xvfb and xdotool. On Debian: sudo apt-get install xvfb xdotool")

    with private_screen(), closing(open_window(has_sound=False)) as window:
        from tools.frames.scenes import SCENES  # Importing arcade needs the screen.
        from tools.frames.timer import FrameTimer

        timer = FrameTimer(window, time.process_time if options.cpu else time.perf_counter)
        print(f"{window.ctx.info.RENDERER}. The budget is {MEDIAN_BUDGET}× and {SLOW_BUDGET}× the quad.")
        print(f"{'Scene':28} Frames  Frame, ms  Quad, ms  Median    99th")
        is_met = []
        for name, scene in SCENES.items():
            if any(text in name for text in options.only):
                frames, quads = timer.time(scene(window), options.frames)
                median, slow = np.percentile(np.divide(frames, quads), (50, 99))
                is_met.append(median <= MEDIAN_BUDGET and slow <= SLOW_BUDGET)
                print(
                    f"{name:28} {len(frames):6} {np.median(frames):10.1f} {np.median(quads):9.1f}",
                    f"{median:6.1f}× {slow:6.1f}×  {'met' if is_met[-1] else 'MISSED'}",
                    flush=True,
                )
    sys.exit(0 if is_met and all(is_met) else 1)


if __name__ == "__main__":
    main()
