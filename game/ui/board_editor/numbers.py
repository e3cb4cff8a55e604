"""Numbers of generations as people type them, and large ones as they are shown."""

import re
from decimal import Decimal

from game.errors import LifewakeError

_MOST_DIGITS = 60
_NUMBER = re.compile(r"([0-9]{1,60})(?:(\^|\*\*|e)([0-9]{1,3}))?")


def typed_number(text: str, now: int | None = None) -> int:
    """Reads `5,206`, `2^20` or `1e6`. Given `now`, `+120` and `-120` count from it."""
    plain = re.sub(r"[,_\s]", "", text.lower())
    sign = plain[:1] if now is not None and plain.startswith(("+", "-")) else ""
    if found := _NUMBER.fullmatch(plain.removeprefix(sign)):
        base, power = int(found[1]), int(found[3] or 1)
        number: int = base * 10**power if found[2] == "e" else base**power
        if number < 10**_MOST_DIGITS:
            return max(now + int(f"{sign}{number}"), 0) if now is not None and sign else number
    examples = "5,206 or 2^20" if now is None else "5,206, 2^20 or +120"
    raise LifewakeError(f"Type a whole number of up to {_MOST_DIGITS} digits, such as {examples}.")


def shown_number(number: float, longest: int = 19) -> str:
    """A number in full, or else as a power of two or with an exponent."""
    whole = round(number)
    if len(full := f"{whole:,}") <= longest:
        return full
    return (
        f"2^{whole.bit_length() - 1}" if whole.bit_count() == 1 else f"{Decimal(whole):.2e}".replace("+", "")
    )
