"""What a whole pattern does when it is left to run."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.errors import LifewakeError
from game.jobs import Job
from game.life.analysis.isolated_run import IsolatedRun
from game.life.analysis.motion import Motion, PeriodSearch
from game.life.geometry.cells import Cells

_MOST_CELLS = 2_000_000
_MOST_GENERATIONS = 40_000
_MOST_WORK = 6_000_000  # step costs and cells compared, which bounds the time on any pattern
_LEAST_REPEATS = 3
_LEAST_EVIDENCE = 64  # generations


class Outcome(Enum):
    """What happens in the long run to a pattern that does not repeat."""

    DIES = auto()
    SETTLES = auto()
    GROWS = auto()  # by the same amount in every period
    SPREADS = auto()  # growing to the end of the run, with no period found
    UNKNOWN = auto()


class Trend(NamedTuple):
    """The course of a pattern that does not repeat, judged by its population."""

    course: Outcome
    generation: int  # when that course began; for the last two, how far the pattern was run
    population: int  # at that generation
    period: int = 0
    gain: int = 0  # cells added in each period


def behavior_of(cells: Cells, isolation: IsolatedRun) -> Job[Motion | Trend]:
    if not len(cells):
        return Trend(Outcome.DIES, 0, 0)
    if len(cells) > _MOST_CELLS:
        return Trend(Outcome.UNKNOWN, 0, len(cells))
    trial = PeriodSearch(cells, isolation)
    grid, step_work, share = trial.grid, 0, 0.0
    populations = [grid.population]
    while share < 1:
        yield share
        try:
            if motion := trial.step():
                return motion
        except LifewakeError:  # It reached a limit of the board, so this is as far as it can be followed.
            break
        if not grid.population:
            return Trend(Outcome.DIES, grid.generation, 0)
        populations.append(grid.population)
        step_work += grid.step_cost
        share = max(grid.generation / _MOST_GENERATIONS, (step_work + trial.cells_compared) / _MOST_WORK)
    return (yield from _trend_of(np.array(populations)))


def _trend_of(populations: NDArray[np.int64]) -> Job[Trend]:
    """Finds a period in the population over the last quarter of the run, and where it began."""
    recent = populations[-(len(populations) // 4) :]
    for period in range(1, len(recent) // _LEAST_REPEATS if len(recent) >= _LEAST_EVIDENCE else 0):
        yield 1
        gain = int(recent[period] - recent[0])
        if gain >= 0 and np.all(recent[period:] - recent[:-period] == gain):
            breaks = np.flatnonzero(populations[period:] - populations[:-period] != gain)
            start = int(breaks[-1]) + 1 if len(breaks) else 0
            course = Outcome.GROWS if gain else Outcome.SETTLES
            return Trend(course, start, int(populations[start]), period, gain)
    is_rising = recent.min() > populations[: len(populations) // 2 + 1].max()
    return Trend(
        Outcome.SPREADS if is_rising else Outcome.UNKNOWN, len(populations) - 1, int(populations[-1])
    )
