"""Steering a character round walls, cells and coming births, for the autopilot and the bots."""

import math
from collections.abc import Callable

from game.life.color.codes import name_of
from game.life.geometry.cells import Area, Cell, Point, as_array, cell_at, center_of, neighbors
from game.sim.pathfinding import shortest_route
from game.sim.player import Player
from game.sim.terrain import Terrain
from game.sim.vectors import at_most, between, with_length

_PASSED = 0.5
_STRAYED = 2.5
_DETOUR = 14
_LOOK_AHEAD = 4  # generations
_BIRTH_TOLL, _NEAR_BIRTH_TOLL = 30, 4


class PathFollower:
    def __init__(self, terrain: Terrain, player: Player) -> None:
        self._terrain, self._character = terrain, player.character
        self._route: list[Cell] = []
        self._planned_for: object = None

    def toward(self, goal: Cell, within: float = 0) -> Point:
        """The move to make now, to end on a cell or near it. With no way there it waits."""
        here, route = self._character.position, self._route
        wanted = goal, within, self._terrain.grid.revision, self._character.passes_through
        if wanted != self._planned_for or (route and math.dist(here, center_of(route[0])) > _STRAYED):
            self._planned_for = wanted
            route = self._route = self._plan(goal, lambda cell: math.dist(cell, goal) <= within)
        if len(route) > 1 and math.dist(here, center_of(route[0])) < _PASSED:
            route.pop(0)
        heading = between(here, center_of(route[0])) if route else (0.0, 0.0)
        # Easing off near the end stops it on the spot.
        return with_length(heading, 1) if len(route) > 1 else at_most(heading, 1)

    def _plan(self, goal: Cell, is_goal: Callable[[Cell], bool]) -> list[Cell]:
        terrain, start = self._terrain, cell_at(self._character.position)
        area = Area.bounding(as_array([start, goal])).grown(_DETOUR)
        live = terrain.live(area)
        solid = {cell for cell, color in live.items() if name_of(color) != self._character.passes_through}
        births = terrain.coming(area, _LOOK_AHEAD) - live.keys()
        tolls = {near: _NEAR_BIRTH_TOLL for cell in births for near in neighbors(cell)}
        tolls |= dict.fromkeys(births, _BIRTH_TOLL)
        route = shortest_route(
            start,
            is_goal,
            area,
            blocked=(terrain.blocked | solid) - {start},
            toll=lambda cell: tolls.get(cell, 0),
            estimate=lambda cell: math.dist(cell, goal),
        )
        return (route[1:] or route) if route else []
