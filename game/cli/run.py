"""`lifewake run`: steps a pattern with no window."""

import json
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.terminal import notify, progress_bar
from game.errors import LifewakeError
from game.life.blends import BLENDS, checked_blend
from game.life.limits import check_coordinate
from game.life.rules import LIFE, checked_rule

if TYPE_CHECKING:
    from game.life.grid import Grid

_SECONDS_BETWEEN_UPDATES = 0.1


def run(
    pattern: Annotated[
        str, typer.Argument(help="A file, a library name such as acorn, or - for standard input.")
    ],
    generations: Annotated[int, typer.Option("--generations", "-g", metavar="N", help="How far to run.")] = 0,
    rule: Annotated[str | None, typer.Option(help="Run this rule, whatever the file says.")] = None,
    blend: Annotated[str | None, typer.Option(help=f"How colors mix: {', '.join(BLENDS)}.")] = None,
    at: Annotated[str | None, typer.Option(metavar="X,Y", help="Put the top-left corner here first.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Save the result as .rle.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Step a pattern with no window and say what it became."""
    from game.formats.files import check_destination, read_pattern, write_pattern
    from game.life.grid import Grid

    if generations < 0:
        raise LifewakeError(f"-g takes a number of generations from 0 up, not {generations}")
    if output is not None:
        check_destination(output)
    start = read_pattern(pattern, notify, None if rule is None else checked_rule(rule))
    if blend is not None:
        start = replace(start, blend=checked_blend(blend))
    if at is not None:
        start = start.placed(_cell(at))

    grid = Grid.of(start)
    _step_with_progress(grid, generations)
    if output is not None:
        write_pattern(grid.pattern(), output)
    print(json.dumps(_facts(grid)) if as_json else _summary(grid))


def _cell(text: str) -> tuple[int, int]:
    try:
        x, y = map(int, text.split(","))
    except ValueError:
        raise LifewakeError(f"--at takes two whole numbers, such as 10,-20, not {text!r}") from None
    check_coordinate(max(x, y, key=abs))
    return x, y


def _step_with_progress(grid: "Grid", generations: int) -> None:
    done, stride = 0, 1
    with progress_bar("Running", generations) as show:
        while done < generations:
            began, stride = time.monotonic(), min(stride, generations - done)
            grid.step(stride)
            done += stride
            show(done)
            if time.monotonic() - began < _SECONDS_BETWEEN_UPDATES:
                stride *= 2


def _facts(grid: "Grid") -> dict[str, object]:
    return {
        "generation": grid.generation,
        "population": grid.population,
        "bounds": grid.bounds,
        "rule": LIFE,
        "blend": grid.blend,
        "colors": grid.color_counts(),
    }


def _summary(grid: "Grid") -> str:
    lines = [f"Generation  {grid.generation:,}", f"Population  {grid.population:,}", f"Rule        {LIFE}"]
    if bounds := grid.bounds:
        colors = ", ".join(f"{count:,} {name}" for name, count in grid.color_counts().items())
        lines.append(f"Bounds      {bounds.width:,} by {bounds.height:,} from ({bounds.x}, {bounds.y})")
        lines.append(f"Colors      {colors}")
    return "\n".join(lines)
