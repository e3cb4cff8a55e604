"""Turns JSON, or an array in a program's own syntax, into rows of text."""

import json
import re
from typing import Any

from game.errors import LifewakeError
from game.formats import parsing
from game.formats.parsing import PatternBuilder, RowError

MAX_LENGTH = 32 * 2**20  # As Python's lists, an array takes up to 20 times the memory of its text.
UNNAMED = "cells"  # the name of an array that has none
CELL_WORDS = re.compile(
    "cell|live|living|life|grid|board|pattern|glider|rows|coord|seed|world", re.IGNORECASE
)
# What may stand before an array's opening bracket. A title in brackets is no array.
START = re.compile(
    r"(?:[^=\n]++=\s*+[\w .!]*+|\w++: *+|[\w.]++(?=\([\[({]))?(?=[\[({](?![A-Za-z][a-z]{2}[\w ]*.$))",
    re.MULTILINE,
)

_INNERMOST = re.compile(r"[\[({]([^\[\](){}]++)[\])}]")
_BETWEEN_ROWS = re.compile(r"(?:[\0\s,;$\[\](){}]|dtype=[\w.]++|new\b|'?\w++'?:|[\w.!]++(?=[\0\[({]))*+")
_ROWS_ON_ONE_LINE = re.compile(r"\s*+-?[0-9]++(?:,-?[0-9]++ |(?:[, ]++-?[0-9]++)++;)[-0-9,; ]++\s*+")
_QUOTED_ROW = re.compile(r"""(?m)^[ \t]*+(["'|])([^"'|\n]*+)\1,?[ \t]*+$""")
_KEY = re.compile(r"""["']?\b([a-z]++)["']? *+[:=] *+""")


def unwrapped(notes: list[str], text: str, builder: PatternBuilder) -> tuple[list[str], str]:
    """An array's rows, with its name or its keys as the last note. Other rows only lose their quotes."""
    first = text[: parsing.SNIFF_LENGTH].partition("\n")[0].strip()
    if not (start := START.match(text[: parsing.SNIFF_LENGTH].lstrip()) or _ROWS_ON_ONE_LINE.fullmatch(text)):
        return notes, _QUOTED_ROW.sub(r"\2", text) if _QUOTED_ROW.match(first) else text
    if len(text) > MAX_LENGTH:
        raise LifewakeError(f"it has more than the limit of {MAX_LENGTH // 2**20} MiB of JSON or arrays")
    name = start[0] if start.re is START else ""
    source = text.strip()[len(name) :] if start.re is START else f"[{text}]"
    try:
        name, rows = _json_rows(name, json.loads(source), builder)
    except (ValueError, RecursionError):
        name, rows = _literal_rows(name, re.sub(r"(?<=[\[\](){},;]) *+(?:#|//) ++\w\w.*", "", source))
    return [*notes, name or UNNAMED], rows


def _json_rows(name: str, value: Any, builder: PatternBuilder) -> tuple[str, str]:
    while isinstance(value, dict):
        if isinstance(value.get("x"), list) and isinstance(value.get("y"), list):
            value = value | {"cells": [list(pair) for pair in zip(value["x"], value["y"], strict=True)]}
        width, value = value.get("width"), value[name := _key_of_cells(value, builder)]
        if (
            isinstance(value, list)
            and isinstance(width, int)
            and width > 2
            and all(each in (0, 1) for each in value)
        ):
            value = [value[start : start + width] for start in range(0, len(value), width)]
    if value and all(isinstance(item, dict) and item.keys() == value[0].keys() for item in value):
        name, value = ",".join(value[0]), [[item[key] for key in value[0]] for item in value]
    if isinstance(value, str) or all(isinstance(item, str) for item in value):
        return name, value if isinstance(value, str) else "\n".join(value)
    if all(isinstance(item, list) for item in value):
        return name, "\n".join(",".join(map(str, item)) for item in value)
    return name, _flat_rows(",".join(map(str, value)))


def _key_of_cells(members: dict[str, Any], builder: PatternBuilder) -> str:
    """Reads a JSON object's name, author and rule, and finds the member that holds its cells."""
    for key, member in members.items():
        if key.lower() in ("rule", "rules") and member:
            builder.set_rule(str(member))
        elif key.lower() in ("name", "author") and member:
            parsing.read_field(f"{key}: {member}", builder)
    birth, survival = (members.get("birth"), members.get("survive", members.get("survival")))
    if isinstance(birth, list) and isinstance(survival, list):
        builder.set_rule("".join(map(str, ["B", *birth, "/S", *survival])))
    lists = [key for key, member in members.items() if isinstance(member, list) and member]
    named = [key for key in members if CELL_WORDS.search(key) and isinstance(members[key], list | dict | str)]
    nested = [key for key in lists if isinstance(members[key][0], list | dict)]
    drawn = [key for key in lists if isinstance(members[key][0], str) and len(members[key]) > 2]
    if not (keys := [key for key in named if key in lists] or nested or named or drawn):
        raise parsing.NoCellsError("it has no list under a key such as 'cells', so it is not a pattern")
    if len(keys) > 1:
        raise LifewakeError(f"either {keys[0]!r} or {keys[1]!r} may hold the cells; keep only one")
    return keys[0]


def _literal_rows(name: str, source: str) -> tuple[str, str]:
    """Each pair of innermost brackets holds a row, whatever the language."""
    rows, rest = _INNERMOST.findall(source), _INNERMOST.sub("\0", source)
    is_whole = sum(map(rest.count, "[({")) == sum(map(rest.count, "])}"))
    is_one_array = not re.search(r"\0[\s,]*+[\])}][^\0]*+\0", rest)
    if not (rows and is_whole and is_one_array and _BETWEEN_ROWS.fullmatch(rest)):
        raise RowError(source, "it is not a pattern, or its array is cut short; it starts with {!r}")
    if (keys := _KEY.findall(rows[0])) and all(_KEY.findall(row) == keys for row in rows):
        name, rows = ",".join(keys), [_KEY.sub("", row) for row in rows]
    if len(rows) > 1:
        return name, "\n".join(row.replace("\n", " ") for row in rows)
    return name, "\n".join(re.findall(r"""["']([^"']*+)["']""", rows[0])) or _flat_rows(rows[0])


def _flat_rows(items: str) -> str:
    """The rows of a list with no inner brackets. Golly's scripts list x, y, x, y and so on."""
    values = re.findall(r"[^\s,;]+", items)
    items = re.sub(r"; *\n?", "\n", items) if re.search("[0-9][, ]+[-+0-9]", items) else items
    if len(set(values)) > 2:
        return re.sub(r"([0-9][, ]++[-+]?[0-9]++)[, ]++(?=\S)", r"\1\n", items)
    may_be_grid = any(len(values) % side == 0 for side in range(2, min(len(values), 10_000)))
    if len(set(values)) == 2 and may_be_grid and "\n" not in items.strip():
        raise LifewakeError(f"its {len(values):,} values may be one row or several; put each row in brackets")
    return items
