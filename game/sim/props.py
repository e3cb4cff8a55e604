"""The things on the board that are neither cells nor players: crates, and beads on no string."""

import math

from game.life.edits import paint
from game.life.geometry.cells import Area, Cell, Point
from game.life.geometry.lattice import Lattice
from game.sim import tuning
from game.sim.beads import LooseBead
from game.sim.crates import Crate
from game.sim.events import Event, Kicked, Landed
from game.sim.physics import Space
from game.sim.terrain import Terrain
from game.sim.throwing import Flight
from game.sim.vectors import between

_SHOVE_MARGIN = 1.0  # a pulse shoves a little farther out than it clears


class Props:
    def __init__(self, space: Space, terrain: Terrain) -> None:
        self.crates: list[Crate] = []
        self.loose: list[LooseBead] = []
        self.flights: list[Flight] = []
        self._space, self._terrain = space, terrain

    @property
    def crate_areas(self) -> tuple[Area, ...]:
        return tuple(crate.area for crate in self.crates)

    def add_crate(self, area: Area) -> None:
        self.crates.append(Crate(self._space, self._terrain, area))
        self._cover()

    def remove_crate(self, crate: Crate) -> None:
        self.crates.remove(crate)
        crate.body.remove()
        self._cover()

    def drop_bead(self, color: int, position: Point) -> None:
        if self._terrain.is_blocked(self._terrain.lattice.cell_at(position)):
            return
        self.loose.append(LooseBead(self._space, self._terrain, color, position))
        if len(self.loose) > tuning.MOST_LOOSE_BEADS:
            self.loose.pop(0).body.remove()

    def carry_over(self, source: Lattice) -> None:
        """Keeps each on its cells after a change of rule. Those that are now off the grid are lost."""
        terrain, crates, beads = self._terrain, self.crates, self.loose
        self.crates, self.loose, self.flights = [], [], []
        for crate in crates:
            crate.body.remove()
            if not any(map(terrain.is_outside, crate.area.corner_cells)):
                self.crates.append(Crate(self._space, terrain, crate.area))
        self._cover()
        for bead in beads:
            bead.body.remove()
            self.drop_bead(bead.color, terrain.lattice.carried(bead.body.position, source))

    def pick_up(self, position: Point) -> LooseBead | None:
        for bead in self.loose:
            if math.dist(bead.body.position, position) < tuning.PICKUP_RANGE:
                self.loose.remove(bead)
                bead.body.remove()
                return bead
        return None

    def cells_touched(self) -> set[Cell]:
        """The live cells that touch a prop. Those that are new after a beat are what kicks."""
        under_beads = (self._terrain.live(Area(*bead.cell, 1, 1)) for bead in self.loose)
        return set[Cell]().union(*(crate.touching() for crate in self.crates), *under_beads)

    def kick(self, births: set[Cell], events: list[Event]) -> None:
        for crate in self.crates:
            if crate.kick(births & crate.touching()):
                events.append(Kicked(crate.body.position))
        for bead in self.loose:
            if bead.cell in births:
                parents = list(
                    map(self._terrain.lattice.center_of, self._terrain.live(Area.around(bead.cell, 1)))
                )
                crowd = sum(x for x, _ in parents) / len(parents), sum(y for _, y in parents) / len(parents)
                bead.roll(between(crowd, bead.body.position), tuning.KICK_DISTANCE)

    def shove(self, center: Point, radius: float) -> None:
        for crate in self.crates:
            crate.shove(center, radius + _SHOVE_MARGIN)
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
        areas = self.crate_areas
        for bead in self.loose:
            bead.move()
        for crate in self.crates:
            crate.move()
        if areas != self.crate_areas:
            self._cover()
        for crate in self.crates:
            crate.meet_ground()

    def _cover(self) -> None:
        self._terrain.cover(frozenset(cell for crate in self.crates for cell in crate.area.cells()))
