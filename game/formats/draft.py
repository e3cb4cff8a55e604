"""What a reader finds in a text, and how that becomes a pattern in the same way for every format."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.errors import LifewakeError
from game.formats import sizes
from game.formats.text import Notify
from game.life.color.blends import DEFAULT_BLEND
from game.life.color.codes import CODES, DEAD, WHITE
from game.life.geometry.cells import Area, Cell, Cells, as_array
from game.life.pattern import Caption, Pattern
from game.life.rules.names import MARKED_LIFE, plain_name
from game.life.rules.parsing import implied_blend, parse_rule
from game.life.rules.rule import LIFE, Rule

States = NDArray[np.uint8]

_parsed = lru_cache(maxsize=32)(parse_rule)  # Reading one file asks several times.

# The color of each state, from state 0, in rules where a state is not a stage of dying.
_PALETTES = {
    "immigration": [DEAD, CODES["red"], CODES["blue"]],
    "quadlife": [DEAD, CODES["red"], CODES["yellow"], CODES["green"], CODES["blue"]],
    "lifehistory": [DEAD, WHITE] * 3 + [DEAD],
    "lifesuper": [DEAD, WHITE] * 13,
}


@dataclass
class PatternBuilder:
    """A reader sets the rule first, since it decides what the states mean, and the cells last."""

    notify: Notify
    given_rule: str | None = None  # overrides the text's own
    own_rule: str = str(LIFE)
    names: list[str] = field(default_factory=list)
    authors: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    generation: int = 0
    corner: Cell | None = None  # where the text says that its cells start
    cells: Cells = field(default_factory=lambda: as_array([]))
    states: States | None = None  # None if all are 1

    def set_rule(self, text: str) -> None:
        """Raises, naming the rule, if it cannot be run and nothing overrides it."""
        if self.given_rule is None:
            _parsed(text)
        self.own_rule = text

    @property
    def rule(self) -> Rule:
        return _parsed(self.own_rule if self.given_rule is None else self.given_rule)

    @property
    def state_rule(self) -> str:
        """The rule that says what the text's states mean: its own, if that has more than two."""
        with suppress(LifewakeError):
            if _state_count(self.own_rule) > 2:
                return self.own_rule
        return self.given_rule or self.own_rule

    @property
    def state_count(self) -> int:
        return _state_count(self.state_rule)

    def why_no_state(self, state: str) -> str:
        return f"{state} is not one of the {self.state_count} states of the rule {self.state_rule}"

    def pattern(self) -> Pattern:
        cells, states = self.cells, np.ones(len(self.cells), np.uint8) if self.states is None else self.states
        if self.corner is None and self.rule.extent and len(cells):
            bounds = Area.bounding(cells)
            cells = cells + np.subtract(centered(bounds[2:], self.rule), bounds[:2])
        name = _name_of(self.state_rule)
        palette = _PALETTES.get(name)
        pattern = Pattern(
            cells,
            np.array(palette, np.uint8)[states] if palette else np.full(len(cells), WHITE, np.uint8),
            states - 1 if self.state_count > 2 and not palette else None,
            rule=self.rule,
            generation=self.generation,
            blend=implied_blend(self.state_rule) or DEFAULT_BLEND,
            caption=Caption(" ".join(self.names), " ".join(self.authors), tuple(self.comments)),
        )
        if name in MARKED_LIFE:
            self.notify(f"{self.state_rule} is read as Life: odd states are alive, and the marks are dropped")
            return only(pattern, pattern.colors != DEAD)
        return pattern


def centered(size: tuple[int, ...], rule: Rule) -> Cell:
    """Where a pattern with no position starts. As in Golly, one too large for its grid is at the corner."""
    if rule.extent is None:
        return 0, 0
    sides = rule.extent[:2]
    fits = all(0 < length <= (side or length) for length, side in zip(size, sides, strict=True))
    width, height = size if fits else sides
    return -(width // 2), -(height // 2)


def fitted(pattern: Pattern, notify: Notify) -> Pattern:
    """The pattern less what its rule has no room for. Raises if no board can hold it."""
    rule = pattern.rule
    if rule.extent:
        is_inside = rule.extent.area.holds_each(pattern.cells)
        pattern = _without(pattern, ~is_inside, f"outside the grid of {rule}", notify)
    if pattern.decay is not None:
        pattern = _without(pattern, pattern.decay > rule.states - 2, f"in states that {rule} lacks", notify)
    sizes.check_pattern(pattern)
    return pattern if rule.states > 2 else replace(pattern, decay=None)


def only(pattern: Pattern, chosen: NDArray[np.bool_] | NDArray[np.intp]) -> Pattern:
    """The cells that a mask or a list of indices picks, with all that goes with them."""
    return replace(
        pattern,
        cells=pattern.cells[chosen],
        colors=pattern.colors[chosen],
        decay=None if pattern.decay is None else pattern.decay[chosen],
        ages=None if pattern.ages is None else pattern.ages[chosen],
    )


def in_reading_order(pattern: Pattern) -> Pattern:
    xs, ys = pattern.cells.T
    backward = np.flatnonzero(xs[1:] <= xs[:-1])  # Each must start a new row.
    is_sorted = (ys[1:] >= ys[:-1]).all() and (ys[backward + 1] > ys[backward]).all()
    return pattern if is_sorted else only(pattern, np.lexsort(pattern.cells.T))


def _without(pattern: Pattern, is_lost: NDArray[np.bool_], where: str, notify: Notify) -> Pattern:
    if not (lost := np.count_nonzero(is_lost)):
        return pattern
    notify(f"{lost:,} of its {len(is_lost):,} cells {'is' if lost == 1 else 'are'} left out, being {where}")
    return only(pattern, ~is_lost)


def _name_of(rule: str) -> str:
    return plain_name(rule.partition(":")[0])


def _state_count(rule: str) -> int:
    return len(_PALETTES.get(_name_of(rule), ())) or _parsed(rule).states
