"""The rule that the board runs, and the ways people spell it."""

import re

from game.errors import LifewakeError

LIFE = "B3/S23"

_LIFE_SPELLINGS = re.compile(r"b3/?s(23|32)|s(23|32)/?b3|(23|32)/3|life|conway('?s)?(life)?")


def checked_rule(text: str) -> str:
    """The rule's usual spelling. Any rule but Life is refused by name, never run as Life."""
    if not _LIFE_SPELLINGS.fullmatch("".join(str(text).lower().split())):
        raise LifewakeError(f"the rule {text!r} is not supported; Lifewake runs {LIFE}")
    return LIFE
