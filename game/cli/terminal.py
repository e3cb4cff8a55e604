"""Notices and progress. They go to standard error, which leaves standard output for results."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


def notify(message: str) -> None:
    # A file's name or contents must not be able to send commands to the terminal.
    shown = "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in message)
    print(f"lifewake: {shown}", file=sys.stderr)


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function that takes the amount done. The bar shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda _done: None
        return

    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(label, total=total)
        yield lambda done: progress.update(task, completed=done)
