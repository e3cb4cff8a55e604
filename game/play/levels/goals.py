"""What a level asks for. Each kind of goal is a table in the file, and makes a judge for each attempt."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from game.life.colors import name_of
from game.life.geometry import Area, Cell, Point, center_of
from game.play.levels.fields import Color, Sentence, Table, ZoneName
from game.play.terrain import Terrain


@dataclass
class Scene:
    """What a judge may look at."""

    terrain: Terrain
    areas: Mapping[str | None, Area]  # by zone; None is the whole map
    character: Point
    protected: set[Cell] = field(default_factory=set)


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
    zone_label: ClassVar[str]
    watches_bodies: ClassVar[bool] = False  # judged on every tick, not only on the beat

    @property
    def wording(self) -> str:
        return self.text or self.usual_text.format(self.subject)

    @property
    def subject(self) -> str:
        return self.zone or "board"


class _CellGoal(_Goal):
    color: Color | None = None

    @property
    def subject(self) -> str:
        return self.zone or (f"{self.color} cells" if self.color else "board")

    def cells_in(self, terrain: Terrain, area: Area) -> list[Cell]:
        return [cell for cell, color in terrain.live(area).items() if self.color in (None, name_of(color))]


class Clear(_CellGoal):
    """No such cell is left, apart from protected ones."""

    kind: Literal["clear"]
    usual_text = "Clear the {}"
    zone_label = "CLEAR"

    def judge(self, _start: Scene) -> Judge:
        def status(scene: Scene) -> Status:
            cells = self.cells_in(scene.terrain, scene.areas[self.zone])
            left = tuple(center_of(cell) for cell in cells if cell not in scene.protected)
            return Status(not left, f"{len(left)} left" if left else "", left)

        return status


class Protect(_CellGoal):
    """Such cells live on as they would if they were alone on the board."""

    kind: Literal["protect"]
    usual_text = "Keep the {} whole"
    zone_label = "PROTECT"

    def judge(self, start: Scene) -> Judge:
        area = start.areas[self.zone]
        failure = f"A cell of the {self.zone} died." if self.zone else "A protected cell died."
        left_alone = start.terrain.only(self.cells_in(start.terrain, area))

        def status(scene: Scene) -> Status:
            left_alone.grid.step(scene.terrain.grid.generation - left_alone.grid.generation)
            expected = left_alone.live(area).keys()
            scene.protected.update(expected)
            missing = tuple(map(center_of, sorted(expected - scene.terrain.live(area).keys())))
            return Status(not missing, "", missing, failure if missing else None)

        return status


class Cross(_Goal):
    """The character stands in the zone."""

    kind: Literal["cross"]
    zone: ZoneName
    usual_text = "Reach the {}"
    zone_label = "EXIT"
    watches_bodies = True

    def judge(self, start: Scene) -> Judge:
        area = start.areas[self.zone]
        return lambda scene: Status(area.holds(scene.character), places=(area.center,))


Goal = Annotated[Clear | Protect | Cross, Field(discriminator="kind")]
