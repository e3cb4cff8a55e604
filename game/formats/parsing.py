"""What a reader finds in a text, and how that becomes a pattern in the same way for every format."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.errors import LifewakeError
from game.formats import sizes
from game.formats.text import LineError, Notify, line_end, skip_blanks
from game.life.color.blends import DEFAULT_BLEND
from game.life.color.codes import CODES, DEAD, WHITE
from game.life.geometry.cells import Area, Cell, Cells, as_array
from game.life.limits import check_coordinate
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


# Python goes through these one at a time, so a file of nothing else must not hold it for minutes.
MOST_LINES = 500_000

_NUMBER = r"([-+]?[0-9]{1,40})"
_POSITION = re.compile(rf"#[PR]\s*+{_NUMBER}[\s,]++{_NUMBER}")
_RULE = re.compile(r"#[rR](?:\s++|ule\s*+[:=]\s*+|ule\s++(?=\S++$)|(?=[0-9BSbs]++/))(\S.*)")
_FIELD = re.compile(r"(name|author|rule) ?[:=]\s*+(\S.*)", re.IGNORECASE)
_SCRIPT = re.compile(r"\[\[\s.*?(?:\]\]|\Z)", re.DOTALL)


def lines(text: str, start: int = 0) -> Iterator[tuple[int, int]]:
    """Where each line that is not blank starts, past its indent, and ends."""
    for _ in range(MOST_LINES):
        if (start := skip_blanks(text, start)) == len(text):
            return
        end = line_end(text, start)
        yield start, end
        start = end
    raise LineError(text, start, f"it has more than the limit of {MOST_LINES:,} lines of comments")


def marked_lines(text: str, mark: str, start: int = 0, end: int | None = None) -> Iterator[tuple[int, int]]:
    """The same for lines that begin with a mark, passing quickly over the rest."""
    for _ in range(MOST_LINES):
        if (start := text.find(mark, start, end)) < 0:
            return
        stop = line_end(text, start)
        if skip_blanks(text, text.rfind("\n", 0, start) + 1) == start:
            yield start, stop
        start = stop
    raise LineError(text, start, f"it has more than the limit of {MOST_LINES:,} lines with {mark!r}")


@contextmanager
def at_line(text: str, offset: int) -> Iterator[None]:
    """Adds the line's number to an error."""
    try:
        yield
    except LifewakeError as error:
        raise LineError(text, offset, str(error)) from None


def position_in(line: str) -> Cell | None:
    """What a line such as `#P -3 5` says."""
    match = _POSITION.fullmatch(line)
    return checked_cell(match) if match else None


def checked_cell(numbers: re.Match[str]) -> Cell:
    cell = int(numbers[1]), int(numbers[2])
    check_coordinate(max(cell, key=abs))
    return cell


def rule_in(line: str) -> str | None:
    """What a line such as `#r 23/36` says."""
    match = _RULE.fullmatch(line)
    return match[1] if match else None


def read_hash_line(line: str, draft: PatternBuilder, has_fields: bool = False) -> None:
    """Takes a line that starts with `#`. With fields, a comment may say `Name:` or `Author:`."""
    kind, rest = line[1:2], line[2:].removeprefix(" ")
    if rule := rule_in(line):
        draft.set_rule(rule)
    elif kind in ("N", "O") and not line[2:3].strip():
        (draft.names if kind == "N" else draft.authors).extend(filter(None, [rest.strip()]))
    else:
        comment = rest if kind in ("C", "c", "D") and not line[2:3].islower() else line[1:].removeprefix(" ")
        read_field(comment, draft) if has_fields else draft.comments.append(comment)


def read_field(comment: str, draft: PatternBuilder) -> None:
    """Takes a comment that may be a field, such as `Name: Glider`."""
    field = _FIELD.fullmatch(comment)
    key, value = (field[1].lower(), field[2]) if field else ("", "")
    if key == "name" and not draft.names:
        draft.names.append(value)
    elif key == "author" and not draft.authors:
        draft.authors.append(value)
    elif key == "rule" and " " not in value:
        draft.set_rule(value)
    else:
        draft.comments.append(comment)


def comment_lines(caption: Caption) -> list[str]:
    return [line for comment in caption.comments for line in re.split("[\r\n]", comment)]


def field_lines(caption: Caption) -> list[str]:
    """A caption as `read_field` takes it. A space keeps a comment from being taken for a field."""
    fields = {"Name": caption.name, "Author": caption.author}
    return [
        *(f"{key}: {' '.join(value.splitlines())}" for key, value in fields.items() if value.strip()),
        *(f" {line}" if _FIELD.fullmatch(line) else line for line in comment_lines(caption)),
    ]


def without_scripts(comments: tuple[str, ...]) -> str:
    """The comments to show, less the `[[ ... ]]` scripts that are meant for web viewers."""
    return _SCRIPT.sub("", "\n".join(comments)).strip("\n ")
