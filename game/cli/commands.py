"""The subcommands, and the flags that stand before them."""

from typing import Annotated

import typer

from game.cli import analyze, run, serve, verify, window
from game.cli.window import NoSound, open_at
from game.errors import LifewakeError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    window.arcade,
    window.sandbox,
    window.play,
    serve.serve,
    window.join,
    run.run,
    analyze.identify,
    analyze.census,
    verify.verify,
):
    app.command()(command)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import PackageNotFoundError, version

        try:
            print(f"lifewake {version('lifewake')}")
        except PackageNotFoundError:
            raise LifewakeError("this copy is not installed; its version is in pyproject.toml") from None
        raise typer.Exit


Version = Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")]


@app.callback(invoke_without_command=True)
def title_menu(context: typer.Context, no_sound: NoSound = False, _version: Version = False) -> None:
    """An arcade game and a sandbox on Conway's Life. With no command it opens the title menu."""
    context.obj = no_sound
    if context.invoked_subcommand is None:
        open_at(lambda navigation: navigation.title(), context, no_sound)
