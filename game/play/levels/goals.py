"""What a level asks for. Each kind of goal is a table in the file, and makes a judge for each attempt."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from pydantic import Field, field_validator

from game.life.analysis import objects_near
from game.life.colors import LETTERS, name_of
from game.life.geometry import Area, Cell, Point, as_array, as_set, center_of
from game.play.levels.fields import Color, Generation, Place, Sentence, Table, Whole, ZoneName, marks_in
from game.play.terrain import Terrain

ANY_COLOR = "*"
_LARGEST_SHIP = 8


@dataclass
class Scene:
    """What a judge may look at."""

    terrain: Terrain
    areas: Mapping[str | None, Area]  # by zone; None is the whole map
    character: Point
    crates: list[Area] = field(default_factory=list)
    protected: set[Cell] = field(default_factory=set)  # judges add to it, for clear goals to pass over


@dataclass(frozen=True)
class Status:
    is_met: bool
    detail: str = ""
    places: tuple[Point, ...] = ()  # where there is still work to do, or where it went wrong
    failure: str | None = None


Judge = Callable[[Scene], Status]


class _Goal(Table):
    zone: ZoneName | None = None
    text: Sentence | None = None

    usual_text: ClassVar[str]
    watches_bodies: ClassVar[bool] = False  # judged on every tick, not only on the beat
    stays_met: ClassVar[bool] = False

    @property
    def wording(self) -> str:
        return self.text or self.usual_text.format(subject=self.subject, **dict(self))

    @property
    def subject(self) -> str:
        return self.zone or "board"


class _CellGoal(_Goal):
    color: Color | None = None

    @property
    def subject(self) -> str:
        return self.zone or (f"{self.color} cells" if self.color else "board")

    def cells_in(self, scene: Scene) -> list[Cell]:
        live = scene.terrain.live(scene.areas[self.zone])
        return [cell for cell, color in live.items() if self.color in (None, name_of(color))]


def _left_alone(start: Scene, cells: list[Cell] | set[Cell]) -> Callable[[Scene], set[Cell]]:
    """Gives the cells that these would have become by a scene's generation, with nothing else alive."""
    grid = start.terrain.only(cells).grid

    def cells_at(scene: Scene) -> set[Cell]:
        grid.step(scene.terrain.grid.generation - grid.generation)
        return as_set(grid.pattern().cells)

    return cells_at


def _failing(cells: set[Cell], failure: str) -> Status:
    return Status(False, places=tuple(map(center_of, sorted(cells))), failure=failure)


class Clear(_CellGoal):
    """No such cell is left, apart from protected ones."""

    kind: Literal["clear"]
    usual_text = "Clear the {subject}"

    def judge(self, _start: Scene) -> Judge:
        def status(scene: Scene) -> Status:
            left = tuple(center_of(cell) for cell in self.cells_in(scene) if cell not in scene.protected)
            return Status(not left, f"{len(left)} cell{'s' * (len(left) > 1)}" if left else "", left)

        return status


class Protect(_CellGoal):
    """Such cells live on as they would if they were alone on the board."""

    kind: Literal["protect"]
    usual_text = "Keep the {subject} whole"

    def judge(self, start: Scene) -> Judge:
        area, expected_in = start.areas[self.zone], _left_alone(start, self.cells_in(start))
        failure = f"A cell of the {self.zone} died." if self.zone else "A protected cell died."

        def status(scene: Scene) -> Status:
            expected = set(filter(area.holds, expected_in(scene)))
            scene.protected |= expected
            missing = expected - scene.terrain.live(area).keys()
            return _failing(missing, failure) if missing else Status(is_met=True)

        return status


class Cross(_Goal):
    """The character stands in the zone."""

    kind: Literal["cross"]
    zone: ZoneName
    usual_text = "Reach the {subject}"
    watches_bodies = True

    def judge(self, start: Scene) -> Judge:
        area = start.areas[self.zone]
        return lambda scene: Status(area.holds(scene.character), places=(area.center,))


