"""Gets the kernels ready while the window stays responsive.

Compiling holds the GIL, so a thread alone would freeze the window. A child process, which is this
module run as a script, fills the cache, and a thread then loads from it.
"""

import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from game.life.kernel_cache import cache_folder


def exercise_kernels() -> Iterator[float]:
    """Calls every kernel once, and yields the share of a first compile that is done."""
    from game.life.colors import WHITE
    from game.life.edits import paint
    from game.life.geometry import Area
    from game.life.grid import Grid
    from game.ui.view.shading import Look, Shader

    grid = Grid()
    yield 0.08
    grid.apply(paint([(0, 0), (1, 0), (2, 0)], WHITE))
    yield 0.3
    grid.step()
    yield 0.7
    grid.apply(paint([(64 * tile, 0) for tile in range(100)], WHITE))  # The pool must grow.
    grid.keep_ages()
    grid.pattern()
    yield 0.8
    Shader().texels(grid, Area(0, 0, 8, 8), Look(), seconds=0)
    yield 1.0


class Warmup:
    def __init__(self) -> None:
        self.progress = 0.0
        self.is_compiling = False
        self._error: Exception | None = None
        self._child: subprocess.Popen[str] | None = None
        self._is_stopped = False
        self._thread = threading.Thread(target=self._prepare, daemon=True)
        self._thread.start()

    @property
    def is_ready(self) -> bool:
        if self._error:
            raise self._error
        return not self._thread.is_alive()

    def stop(self) -> None:
        self._is_stopped = True
        if self._child:
            self._child.kill()
        self._thread.join()

    def _prepare(self) -> None:
        try:
            if not _marker().exists():
                self._compile_in_child()
            # Should the child have failed, this compiles here, or raises the same error where it is seen.
            for _ in exercise_kernels():
                if self._is_stopped:
                    return
        except Exception as error:
            self._error = error

    def _compile_in_child(self) -> None:
        self.is_compiling = True
        root = Path(__file__).resolve().parents[2]  # where this very `game` is imported from
        command = [sys.executable, "-m", __name__]
        with subprocess.Popen(
            command,
            cwd=root,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as self._child:
            for line in self._child.stdout or ():
                if self._is_stopped:
                    self._child.kill()
                with suppress(ValueError):
                    self.progress = float(line)


def _marker() -> Path:
    return cache_folder() / "ready"


if __name__ == "__main__":
    for share in exercise_kernels():
        print(share, flush=True)
    _marker().touch()
