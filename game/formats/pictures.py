"""A board as a PNG, and a run as a GIF. With no box of places given, both frame the live cells."""

import io
from pathlib import Path

from game.disk import replace_file
from game.errors import LifewakeError
from game.formats.canvas import Canvas
from game.formats.framing import framed, joined, stride_for, upright_area, upright_bounds
from game.formats.gif import Gif
from game.jobs import Job, Result
from game.life.geometry.cells import Area, Box
from game.life.geometry.lattice import lattice_of
from game.life.grid import Grid
from game.life.stepping import stepping

PNG_SIDE = 1600
GIF_SIDE = 800
MOST_FRAMES = 300
GIF_BYTES = 10_000_000  # A busy run gives up frames to stay near this.

# In milliseconds. Browsers slow down a frame that is shorter than the first of these.
_BLINK, _SHORTEST_FRAME, _LONGEST_FRAME, _LAST_FRAME, _SHORT_FILM = 20, 50, 200, 1000, 6000
_SURVEY_SHARE = 0.3


def write_png(grid: Grid, path: Path, box: Box | Area | None = None) -> None:
    content, lattice = io.BytesIO(), lattice_of(grid.rule)
    area = upright_area(box, lattice) if box else framed(upright_bounds(grid))
    Canvas(area, lattice, PNG_SIDE).paint(grid).save(content, "PNG")
    replace_file(path, content.getvalue())


def write_gif(grid: Grid, path: Path, generations: int, box: Box | Area | None = None) -> Job[None]:
    """Films a copy of the grid as it is at this call. Cancelled, it writes nothing."""
    return film(grid.copy(), path, generations, box)


def film(grid: Grid, path: Path, generations: int, box: Box | Area | None = None) -> Job[None]:
    """Runs the grid itself, and writes the run as a GIF."""
    if generations < 0:
        raise LifewakeError(f"a GIF takes a number of generations from 0 up, not {generations}")
    surveyed = 0.0
    if box:
        area = upright_area(box, lattice_of(grid.rule))
    else:
        surveyed = _SURVEY_SHARE
        area = framed((yield from _part(_bounds_of_run(grid.copy(), generations), 0, surveyed)))
    content = yield from _part(_gif_of_run(grid, generations, area), surveyed, 1)
    replace_file(path, content)


def _bounds_of_run(grid: Grid, generations: int) -> Job[Area | None]:
    bounds, stride = upright_bounds(grid), stride_for(generations, MOST_FRAMES - 1)
    for done in range(0, generations, stride):
        step = min(stride, generations - done)
        yield from _part(stepping(grid, step), done / generations, (done + step) / generations)
        bounds = joined(bounds, upright_bounds(grid))
    return bounds


def _gif_of_run(grid: Grid, generations: int, area: Area) -> Job[bytes]:
    canvas = Canvas(area, lattice_of(grid.rule), GIF_SIDE)
    gif = Gif(canvas.size, grid.blend)
    opening = grid.population, grid.bounds
    done, stride = 0, stride_for(generations, MOST_FRAMES - 1)
    pace = max(_SHORTEST_FRAME / stride, _SHORT_FILM / max(generations, 1))  # for each generation
    while done < generations:
        picture, bytes_before = canvas.paint(grid), gif.byte_count
        yield done / generations
        gif.add(picture, round(min(pace * stride, _LONGEST_FRAME)))
        yield done / generations
        if gif.byte_count > GIF_BYTES // 2:  # No sooner, since most busy runs calm down.
            affordable = (GIF_BYTES - gif.byte_count) // (gif.byte_count - bytes_before)
            stride = max(stride, stride_for(generations - done, max(affordable, 1)))
        step = min(stride, generations - done)
        yield from _part(stepping(grid, step), done / generations, (done + step) / generations)
        done += step
    # An oscillator that has come round should loop with no pause.
    has_come_round = (grid.population, grid.bounds) == opening
    gif.add(canvas.paint(grid), _BLINK if has_come_round else _LAST_FRAME)
    yield 1
    return gif.content()


def _part(job: Job[Result], start: float, end: float) -> Job[Result]:
    """A job as the stretch of a longer one from one share to another."""
    try:
        while True:
            yield min(start + (end - start) * next(job), end)
    except StopIteration as stop:
        result: Result = stop.value
        return result
