"""What is kept from one shared board to the next: the player's name and the last link."""

from collections.abc import Callable
from contextlib import nullcontext

from game.store.saved_file import SavedFile, Versioned

FORMAT = 1


class Visit(Versioned):
    format: int = FORMAT
    name: str = ""
    link: str = ""


def last_visit(tell: Callable[[str], object], **changes: str) -> Visit:
    """With changes, it saves them first. `tell` hears of any trouble with the file."""
    notices: list[str] = []
    file = SavedFile("visit", Visit, FORMAT, notices)
    with file.locked() if changes else nullcontext():
        visit = (file.read() or Visit()).model_copy(update=changes)
        if changes:
            file.write(visit)
    for notice in notices:
        tell(notice)
    return visit
