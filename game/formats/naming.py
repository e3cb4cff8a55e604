"""Identifies a pattern, and counts the objects in it. The library's names apply only under Life."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from game.errors import LifewakeError
from game.formats.files import read_pattern
from game.formats.library import library_files
from game.jobs import Job, portion
from game.life.analysis.assembly import Piece
from game.life.analysis.isolated_run import IsolatedRun, free_shape_of, unbounded
from game.life.analysis.motion import (
    Motion,
    Outcome,
    TooLargeError,
    Trend,
    behavior_of,
    history,
    motion_of,
    spaceships_in,
)
from game.life.analysis.separation import separate
from game.life.analysis.torus import clear_of_seams, torus_of, unrolled
from game.life.geometry.cells import Cells, as_array, as_set
from game.life.geometry.region import Region
from game.life.grid import Grid
from game.life.pattern import Pattern
from game.life.rules.rule import LIFE, Rule

STILL_LIFE, OSCILLATOR, SPACESHIP, OTHER = "still life", "oscillator", "spaceship", "other"
UNEXAMINED = "unexamined"  # in a census, a cluster that the search gave up on

Names = dict[int, dict[bytes, str]]  # by population, then by shape

_GUN_COMMENT = re.compile(r"gun, period ([0-9]+)")
_LARGEST_NAMED = 3000  # cells, when phases must be searched; a gun's include all that it has fired
_MOST_IDENTIFIED = 2_000_000  # cells
_ANALYSIS_BYTES = 1000  # for each cell at the peak of a census, if each is a cluster of its own


@dataclass(frozen=True)
class Identity:
    """The verdict on a pattern as a whole: its kind, its motion, and its name if the library has it."""

    kind: str
    period: int | None = None
    dx: int = 0
    dy: int = 0
    title: str | None = None  # the name as the library spells it
    trend: Trend | None = None  # only for the kind "other"
    rule: Rule = LIFE
    settled_period: int | None = None  # of what a pattern of the kind "other" settles into

    @property
    def facts(self) -> dict[str, object]:
        """What `identify --json` prints."""
        facts = {key: getattr(self, key) for key in ("kind", "period", "dx", "dy", "name")}
        return facts | ({"settled_period": self.settled_period} if self.settled_period else {})

    @property
    def name(self) -> str | None:
        return self.title and self.title.lower()

    @property
    def heading(self) -> str:
        """A few words for a dialog's title."""
        kind = self.kind
        if self.trend:
            kind = "no period found" if self.trend.may_yet_repeat else "not periodic"
        return (self.name or kind).capitalize()

    @property
    def description(self) -> str:
        """One or two sentences for a player."""
        if self.trend:
            return (f"{self.title}. " if self.title else "") + _describe_trend(
                self.trend, self.settled_period
            )
        what = {
            STILL_LIFE: "a still life. It never changes.",
            OSCILLATOR: f"an oscillator. It repeats every {self.period} generations.",
            SPACESHIP: f"a spaceship. It travels at {self._speed}, with period {self.period}.",
        }[self.kind]
        return f"{self.title}, {what}" if self.title else f"This is {what}"

    @property
    def _speed(self) -> str:
        return _speed_of(Motion(self.period or 1, self.dx, self.dy), self.rule)


def subject_of(grid: Grid, region: Region | None = None) -> Pattern:
    """The cells of a board or a region, to identify or to count. Raises at once if they are too many."""
    count, limit = grid.population_in(region.area) if region else grid.population, grid.memory_limit.bytes
    if count * _ANALYSIS_BYTES > limit:
        raise LifewakeError(
            f"{count:,} cells are too many to analyze; the limit of {limit >> 20:,} MiB of memory, "
            f"which is a setting, has room for {limit // _ANALYSIS_BYTES:,}"
        )
    if region is None:
        return grid.pattern()
    found, marks = grid.within(region.area), grid.marks
    marks = marks and marks.where(region.holds(marks.cells))
    return Pattern(*found.where(region.holds(found.cells)), rule=grid.rule, marks=marks)


