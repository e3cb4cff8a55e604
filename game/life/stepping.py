"""Runs a grid for long, on whichever engine proves the faster.

Nothing short of running a pattern tells whether it is regular enough for HashLife. So now and then a copy of
a board on tiles is run there, and takes the board's place if it gets ahead of what tiles would have done. The
time that may be lost in such trials is a small share of the run, and so a long run gets long trials.
"""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from weakref import WeakKeyDictionary

from game.errors import LifewakeError
from game.jobs import Job
from game.life.blocks import BLOCK_SIDE
from game.life.color.codes import WHITE
from game.life.edits import paint
from game.life.grid import DEFAULT_ENGINE, TREE_ENGINE, Grid, load_heap_kernels
from game.life.limits import LimitError

_SLICE = 0.008  # seconds between yields
_SHARE = 0.02  # of a run's time
_FIRST_SHARE, _FIRST_TRIAL = 0.1, 0.003  # The first trial may take a larger share, up to so many seconds.
_LEAST_TRIAL = 0.001  # seconds
_LEAST_JUMP = 16  # generations; HashLife seldom gains on fewer
_MOVE_TIME, _TRIAL_TIME = 2e-6, 12e-6  # seconds for each tile: to change engine, and to make one jump too
_LONGEST_PLANNED = 10**15  # generations, so that times stay within a float


@dataclass
class _Timings:
    """A record of how fast a grid has run on each engine. Times are in seconds."""

    total: float = 0.0
    lost: float = 0.0  # in trials
    stride: int = 1  # the generations that tiles are asked for at once
    tile_time: float = 0.0  # for one generation, when it was last measured
    # On HashLife, since it was last ahead of tiles:
    seconds: float = 0.0
    generations: int = 0
    last_jump: int = 0
    next_review: float = 0.0  # in `total`

    def allowance(self, remaining: int) -> float:
        """The time that trials may yet lose. Most boards calm down, so time to come counts for less."""
        expected = self.total + min(remaining, _LONGEST_PLANNED) * self.tile_time
        usual = _SHARE * math.sqrt(self.total * expected) - self.lost
        return usual if self.lost else max(usual, min(_FIRST_SHARE * expected, _FIRST_TRIAL))

    @property
    def lag(self) -> float:
        return self.seconds - min(self.generations, _LONGEST_PLANNED) * self.tile_time


_timings: WeakKeyDictionary[Grid, _Timings] = WeakKeyDictionary()


def stepping(grid: Grid, generations: int) -> Job[None]:
    """Steps a grid a few milliseconds at a time. If it is canceled, the grid stays whole where it is."""
    timings, goal = _timings.setdefault(grid, _Timings()), grid.generation + generations
    while grid.generation < goal:
        try:
            (_run_tree if grid.is_tree else _run_tiles)(grid, goal - grid.generation, timings)
        except LimitError:
            if grid.stays_on_engine or not _escape_limit(grid, timings):
                raise
        if not grid.stays_on_engine and timings.total >= timings.next_review:
            with suppress(LifewakeError):  # It does not fit the other engine.
                if grid.is_tree:
                    _review_tree(grid, goal - grid.generation, timings)
                elif goal - grid.generation >= _LEAST_JUMP:
                    for _ in _try_tree(grid, goal, timings):
                        yield 1 - (goal - grid.generation) / generations
        yield 1 - (goal - grid.generation) / generations


def _run_tiles(grid: Grid, remaining: int, timings: _Timings) -> None:
    first, began = grid.generation, time.perf_counter()
    grid.advance(min(timings.stride, remaining))
    seconds, done = time.perf_counter() - began, grid.generation - first
    timings.total += seconds
    if done:
        timings.tile_time = seconds / done
        # Early slices are short, so that a trial can begin early.
        wanted = min(_SLICE, max(timings.total, _LEAST_TRIAL))
        timings.stride = max(min(int(wanted / max(timings.tile_time, 1e-30)), 8 * done), 1)


