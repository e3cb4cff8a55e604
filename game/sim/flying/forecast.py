"""Where fire will be, from running a copy of some cells ahead."""

from typing import NamedTuple

import numpy as np

from game.jobs import Job, finish
from game.life.geometry.cells import Area, Mask
from game.life.geometry.masks import spread
from game.life.grid import Grid

HORIZON = 3.0  # seconds, which is about as long as a loop takes
_GLIMPSES = 3


class FireForecast(NamedTuple):
    """Pictures of an area's future, indexed [y, x]."""

    area: Area
    reach: Mask  # the cells that will burn on the way
    fire: Mask  # those that will be burning at the end


def forecast_fire(grid: Grid, area: Area, generations: int) -> FireForecast:
    return finish(forecasting(grid, area, generations))


def forecasting(grid: Grid, area: Area, generations: int) -> Job[FireForecast]:
    """The same as a job, which may be spread over frames. The grid is read only in its first step."""
    plain = grid.plain()  # One color steps several times faster.
    future, reach = grid.copy() if plain is grid else plain, np.zeros((area.height, area.width), np.bool_)
    for glimpse in range(_GLIMPSES):
        yield glimpse / _GLIMPSES
        fire = burning_after(future, area, max(generations // _GLIMPSES, 2))
        reach |= fire
    return FireForecast(area, reach, fire)


def burning_after(grid: Grid, area: Area, generations: int) -> Mask:
    """Steps a grid, and returns the cells of an area that are then burning."""
    grid.step(generations - 2)
    before = grid.picture(area) > 0
    grid.step(2)
    after = grid.picture(area) > 0
    return spread(before != after) & after
