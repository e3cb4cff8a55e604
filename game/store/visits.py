"""The player's name on shared boards and the last link that they joined, kept in `visit.json`."""

from collections.abc import Callable

from game.store.saved_file import SavedFile, Versioned

FORMAT = 1


class Visit(Versioned):
    """The contents of `visit.json`."""

    format: int = FORMAT
    name: str = ""
    link: str = ""


def last_visit(notify: Callable[[str], object], **changes: str) -> Visit:
    """Returns the saved name and link, after saving any changes. Problems are passed to `notify`."""
    notices: list[str] = []
    file = SavedFile("visit", Visit(), notices)
    if changes:
        file.set(**changes)
    for notice in notices:
        notify(notice)
    return file.now
