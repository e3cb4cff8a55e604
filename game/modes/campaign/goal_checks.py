"""What every kind of goal has in common. A goal makes a judge: a function from the board to its status."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from game.life.color.codes import name_of
from game.life.geometry.cells import Area, Cell, Point, as_set, center_of
from game.life.grid import Grid
from game.modes.campaign.fields import Color, Sentence, TomlTable, ZoneName
from game.sim.terrain import Terrain


@dataclass
class GoalContext:
    """What a judge may look at."""

    terrain: Terrain
    areas: Mapping[str | None, Area]  # by zone; None is the whole map
    character: Point
    crates: list[Area] = field(default_factory=list)
    protected: set[Cell] = field(default_factory=set)  # judges add to it, for clear goals to pass over
    undisturbed: list[Grid] = field(default_factory=list)  # one board for each call of `left_alone`


@dataclass(frozen=True)
class GoalStatus:
    """How a goal stands now."""

    is_met: bool
    detail: str = ""
    places: tuple[Point, ...] = ()  # where there is still work to do, or where it went wrong
    failure: str | None = None


Judge = Callable[[GoalContext], GoalStatus]


class ZoneStyle(NamedTuple):
    """How a kind of goal's zone is shown."""

    name: str  # what the editor calls a new one
    label: str
    color: str  # a cell's color, "accent" or "crate"


class BaseGoal(TomlTable):
    """A goal's table in a level file.

    The editor offers each kind by its `summary`, and has a control for each field name it knows.
    """

    zone: ZoneName | None = None
    text: Sentence | None = None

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

    def flaw(self, start: GoalContext) -> str | None:
        """Why the goal makes no sense on this board, for its maker to read."""
        return None


class CellGoal(BaseGoal):
    """A goal about the cells in a zone, or only those of one color."""

    color: Color | None = None

    @property
    def subject(self) -> str:
        return self.zone or (f"{self.color} cells" if self.color else "board")

    def cells_in(self, scene: GoalContext) -> list[Cell]:
        live = scene.terrain.live(scene.areas[self.zone])
        return [cell for cell, color in live.items() if self.color in (None, name_of(color))]


def left_alone(start: GoalContext, cells: list[Cell] | set[Cell]) -> Callable[[GoalContext], set[Cell]]:
    """Gives the cells that these would have become by a scene's generation, with nothing else alive."""
    index = len(start.undisturbed)
    start.undisturbed.append(start.terrain.only(cells).grid)

    def cells_at(scene: GoalContext) -> set[Cell]:
        grid = scene.undisturbed[index]
        grid.step(scene.terrain.grid.generation - grid.generation)
        return as_set(grid.pattern().cells)

    return cells_at


def failing(cells: set[Cell], failure: str) -> GoalStatus:
    return GoalStatus(False, places=tuple(map(center_of, sorted(cells))), failure=failure)
