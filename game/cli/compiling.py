"""Tells a terminal why the first command is slow."""

import sys

from game.cli.terminal import notify

_is_due = True


def announce_compiling() -> None:
    """From now on, the first kernel that is not in the cache gives a notice. A script hears nothing."""
    if not sys.stderr.isatty():
        return

    from numba.core import event

    class Announcer(event.Listener):  # type: ignore[misc]
        def on_start(self, event: object) -> None:
            if _is_due:
                notify("compiling the engine for this computer; later runs start faster")
            keep_quiet_about_compiling()

        def on_end(self, event: object) -> None:
            pass

    event.register("numba:compile", Announcer())


def keep_quiet_about_compiling() -> None:
    global _is_due
    _is_due = False
