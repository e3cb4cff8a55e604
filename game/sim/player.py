"""One player in a world, and what their verbs do to it."""

import math
from dataclasses import dataclass

from game.life.color.codes import DEAD, name_of
from game.life.edits import erase
from game.life.geometry.cells import Area, Cell, Point, as_array
from game.sim import health, tuning
from game.sim.beads import BeadString
from game.sim.character import Character
from game.sim.commands import Command, Verb
from game.sim.cutter import Cutter
from game.sim.events import (
    Chipped,
    Collapsed,
    Cut,
    Event,
    Hurt,
    Lost,
    PickedUp,
    Pulsed,
    Reason,
    Refused,
    Scored,
    Thrown,
)
from game.sim.forecast import forecast
from game.sim.physics import Space
from game.sim.props import Props
from game.sim.score import Score
from game.sim.terrain import Terrain
from game.sim.throwing import Arc, Flight, arc_toward
from game.sim.traits import Traits


@dataclass(frozen=True)
class WorldRules:
    verbs: frozenset[Verb] = frozenset(Verb)
    fixed_cuts: int | None = None  # in place of charges that come back
    unlimited: bool = False  # no charges, no meter and no damage
    waits_for_beads: bool = True  # off on a shared board, where one player must not stop it for all


class Player:
    def __init__(
        self, space: Space, terrain: Terrain, props: Props, settings: WorldRules, position: Point
    ) -> None:
        self.traits = Traits()
        self.character = Character(space, terrain, position, self.traits)
        self.cutter = Cutter(terrain, self.traits, settings.fixed_cuts, settings.unlimited)
        self.string = BeadString(space, self.character.body)
        self.score = Score()
        self.pulse_charge = tuning.COLLAPSES_PER_PULSE * settings.unlimited  # counted in collapses
        self.spare_color: int | None = None  # thrown when the string is empty; only the sandbox has one
        self.is_shielded = False
        self.hits = 0  # counted even when shielded, so that a medal stays honest
        self.aim: Point | None = None
        self._terrain, self._props, self._settings = terrain, props, settings
        self.thrown_in_focus: dict[Cell, int] = {}  # landing cells, and the colors that they had before

    @property
    def holds_board(self) -> bool:
        """A plan made in focus stops the beat, so that its forecast is still true when it is let go."""
        return bool(self.cutter.marks or self.thrown_in_focus)

    @property
    def next_bead(self) -> int | None:
        return (self.string.lead or self.spare_color) if Verb.THROW in self._settings.verbs else None

    @property
    def pulses(self) -> int:
        return self.pulse_charge // tuning.COLLAPSES_PER_PULSE

    def arc(self) -> Arc | None:
        """Where a throw would go now."""
        if self.aim is None or self.next_bead is None:
            return None
        return arc_toward(self.character.position, self.aim, self._terrain)

    def give_bead(self, color: int, position: Point) -> None:
        if dropped := self.string.add(color, position):
            self._props.drop_bead(dropped.color, dropped.body.position)

    def jump_to(self, position: Point) -> None:
        """Moves the character and its beads at once, and drops any plan."""
        self.character.jump_to(position)
        for bead in self.string.beads:
            bead.body.put(position)
        self.cutter.marks, self.thrown_in_focus = [], {}

    def wrecked(self, events: list[Event]) -> Lost | None:
        """The loss, if these events took the last hull point."""
        for event in events:
            if isinstance(event, Hurt) and self.character.hull == 0:
                return Lost(
                    "A cell was born on you. Stay off the outlined squares.", self._center_of(event.cell)
                )
        return None

    def act(self, command: Command, events: list[Event]) -> None:
        self.aim, origin, lead = command.aim, self.character.position, self.string.lead
        self.is_shielded = command.shielded
        self.character.passes_through = None if lead is None else name_of(lead)
        self.character.steer(command, events)
        if cuts := self.cutter.act(command, origin, events):
            self._cut(cuts, events)
        if swept := self.cutter.sweep(command, origin):
            self._remove([cell for cell in swept if self._can_remove(cell)], events)
        if not self.cutter.is_focused:
            self.thrown_in_focus.clear()
        if command.throw:
            self._throw(events)
        if command.pulse:
            self._pulse(events)
        if len(self.string.beads) < tuning.MOST_BEADS and (bead := self._props.pick_up(origin)):
            self.give_bead(bead.color, bead.body.position)
            events.append(PickedUp(origin, bead.color))

    def _cut(self, cells: list[Cell], events: list[Event]) -> None:
        grid = self._terrain.grid
        self.score.moves += len(cells)
        dying = health.fragile(grid, cells)
        for cell in cells:
            if cell not in dying:
                health.chip(grid, cell)
                events.append(Chipped(self.character.position, cell))
        if not dying:
            return
        if self._score(dying, events):
            self.cutter.refund(len(dying))
            most = max(self.traits.pulses * tuning.COLLAPSES_PER_PULSE, self.pulse_charge)
            self.pulse_charge = min(self.pulse_charge + 1, most)
        if Verb.THROW in self._settings.verbs:
            for cell in dying:
                self.give_bead(grid.color_at(cell), self._center_of(cell))
        self._remove(dying, events)

    def _throw(self, events: list[Event]) -> None:
        arc, color = self.arc(), self.next_bead
        if arc is None or color is None:
            events.append(Refused(self.character.position, Reason.NO_BEAD))
            return
        if self.string.beads:
            self.string.take()
        self.score.moves += 1
        self._props.flights.append(Flight(arc, color))
        if self.cutter.is_focused:
            grid = self._terrain.grid
            is_dying = grid.decay_in(
                Area(*arc.landing, 1, 1)
            ).any()  # A bead revives it, which is no mere dye.
            self.thrown_in_focus.setdefault(arc.landing, DEAD if is_dying else grid.color_at(arc.landing))
        events.append(Thrown(self.character.position))

    def pulse_targets(self) -> list[Cell]:
        """The cells that a pulse would clear now, whatever their health."""
        origin, radius = self.character.position, self.traits.pulse_radius
        near = self._terrain.live(self._terrain.lattice.area_near(origin, radius))
        return [
            cell
            for cell in near
            if math.dist(self._center_of(cell), origin) <= radius and self._can_remove(cell)
        ]

    def _pulse(self, events: list[Event]) -> None:
        origin, grid = self.character.position, self._terrain.grid
        if not self.pulses:
            events.append(Refused(origin, Reason.NO_PULSE))
            return
        if not self._settings.unlimited:
            self.pulse_charge -= tuning.COLLAPSES_PER_PULSE
        self.score.moves += 1
        cells = self.pulse_targets()
        events.append(
            Pulsed(origin, self.traits.pulse_radius, tuple((cell, grid.color_at(cell)) for cell in cells))
        )
        if cells:
            self._score(cells, events)
            grid.apply(erase(cells))
        self._props.shove(origin, self.traits.pulse_radius)

    def _score(self, cells: list[Cell], events: list[Event]) -> bool:
        """Scores cells about to be removed together, and returns whether that is a collapse."""
        grid = self._terrain.grid
        outlook = forecast(grid, erase(cells))
        place = self._terrain.lattice.middle_of(Area.bounding(as_array(cells)))
        if outlook.is_collapse:
            events.append(
                Collapsed(place, tuple((cell, grid.color_at(cell)) for cell in sorted(outlook.pattern)))
            )
        combo = self.score.combo if outlook.is_collapse else 1
        if points := self.score.add(outlook):
            events.append(Scored(place, points, combo))
        return outlook.is_collapse

    def _remove(self, cells: list[Cell], events: list[Event]) -> None:
        grid = self._terrain.grid
        events.extend(Cut(self.character.position, cell, grid.color_at(cell)) for cell in cells)
        grid.apply(erase(cells))

    def _center_of(self, cell: Cell) -> Point:
        return self._terrain.lattice.center_of(cell)

    def _can_remove(self, cell: Cell) -> bool:
        return not self._terrain.is_armored(self._terrain.grid.color_at(cell))
