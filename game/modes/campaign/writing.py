"""A level as the TOML that `reading` reads."""

import re
import tomllib
from typing import Any

import tomli_w

from game.life.color.codes import NAMES
from game.modes.campaign.level import LevelDraft
from game.sim.commands import Verb

# tomli-w gives each item of a list a line, which makes a page out of a few places.
_LIST_OF_WORDS = re.compile(r'\[\n((?: +(?:-?[0-9]+|"[a-z]+"),\n)+) *\]')


def tables_of(draft: LevelDraft) -> dict[str, Any]:
    tables = draft.model_dump(mode="json", exclude_defaults=True)
    for name, order in (("verbs", list(Verb)), ("armored", NAMES)):  # Sets have no order of their own.
        if name in tables:
            tables[name].sort(key=order.index)
    tables["goals"] = [{"kind": goal["kind"], **goal} for goal in tables["goals"]]
    return tables


def text_of(draft: LevelDraft) -> str:
    tables = tables_of(draft)
    plain = tomli_w.dumps(tables, multiline_strings=True)
    tidy = _LIST_OF_WORDS.sub(lambda items: f"[{' '.join(items[1].split()).rstrip(',')}]", plain)
    # Either nicety could reach into a player's odd text, and then it is done without.
    return tidy if tomllib.loads(tidy) == tables else tomli_w.dumps(tables)
