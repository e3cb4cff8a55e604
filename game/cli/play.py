"""`lifewake play`: opens the level map, or one level."""

from typing import Annotated

import typer

from game.cli.window import NoSound, open_at


def play(
    context: typer.Context,
    level: Annotated[str | None, typer.Argument(help="An id such as 1-3, or a .toml file.")] = None,
    no_sound: NoSound = False,
) -> None:
    """Open the level map, or one level."""
    if level is None:
        open_at(lambda navigation: navigation.level_map(), context, no_sound)
        return

    from game.modes.campaign.stages import find_stage

    stage = find_stage(level)
    open_at(lambda navigation: navigation.level(stage), context, no_sound)
