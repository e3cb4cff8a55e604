"""The `lifewake` command."""

import sys

from game.cli.terminal import INTERRUPTED, notify
from game.errors import LifewakeError
from game.system import prepare_console
from game.ui.app.launch import launch


def main() -> None:
    prepare_console()
    try:
        _run()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except LifewakeError as error:
        notify(str(error))
        sys.exit(1)
    except Exception as error:
        from game.store import error_log

        notify(error_log.describe(error, error_log.write(error)))
        sys.exit(1)


def _run() -> None:
    # With nothing to parse, leaving the parser unloaded brings the menu up a tenth sooner.
    if not sys.argv[1:]:
        launch(lambda navigation: navigation.title(), has_sound=True)
        return

    from game.cli.commands import app

    app(prog_name="lifewake")
