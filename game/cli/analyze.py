"""`lifewake identify` and `lifewake census`: say what a pattern is, and count its objects."""

import json
from typing import Annotated

import typer

from game.cli.terminal import announce_compiling, finish_with_progress, notify, saved_memory_limit
from game.errors import LifewakeError

_Source = Annotated[
    str, typer.Argument(help="A file, a library name such as acorn, or - for standard input.")
]
_Rule = Annotated[str | None, typer.Option(help="A rule to use in place of the pattern's own.")]
_AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def identify(pattern: _Source, rule: _Rule = None, as_json: _AsJson = False) -> None:
    """Say what a pattern is: still life, oscillator or spaceship."""
    from game.formats import naming
    from game.formats.files import read_grid

    announce_compiling()
    start = naming.subject_of(read_grid(pattern, notify, rule, memory_limit=saved_memory_limit()))
    identity = finish_with_progress("Identifying", naming.identify(start))
    print(json.dumps(identity.facts) if as_json else identity.description)


def census(
    pattern: _Source,
    generations: Annotated[
        int, typer.Option("--generations", "-g", metavar="N", help="How far to run first.")
    ] = 0,
    rule: _Rule = None,
    as_json: _AsJson = False,
) -> None:
    """Count the blocks, gliders and other objects in a pattern."""
    from game.formats import naming
    from game.formats.files import read_grid
    from game.life.stepping import stepping

    if generations < 0:
        raise LifewakeError(f"-g takes a number of generations from 0 up, not {generations}")
    announce_compiling()
    # Colors and health would only slow it, or change what lives.
    grid = read_grid(pattern, notify, rule, memory_limit=saved_memory_limit()).plain()
    finish_with_progress("Running", stepping(grid, generations))
    counts = finish_with_progress("Counting", naming.census(naming.subject_of(grid)))
    print(json.dumps(counts) if as_json else _table(counts))


def _table(counts: dict[str, int]) -> str:
    if not counts:
        return "There are no live cells."
    width = len(f"{max(counts.values()):,}")
    return "\n".join(f"{count:>{width},}  {name}" for name, count in counts.items())
