"""apgcodes such as `xq4_153`: strips five cells high, with one character for each column."""

import re

import numpy as np

from game.formats import parsing
from game.formats.parsing import LineError, PatternBuilder, quoted
from game.life.geometry.cells import as_array

# Catagolue's address for an object is its code between a fixed start and its rule.
_ADDRESS = r"(?:\S*?/object/)?"
START = re.compile(r"(?i:(?:https?://\S{1,80}/object/)?(?:x[spq][0-9]++|yl[0-9]++|ov|zz)_)")
_CODE = re.compile(
    _ADDRESS + r"x(?P<kind>[spq])(?P<number>[0-9]{1,18})_(?P<body>[0-9a-z]*+)(?:/(?P<rule>\S+?)/?)?"
)
_PIECE = re.compile(r"y.|.")
_STRIP = 5
_LONGEST = 1_000_000


def read_apgcode(text: str, builder: PatternBuilder) -> None:
    has_code = False
    for start, end in parsing.lines(text):
        if text[start] in "#!":
            with parsing.at_line(text, start):
                parsing.read_hash_line("#" + text[start + 1 : end].rstrip(), builder)
            continue
        if has_code:
            raise LineError(text, start, f"an apgcode stands alone, but {quoted(text, start)} follows it")
        if end - start > _LONGEST:
            raise LineError(text, start, f"an apgcode can have at most {_LONGEST:,} characters")
        code, has_code = _CODE.fullmatch(text[start:end].rstrip().lower()), True
        if not code:
            cause = "is not the apgcode of a two-state still life, oscillator or spaceship, such as 'xq4_153'"
            raise LineError(text, start, f"{quoted(text, start)} {cause}")
        if code["rule"]:
            with parsing.at_line(text, start):
                builder.set_rule(code["rule"])
        if not code["body"] or re.search(r"(?<!y)(?:yy)*+y\Z", code["body"]):
            raise LineError(text, start, "the apgcode is cut short")
        _read_strips(code["body"], builder)
        if code["kind"] == "s" and len(builder.cells) != int(code["number"]):
            cause = f"the apgcode claims {code['number']} cells but spells {len(builder.cells)}"
            raise LineError(text, start, f"{cause}; it may be cut short or mistyped")


def _read_strips(body: str, builder: PatternBuilder) -> None:
    places, columns, x, top = [], [], 0, 0
    for piece in _PIECE.findall(body):
        if piece == "z":
            x, top = 0, top + _STRIP
        elif piece[0] in "wxy":  # Two, three, or four and more empty columns.
            x += {"w": 2, "x": 3}.get(piece) or 4 + int(piece[1], 36)
        else:
            places.append((x, top))
            columns.append(int(piece, 32))
            x += 1
    index, down = np.nonzero(np.array(columns, np.int64)[:, None] >> np.arange(_STRIP) & 1)
    cells = as_array(places)[index]
    cells[:, 1] += down
    builder.cells = cells[np.lexsort(cells.T)]
