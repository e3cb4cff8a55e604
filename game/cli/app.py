"""The `lifewake` command."""

import sys

import typer

from game.cli import run
from game.cli.terminal import notify
from game.errors import LifewakeError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(run.run)


@app.callback()
def menu() -> None:
    """x"""


def main() -> None:
    try:
        app(prog_name="lifewake")
    except LifewakeError as error:
        notify(str(error))
        sys.exit(1)
