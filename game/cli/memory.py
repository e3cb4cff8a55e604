"""The board's memory limit, for the commands that open no window."""

from game.cli.terminal import notify
from game.life import limits
from game.store.folders import data_folder


def keep_to_memory_setting() -> None:
    if not (data_folder() / "settings.json").exists():
        return  # Reading settings means importing pydantic, which would slow every short command.

    from game.store.settings import SavedSettings

    settings = SavedSettings()
    limits.MAX_BOARD_BYTES = settings.now.board_bytes
    for notice in settings.notices:
        notify(notice)
