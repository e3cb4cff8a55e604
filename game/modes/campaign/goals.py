"""What a level asks for.

Each kind of goal is a table in the level's file. For each attempt it makes a judge: a function from the board
to the goal's status.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, ClassVar, Literal, NamedTuple, get_args
from weakref import WeakKeyDictionary

import numpy as np
from pydantic import Field, field_validator

from game.life.analysis.motion import motion_of, objects_near
from game.life.color.codes import CODE_COUNT, LETTERS, name_of
from game.life.geometry.cells import Area, Cell, Cells, Mask, Point, as_array, as_list, as_set, center_of
from game.life.geometry.masks import spread
from game.life.grid import Grid
from game.modes.campaign import fields
from game.modes.campaign.fields import Color, TomlTable, ZoneName, marks_in
from game.sim.terrain import Terrain

ANY_COLOR = "*"
LARGEST_SHAPE = 2000  # characters
_MOST_PLACES = 500
_NAME_OF_CODE = np.array(["", *map(name_of, range(1, CODE_COUNT))])
_FORESIGHT = 150  # generations for which a spared field must stay safe, unless its goal names the last
_LARGEST_SHIP, _LONGEST_SHIP_PERIOD = 8, 100


@dataclass
class GoalContext:
    """The parts of a level's state that a goal's judge may look at."""

    terrain: Terrain
    areas: Mapping[str | None, Area]  # by zone; None is the whole map
    character: Point
    crates: list[Area] = field(default_factory=list)
    caught: Counter[str] = field(default_factory=Counter)  # the cells that loops have taken, by color
    uprooted: Cells = field(default_factory=lambda: as_array(()))  # the fuel that a flyer took unburned
    protected: set[Cell] = field(default_factory=set)  # judges add to it, for clear goals to pass over
    undisturbed: list[Grid] = field(default_factory=list)  # one board for each call of `left_alone`


@dataclass(frozen=True)
class GoalStatus:
    """The state of a goal at one moment."""

    is_met: bool
    detail: str = ""
    places: tuple[Point, ...] = ()  # where there is still work to do, or where it went wrong
    failure: str | None = None


Judge = Callable[[GoalContext], GoalStatus]


class ZoneStyle(NamedTuple):
    """The look of the zone of one kind of goal."""

    name: str  # what the editor calls a new one
    mark: str  # the name of its icon
    color: str  # a cell's color, "accent" or "crate"


class BaseGoal(TomlTable):
    """The base of every goal, which is a table in a level file.

    The editor offers each kind by its `summary`, and has a control for each field name it knows.
    """

    zone: ZoneName | None = None
    text: fields.Sentence | None = None

    summary: ClassVar[str]
    usual_text: ClassVar[str]
    look: ClassVar[ZoneStyle]
    begins_with_zone: ClassVar[bool] = True  # in the editor
    watches_bodies: ClassVar[bool] = False  # judged on every tick, not only on the beat
    stays_met: ClassVar[bool] = False

    @property
    def wording(self) -> str:
        return self.text or self.usual_text.format(subject=self.subject, **dict(self))

    @property
    def subject(self) -> str:
        return self.zone or "board"

    @property
    def zone_look(self) -> ZoneStyle:
        return self.look

    @property
    def first_format(self) -> int:
        """The first format of level file that has it."""
        return 1

    def flaw(self, start: GoalContext) -> str | None:
        """Why the goal makes no sense on this board, for its maker to read."""
        return None


class CellGoal(BaseGoal):
    """A goal about the cells in a zone, or only those of one color."""

    color: Color | None = None

    @property
    def subject(self) -> str:
        return self.zone or (f"{self.color} cells" if self.color else "board")

    def array_in(self, context: GoalContext) -> Cells:
        cells, colors, _ = context.terrain.grid.within(context.areas[self.zone])
        return cells[_NAME_OF_CODE[colors] == self.color] if self.color else cells

    def cells_in(self, context: GoalContext) -> list[Cell]:
        return as_list(self.array_in(context))


def left_alone(start: GoalContext, cells: list[Cell] | set[Cell]) -> Callable[[GoalContext], Grid]:
    """Gives what these cells would have become by a context's generation, with nothing else alive."""
    index = len(start.undisturbed)
    start.undisturbed.append(start.terrain.only(cells).grid)

    def board_at(context: GoalContext) -> Grid:
        grid = context.undisturbed[index]
        grid.step(context.terrain.grid.generation - grid.generation)
        return grid

    return board_at


def counting(found: int, wanted: int, zone: Area) -> GoalStatus:
    return GoalStatus(found >= wanted, f"{min(found, wanted)} of {wanted}", (zone.center,))


