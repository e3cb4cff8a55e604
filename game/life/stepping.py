"""Runs a board for many generations as a job that can be interrupted."""

import time

from game.jobs import Job
from game.life.grid import Grid

_STRIDE_TIME = 0.008


def stepping(grid: Grid, generations: int) -> Job[None]:
    """Steps a grid a few milliseconds at a time. If it is canceled, the grid stays whole where it is."""
    done, stride = 0, 1
    while done < generations:
        began, stride = time.perf_counter(), min(stride, generations - done)
        grid.step(stride)
        done += stride
        stride = 2 * stride if time.perf_counter() - began < _STRIDE_TIME else max(stride // 2, 1)
        yield done / generations
