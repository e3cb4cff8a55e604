"""Measures Arcade with no window: `python -m tools.benchmark_arcade`. Times are CPU time."""

import argparse
import sys
import time
from collections.abc import Callable
from statistics import median

import numpy as np

from game.modes.arcade import tuning
from game.modes.arcade.bots.planner import Planner
from game.modes.arcade.lands import LANDS, site_of
from game.modes.arcade.proof import play, run_before_guardian
from game.modes.arcade.run import ArcadeRun
from game.sim.commands import LOCAL_PLAYER, Command
from game.sim.events import Caught
from game.sim.ticks import TICKS_PER_SECOND
from game.sim.vectors import Vec2d

_GUARDIAN_SEEDS, _LONGEST_FIGHT = 10, 300


def bot_speed() -> None:
    """A whole run of the skilled bot against real time, and its slowest ticks against a frame."""
    run = ArcadeRun("1")
    bot, ticks, chunks, catches, began = Planner(run), [], [], [], time.process_time()
    while not run.outcome:
        command, loaded, before = bot.command(), len(run.chunks.loaded), time.perf_counter()
        events = run.tick({LOCAL_PLAYER: command})
        ticks.append(time.perf_counter() - before)
        chunks += [ticks[-1]] * (len(run.chunks.loaded) > loaded)
        catches += [(len(event.catch.cells), ticks[-1]) for event in events if isinstance(event, Caught)]
    speed, slow = run.progress.seconds / (time.process_time() - began), np.percentile(ticks, 99.9)
    print(f"A run of {run.progress.seconds:.0f} s: {speed:.0f} times real time")
    print(f"Its ticks: median {median(ticks) * 1000:.2f} ms, 99.9th percentile {slow * 1000:.1f} ms")
    print(f"Those that make a chunk: 99th percentile {np.percentile(chunks, 99) * 1000:.1f} ms")
    print(f"Its largest catch, of {max(catches)[0]} cells: {max(catches)[1] * 1000:.1f} ms")


def long_flight() -> None:
    """An hour straight out, away from the guardians, with light and hull held full."""
    run, way = ArcadeRun("1"), -Vec2d(*site_of("1", 0)[0])
    for stretch in range(6):
        began = time.process_time()
        for tick in range(600 * TICKS_PER_SECOND):
            run.progress.light = tuning.FULL_LIGHT
            run.tick({LOCAL_PLAYER: Command(way, dash=tick % TICKS_PER_SECOND == 0, shielded=True)})
            if run.offer:
                run.tick({LOCAL_PLAYER: Command(choice=run.offer[0].name)})
        each = (time.process_time() - began) / (600 * TICKS_PER_SECOND)
        print(
            f"To minute {10 * stretch + 10}: {each * 1000:.2f} ms a tick, "
            f"{sys.getallocatedblocks():,} Python objects, "
            f"a board of {run.world.grid.memory / 2**20:.1f} MiB, {run.flyer.position.length:,.0f} cells out"
        )


def guardian_fights() -> None:
    """How often the skilled bot beats each guardian, with full light and hull but no upgrades."""
    for number in range(len(LANDS)):
        seconds = []
        for seed in range(1, _GUARDIAN_SEEDS + 1):
            run = run_before_guardian(seed, number)
            bot = Planner(run)
            while (
                run.progress.guardians == number and not run.outcome and run.progress.seconds < _LONGEST_FIGHT
            ):
                play(run, bot, run.progress.seconds + 1)
            seconds += [run.progress.seconds] * (run.progress.guardians > number)
        name, usual = LANDS[number].guardian.name, median(seconds or [0])
        print(f"{name}: {len(seconds)} of {_GUARDIAN_SEEDS}, in a median of {usual:.0f} s")


PARTS: dict[str, Callable[[], None]] = {
    "speed": bot_speed,
    "flight": long_flight,
    "guardians": guardian_fights,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    only = parser.parse_args().only
    for part in [PARTS[only]] if only else PARTS.values():
        part()


if __name__ == "__main__":
    main()
