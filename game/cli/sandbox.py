"""`lifewake sandbox`: opens the sandbox."""

from typing import Annotated

import typer

from game.cli.terminal import notify
from game.cli.window import NoSound, open_at


def sandbox(
    context: typer.Context,
    pattern: Annotated[
        str | None, typer.Argument(help="A file, a library name such as acorn, or - for standard input.")
    ] = None,
    no_sound: NoSound = False,
) -> None:
    """Open the sandbox. With a pattern it starts paused."""
    from game.formats.files import read_pattern

    start = None if pattern is None else read_pattern(pattern, notify)
    open_at(lambda navigation: navigation.sandbox(start), context, no_sound)