def identify(pattern: Pattern) -> Job[Identity]:
    """Finds what the pattern is as a whole. Generations are counted from now, and colors are ignored."""
    if len(pattern.cells) > _MOST_IDENTIFIED:
        raise LifewakeError(
            f"{len(pattern.cells):,} cells are too many to identify; the limit is {_MOST_IDENTIFIED:,}"
        )
    names, pattern = (yield from _library_names(pattern.rule)), clear_of_seams(pattern)
    isolation = IsolatedRun.of(pattern)
    behavior = yield from portion(behavior_of(pattern.cells, isolation), 0, 0.99)
    if isinstance(behavior, Trend):
        name = _look_up(pattern.cells, names)
        if names and not name and behavior.course is Outcome.GROWS and len(pattern.cells) <= _LARGEST_NAMED:
            name = yield from _name_of_gun(pattern.cells, behavior.period)
        remains = behavior.remains
        period = (yield from portion(_period_of_remains(remains), 0.99, 1)) if remains else None
        return Identity(OTHER, title=name, trend=behavior, rule=pattern.rule, settled_period=period)
    name = yield from portion(_name_of_object(Piece(pattern.cells, behavior), isolation, names), 0.99, 1)
    return Identity(_kind_of(behavior), *behavior, name, rule=pattern.rule)


def _period_of_remains(remains: Pattern) -> Job[int | None]:
    """The period of all that stays in place, or else of the spaceships. The population's may be shorter."""
    remains = clear_of_seams(remains)
    isolation = IsolatedRun.of(remains)
    motions = [piece.motion for piece in (yield from separate(remains.cells, isolation))]
    if None in motions:  # Its parts may be too large or too slow to tell apart.
        try:
            whole = yield from behavior_of(remains.cells, isolation)
        except TooLargeError:
            return None
        return whole.period if isinstance(whole, Motion) else None
    staying = [motion.period for motion in motions if motion and not motion.travels]
    return math.lcm(*(staying or (motion.period for motion in motions if motion)))


def census(pattern: Pattern) -> Job[dict[str, int]]:
    """Counts the objects of each kind, most common first."""
    names, rule = (yield from _library_names(pattern.rule)), pattern.rule
    if torus := torus_of(pattern):
        pattern = unrolled(pattern, torus)
    isolation = IsolatedRun.of(pattern)
    objects = yield from portion(separate(pattern.cells, isolation), 0, 0.9)
    if torus:
        # An object across a seam is there more than once, and the copies wrap onto the same cells.
        present = (piece for piece in objects if any(map(torus.area.holds, piece.cells.tolist())))
        objects = list({min(as_set(torus.on_grid(piece.cells))): piece for piece in present}.values())
    labels: dict[bytes, str] = {}
    counts = Counter[str]()
    for done, (cells, motion, is_examined) in enumerate(objects):
        yield (share := 0.9 + 0.1 * done / len(objects))
        if motion and (shape := isolation.key_of(cells)) not in labels:
            name = yield from portion(_name_of_object(Piece(cells, motion), isolation, names), share, share)
            labels[shape] = name.lower() if name else _plain_label(len(cells), motion, rule)
        counts[labels[shape] if motion else OTHER if is_examined else UNEXAMINED] += 1
    return dict(sorted(counts.items(), key=lambda entry: (-entry[1], entry[0])))


class _LibraryEntry(NamedTuple):
    """A library pattern, prepared for matching by shape."""

    name: str
    cells: Cells
    shape: bytes
    gun_period: int | None


@cache
def _library_entry(path: Path) -> _LibraryEntry:
    pattern = read_pattern(str(path))
    caption, cells = pattern.caption, pattern.cells
    gun = _GUN_COMMENT.match("\n".join(caption.comments))
    return _LibraryEntry(caption.name or path.stem, cells, free_shape_of(cells), int(gun[1]) if gun else None)


def _library_names(rule: Rule) -> Job[Names]:
    names: Names = {}
    for entry in map(_library_entry, library_files().values() if unbounded(rule) == LIFE else ()):
        names.setdefault(len(entry.cells), {}).setdefault(entry.shape, entry.name)
        yield 0
    return names


