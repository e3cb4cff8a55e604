"""`lifewake play`: opens the level map, or one level."""

from typing import Annotated

import typer

from game.ui.launch import launch


def play(
    level: Annotated[str | None, typer.Argument(help="An id such as 1-3, or a .toml file.")] = None,
) -> None:
    """Open the level map, or one level."""
    if level is None:
        launch(lambda routes: routes.level_map())
        return

    from game.play.levels.campaign import find_stage

    stage = find_stage(level)
    launch(lambda routes: routes.level(stage))
