"""How long the menu takes to show, against a bare arcade window. Each start is a new process."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import game
from tools.frames.report import report

_CACHES = ("LIFEWAKE_HOME", "NUMBA_CACHE_DIR", "MESA_SHADER_CACHE_DIR")
_BARE = """
import arcade

class Bare(arcade.Window):
    def on_draw(self):
        self.clear()

    def flip(self):
        super().flip()
        print("up", flush=True)
        arcade.exit()

Bare(1280, 720, antialiasing=False).run()
"""
# The real command, which says when a frame has shown the menu more than half faded in.
_GAME = """
from game.cli.app import main
from game.ui.app import launch

def open_window(*arguments, open_window=launch.open_window, **options):
    window = open_window(*arguments, **options)

    def flip(flip=window.flip):
        flip()
        if "Play" in window.painter.words and window._fade < 0.5:
            print("up", flush=True)
            window.close()

    window.flip = flip
    return window

launch.open_window = open_window
main()
"""


def compare(runs: int) -> None:
    with tempfile.TemporaryDirectory() as bytecode:
        usual = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        _seconds(_GAME, usual)  # Fills the caches.

        def usual_start(script: str) -> float:
            return _seconds(script, usual)

        def first_start(script: str) -> float:
            """As in a fresh clone: no saved games, and no compiled kernels, shaders or modules of ours."""
            shutil.rmtree(Path(bytecode, *Path(game.__file__).parent.parts[1:]), ignore_errors=True)
            with tempfile.TemporaryDirectory() as empty:
                return _seconds(script, usual | dict.fromkeys(_CACHES, empty))

        for what, start in (
            ("menu / bare window", usual_start),
            ("the same, on a first launch", first_start),
        ):
            pairs = [(start(_GAME), start(_BARE)) for _ in range(runs)]
            ours, bare = (median(times) for times in zip(*pairs, strict=True))
            report(what, median(a / b for a, b in pairs), 1.5, f"{ours:.2f} / {bare:.2f} s")


def _seconds(script: str, environment: dict[str, str]) -> float:
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", script], env=environment, stdout=subprocess.PIPE) as child:
        assert child.stdout
        said, seconds = child.stdout.readline(), time.perf_counter() - began
    if said.strip() != b"up":
        sys.exit("The window did not open.")
    return seconds
