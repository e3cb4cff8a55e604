"""Running a board for a long way, a little at a time."""

import time

from game.jobs import Job
from game.life.grid import Grid

_STRIDE_TIME = 0.008


def stepping(grid: Grid, generations: int) -> Job[None]:
    """Cancelled, it leaves the grid whole at the generation that it has reached."""
    done, stride = 0, 1
    while done < generations:
        began, stride = time.perf_counter(), min(stride, generations - done)
        grid.step(stride)
        done += stride
        stride = 2 * stride if time.perf_counter() - began < _STRIDE_TIME else max(stride // 2, 1)
        yield done / generations
