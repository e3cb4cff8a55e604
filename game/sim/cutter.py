"""The character's beam: what it aims at, its charges, and focus."""

import math
from dataclasses import dataclass

from game.life.geometry.cells import Area, Cell, Point
from game.sim import tuning
from game.sim.commands import Command
from game.sim.events import Event, Marked, Reason, Refused
from game.sim.terrain import Terrain
from game.sim.traits import Traits
from game.sim.tuning import TICK
from game.sim.vectors import at_most, between, moved


@dataclass(frozen=True)
class Target:
    cell: Cell
    in_reach: bool
    is_armored: bool


class Cutter:
    def __init__(self, terrain: Terrain, traits: Traits, fixed_cuts: int | None, unlimited: bool) -> None:
        self.recharges = fixed_cuts is None
        self._fixed_cuts, self._traits = fixed_cuts, traits
        self.charges = float(self.capacity)
        self.meter = 1.0
        self.is_focused = False
        self.target: Target | None = None
        self.marks: list[Cell] = []
        self._terrain = terrain
        self._unlimited = unlimited
        self._must_let_go = False
        self._slipping_for = 0.0
        self._held_for = 0.0

    @property
    def capacity(self) -> int:
        return self._traits.charges if self._fixed_cuts is None else self._fixed_cuts

    @property
    def planned(self) -> list[Cell]:
        """The marked cells and the aimed one: what the forecast is about."""
        aimed = [self.target.cell] if self.target and self._can_add(self.target) else []
        return list(dict.fromkeys(self.marks + aimed))

    def act(self, command: Command, origin: Point, events: list[Event]) -> list[Cell]:
        """The cells that are cut together in this tick."""
        if self.recharges:
            self.refund(TICK / self._traits.recharge_time)
        self._focus(command.focus, command.endless_focus)
        self._aim(command.aim, origin)
        if command.cut:
            self._mark(command.aim or origin, events)
        if self.is_focused or not self.marks:
            return []
        cuts = [cell for cell in self.marks if self._is_live(cell)]
        self.marks = []
        if not self._unlimited:
            self.charges -= len(cuts)
        return cuts

    def sweep(self, command: Command, origin: Point) -> list[Cell]:
        """The cells under a beam that is held down. Only a character without limits has one."""
        is_held = command.sweep and self._unlimited and not self.is_focused
        self._held_for = self._held_for + TICK if is_held else 0
        if command.aim is None or self._held_for < tuning.SWEEP_DELAY:
            return []
        self._held_for -= tuning.SWEEP_INTERVAL
        tip = moved(origin, at_most(between(origin, command.aim), tuning.REACH))
        lattice = self._terrain.lattice
        beam = set(lattice.line(lattice.cell_at(origin), lattice.cell_at(tip)))
        near = self._terrain.live(lattice.area_near(origin, tuning.REACH + tuning.SWEEP_RADIUS))
        return [
            cell
            for cell in near
            if cell in beam or math.dist(lattice.center_of(cell), tip) <= tuning.SWEEP_RADIUS
        ]

    def refund(self, charges: float) -> None:
        if self.recharges:
            self.charges = min(self.charges + charges, self.capacity)

    def _focus(self, is_held: bool, is_endless: bool) -> None:
        if is_endless:
            self.meter = 1.0
        self._must_let_go = is_held and (self._must_let_go or self.meter == 0)
        self.is_focused = is_held and not self._must_let_go
        if self._must_let_go:
            self.marks = []  # Half of a plan can do more harm than none.
        if not self.is_focused:
            self.meter = min(self.meter + TICK / tuning.FOCUS_REFILL_TIME, 1)
        elif not self._unlimited:
            drain = tuning.PLANNING_DRAIN if self.marks else 1
            self.meter = max(self.meter - drain * TICK / self._traits.focus_time, 0)

    def _aim(self, aim: Point | None, origin: Point) -> None:
        # A click meant for a cell that has just died, or a double click, must not land on a neighbor.
        has_slipped = self.target is not None and not self._is_live(self.target.cell)
        self._slipping_for = tuning.SLIP_TIME if has_slipped else self._slipping_for - TICK
        self.target = None
        if aim is None:
            return
        lattice = self._terrain.lattice
        # The nearest cell wins even out of reach. The nearest in reach is not the one that was meant.
        live = self._terrain.live(lattice.area_near(aim, tuning.SNAP))
        nearest = min(live, key=lambda cell: math.dist(lattice.center_of(cell), aim), default=None)
        if nearest is None or math.dist(lattice.center_of(nearest), aim) > tuning.SNAP:
            return
        if self._slipping_for <= 0 or nearest == lattice.cell_at(aim):
            self.target = Target(
                nearest,
                lattice.gap_to(nearest, origin) <= self._traits.reach,
                self._terrain.is_armored(live[nearest]),
            )

    def _mark(self, aim: Point, events: list[Event]) -> None:
        center_of = self._terrain.lattice.center_of
        if self.target is None:
            events.append(Refused(aim, Reason.NO_TARGET))
        elif self.target.is_armored:
            events.append(Refused(center_of(self.target.cell), Reason.ARMORED))
        elif self.target.cell in self.marks:
            self.marks.remove(self.target.cell)
        elif self._can_add(self.target):
            self.marks.append(self.target.cell)
            if self.is_focused:
                events.append(Marked(self.target.cell))
        else:
            shortage = Reason.RECHARGING if self.recharges else Reason.NO_CUTS
            events.append(
                Refused(center_of(self.target.cell), shortage if self.target.in_reach else Reason.TOO_FAR)
            )

    def _can_add(self, target: Target) -> bool:
        has_charge = self._unlimited or self.charges >= len(self.marks) + 1
        return target.in_reach and has_charge and not target.is_armored

    def _is_live(self, cell: Cell) -> bool:
        return bool(self._terrain.live(Area(*cell, 1, 1)))