def failing(cells: set[Cell], failure: str) -> GoalStatus:
    return GoalStatus(False, places=tuple(map(center_of, sorted(cells))), failure=failure)


class Clear(CellGoal):
    """The goal of leaving none of the chosen cells alive, apart from protected ones."""

    kind: Literal["clear"]
    summary = "Get rid of every cell, or those of one color or zone"
    usual_text = "Clear the {subject}"
    look = ZoneStyle("patch", "cross", "red")
    begins_with_zone = False

    @property
    def zone_look(self) -> ZoneStyle:
        return self.look._replace(color=self.color or self.look.color)

    def flaw(self, start: GoalContext) -> str | None:
        return None if start.terrain.grid.population else "Draw some cells to clear."

    def judge(self, _start: GoalContext) -> Judge:
        def status(context: GoalContext) -> GoalStatus:
            left = [cell for cell in self.cells_in(context) if cell not in context.protected]
            places = tuple(map(center_of, left[:: len(left) // _MOST_PLACES + 1]))
            return GoalStatus(not left, f"{len(left):,} cell{'s' * (len(left) > 1)}" if left else "", places)

        return status


class Protect(CellGoal):
    """The goal of keeping the chosen cells alive, as they would be if they were alone on the board."""

    kind: Literal["protect"]
    summary = "Keep some cells alive while another goal is met"
    usual_text = "Keep the {subject} whole"
    look = ZoneStyle("garden", "heart", "green")

    def flaw(self, start: GoalContext) -> str | None:
        return None if self.cells_in(start) else "There are no such cells to protect."

    def judge(self, start: GoalContext) -> Judge:
        area, expected_in = start.areas[self.zone], left_alone(start, self.cells_in(start))
        failure = f"A cell of the {self.zone} died." if self.zone else "A protected cell died."

        def status(context: GoalContext) -> GoalStatus:
            expected = as_set(expected_in(context).within(area).cells)
            context.protected |= expected
            missing = expected - context.terrain.live(area).keys()
            return failing(missing, failure) if missing else GoalStatus(is_met=True)

        return status


class Cross(BaseGoal):
    """The goal of getting the character into a zone."""

    kind: Literal["cross"]
    zone: ZoneName
    summary = "Get the character to a zone"
    usual_text = "Reach the {subject}"
    look = ZoneStyle("exit", "flag", "accent")
    watches_bodies = True

    def judge(self, start: GoalContext) -> Judge:
        area = start.areas[self.zone]
        return lambda context: GoalStatus(area.holds(context.character), places=(area.center,))


class Defend(CellGoal):
    """The goal of keeping a zone from any intruder or death until a given generation.

    With a color, only its cells count.
    """

    kind: Literal["defend"]
    zone: ZoneName
    generations: Annotated[fields.Generation, Field(ge=1)]
    summary = "Let nothing disturb a zone for some generations"
    look = ZoneStyle("keep", "shield", "green")

    @property
    def wording(self) -> str:
        return self.text or f"Let nothing {self._such}into the {self.zone}"

    @property
    def first_format(self) -> int:
        return 3 if self.color else 1

    @property
    def _such(self) -> str:
        return f"{self.color} " if self.color else ""

    def judge(self, start: GoalContext) -> Judge:
        expected_in = left_alone(start, self.cells_in(start))

        def status(context: GoalContext) -> GoalStatus:
            expected = as_set(expected_in(context).within(context.areas[self.zone]).cells)
            present = as_set(self.array_in(context))
            context.protected |= expected
            if present - expected:
                return failing(present - expected, f"Something {self._such}got into the {self.zone}.")
            if expected - present:
                return failing(expected - present, f"A cell of the {self.zone} died.")
            left = max(self.generations - context.terrain.grid.generation, 0)
            return GoalStatus(not left, f"{left} beat{'s' * (left > 1)}" if left else "")

        return status


class Escort(BaseGoal):
    """The goal of keeping a spaceship undisturbed until it is wholly in a zone."""

    kind: Literal["escort"]
    zone: ZoneName
    ship: fields.Place  # one of its cells at the start, or one beside it
    summary = "Clear a spaceship's way to a zone"
    usual_text = "Escort the ship to the {subject}"
    look = ZoneStyle("harbor", "ship", "blue")
    places = ("ship",)
    stays_met = True

    def flaw(self, start: GoalContext) -> str | None:
        motion = motion_of(self._cells_of_ship(start), _LONGEST_SHIP_PERIOD)
        return None if motion and motion.travels else "Put a spaceship, such as a glider, in the ring."

    def _cells_of_ship(self, start: GoalContext) -> set[Cell]:
        near = start.terrain.live(Area.around(self.ship, _LARGEST_SHIP)).keys()
        return set[Cell]().union(*objects_near({self.ship}, near))

    def judge(self, start: GoalContext) -> Judge:
        expected_in = left_alone(start, self._cells_of_ship(start))

        def status(context: GoalContext) -> GoalStatus:
            if not (expected := as_set(expected_in(context).pattern().cells)):
                return failing({self.ship}, "There is no ship here to escort.")
            bounds = Area.bounding(as_array(expected))
            context.protected |= expected
            if missing := expected - context.terrain.live(bounds).keys():
                return failing(missing, "The ship that you escort was wrecked.")
            return GoalStatus(all(map(context.areas[self.zone].holds, expected)), places=(bounds.center,))

        return status


class Sculpt(BaseGoal):
    """The goal of making an exact shape on the board, with a clear cell all around it."""

    kind: Literal["sculpt"]
    at: fields.Place
    shape: Annotated[str, Field(max_length=LARGEST_SHAPE)]
    zone: None = None
    summary = "Make the cells match an outline"
    usual_text = "Make the outlined shape"
    look = ZoneStyle("shape", "outline", "white")
    places = ("at",)
    begins_with_zone = False

    @field_validator("shape")
    @classmethod
    def _is_a_picture(cls, shape: str) -> str:
        marks = set(marks_in(shape).values())
        if not marks or not marks <= {ANY_COLOR, *LETTERS}:
            raise ValueError(
                f"it needs live cells, each {ANY_COLOR} for any color or one of {''.join(LETTERS)}"
            )
        return shape

    @property
    def marks(self) -> dict[Cell, str]:
        """The mark on each cell of the shape, at its place on the map."""
        return {(self.at[0] + x, self.at[1] + y): mark for (x, y), mark in marks_in(self.shape).items()}

    @cached_property
    def cells(self) -> dict[Cell, int | None]:
        """The wanted cells and their colors, where those matter."""
        return {cell: LETTERS.get(mark) for cell, mark in self.marks.items()}

    def judge(self, _start: GoalContext) -> Judge:
        area = Area.bounding(as_array(self.cells)).grown(1)

        def status(context: GoalContext) -> GoalStatus:
            live = context.terrain.live(area)
            right = {
                cell for cell, color in self.cells.items() if cell in live and color in (None, live[cell])
            }
            wrong = (live.keys() | self.cells.keys()) - right
            context.protected |= right
            return GoalStatus(not wrong, f"{len(wrong)} to fix" if wrong else "", (area.center,))

        return status


class Deliver(CellGoal):
    """The goal of having enough cells of one color alive in a zone at once."""

    kind: Literal["deliver"]
    zone: ZoneName
    color: Color
    count: Annotated[fields.Whole, Field(ge=1)] = 1
    summary = "Get cells of a color into a zone"
    usual_text = "Get {color} into the {subject}"
    look = ZoneStyle("target", "drop", "white")
    stays_met = True

    @property
    def zone_look(self) -> ZoneStyle:
        return self.look._replace(color=self.color)

    def judge(self, start: GoalContext) -> Judge:
        area = start.areas[self.zone]
        return lambda context: counting(len(self.array_in(context)), self.count, area)


class Cargo(BaseGoal):
    """The goal of getting enough crates wholly into a zone."""

    kind: Literal["cargo"]
    zone: ZoneName
    count: Annotated[fields.Whole, Field(ge=1)] = 1
    summary = "Push crates into a zone"
    usual_text = "Move cargo to the {subject}"
    look = ZoneStyle("dock", "crate", "crate")
    watches_bodies = True

    def flaw(self, start: GoalContext) -> str | None:
        area, missing = start.areas[self.zone], self.count - len(start.crates)
        if missing > 0:
            return f"Place {missing} more crate{'s' * (missing > 1)}, with the crate tool on the left."
        fitting = [
            crate for crate in start.crates if crate.width <= area.width and crate.height <= area.height
        ]
        room = sum(sorted(crate.width * crate.height for crate in fitting)[: self.count])
        is_roomy = len(fitting) >= self.count and room <= area.width * area.height
        return None if is_roomy else f"The {self.zone} is too small for its crates."

    def judge(self, start: GoalContext) -> Judge:
        area = start.areas[self.zone]

        return lambda context: counting(sum(map(area.contains, context.crates)), self.count, area)


class Catch(CellGoal):
    """The goal of looping enough cells, or enough of one color."""

    kind: Literal["catch"]
    zone: None = None
    count: Annotated[fields.Whole, Field(ge=1)]
    summary = "Loop so many cells, or so many of one color"
    usual_text = "Catch {count:,} {subject}"
    look = ZoneStyle("catch", "loop", "accent")
    begins_with_zone = False
    watches_bodies = True

    @property
    def subject(self) -> str:
        return f"{self.color} cells" if self.color else "cells"

    @property
    def zone_look(self) -> ZoneStyle:
        return self.look._replace(color=self.color or self.look.color)

    @property
    def first_format(self) -> int:
        return 2

    def missing(self, context: GoalContext) -> int:
        return max(self.count - (context.caught[self.color] if self.color else context.caught.total()), 0)

    def judge(self, _start: GoalContext) -> Judge:
        def status(context: GoalContext) -> GoalStatus:
            missing = self.missing(context)
            return GoalStatus(not missing, f"{self.count - missing:,} of {self.count:,}")

        return status


class Planted:
    """The cells that an area held at the start. Each stands while it and its neighbors are as they were."""

    def __init__(self, grid: Grid, area: Area) -> None:
        self._area, self._first = area, grid.picture(area) > 0
        self.count = int(np.count_nonzero(self._first))

    def fallen(self, grid: Grid) -> Mask:
        return self._first & spread((grid.picture(self._area) > 0) != self._first)

    def standing(self, grid: Grid) -> int:
        return self.count - int(np.count_nonzero(self.fallen(grid)))

    def percent_lost(self, grid: Grid, excused: Cells | None = None) -> float:
        fallen = self.fallen(grid)
        if excused is not None and len(excused):
            xs, ys = (excused[self._area.holds_each(excused)] - self._area[:2]).T
            fallen[ys, xs] = False
        return 100 * int(np.count_nonzero(fallen)) / max(self.count, 1)


class FuelGoal(BaseGoal):
    """A goal about a share of the still lifes that a zone holds at the start."""

    zone: ZoneName
    percent: Annotated[fields.Whole, Field(ge=1, le=100)] = 75

    @property
    def first_format(self) -> int:
        return 3

    def flaw(self, start: GoalContext) -> str | None:
        return None if start.terrain.live(start.areas[self.zone]) else f"Plant some cells in the {self.zone}."


class Burn(FuelGoal):
    """The goal of having fire consume a field. What a flyer takes away unburned does not count."""

    kind: Literal["burn"]
    summary = "Have fire consume most of the still lifes in a zone"
    usual_text = "Burn the {subject}"
    look = ZoneStyle("field", "flame", "orange")
    stays_met = True

    def judge(self, start: GoalContext) -> Judge:
        area = start.areas[self.zone]
        planted = Planted(start.terrain.grid, area)

        def status(context: GoalContext) -> GoalStatus:
            burned = planted.percent_lost(context.terrain.grid, context.uprooted)
            done = min(int(100 * burned / self.percent), 100)
            return GoalStatus(done == 100, f"{done}%", (area.center,))

        return status


class Spare(FuelGoal):
    """The goal of keeping a field standing. It is met only while no fire is on its way there."""

    kind: Literal["spare"]
    generations: fields.Generation = 0  # which it must last for
    summary = "Keep fire from most of the still lifes in a zone"
    usual_text = "Spare the {subject}"
    look = ZoneStyle("grove", "heart", "green")

    def judge(self, start: GoalContext) -> Judge:
        area = start.areas[self.zone]
        planted, futures = Planted(start.terrain.grid, area), WeakKeyDictionary[Grid, tuple[int, Grid]]()

        def is_lost(grid: Grid) -> bool:
            return planted.percent_lost(grid) > 100 - self.percent

        def future_of(grid: Grid) -> Grid:
            """A copy that keeps ahead of a board, and is made again only once that has been edited."""
            if grid not in futures or futures[grid][0] != grid.edits:
                futures[grid] = grid.edits, grid.copy()
            future = futures[grid][1]
            future.step(
                max(self.generations or grid.generation + _FORESIGHT, grid.generation) - future.generation
            )
            return future

        def status(context: GoalContext) -> GoalStatus:
            grid = context.terrain.grid
            if is_lost(grid):
                return GoalStatus(False, places=(area.center,), failure=f"The {self.zone} is lost.")
            if is_lost(future_of(grid)):
                return GoalStatus(False, "in danger")
            return GoalStatus(grid.generation >= self.generations, "safe")

        return status


Goal = Annotated[
    Clear | Protect | Cross | Defend | Escort | Sculpt | Deliver | Cargo | Catch | Burn | Spare,
    Field(discriminator="kind"),
]
GOAL_KINDS: dict[str, type[Goal]] = {kind.__name__.lower(): kind for kind in get_args(get_args(Goal)[0])}
