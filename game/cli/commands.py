"""The subcommands, and the flags that stand before them."""

from typing import Annotated

import typer

from game.cli import census, identify, join, play, run, sandbox, serve, verify
from game.cli.compiling import announce_compiling
from game.cli.memory import keep_to_memory_setting
from game.cli.window import NoSound, open_at
from game.errors import LifewakeError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    sandbox.sandbox,
    play.play,
    serve.serve,
    join.join,
    run.run,
    identify.identify,
    census.census,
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
    if context.invoked_subcommand in ("run", "identify", "census", "serve"):
        keep_to_memory_setting()
    if context.invoked_subcommand in ("run", "identify", "census", "serve", "verify"):
        announce_compiling()
    if context.invoked_subcommand is None:
        open_at(lambda routes: routes.title(), context, no_sound)
