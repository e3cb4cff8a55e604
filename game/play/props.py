"""The things on the board that are neither cells nor players: crates, and beads on no string."""

import math

from game.life.edits import paint
from game.life.geometry import Area, Cell, Point, cell_at, center_of
from game.play import tuning
from game.play.beads import LooseBead
from game.play.crates import Crate
from game.play.events import Event, Kicked, Landed
from game.play.physics import Space
from game.play.terrain import Terrain
from game.play.throwing import Flight
from game.play.vectors import between

_SHOVE_MARGIN = 1.0  # a pulse shoves a little farther out than it clears


class Props:
    def __init__(self, space: Space, terrain: Terrain) -> None:
        self.crates: list[Crate] = []
        self.loose: list[LooseBead] = []
        self.flights: list[Flight] = []
        self._space, self._terrain = space, terrain

    def add_crate(self, area: Area) -> None:
        self.crates.append(Crate(self._space, self._terrain, area))
        self._cover()

    def remove_crate(self, crate: Crate) -> None:
        self.crates.remove(crate)
        crate.body.remove()
        self._cover()

    def drop_bead(self, color: int, position: Point) -> None:
        if cell_at(position) in self._terrain.blocked:
            return
        self.loose.append(LooseBead(self._space, self._terrain, color, position))
        if len(self.loose) > tuning.MOST_LOOSE_BEADS:
            self.loose.pop(0).body.remove()

    def pick_up(self, position: Point) -> LooseBead | None:
        for bead in self.loose:
            if math.dist(bead.body.position, position) < tuning.PICKUP_RANGE:
                self.loose.remove(bead)
                bead.body.remove()
                return bead
        return None

    def cells_touched(self) -> set[Cell]:
        """The live cells that touch a prop. Those that are new after a beat are what kicks."""
        under_beads = (self._terrain.live(Area(*cell_at(bead.body.position), 1, 1)) for bead in self.loose)
        return set[Cell]().union(*(crate.touching() for crate in self.crates), *under_beads)

    def kick(self, births: set[Cell], events: list[Event]) -> None:
        for crate in self.crates:
            if crate.kick(births & crate.touching()):
                events.append(Kicked(crate.body.position))
        for bead in self.loose:
            if (cell := cell_at(bead.body.position)) in births:
                parents = [center_of(near) for near in self._terrain.live(Area.around(cell, 1))]
                crowd = sum(x for x, _ in parents) / len(parents), sum(y for _, y in parents) / len(parents)
                bead.roll(between(crowd, bead.body.position), tuning.KICK_DISTANCE)

    def shove(self, center: Point, radius: float) -> None:
        for crate in self.crates:
            x, y = between(center, crate.area.center)
            gap = math.hypot(max(abs(x) - crate.area.width / 2, 0), max(abs(y) - crate.area.height / 2, 0))
            if gap < radius + _SHOVE_MARGIN:
                crate.slide((x / crate.area.width, y / crate.area.height), tuning.SHOVE_DISTANCE)
        for bead in self.loose:
            if math.dist(center, bead.body.position) < radius + _SHOVE_MARGIN:
                bead.roll(between(center, bead.body.position), tuning.SHOVE_DISTANCE)

    def fly(self, events: list[Event]) -> None:
        for flight in self.flights.copy():
            flight.flown += tuning.THROW_SPEED * tuning.TICK
            if flight.flown >= flight.arc.length:
                self.flights.remove(flight)
                self._terrain.grid.apply(paint([flight.arc.landing], flight.color))
                events.append(Landed(flight.arc.landing, flight.color))

    def move(self) -> None:
        areas = [crate.area for crate in self.crates]
        for bead in self.loose:
            bead.move()
        for crate in self.crates:
            crate.move()
        if areas != [crate.area for crate in self.crates]:
            self._cover()
        for crate in self.crates:
            crate.meet_ground()

    def _cover(self) -> None:
        self._terrain.cover(frozenset(cell for crate in self.crates for cell in crate.area.cells()))
