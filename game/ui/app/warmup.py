"""Gets the kernels ready while the window stays responsive.

Compiling holds the GIL, so a thread alone would freeze the window. Child processes, which are this module
run as a script, fill the cache side by side, and a thread then loads from it.
"""

import gc
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from game.life.kernel_cache import cache_folder

_HEAD_START = 0.15  # seconds for the first frame, which would otherwise share the GIL with importing numba


def _exercise_stepping() -> Iterator[float]:
    from game.life.grid import Grid

    yield 0.1
    Grid().step()
    yield 1.0


def _exercise_the_rest() -> Iterator[float]:
    from game.formats.files import compile_readers
    from game.life.color.codes import WHITE
    from game.life.edits import paint
    from game.life.grid import Grid
    from game.sim.flying import fire
    from game.ui.render import cell_shading

    grid = Grid()
    yield 0.1
    grid.apply(paint([(1000 * n, 0) for n in range(100)], WHITE))  # So scattered that its memory must grow.
    yield 0.3
    grid.is_hardy = True
    grid.pattern()
    yield 0.45
    cell_shading.warm_up(grid)
    yield 0.7
    fire.warm_up(grid)
    yield 0.8
    compile_readers()
    yield 1.0


def _exercise_hashlife() -> Iterator[float]:
    from game.life.stepping import load_tree_kernels

    yield 0.1
    load_tree_kernels()
    yield 1.0


# Between them they call every kernel once, and each yields the share done. The quicker to compile is first,
# so that it is loaded while the next finishes. Only the sandbox needs the last, which waits for a free core.
EXERCISES = (_exercise_the_rest, _exercise_stepping, _exercise_hashlife)
_FOR_PLAY = 2


class Warmup:
    """The background job that compiles or loads the kernels, and reports its progress."""

    def __init__(self) -> None:
        self.is_compiling = False
        self._shares = [0.0] * len(EXERCISES)
        self._error: Exception | None = None
        self._children: list[subprocess.Popen[str]] = []
        self._is_stopped = self._can_play = False
        self._thread = threading.Thread(target=self._prepare, daemon=True)
        self._thread.start()

    @property
    def progress(self) -> float:
        return sum(self._shares) / len(self._shares)

    @property
    def is_ready(self) -> bool:
        if self._error:
            raise self._error
        return not self._thread.is_alive()

    @property
    def can_play(self) -> bool:
        """Whether the kernels are ready that everything but the sandbox needs."""
        return self.is_ready or self._can_play

    def stop(self) -> None:
        self._is_stopped = True
        for child in self._children:
            child.kill()
        self._thread.join()

    def _prepare(self) -> None:
        try:
            parts = [part for part in range(len(EXERCISES)) if not _marker(part).exists()]
            self.is_compiling = bool(parts)
            time.sleep(_HEAD_START)
            watchers = {part: threading.Thread(target=self._compile_in_child, args=(part,)) for part in parts}
            for part in watchers.keys() & range(_FOR_PLAY):
                watchers[part].start()
            for part, exercise in enumerate(EXERCISES):
                if part in watchers:
                    watchers[part].join()
                if part + _FOR_PLAY in watchers:
                    watchers[part + _FOR_PLAY].start()
                # Should a child have failed, this compiles here, or raises the same error where it is seen.
                for _ in () if self._is_stopped else exercise():
                    if self._is_stopped:
                        break
                self._can_play = part + 1 >= _FOR_PLAY
            _freeze_garbage_collector()
        except Exception as error:
            self._error = error

    def _compile_in_child(self, part: int) -> None:
        if self._is_stopped:
            return
        root = Path(__file__).resolve().parents[3]  # where this very `game` is imported from
        command, silence = [sys.executable, "-m", __name__, str(part)], subprocess.DEVNULL
        with (
            suppress(OSError),
            subprocess.Popen(
                command, cwd=root, stdin=silence, stdout=subprocess.PIPE, stderr=silence, text=True
            ) as child,
        ):
            self._children.append(child)
            for line in child.stdout or ():
                if self._is_stopped:
                    child.kill()
                with suppress(ValueError):
                    self._shares[part] = float(line)


@cache
def _freeze_garbage_collector() -> None:
    """Exempts what numba and arcade have loaded from collection, which would now and then stall a frame."""
    gc.freeze()


def _marker(part: int) -> Path:
    """The file whose presence says that an exercise's kernels are in the cache."""
    return cache_folder() / f"ready-{part}"


if __name__ == "__main__":
    for share in EXERCISES[int(sys.argv[1])]():
        print(share, flush=True)
    _marker(int(sys.argv[1])).touch()
