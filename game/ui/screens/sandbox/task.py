"""A job that runs between frames."""

import time
from collections.abc import Callable
from typing import Generic

from game.jobs import Job, Result

SLICE = 0.012  # seconds of each frame


class Task(Generic[Result]):
    def __init__(self, job: Job[Result], then: Callable[[Result], object]) -> None:
        self.progress = 0.0
        self._job, self._then = job, then

    def advance(self) -> Callable[[], object] | None:
        """Works for one slice. Once it is done, it returns what is to happen next."""
        deadline = time.perf_counter() + SLICE
        try:
            while time.perf_counter() < deadline:
                self.progress = next(self._job)
        except StopIteration as end:
            result = end.value
            return lambda: self._then(result)
        return None
