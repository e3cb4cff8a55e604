"""How a newborn's color follows from its parents' colors."""

from collections import Counter
from collections.abc import Callable, Sequence

from game.errors import LifewakeError
from game.life.color.codes import HUE_NAMES

Blend = Callable[[Sequence[str]], str]

# Twice the cosine of 0°, 60°, 120° and so on. Whole numbers keep ties exact.
_AGREEMENT = (2, 1, -1, -2, -1, 1)
_MIXED = ("orange", "green", "violet")
_QUADLIFE = {"red", "yellow", "green", "blue"}


def wheel(parents: Sequence[str]) -> str:
    """The hue nearest to the sum of the parents' unit vectors, or white where they cancel."""
    places = [HUE_NAMES.index(parent) for parent in parents if parent != "white"]
    pull = {hue: sum(_AGREEMENT[place - index] for place in places) for index, hue in enumerate(HUE_NAMES)}
    if not any(pull.values()):
        return "white"
    return max(HUE_NAMES, key=lambda hue: (pull[hue], -parents.count(hue), hue in _MIXED))


def majority(parents: Sequence[str]) -> str:
    """The most common color, with a tie settled on the wheel."""
    counts = Counter(parents)
    leaders = [color for color, count in counts.items() if count == max(counts.values())]
    return leaders[0] if len(leaders) == 1 else wheel(parents)


def quadlife(parents: Sequence[str]) -> str:
    """The majority, except that three different QuadLife colors give the fourth."""
    absent = _QUADLIFE - set(parents)
    return absent.pop() if len(parents) == 3 and len(absent) == 1 else majority(parents)


# `smooth` has too many hues for a table of names, so the kernel works it out at each birth.
BLENDS: dict[str, Blend | None] = {"wheel": wheel, "smooth": None, "majority": majority, "quadlife": quadlife}
DEFAULT_BLEND = "wheel"


def checked_blend(name: str) -> str:
    """Returns the name, or raises if there is no such blend."""
    if not isinstance(name, str) or name not in BLENDS:
        raise LifewakeError(f"unknown blend {name!r}; choose from {', '.join(BLENDS)}")
    return name
