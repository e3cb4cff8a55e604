"""Turning a player's win into steps for the autopilot: where they stood, what they did, and when."""

import math
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from game.jobs import Job
from game.life.geometry.cells import Area, Cell, Point, cell_at, center_of, gap_to, neighbors
from game.modes.campaign.level import Level, SolutionStep
from game.modes.campaign.level_run import LevelRun
from game.sim.commands import LOCAL_PLAYER, Command
from game.sim.events import Chipped, Cut, Dashed, Event, Kicked, PickedUp, Pulsed, Thrown
from game.sim.ticks import TICKS_PER_SECOND
from game.sim.vectors import Vec2d, along_an_axis, between, with_length
from game.sim.walking import tuning
from game.sim.walking.crates import Crate

_RESTING = round(0.6 * TICKS_PER_SECOND)  # ticks in one cell
_SAFE_REACH = tuning.REACH - 0.3  # the autopilot stops a little off a cell's center
_DASH_AIM = 6  # cells ahead
_PAST_DOOR = 2.5  # cells beyond one that was cut and then crossed
_LONGEST_LEG = 12  # cells; the autopilot looks for a way only so far off the straight line


class Fidelity(Enum):
    """The degree to which a solution follows the player that it was recorded from."""

    BRISK = auto()  # each action as soon as it can be done
    TIMED = auto()  # in the generation that the player did it
    FAITHFUL = auto()  # and by the player's route, with their waits and their use of focus


class RecordedAction(NamedTuple):
    """Something that a player did, or a place where they only waited or passed."""

    step: SolutionStep
    is_rest: bool = False


def steps_of(actions: Sequence[RecordedAction], fidelity: Fidelity) -> tuple[SolutionStep, ...]:
    steps: list[SolutionStep] = []
    here = None
    for step, is_rest in actions:
        if fidelity is Fidelity.FAITHFUL or not is_rest:
            go = None if step.go == here else step.go
            at = 0 if fidelity is Fidelity.BRISK else step.at
            focus = step.focus and fidelity is Fidelity.FAITHFUL
            steps.append(step.changed(go=go, at=at, focus=focus))
            here = None if step.push or step.dash else step.go or here
    return tuple(step for step in steps if step != SolutionStep())


def actions_in(level: Level, commands: Sequence[Command]) -> Job[list[RecordedAction]]:
    log = _ActionLog(LevelRun(level))
    for done, command in enumerate(commands):
        log.watch(command)
        yield done / len(commands)
    is_a_walk = any(goal.watches_bodies for goal in level.goals)
    return [*log.actions, RecordedAction(SolutionStep.model_construct(go=log.cell), is_rest=not is_a_walk)]


