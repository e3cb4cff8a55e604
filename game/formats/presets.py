"""The rule picker's presets. Each is one file in `patterns/rules/FAMILY/`: a rule, and a starter for it.

Its first comment describes the rule. Its second has two numbers: the generation that the thumbnail shows,
and the speed to run at.
"""

import re
from functools import cache
from typing import NamedTuple

from game.errors import LifewakeError
from game.formats.files import read_pattern
from game.life.grid import Grid
from game.life.pattern import Pattern
from game.life.rules.parsing import common_name, parse_rule, plain_name
from game.life.rules.rule import LIFE, Rule
from game.resources import PATTERNS

FAMILIES = {
    "life-like": "Life-like",
    "von-neumann": "von Neumann",
    "hexagonal": "hexagonal",
    "isotropic": "isotropic",
    "generations": "Generations",
    "torus": "torus",
    "plane": "plane",
}


class Preset(NamedTuple):
    """A rule in the picker, with a pattern that shows it off."""

    family: str
    starter: Pattern

    @property
    def name(self) -> str:
        return self.starter.caption.name

    @property
    def rule(self) -> Rule:
        return self.starter.rule

    @property
    def description(self) -> str:
        return self.starter.caption.comments[0]

    @property
    def speed(self) -> int:
        return self._numbers[1]

    @property
    def _numbers(self) -> list[int]:
        return [int(digits) for digits in re.findall("[0-9]+", self.starter.caption.comments[1])]

    def thumbnail_grid(self) -> Grid:
        """The starter, run to the generation that the thumbnail shows."""
        grid = Grid.of(self.starter)
        grid.step(self._numbers[0])
        return grid


@cache
def presets() -> tuple[Preset, ...]:
    found = [
        Preset(family, read_pattern(str(file)))
        for folder, family in FAMILIES.items()
        for file in sorted((PATTERNS / "rules" / folder).glob("*.rle"))
    ]
    return tuple(sorted(found, key=lambda preset: preset.rule != LIFE))


def preset_of(rule: Rule) -> Preset | None:
    return next((preset for preset in presets() if preset.rule == rule), None)


def name_of_rule(rule: Rule) -> str | None:
    return preset.name if (preset := preset_of(rule)) else common_name(rule)


def parse_rule_or_preset(text: str) -> Rule:
    """Parses a rule in any spelling, or a preset's name."""
    if not text.strip():
        raise LifewakeError("type a rule such as B36/S23, or a name such as HighLife")
    named = (preset.rule for preset in presets() if plain_name(preset.name) == plain_name(text))
    return next(named, None) or parse_rule(text)
