"""Tidies players' names, and tells when one could be read as another."""

# ruff: noqa: RUF001

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from game.net.protocol import limits

HOST = "Host"
# A joiner spells in Persian, in the scripts of India and in emoji, but not after Latin, Greek or Cyrillic.
_IDLE_JOINER = re.compile("(?<![\u0530-\u200b\u200e-\U0010ffff])[\u200c\u200d]")
# These count as printable, but draw nothing: fillers, blank Braille and variation selectors.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\u200c\u200d]"
)
# Unicode's names give away the decorated Latin letters, such as "LATIN SMALL LETTER O WITH STROKE".
_LATIN = re.compile(r"(?:LATIN|REGIONAL INDICATOR) .*?\b([A-Z])(?: WITH .*)?$")
# What else passes for each letter: digits and signs, and Cyrillic, Greek, Armenian, Cherokee, Lisu and more.
_LOOK_ALIKES = {
    "a": "4@аαɑᎪꓮ",
    "b": "8вьβᏴꓐ",
    "c": "сϲᏟꓚⲥ",
    "d": "ԁᎠꓓ",
    "e": "3еεᎬꓰ",
    "f": "ϝꓝ",
    "g": "9ԍɡցᏀꓖ",
    "h": "нһԋηհᎻᏂꓧⲏᕼ",
    "i": "1!|lıіӏιᎥꓲ",
    "j": "јϳᎫꓙ",
    "k": "кκᏦꓗ",
    "l": "1|ӏᏞꓡ",
    "m": "мμᎷꓟ",
    "n": "пηνոꓠ",
    "o": "0оοσօᎾᎤꓳⲟ〇○◯⭕ه٥۵०০੦૦௦౦೦ഠ൦๐໐ဝ၀ჿዐⵔס",
    "p": "рρᏢꓑ",
    "q": "ԛզ",
    "r": "гᎡꓣ",
    "s": "5$ѕƽտᏚᏕꓢꜱ",
    "t": "7+†тτᎢꓔⲧ丅",
    "u": "υսꓴ",
    "v": "νѵᏙꓦ",
    "w": "ԝωᎳꓪ",
    "x": "×хχꓫ",
    "y": "уүγυᎩꓬ",
    "z": "2ζᏃꓜ",
    "ی": "يى",
    "ک": "ك",
}


def tidied(name: str) -> str:
    """Returns a name as one short line of printable text, which is empty if nothing of it would show."""
    kept = "".join(c for c in name if c.isprintable() or c.isspace() or c in "\u200c\u200d")
    line = " ".join(_IDLE_JOINER.sub("", kept).split())[: limits.LONGEST_NAME].strip()
    return line if _BLANK.sub("", line).strip() else ""


def passes_as_host(name: str, hosts: Iterable[str]) -> bool:
    """Whether a name reads as one of the hosts' names, or has a word that reads as "host"."""
    words = (name, *name.split(), *re.split(r"[\W_]", name))
    return any(_reads_as(word, HOST) for word in words) or any(_reads_as(name, host) for host in hosts)


def _reads_as(name: str, other: str) -> bool:
    """Whether a name can be read as another, passing over any of its characters that are not letters."""
    plain = _plain(other)
    wanted = [_readings(c) for c in [c for c in plain if c.isalnum()] or plain]
    reached = {0}  # how many of the other's characters may have been read so far
    for c in _plain(name):
        further = {done + 1 for done in reached if done < len(wanted) and _readings(c) & wanted[done]}
        reached = further if c.isalpha() else further | reached
    return bool(wanted) and len(wanted) in reached


def _plain(name: str) -> str:
    """A name with no styles, accents or blanks, and with each "m" as the "rn" that it looks like."""
    letters = (c for c in unicodedata.normalize("NFKD", _BLANK.sub("", name)) if not unicodedata.combining(c))
    return "".join("rn" if "m" in _readings(c) else c for c in letters)


@lru_cache(maxsize=4096)
def _readings(character: str) -> frozenset[str]:
    """The letters that a character may be taken for, in either case."""
    folded, latin = character.casefold(), _LATIN.search(unicodedata.name(character, ""))
    alike = (letter for letter, others in _LOOK_ALIKES.items() if folded in others.casefold())
    return frozenset((folded, latin[1].lower() if latin else folded, *alike))