class _ActionLog:
    """A replay of a player's commands, which notes each action as a step."""

    def __init__(self, run: LevelRun) -> None:
        self.actions: list[RecordedAction] = []
        self.cell = run.level.start
        self._run, self._world = run, run.world
        self._ticks_here = 0
        self._was_focused = False
        self._waypoint = self.cell
        self._door: Cell | None = None
        self._pushing: tuple[Crate, Point, int] | None = None  # which way, and the action that tells it

    def watch(self, command: Command) -> None:
        world, here = self._world, self._run.player.character.position
        moment, areas = world.grid.generation + 0.5, world.crate_areas
        beads = {bead: cell_at(bead.body.position) for bead in world.loose_beads}
        if cell_at(here) != self.cell:
            self._note_move(here)
        self._ticks_here += 1
        self._was_focused = self._run.player.cutter.is_focused
        events = self._run.tick({LOCAL_PLAYER: command})
        self._note_clicks(command, events, here, moment)
        for event in events:
            if isinstance(event, PickedUp):
                taken = (at for bead, at in beads.items() if bead not in world.loose_beads)
                self._add(go=next(taken, self.cell))
            elif isinstance(event, Pulsed):
                self._add(go=self.cell, at=moment, pulse=True)
            elif isinstance(event, Dashed):
                way = with_length(self._run.player.character.body.velocity, _DASH_AIM)
                self._add(go=self.cell, at=moment, dash=cell_at(way + center_of(self.cell)))
            if isinstance(event, Pulsed | Kicked):
                self._pushing = None
        for crate, before in zip(world.crates, areas, strict=True):
            if crate.area != before:
                self._note_crate(crate, before, here, moment)
        if self._pushing and self._pushing[0].is_resting:
            self._pushing = None

    def _note_move(self, here: Point) -> None:
        world, character, cell = self._world, self._run.player.character, cell_at(here)
        if self.actions and cell in self.actions[-1].step.cut:
            self._door = cell
        is_through = self._door is not None and math.dist(self._door, cell) > _PAST_DOOR
        if self._is_pushing(here) or character.is_airborne:
            pass
        elif self._ticks_here > _RESTING:
            left_at = round(max(world.grid.generation + world.beat - 0.4, 0), 1)
            self._add(go=self.cell, at=left_at, is_rest=True)
        elif (is_through or math.dist(self._waypoint, cell) > _LONGEST_LEG) and self._stand(here, ()) == cell:
            self._add(go=cell, is_rest=not is_through)
            self._door = None
        self.cell, self._ticks_here = cell, 0

    def _add(self, is_rest: bool = False, **fields: object) -> None:
        self.actions.append(RecordedAction(SolutionStep().changed(**fields), is_rest))
        self._waypoint = self.cell

    def _is_pushing(self, here: Point) -> bool:
        return self._pushing is not None and self._pushing[0].area.grown(1).holds(here)

    def _note_clicks(self, command: Command, events: list[Event], here: Point, moment: float) -> None:
        cuts = tuple(event.cell for event in events if isinstance(event, Cut | Chipped))
        is_thrown = any(isinstance(event, Thrown) for event in events)
        throws = (cell_at(command.aim),) if is_thrown and command.aim else ()
        if not (cuts or throws):
            return
        last = self.actions[-1].step if self.actions else SolutionStep()
        # What was done within one beat must land within one, which takes the autopilot one focus.
        is_same_beat = (last.cut or last.throw) and last.at == moment and not set(cuts) & set(last.cut)
        is_same_beat = is_same_beat and (self._was_focused or not (last.throw and cuts))
        if is_same_beat and (stand := self._stand(here, last.cut + cuts)):
            joined = last.changed(go=stand, cut=last.cut + cuts, throw=last.throw + throws)
            self.actions[-1] = RecordedAction(joined)
        else:
            stand = self._stand(here, cuts) or self.cell
            self._add(go=stand, at=moment, cut=cuts, throw=throws, focus=self._was_focused)

    def _stand(self, here: Point, cuts: tuple[Cell, ...]) -> Cell | None:
        """The nearest open cell that has all of these well within reach."""
        terrain, near = self._world.terrain, Area.around(self.cell, 1)
        taken = terrain.coming(near) | terrain.live(near).keys() | terrain.blocked
        places = [
            cell
            for cell in (self.cell, *neighbors(self.cell))
            if cell not in taken and all(gap_to(cut, center_of(cell)) <= _SAFE_REACH for cut in cuts)
        ]
        return min(places, key=lambda cell: math.dist(center_of(cell), here), default=None)

    def _note_crate(self, crate: Crate, before: Area, here: Point, moment: float) -> None:
        way, (x, y) = between(before.center, crate.area.center), between(here, before.center)
        across, down = before.width + 1, before.height + 1
        if self._pushing and self._pushing[:2] == (crate, way):
            index = self._pushing[2]
            self.actions[index] = RecordedAction(self.actions[index].step.changed(push=crate.area[:2]))
        elif before.grown(1).holds(here) and along_an_axis((x / across, y / down)) == way:
            behind = cell_at(before.center - Vec2d(way.x * across, way.y * down) / 2)
            self._add(go=behind, at=max(moment - 1, 0))
            self._add(push=crate.area[:2])
            self._pushing = crate, way, len(self.actions) - 1