class Defend(_CellGoal):
    """Nothing gets into the zone, and nothing in it dies, until a generation."""

    kind: Literal["defend"]
    zone: ZoneName
    generations: Annotated[Generation, Field(ge=1)]
    color: None = None
    usual_text = "Let nothing into the {subject}"

    def judge(self, start: Scene) -> Judge:
        expected_in = _left_alone(start, self.cells_in(start))

        def status(scene: Scene) -> Status:
            expected = set(filter(scene.areas[self.zone].holds, expected_in(scene)))
            present = set(self.cells_in(scene))
            scene.protected |= expected
            if present - expected:
                return _failing(present - expected, f"Something got into the {self.zone}.")
            if expected - present:
                return _failing(expected - present, f"A cell of the {self.zone} died.")
            left = max(self.generations - scene.terrain.grid.generation, 0)
            return Status(not left, f"{left} beats" if left else "")

        return status


class Escort(_Goal):
    """A spaceship flies undisturbed until it is wholly in the zone."""

    kind: Literal["escort"]
    zone: ZoneName
    ship: Place  # one of its cells at the start, or one beside it
    usual_text = "Escort the ship to the {subject}"
    stays_met = True

    def judge(self, start: Scene) -> Judge:
        near = start.terrain.live(Area.around(self.ship, _LARGEST_SHIP)).keys()
        expected_in = _left_alone(start, set[Cell]().union(*objects_near({self.ship}, near)))

        def status(scene: Scene) -> Status:
            if not (expected := expected_in(scene)):
                return _failing({self.ship}, "There is no ship here to escort.")
            bounds = Area.bounding(as_array(expected))
            scene.protected |= expected
            if missing := expected - scene.terrain.live(bounds).keys():
                return _failing(missing, "The ship that you escort was wrecked.")
            return Status(all(map(scene.areas[self.zone].holds, expected)), places=(bounds.center,))

        return status


class Sculpt(_Goal):
    """The board has exactly a shape, with a clear cell all round it."""

    kind: Literal["sculpt"]
    at: Place
    shape: Annotated[str, Field(max_length=2000)]
    zone: None = None
    usual_text = "Make the outlined shape"

    @field_validator("shape")
    @classmethod
    def _is_a_picture(cls, shape: str) -> str:
        marks = set(marks_in(shape).values())
        if not marks or not marks <= {ANY_COLOR, *LETTERS}:
            raise ValueError(
                f"it needs live cells, each {ANY_COLOR} for any color or one of {''.join(LETTERS)}"
            )
        return shape

    @cached_property
    def cells(self) -> dict[Cell, int | None]:
        """The wanted cells and their colors, where those matter."""
        return {
            (self.at[0] + x, self.at[1] + y): LETTERS.get(mark)
            for (x, y), mark in marks_in(self.shape).items()
        }

    def judge(self, _start: Scene) -> Judge:
        area = Area.bounding(as_array(self.cells)).grown(1)

        def status(scene: Scene) -> Status:
            live = scene.terrain.live(area)
            right = {
                cell for cell, color in self.cells.items() if cell in live and color in (None, live[cell])
            }
            wrong = (live.keys() | self.cells.keys()) - right
            scene.protected |= right
            return Status(not wrong, f"{len(wrong)} to fix" if wrong else "", (area.center,))

        return status


class Deliver(_CellGoal):
    """Enough cells of a color are alive in the zone at once."""

    kind: Literal["deliver"]
    zone: ZoneName
    color: Color
    count: Annotated[Whole, Field(ge=1)] = 1
    usual_text = "Get {color} into the {subject}"
    stays_met = True

    def judge(self, start: Scene) -> Judge:
        def status(scene: Scene) -> Status:
            found = min(len(self.cells_in(scene)), self.count)
            return Status(found == self.count, f"{found} of {self.count}", (start.areas[self.zone].center,))

        return status


class Cargo(_Goal):
    """Enough crates are wholly in the zone."""

    kind: Literal["cargo"]
    zone: ZoneName
    count: Annotated[Whole, Field(ge=1)] = 1
    usual_text = "Move cargo to the {subject}"
    watches_bodies = True

    def judge(self, start: Scene) -> Judge:
        area = start.areas[self.zone]

        def status(scene: Scene) -> Status:
            found = min(sum(map(area.contains, scene.crates)), self.count)
            return Status(found == self.count, f"{found} of {self.count}", (area.center,))

        return status


Goal = Annotated[
    Clear | Protect | Cross | Defend | Escort | Sculpt | Deliver | Cargo, Field(discriminator="kind")
]
