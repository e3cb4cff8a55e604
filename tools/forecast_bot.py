"""A bot that plays endless mode by the forecast, as a person should. The mode is tuned against it."""

import math
from collections.abc import Iterator

from game.life.analysis.motion import objects_near
from game.life.edits import erase
from game.life.geometry.cells import Area, Cell, as_array, as_set, cell_at, center_of, gap_to
from game.modes.endless.endless_run import EndlessRun
from game.modes.endless.garden import BED
from game.modes.endless.pests import Pest
from game.modes.endless.waves import FIELD
from game.play.steering.walking import PathFollower
from game.sim.commands import IDLE, Command
from game.sim.ticks import TICKS_PER_SECOND
from game.sim.walking.forecast import forecast

Commands = Iterator[Command]

# About what a person needs to find the right cell in focus.
_STUDY_TICKS = round(0.8 * TICKS_PER_SECOND)
_CHASE_TICKS = TICKS_PER_SECOND // 4
_CLOSE_ENOUGH = 4.0
_MOST_STUDIED = 24
_DEBRIS_HANDICAP = 40  # in cells: whatever moves comes first


class ForecastBot:
    """A bot that flies to the worst threat, studies its cells in focus, and cuts the best one."""

    def __init__(self, run: EndlessRun) -> None:
        self._run, self._terrain, self._player = run, run.world.terrain, run.player
        self._follower = PathFollower(run.world.terrain, run.player)
        self._hopeless: set[frozenset[Cell]] = set()
        self._commands = self._play()

    def command(self) -> Command:
        return next(self._commands)

    def _play(self) -> Commands:
        while True:
            if pests := self._run.world.all(Pest):
                yield from self._swat(min(pests, key=lambda pest: pest.body.position.length))
            threat = self._worst_threat()
            goal = cell_at(Area.bounding(as_array(threat)).center if threat else BED.center)
            if threat and math.dist(center_of(goal), self._player.character.position) <= _CLOSE_ENOUGH + 0.7:
                yield from self._study_and_cut(threat)
                continue
            for _ in range(_CHASE_TICKS):
                yield Command(move=self._follower.toward(goal, _CLOSE_ENOUGH))

    def _swat(self, pest: Pest) -> Commands:
        """Goes after a pest, unless a ship is nearer to the garden."""
        while pest in self._run.world.entities:
            threat, place = self._worst_threat(), pest.body.position
            if threat and self._is_urgent(threat, place.length):
                return
            for _ in range(_CHASE_TICKS):
                yield Command(move=self._follower.toward(cell_at(place), _CLOSE_ENOUGH - 1))
            yield Command(aim=pest.body.position, cut=math.dist(place, self._player.character.position) < 5)

    def _is_urgent(self, threat: frozenset[Cell], distance: float) -> bool:
        alone = self._terrain.only(threat)
        alone.grid.step(2)
        is_moving = as_set(alone.grid.pattern().cells) != threat
        return is_moving and math.hypot(*Area.bounding(as_array(threat)).center) < distance + 8

    def _worst_threat(self) -> frozenset[Cell] | None:
        flowers = self._run.garden.cells
        live = self._terrain.live(FIELD).keys() - flowers
        later = self._terrain.grid.copy()
        later.step(2)
        moving = live - as_set(later.pattern().cells)

        def slack(group: frozenset[Cell]) -> float:
            x, y = Area.bounding(as_array(group)).center
            return max(abs(x) / 2, abs(y)) + _DEBRIS_HANDICAP * group.isdisjoint(moving)

        groups = map(frozenset, objects_near(live, live))
        return min((group for group in groups if group not in self._hopeless), key=slack, default=None)

    def _study_and_cut(self, threat: frozenset[Cell]) -> Commands:
        aim = Area.bounding(as_array(threat)).center
        for _ in range(_STUDY_TICKS):
            yield Command(aim=aim, focus=True)
        grid, here = self._terrain.grid, self._player.character.position
        near = sorted(
            self._terrain.live(Area.bounding(as_array(threat)).grown(1)), key=lambda cell: gap_to(cell, here)
        )
        cells = [cell for cell in near[:_MOST_STUDIED] if gap_to(cell, here) <= self._player.traits.reach]
        forecasts = {cell: forecast(grid, erase([cell])) for cell in cells}
        best = max(
            cells, key=lambda cell: (forecasts[cell].is_collapse, forecasts[cell].removed), default=None
        )
        if best and forecasts[best].removed > 0:
            yield Command(aim=center_of(best), cut=True, focus=True)
        else:
            self._hopeless.add(threat)
        generation = grid.generation
        while grid.generation == generation:
            yield IDLE
