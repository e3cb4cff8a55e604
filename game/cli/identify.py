"""`lifewake identify`: says what a pattern is."""

import json
from typing import Annotated

import typer

from game.cli.terminal import notify, progress_bar
from game.jobs import finish


def identify(
    pattern: Annotated[
        str, typer.Argument(help="A file, a library name such as acorn, or - for standard input.")
    ],
    rule: Annotated[str | None, typer.Option(help="A rule to use in place of the pattern's own.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Say what a pattern is: still life, oscillator or spaceship."""
    from game.formats import naming
    from game.formats.files import read_pattern

    start = read_pattern(pattern, notify, rule)
    with progress_bar("Identifying", 100) as show:
        identity = finish(naming.identify(start), lambda share: show(int(100 * share)))
    facts = {key: getattr(identity, key) for key in ("kind", "period", "dx", "dy", "name")}
    print(json.dumps(facts) if as_json else identity.description)