def _run_tree(grid: Grid, remaining: int, timings: _Timings) -> None:
    first, began = grid.generation, time.perf_counter()
    grid.advance(remaining)
    seconds, done = time.perf_counter() - began, grid.generation - first
    timings.total += seconds
    timings.seconds += seconds
    timings.generations += done
    timings.last_jump = done or timings.last_jump
    if timings.lag < 0:
        timings.seconds, timings.generations = 0, 0


def _try_tree(grid: Grid, goal: int, timings: _Timings) -> Iterator[None]:
    """If there is time to spare, runs a copy on HashLife until it is ahead or has lost that time."""
    remaining, revision = goal - grid.generation, grid.revision
    allowance = min(timings.allowance(remaining), min(remaining, _LONGEST_PLANNED) * timings.tile_time / 2)
    if allowance < max(_LEAST_TRIAL + _TRIAL_TIME * grid.step_cost, timings.lost):
        return
    timings.next_review = 1.5 * timings.total
    if grid.need_for_tiles():
        return
    load_tree_kernels()
    began, rival, trial = (
        time.perf_counter(),
        grid.on_engine(TREE_ENGINE),
        _Timings(tile_time=timings.tile_time),
    )
    moving = time.perf_counter() - began
    try:
        while moving + trial.lag < allowance and grid.revision == revision:
            _run_tree(rival, goal - rival.generation, trial)
            if (
                rival.generation == goal
                or trial.total < min(rival.generation - grid.generation, _LONGEST_PLANNED) * trial.tile_time
            ):
                grid.take_over(rival)
                timings.seconds, timings.generations, timings.last_jump = 0, 0, trial.last_jump
                return
            yield
    finally:
        timings.lost += moving + trial.total * (not grid.is_tree)


@cache
def load_tree_kernels() -> None:
    """Calls every kernel of HashLife once, so that no trial or frame is charged for loading them."""
    grid = Grid()
    grid.apply(paint([(0, 0), (1, 0), (2, 0)], WHITE))
    tree = grid.on_engine(TREE_ENGINE)
    tree.step()
    tree.on_engine(DEFAULT_ENGINE)
    load_heap_kernels()


def _review_tree(grid: Grid, remaining: int, timings: _Timings) -> None:
    """Goes back to tiles if HashLife has fallen behind them, as they run the board now."""

    def is_behind() -> bool:
        under_way = min(2 * timings.last_jump, remaining, _LONGEST_PLANNED) * timings.tile_time
        return timings.lag - under_way > max(timings.allowance(remaining), _FIRST_TRIAL)

    if not is_behind() or not (bounds := grid.bounds):
        return
    most_tiles = min(grid.population, (bounds.width // BLOCK_SIDE + 2) * (bounds.height // BLOCK_SIDE + 2))
    # With no time known for tiles, there is no sign yet that they are faster.
    affordable = timings.lag * (1 if timings.tile_time else _SHARE)
    timings.next_review = timings.total + timings.lag / 2
    if _MOVE_TIME * most_tiles > affordable:
        return
    load_tree_kernels()
    rival, measured = grid.on_engine(DEFAULT_ENGINE), _Timings()
    rival.step(2)  # At first every tile is awake.
    while measured.total < _LEAST_TRIAL:
        _run_tiles(rival, _LONGEST_PLANNED, measured)
    timings.tile_time = measured.tile_time
    if is_behind():
        grid.use_engine(DEFAULT_ENGINE)
        timings.lost += timings.lag + 2 * _MOVE_TIME * grid.step_cost
        timings.stride, timings.next_review = measured.stride, 2 * timings.total


def _escape_limit(grid: Grid, timings: _Timings) -> bool:
    """Moves a board that has met a limit of the tiles to HashLife, if it has room to spare there."""
    with suppress(LifewakeError):
        if not grid.is_tree and grid.on_engine(TREE_ENGINE).copy().memory <= grid.memory_limit.bytes // 4:
            grid.use_engine(TREE_ENGINE)
            timings.next_review = math.inf
            return True
    return False
