"""Jobs: long work written as a generator that yields the share done, to show progress or be canceled."""

from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

Result = TypeVar("Result")
Job = Generator[float, None, Result]

_POLL_SECONDS = 0.004


def finish(job: Job[Result], show: Callable[[float], None] = lambda _share: None) -> Result:
    """Runs a job to its end, passing its progress to `show`, and returns its result."""
    try:
        while True:
            show(next(job))
    except StopIteration as end:
        result: Result = end.value
        return result


def portion(job: Job[Result], start: float, end: float) -> Job[Result]:
    """Runs a job as part of a longer one, scaling its progress to lie between `start` and `end`."""
    try:
        while True:
            yield min(start + (end - start) * next(job), end)  # Rounding must not pass the end.
    except StopIteration as stop:
        result: Result = stop.value
        return result


def in_thread(work: Callable[[], Result]) -> Job[Result]:
    """Makes a job of work that cannot yield. It reports no progress, and canceling does not stop it."""
    executor = ThreadPoolExecutor(1)
    future = executor.submit(work)
    executor.shutdown(wait=False)
    while not wait([future], _POLL_SECONDS).done:
        yield 0
    return future.result()
