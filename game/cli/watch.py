"""`lifewake run --watch`: a run, animated in the terminal."""

import time
from typing import TextIO

from game.cli.half_blocks import HalfBlocks
from game.cli.screen import Screen
from game.formats.framing import View, dots_over, padded, stride_for
from game.life.geometry import Area
from game.life.grid import Grid
from game.life.stepping import stepping

_FRAME_SECONDS = 1 / 15
_MOST_FRAMES = 900  # A longer run skips generations, to end in about a minute.
_LAST_FRAME_SECONDS = 1.0
_LONGEST_WAIT = 0.25
_ZOOM_IN_SLACK = 2  # A pattern must shrink well below a size, or a pulsing one would make the view pump.


def watch(grid: Grid, generations: int | None, stream: TextIO) -> None:
    """Runs the grid that far, or until interrupted."""
    screen, blocks = Screen(stream), HalfBlocks(stream.encoding)
    goal = None if generations is None else grid.generation + generations
    stride = stride_for(generations or 0, _MOST_FRAMES)
    view = None

    def draw() -> float:
        nonlocal view
        began, (columns, rows) = time.monotonic(), screen.measure()
        view = following(view, grid.bounds, max(columns, 2), 2 * max(rows - 1, 1))
        # A character in the last corner would scroll some terminals.
        status = "\x1b[2K" + _status(grid, goal, view, columns - 1)
        screen.show([*blocks.lines(*view.look(grid)), status][-rows:])
        return began

    with screen.borrowed():
        drawn = draw()
        while grid.generation != goal:
            for share in stepping(grid, stride if goal is None else min(stride, goal - grid.generation)):
                if share < 1 and time.monotonic() - drawn > _LONGEST_WAIT:
                    drawn = draw()
            time.sleep(max(drawn + _FRAME_SECONDS - time.monotonic(), 0))
            drawn = draw()
        time.sleep(_LAST_FRAME_SECONDS)


def following(view: View | None, bounds: Area | None, width: int, height: int) -> View:
    """A view of exactly this many dots that holds the bounds, and moves only when it has to."""
    is_sized = view is not None and view.dots[2:] == (width, height)
    if bounds is None:
        return view if view and is_sized else View(Area(0, 0, width, height), 0)
    if view and is_sized and view.dots.contains(dots_over(bounds, view.shift)):
        roomy = padded(bounds, bounds.width * _ZOOM_IN_SLACK, bounds.height * _ZOOM_IN_SLACK)
        if View.of(roomy, width, height).shift >= view.shift:
            return view
    fitted = View.of(bounds, width, height)
    return View(padded(fitted.dots, width, height), fitted.shift)


def _status(grid: Grid, goal: int | None, view: View, width: int) -> str:
    parts = [
        f"Generation {grid.generation:,}" + ("" if goal is None else f" of {goal:,}"),
        f"Population {grid.population:,}",
        *([f"Scale 1:{2**view.shift:,}"] if view.shift else []),
        "Ctrl+C stops",
    ]
    while len(line := " " + "   ".join(parts)) > width and len(parts) > 1:
        parts.pop()
    return line[:width]
