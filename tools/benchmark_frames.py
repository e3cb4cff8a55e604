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

MEDIAN_BUDGET, SLOW_BUDGET = 4, 7  # ms of CPU time, with no pixels drawn
PLAYABLE = 1000 / 30  # ms, with software GL drawing them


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
    parser.add_argument("--pixels", action="store_true", help="draw the pixels too, and count elapsed time")
    options = parser.parse_args()
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        sys.exit("It needs Xvfb and xdotool. On Debian: sudo apt-get install xvfb xdotool")

    os.environ["LP_NO_RAST"] = str(int(not options.pixels))
    with private_screen(), closing(open_window(has_sound=False)) as window:
        from tools.frames.scenes import SCENES  # Importing arcade needs the screen.
        from tools.frames.timer import FrameTimer

        timer = FrameTimer(window, time.perf_counter if options.pixels else time.process_time)
        print(f"{window.ctx.info.RENDERER}, in ms\n{'Scene':28} Frames  Median    99th  Slowest")
        is_met = []
        for name, scene in SCENES.items():
            if any(text in name for text in options.only):
                frames = timer.time(scene(window), options.frames)
                median, slow, slowest = np.percentile(frames, (50, 99, 100))
                is_met.append(
                    median <= PLAYABLE if options.pixels else median <= MEDIAN_BUDGET and slow <= SLOW_BUDGET
                )
                figures = f"{len(frames):6} {median:7.1f} {slow:7.1f} {slowest:8.1f}"
                print(f"{name:28} {figures}  {'met' if is_met[-1] else 'MISSED'}", flush=True)
    sys.exit(0 if is_met and all(is_met) else 1)


if __name__ == "__main__":
    main()
