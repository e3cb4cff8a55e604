"""`lifewake census`: counts the objects in a pattern."""

import json
from typing import Annotated

import typer

from game.cli.terminal import notify, progress_bar
from game.errors import LifewakeError
from game.jobs import finish


def census(
    pattern: Annotated[
        str, typer.Argument(help="A file, a library name such as acorn, or - for standard input.")
    ],
    generations: Annotated[
        int, typer.Option("--generations", "-g", metavar="N", help="How far to run first.")
    ] = 0,
    rule: Annotated[str | None, typer.Option(help="A rule to use in place of the pattern's own.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Count the blocks, gliders and other objects in a pattern."""
    from game.formats import naming
    from game.formats.files import read_pattern
    from game.life.analysis.isolated_run import IsolatedRun
    from game.life.stepping import stepping

    if generations < 0:
        raise LifewakeError(f"-g takes a number of generations from 0 up, not {generations}")
    start = read_pattern(pattern, notify, rule)
    grid = IsolatedRun.of(start).alone(start.cells)
    with progress_bar("Running", 100) as show:
        finish(stepping(grid, generations), lambda share: show(int(100 * share)))
    with progress_bar("Counting", 100) as show:
        counts = finish(naming.census(grid.pattern()), lambda share: show(int(100 * share)))
    print(json.dumps(counts) if as_json else _table(counts))


def _table(counts: dict[str, int]) -> str:
    if not counts:
        return "There are no live cells."
    width = len(f"{max(counts.values()):,}")
    return "\n".join(f"{count:>{width},}  {name}" for name, count in counts.items())
