"""`lifewake run`: steps a pattern with no window."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from game.cli.screen import find_screen
from game.cli.terminal import notify, progress_bar, stopping_at_ctrl_c
from game.errors import LifewakeError
from game.jobs import Job, finish
from game.life.blends import BLENDS, checked_blend
from game.life.limits import check_coordinate
from game.life.rule_text import parse_rule

if TYPE_CHECKING:
    from game.life.grid import Grid

_PROGRESS_STEPS = 10_000


def run(
    pattern: Annotated[
        str, typer.Argument(help="A file, a library name such as acorn, or - for standard input.")
    ],
    generations: Annotated[
        int | None, typer.Option("--generations", "-g", metavar="N", help="How far to run.")
    ] = None,
    rule: Annotated[str | None, typer.Option(help="Run this rule, whatever the file says.")] = None,
    blend: Annotated[str | None, typer.Option(help=f"How colors mix: {', '.join(BLENDS)}.")] = None,
    at: Annotated[str | None, typer.Option(metavar="X,Y", help="Put the top-left corner here first.")] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Save the result as .rle or .png, or the run as .gif."),
    ] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Animate in the terminal; with no -g, until Ctrl+C.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Step a pattern with no window and say what it became."""
    with stopping_at_ctrl_c():
        from game.formats.files import check_destination, read_pattern
        from game.life.grid import Grid

        if generations is not None and generations < 0:
            raise LifewakeError(f"-g takes a number of generations from 0 up, not {generations}")
        if output is not None:
            check_destination(output)
        screen = _screen_to_watch(generations, output) if watch else None
        start = read_pattern(pattern, notify, None if rule is None else str(parse_rule(rule)))
        if blend is not None:
            start = replace(start, blend=checked_blend(blend))
        if at is not None:
            start = start.placed(_cell(at))

        grid = Grid.of(start)
        if screen is None:
            _run_and_save(grid, generations or 0, output)
        else:
            _watch_and_save(grid, generations, output, screen)
        print(json.dumps(_facts(grid)) if as_json else _summary(grid))


def _screen_to_watch(generations: int | None, output: Path | None) -> TextIO | None:
    if generations is None and output is not None:
        raise LifewakeError("--watch with no -g never ends, so there is nothing for -o to save")
    if screen := find_screen():
        return screen
    if generations is None:
        raise LifewakeError("--watch needs a terminal; give -g N to run without one")
    notify("--watch needs a terminal, so this runs without it")
    return None


def _run_and_save(grid: "Grid", generations: int, output: Path | None) -> None:
    from game.formats.files import write_grid
    from game.formats.pictures import film
    from game.life.stepping import stepping

    if output is not None and _is_film(output):
        _finish("Filming", film(grid, output, generations))
        return
    _finish("Running", stepping(grid, generations))
    if output is not None:
        write_grid(grid, output)


def _watch_and_save(grid: "Grid", generations: int | None, output: Path | None, screen: TextIO) -> None:
    from game.cli.watch import watch

    if output is not None and _is_film(output):
        watch(grid.copy(), generations, screen)
        _run_and_save(grid, generations or 0, output)
    else:
        watch(grid, generations, screen)
        _run_and_save(grid, 0, output)


def _is_film(output: Path) -> bool:
    return output.suffix.lower() == ".gif"


def _finish(label: str, job: Job[None]) -> None:
    with progress_bar(label, _PROGRESS_STEPS) as show:
        finish(job, lambda share: show(int(share * _PROGRESS_STEPS)))


def _cell(text: str) -> tuple[int, int]:
    try:
        x, y = map(int, text.split(","))
    except ValueError:
        raise LifewakeError(f"--at takes two whole numbers, such as 10,-20, not {text!r}") from None
    check_coordinate(max(x, y, key=abs))
    return x, y


def _facts(grid: "Grid") -> dict[str, object]:
    return {
        "generation": grid.generation,
        "population": grid.population,
        "bounds": grid.bounds,
        "rule": str(grid.rule),
        "blend": grid.blend,
        "colors": grid.color_counts(),
    }


def _summary(grid: "Grid") -> str:
    lines = [
        f"Generation  {grid.generation:,}",
        f"Population  {grid.population:,}",
        f"Rule        {grid.rule}",
    ]
    if bounds := grid.bounds:
        colors = ", ".join(f"{count:,} {name}" for name, count in grid.color_counts().items())
        lines.append(f"Bounds      {bounds.width:,} by {bounds.height:,} from ({bounds.x}, {bounds.y})")
        lines.append(f"Colors      {colors}")
    return "\n".join(lines)
