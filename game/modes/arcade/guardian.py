"""What a run needs of the guardian that ends a land."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from game.life.geometry.cells import Area, Cell, Point, as_array
from game.play.catalog import turned
from game.sim.entities import Entity
from game.sim.events import Caught, Event
from game.sim.flying.world import FlightWorld


class Site(NamedTuple):
    """Where a guardian waits, and the quarter turns of its lane."""

    at: Cell
    turns: int


class Guardian(ABC):
    """The enemy that ends a land. It has rules of its own, and says when it is beaten."""

    name: ClassVar[str]
    hint: ClassVar[str]  # shown when it wakes
    lane: ClassVar[Area]  # kept clear for it, and laid out as if it ran to the right

    def __init__(self, world: FlightWorld, site: Site) -> None:
        self.world, self.site = world, site
        self.place: Point = site.at  # where it was last struck
        self.wounds: set[int] = set()  # They last through its sleep, and through a save.

    @classmethod
    def lane_at(cls, site: Site) -> Area:
        return Area.bounding(turned(as_array(cls.lane.corner_cells), site.turns) + site.at)

    @property
    @abstractmethod
    def targets(self) -> Sequence[Entity]:
        """What the player must go for. It has none while it sleeps."""

    @property
    @abstractmethod
    def is_beaten(self) -> bool: ...

    @property
    @abstractmethod
    def status(self) -> str:
        """What is left to do, in a few words."""

    @property
    def fragile_places(self) -> list[Point]:
        """Those near which nothing else may be put."""
        return []

    @abstractmethod
    def wake(self) -> None:
        """Puts it on the board, with its targets."""

    def sleep(self) -> None:
        """The flyers have left it far behind."""
        for target in self.targets:
            self.world.remove(target)

    def tick(self) -> None:  # noqa: B027
        """Acts in every tick."""

    def suffer(self, caught: Caught, events: list[Event]) -> int:
        """Follows a catch, and returns how many times that struck it."""
        return 0
