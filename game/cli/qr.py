"""A QR code in the terminal."""

from itertools import zip_longest
from typing import TextIO

from game.net.protocol.links import QUIET_ZONE, qr_code

# Many scanners cannot read light on dark, so the colors are set whatever the terminal's are.
_BLACK_ON_WHITE, _RESET = "\x1b[38;5;16;48;5;231m", "\x1b[0m"
_HALVES = " ▀▄█"


def print_qr(link: str, stream: TextIO) -> None:
    code = qr_code(link)
    try:
        _HALVES.encode(stream.encoding or "ascii")
    except UnicodeEncodeError:
        code.terminal(stream, border=QUIET_ZONE)
        return
    rows = list(code.matrix_iter(border=QUIET_ZONE))
    for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=(0,) * len(rows)):
        line = "".join(_HALVES[top + 2 * bottom] for top, bottom in zip(upper, lower, strict=True))
        print(f"{_BLACK_ON_WHITE}{line}{_RESET}", file=stream)
