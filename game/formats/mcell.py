"""MCell files: lines such as `#RULE 345/2/4`, and runs of cells on lines that start with `#L`."""

import re

import numpy as np

from game.errors import LifewakeError
from game.formats import parsing, scanner
from game.formats.parsing import LineError, PatternBuilder, quoted
from game.formats.scanner import LETTER_STATES, Scanner
from game.life.geometry.cells import Area
from game.life.rules.rule import MOST_STATES

HEADER = re.compile(r"(?i:#MCell)")

_RUNS_MARK = re.compile(r"^([ \t]*+)#L(?=\s)", re.MULTILINE)
_LINE = re.compile(r"#(\w*+) ?(.*)")
_BOARD = re.compile(r"([0-9]{1,12})\s*+x\s*+([0-9]{1,12})", re.IGNORECASE)
_AS_RLE_PREFIXES = str.maketrans("abcdefghij", "pqrstuvwxy")
_MEANINGS = scanner.alphabet(
    {" \t\n": scanner.SPACE, "0123456789": scanner.DIGIT, "$": scanner.ROW_END, "#": scanner.COMMENT, ".": 0}
    | {chr(ord("A") + index): index + 1 for index in range(LETTER_STATES)}
    | {"pqrstuvwxy": scanner.PREFIX}
)


def read_mcell(text: str, builder: PatternBuilder) -> None:
    fields, places = _read_fields(text, builder)
    with parsing.at_line(text, places.get("GOLLY", places.get("RULE", places.get("GAME", 0)))):
        rule = fields.get("GOLLY") or _rule_of(fields.get("GAME", "Life"), fields.get("RULE", ""))
        builder.set_rule(rule)
    if not _RUNS_MARK.search(text):
        raise LifewakeError("it has no '#L' lines of cells; it may be cut short")

    def explain(offset: int) -> str:
        return f"unexpected {text[offset]!r}; '#L' has counts, '.', '$' and letters for {count - 1} states"

    # Under two states, MCell's further ones are only the colors of live cells.
    count = MOST_STATES if builder.state_count == 2 else builder.state_count
    runs = _RUNS_MARK.sub(r"\1  ", text).translate(_AS_RLE_PREFIXES)
    cells, states, *_ = Scanner(runs, _MEANINGS, explain, count).scan(0, len(runs), (0, 0))
    builder.cells, builder.states = cells, states if builder.state_count > 2 else None
    if "BOARD" in fields:
        if not (board := _BOARD.fullmatch(fields["BOARD"])):
            raise LineError(
                text,
                places["BOARD"],
                f"a board reads like '#BOARD 80x60', not {quoted(text, places['BOARD'])}",
            )
        size = np.array(board.groups(), np.int64)
        builder.set_rule(f"{rule}:{'P' if fields.get('WRAP', '0') == '0' else 'T'}{size[0]},{size[1]}")
        if len(cells):  # where MCell and Golly put it
            shift = np.maximum((size + 1 - Area.bounding(cells)[2:]) // 2, 0) - size // 2
            builder.cells, builder.corner = cells + shift, (0, 0)
    if "act=1" in fields.get("DIV", "").partition("#SYSTEM")[2][:6]:
        builder.notify("its diversities, such as noise or a stream of cells, are not run")


def _read_fields(text: str, builder: PatternBuilder) -> tuple[dict[str, str], dict[str, int]]:
    """Reads the caption. Returns the other lines' values, which may go on over several, and their offsets."""
    fields: dict[str, str] = {}
    places: dict[str, int] = {}
    for start, end in parsing.marked_lines(text, "#"):
        key, value = line.groups() if (line := _LINE.match(text, start, end)) else ("", "")
        if key == "D":
            builder.comments.append(value.rstrip())
        elif key == "N":
            builder.names.append(value.strip())
        elif key != "L":
            fields[key.upper()] = fields.get(key.upper(), "") + value.strip()
            places.setdefault(key.upper(), start)
    return fields, places


def _rule_of(game: str, rule: str) -> str:
    if game.lower() in ("life", "generations"):
        return rule or "Life"
    if game.lower() == "vote for life" and rule.isdecimal():  # Its counts include the cell itself.
        survivals = "".join(str(int(count) - 1) for count in rule if count != "0")
        return f"B{rule.replace('9', '')}/S{survivals}"
    raise LifewakeError(
        f"the rule {rule[:60]!r} is not supported: it is of MCell's family {game[:40]!r}, "
        "and Lifewake runs Life, Generations and Vote for Life"
    )
