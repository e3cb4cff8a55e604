"""Times the window at 1280×720 under software GL, as ratios: `python -m tools.benchmark_frames`."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

from tools.frames import start_up

PARTS = ("level", "pan", "input", "start")


@contextmanager
def private_screen() -> Iterator[None]:
    """An X server and a folder of saved games that are the benchmark's own."""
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
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    parser.add_argument("--levels", nargs="+", metavar="ID", help="play these, rather than find the busiest")
    parser.add_argument("--runs", type=int, default=9, help="of the key press, and of each start")
    parser.add_argument("--cpu", action="store_true", help="time frames by CPU time, for a busy machine")
    options = parser.parse_args()
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        sys.exit("It needs Xvfb and xdotool. On Debian: sudo apt-get install xvfb xdotool")

    with private_screen():
        if set(options.only) - {"start"}:
            from tools.frames import scenes  # Importing arcade needs the screen.
            from tools.frames.rig import Rig

            with Rig(time.process_time if options.cpu else time.perf_counter) as rig:
                if "level" in options.only:
                    scenes.levels(rig, options.levels)
                if "pan" in options.only:
                    scenes.pan_and_zoom(rig)
                if "input" in options.only:
                    scenes.input_delay(rig, options.runs)
        if "start" in options.only:
            start_up.compare(options.runs)


if __name__ == "__main__":
    main()
