"""Finding a way across the board, cell by cell."""

import heapq
import math
from collections.abc import Callable, Container, Iterable

import numpy as np

from game.life.geometry.cells import Area, Cell, Point, as_array
from game.life.geometry.lattice import SQUARE, Lattice
from game.sim.terrain import Terrain

_ESCAPE_RADIUS = 10
_THICKEST_WALL = 60
_ROOMY = 12  # fewer open cells than this, closed in, make a pocket


def shortest_route(
    start: Cell,
    is_goal: Callable[[Cell], bool],
    area: Area,
    blocked: Container[Cell],
    toll: Callable[[Cell], float] = lambda _cell: 0,
    estimate: Callable[[Cell], float] = lambda _cell: 0,
    lattice: Lattice = SQUARE,
) -> list[Cell] | None:
    """The cheapest cells from the start to a goal, both included. It never cuts a blocked corner."""
    steps = [
        (step, math.hypot(*lattice.place_of(step)), step not in lattice.sides)
        for step in lattice.neighbors((0, 0))
    ]
    came_from: dict[Cell, Cell] = {}
    frontier = [(0.0, 0.0, start, start)]
    while frontier:
        _, cost, cell, previous = heapq.heappop(frontier)
        if cell in came_from:
            continue
        came_from[cell] = previous
        if is_goal(cell):
            route = [cell]
            while route[-1] != start:
                route.append(came_from[route[-1]])
            return route[::-1]
        x, y = cell
        for (dx, dy), length, is_diagonal in steps:
            near = x + dx, y + dy
            if near in came_from or near in blocked or not area.holds(near):
                continue
            if is_diagonal and ((x + dx, y) in blocked or (x, y + dy) in blocked):
                continue
            total = cost + length + toll(near)
            heapq.heappush(frontier, (total + estimate(near), total, near, cell))
    return None


def bits_of(cells: Iterable[Cell], area: Area) -> int:
    """The cells of an area as one number: a bit for each, row by row, with a clear bit after each row."""
    array, picture = as_array(cells), np.zeros((area.height, area.width + 1), np.bool_)
    xs, ys = (array[area.holds_each(array)] - area[:2]).T
    picture[ys, xs] = True
    return int.from_bytes(np.packbits(picture, bitorder="little").tobytes(), "little")


def is_connected(start: int, goals: int, blocked: int, area: Area) -> bool:
    """Whether a route exists on squares, given `bits_of` each set. A failed search takes far longer."""
    stride = area.width + 1
    every_row = ((1 << stride * area.height) - 1) // ((1 << stride) - 1)
    is_open, reached, before = every_row * ((1 << area.width) - 1) & ~blocked | start, start, 0
    while reached != before and not reached & goals:
        before = reached
        # The carry of an addition runs to the right end of each open stretch.
        rightward = (is_open + reached) ^ is_open
        reached = (reached | rightward | reached >> 1 | reached << stride | reached >> stride) & is_open
    return bool(reached & goals)


def way_out(terrain: Terrain, position: Point, leaning: Point) -> list[Cell]:
    """A route over live cells to open ground, near `leaning` if there is a choice. Empty if there is none."""
    lattice = terrain.lattice
    start = lattice.cell_at(position)
    area = Area.around(start, _ESCAPE_RADIUS)
    blocked = terrain.blocked | terrain.walls_in(area) if terrain.limits else terrain.blocked
    taken = terrain.live(area.grown(_ROOMY)).keys() | blocked
    coming = terrain.coming(area)

    def is_safe(cell: Cell) -> bool:
        return cell not in taken and cell not in coming and _is_roomy(terrain, cell, taken)

    def bias(cell: Cell) -> float:
        return math.dist(lattice.center_of(cell), leaning) / 2

    for is_goal in (is_safe, lambda cell: cell not in taken):
        if route := shortest_route(start, is_goal, area, blocked, estimate=bias, lattice=lattice):
            return route[1:] or route
    return []


def standing_room(terrain: Terrain, position: Point) -> Point:
    """The place itself, or one nearby if that is in a wall or off the grid, where a body would be shut in."""
    position = terrain.inside(position)
    start, lattice = terrain.lattice.cell_at(position), terrain.lattice
    if start not in terrain.walls:
        return position
    area = Area.around(start, _THICKEST_WALL)
    route = shortest_route(start, lambda cell: not terrain.is_blocked(cell), area, (), lattice=lattice)
    return lattice.center_of(route[-1]) if route else position


def _is_roomy(terrain: Terrain, start: Cell, taken: Container[Cell]) -> bool:
    room, frontier = {start}, [start]
    while frontier and len(room) < _ROOMY:
        x, y = frontier.pop()
        for near in ((x + dx, y + dy) for dx, dy in terrain.lattice.sides):
            if near not in room and near not in taken and not terrain.is_outside(near):
                room.add(near)
                frontier.append(near)
    return len(room) >= _ROOMY
