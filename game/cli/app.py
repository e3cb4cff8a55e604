"""The `lifewake` command."""

import sys

import typer

from game.cli import play, run, sandbox, verify
from game.cli.terminal import notify
from game.errors import LifewakeError
from game.ui.launch import launch

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (sandbox.sandbox, play.play, run.run, verify.verify):
    app.command()(command)


@app.callback(invoke_without_command=True)
def title_menu(context: typer.Context) -> None:
    """An arcade game and a sandbox on Conway's Life. With no command it opens the title menu."""
    if context.invoked_subcommand is None:
        launch(lambda routes: routes.title())


def main() -> None:
    try:
        app(prog_name="lifewake")
    except LifewakeError as error:
        notify(str(error))
        sys.exit(1)
