"""Long work that can show progress and be cancelled: a generator that yields the share done, often."""

import threading
from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from typing import TypeVar

Result = TypeVar("Result")
Job = Generator[float, None, Result]

_THREAD_PATIENCE = 0.004


def finish(job: Job[Result], show: Callable[[float], None] = lambda _share: None) -> Result:
    try:
        while True:
            show(next(job))
    except StopIteration as end:
        result: Result = end.value
        return result


def portion(job: Job[Result], start: float, end: float) -> Job[Result]:
    """A job as one stretch of a longer job's progress."""
    try:
        while True:
            yield start + (end - start) * next(job)
    except StopIteration as stop:
        result: Result = stop.value
        return result


def in_thread(work: Callable[[], Result]) -> Job[Result]:
    """For work that cannot yield. It reports no progress, and cancelling only abandons it."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run).start()
    while not wait([future], _THREAD_PATIENCE).done:
        yield 0
    return future.result()
