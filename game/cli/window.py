"""What the commands that open the window share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from game.ui.app.launch import launch

if TYPE_CHECKING:
    from game.ui.app.services import Navigator

NoSound = Annotated[bool, typer.Option("--no-sound", help="Start silent, without opening an audio driver.")]


def open_at(first_screen: "Callable[[Navigator], None]", context: typer.Context, no_sound: bool) -> None:
    """Opens the window on a screen. `--no-sound` before the command arrives through the context."""
    launch(first_screen, has_sound=not (no_sound or context.obj))