def _look_up(cells: Cells, names: Names) -> str | None:
    return names[len(cells)].get(free_shape_of(cells)) if len(cells) in names else None


def _name_of_object(piece: Piece, isolation: IsolatedRun, names: Names) -> Job[str | None]:
    """The library's name for an object in any phase. One that needs an edge or a gray cell has none."""
    cells, motion, _ = piece
    is_free = not (isolation.rule.extent or isolation.gray)
    if not (names and motion) or len(cells) > _LARGEST_NAMED:
        return None
    for done, phase in enumerate(islice(history(cells, IsolatedRun()), motion.period)):
        if name := _look_up(phase, names):
            return name if is_free or motion_of(as_set(cells), motion.period) == motion else None
        yield done / motion.period
    return None


def _name_of_gun(cells: Cells, growth_period: int) -> Job[str | None]:
    """Matches a gun in any phase, whatever it has fired."""
    shape = _shape_without_ships(cells)
    for entry in map(_library_entry, library_files().values()):
        if entry.gun_period and entry.gun_period % growth_period == 0:
            # In its second round a gun has the last shot still leaving it.
            for phase in islice(history(entry.cells, IsolatedRun()), 2 * entry.gun_period):
                yield 1
                if _shape_without_ships(phase) == shape:
                    return entry.name
    return None


def _shape_without_ships(cells: Cells) -> bytes:
    live = as_set(cells)
    return free_shape_of(as_array(live.difference(*(ship.cells for ship in spaceships_in(live)))))


def _kind_of(motion: Motion) -> str:
    return SPACESHIP if motion.travels else STILL_LIFE if motion.period == 1 else OSCILLATOR


def _plain_label(population: int, motion: Motion, rule: Rule) -> str:
    if motion.travels:
        return f"{_speed_of(motion, rule)} {SPACESHIP}"
    if motion.period == 1:
        return f"{STILL_LIFE} of {population} cells"
    return f"period {motion.period} {OSCILLATOR}"


def _speed_of(motion: Motion, rule: Rule) -> str:
    """A speed such as `c/4 diagonal`, in lowest terms, where c is one cell a generation."""
    if rule.is_hexagonal:  # A step along (1, 1) is one cell, and there are no diagonals.
        distance = max(abs(motion.dx), abs(motion.dy), abs(motion.dx - motion.dy))
        common = math.gcd(distance, motion.period)
        fraction = f"c/{motion.period // common}".removesuffix("/1")
        return f"{distance // common if distance > common else ''}{fraction}"
    common = math.gcd(*motion)
    minor, major = sorted((abs(motion.dx) // common, abs(motion.dy) // common))
    fraction = f"c/{motion.period // common}".removesuffix("/1")
    if 0 < minor < major:
        return f"({major},{minor}){fraction} oblique"
    return f"{major if major > 1 else ''}{fraction} {'diagonal' if minor else 'orthogonal'}"


def _describe_trend(trend: Trend, settled_period: int | None) -> str:
    when, cells = f"{trend.generation:,}", _pluralized(trend.population, "cell")
    least, most = trend.extremes
    settled = cells if least == most else f"{least:,} to {most:,} cells"
    repeats = f" What remains has period {settled_period:,}." if (settled_period or 1) > 1 else ""
    match trend.course, trend.generation:
        case Outcome.DIES, 0:
            return "There are no live cells."
        case Outcome.DIES, _:
            return f"It dies at generation {when}."
        case Outcome.SETTLES, 0:
            return f"It keeps {settled}, but does not repeat as a whole.{repeats}"
        case Outcome.SETTLES, _:
            return f"It settles at generation {when}, with {settled}.{repeats}"
        case Outcome.GROWS, _:
            gain, period = _pluralized(trend.gain, "cell"), _pluralized(trend.period, "generation")
            return f"It keeps growing, by {gain} every {period}."
        case Outcome.SPREADS, _:
            return f"It is still growing at generation {when}, when it has {cells}."
        case _:
            return f"It has not repeated by generation {when}, when it has {cells}."


def _pluralized(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
