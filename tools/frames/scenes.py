"""What is timed in the window: a level, a large board at rest, and a key press on a huge running one."""

import math
import random
import subprocess
import threading
import time
from collections.abc import Iterator
from itertools import pairwise
from statistics import mean, median

import numpy as np
import pyglet

from game.life.color.codes import CODES
from game.life.grid import Grid
from game.life.pattern import Pattern
from game.modes.campaign.stages import Stage, find_stage, stages
from game.modes.sandbox.history import Snapshot
from game.modes.sandbox.session import SPEEDS
from game.ui.screens.level.screen import LevelScreen
from game.ui.screens.sandbox.screen import SandboxScreen
from tools.frames.report import report
from tools.frames.rig import FRAME, Rig

_FINALISTS = 3  # The survey is rough, so this many levels are played in full.
_FORECASTING = "1-6"  # The busiest may not use focus, so this one, which does, is always played too.
_SOUP_DENSITY = 0.375
_TOURS, _TOUR_FRAMES, _TURN = 4, 120, 10
_ZOOMS = (0.25, 1, 3, 9, 32)  # the ends of four ranges, in pixels for each cell


def levels(rig: Rig, ids: list[str] | None) -> None:
    if not ids:
        busiest = sorted(stages(), key=lambda stage: -_survey(rig, stage))[:_FINALISTS]
        ids = list(dict.fromkeys([*(str(stage.id) for stage in busiest), _FORECASTING]))
    for stage in map(find_stage, ids):
        frames, quads, focused = [], [], 0
        for index, screen in enumerate(_solving(rig, stage)):
            frames.append(rig.frame())
            focused += screen.player.cutter.is_focused
            if index % 60 == 0:  # in turn, so that both meet the same moods of the machine
                quads += [rig.quad_frame() for _ in range(10)]
        usual, slow, quad = median(frames), float(np.percentile(frames, 99)), median(quads)
        played = f"{len(frames):,} frames, {focused} with a forecast, {screen.player.score.moves} moves"
        report(
            f"level {stage.id}: median / quad", usual / quad, 2.5, f"{usual:.1f} / {quad:.1f} ms; {played}"
        )
        report(
            f"level {stage.id}: 99th percentile / median",
            slow / usual,
            2,
            f"{slow:.1f} ms; worst {max(frames):.0f} ms",
        )


def _solving(rig: Rig, stage: Stage) -> Iterator[LevelScreen]:
    """Yields until the level's solution has won. The caller runs the frames."""
    rig.window.navigation.level(stage)
    screen = rig.window.scene
    assert isinstance(screen, LevelScreen)
    screen._show_solution()
    while screen.outcome is None:
        assert not screen.dialog, f"{stage.id} was paused"
        yield screen
    assert screen.attempt.medals, f"the solution of {stage.id} lost"


def _survey(rig: Rig, stage: Stage) -> float:
    """A level's median frame against the quad's, from one in each second."""
    ratios = []
    for _ in _solving(rig, stage):
        for _ in range(58):
            rig.window.on_update(FRAME)
        rig.frame()  # This one has a second to catch up on.
        ratios.append(rig.frame() / median(rig.quad_frame() for _ in range(3)))
    return median(ratios)


def pan_and_zoom(rig: Rig) -> None:
    """Each range of zoom is drawn in its own way, so each gets its own figure."""
    million = _soup(math.ceil(math.sqrt(1_002_000 / _SOUP_DENSITY)), list(CODES.values()))
    assert million.population >= 1_000_000
    screens = _sandbox(rig), _sandbox(rig)
    screens[0].open(Snapshot(million))
    for farthest, closest in pairwise(_ZOOMS):
        full: list[float] = []
        empty: list[float] = []
        # In short turns, so that both meet the same moods of the machine.
        for first in range(0, _TOURS * _TOUR_FRAMES, _TURN):
            for screen, frames in zip(screens, (full, empty), strict=True):
                frames += [
                    _tour(rig, screen, step, farthest, closest) for step in range(first, first + _TURN)
                ]
        report(
            f"a million cells / none, zoom {farthest} to {closest}",
            median(full) / median(empty),
            1.5,
            f"{median(full):.1f} / {median(empty):.1f} ms; means {mean(full):.1f} / {mean(empty):.1f} ms",
        )


def _tour(rig: Rig, screen: SandboxScreen, step: int, farthest: float, closest: float) -> float:
    """One frame of zooming out and in again in two seconds, while circling as fast as the keys pan."""
    rig.window.scene, camera, share = screen, screen.view.camera, (step % _TOUR_FRAMES + 0.5) / _TOUR_FRAMES
    if step == 0:
        camera.center = (0, 0)
    camera.jump_to(farthest * (closest / farthest) ** abs(2 * share - 1))
    camera.pan((15 * math.cos(math.tau * share), 15 * math.sin(math.tau * share)))
    return rig.frame()


def input_delay(rig: Rig, runs: int) -> None:
    """From a real key press to the end of the frame that shows it, in the window's own loop."""
    window, screen, soup = rig.window, _sandbox(rig), _soup(4096, [CODES["white"]])
    flip, flips, answered = window.flip, [], threading.Event()

    def noting_flip() -> None:
        flip()
        window.ctx.finish()
        flips.append(time.perf_counter())
        if not screen.sandbox.is_running and not answered.is_set():
            answered.set()
            pyglet.app.exit()

    window.flip = noting_flip  # type: ignore[method-assign]
    delays, counts, speeds, pressed_at, chance = [], [], [], [], random.Random(1)
    with subprocess.Popen(["xdotool", "-"], stdin=subprocess.PIPE, text=True) as keyboard:

        def press_pause() -> None:
            pressed_at.append(time.perf_counter())
            print("key --delay 0 Return", file=keyboard.stdin, flush=True)

        for _ in range(runs):
            screen.open(Snapshot(soup))  # afresh, since a soup is at its heaviest while it is young
            screen.sandbox.set_speed(SPEEDS[-1])
            screen.sandbox.toggle_running()
            answered.clear()
            wait = chance.uniform(1, 2)
            threading.Timer(wait, press_pause).start()
            pyglet.app.run(None)
            delays.append(flips[-1] - pressed_at[-1])
            counts.append(sum(moment > pressed_at[-1] for moment in flips))
            speeds.append(screen.sandbox.grid.generation / wait)
    del window.flip
    detail = f"median {1000 * median(delays):.0f} ms, at {median(speeds):.0f} generations a second"
    report("4096² soup: slowest answer, in frames drawn", max(counts), 3, detail)
    report(
        "4096² soup: the same, in 60ths of a second", max(delays) / FRAME, 3, f"{1000 * max(delays):.0f} ms"
    )


def _sandbox(rig: Rig) -> SandboxScreen:
    rig.window.navigation.sandbox(Grid().pattern())
    assert isinstance(rig.window.scene, SandboxScreen)
    return rig.window.scene


def _soup(side: int, colors: list[int]) -> Grid:
    chance = np.random.default_rng(1)
    cells = np.argwhere(chance.random((side, side)) < _SOUP_DENSITY)[:, ::-1] - side // 2
    return Grid.of(Pattern(cells, chance.choice(np.array(colors, np.uint8), len(cells))))
