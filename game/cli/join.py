"""`lifewake join`: opens a shared board in the window."""

from typing import Annotated

import typer

from game.cli.window import NoSound, open_at


def join(
    context: typer.Context,
    link: Annotated[str, typer.Argument(help="The link that the host gave you.")],
    name: Annotated[str | None, typer.Option(help="What the others see you as.")] = None,
    no_sound: NoSound = False,
) -> None:
    """Join a shared board."""
    from game.net.protocol.links import parse_link

    parse_link(link)
    open_at(lambda navigation: navigation.join(link, name), context, no_sound)
