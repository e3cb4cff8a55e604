"""Shows this player's own movement at once, ahead of what the server has said."""

import math
from collections import deque

import numpy as np

from game.life.geometry.cells import Area, Point
from game.net.protocol import limits
from game.net.protocol.messages import Fly
from game.net.protocol.updates import WAKE_STRIDE, FlightInfo, PlayerState
from game.sim.commands import Command
from game.sim.events import Event
from game.sim.flying.flyer import Flyer
from game.sim.terrain import Terrain
from game.sim.vectors import ZERO, Vec2d
from game.sim.walking import tuning
from game.sim.walking.character import walking


class OwnFlight:
    """A prediction of this player's flyer.

    It takes each of the server's answers as it is, and flies again what came after that.
    """

    def __init__(self, at: Point, number: int) -> None:
        """`number` is that of the last `Fly` on this connection."""
        self.flyer, self.number = Flyer.at(at), number
        self._first = number + 1
        self._unanswered: list[Fly] = []
        self._figure: PlayerState | None = None
        self._trail: list[Point] = []  # since the server's place

    def fly(self, command: Command, ticks: int, area: Area | None, events: list[Event]) -> Fly:
        """Flies for some ticks, and returns the message that tells the server."""
        self.number += 1
        move = round(command.move[0], 3), round(command.move[1], 3)
        flight = Fly(number=self.number, ticks=min(ticks, limits.MOST_FLOWN), move=move, dash=command.dash)
        self._unanswered.append(flight)
        self._replay(flight, area, events)
        self._lay_wake()
        return flight

    def correct(self, figure: PlayerState, area: Area | None) -> None:
        flight, flyer = figure.flight, self.flyer
        if figure is self._figure or not (flight and figure.at) or flight.done < self._first:
            return
        flyer.body.put(figure.at, figure.velocity or ZERO)
        flyer.facing, flyer.since_dash, flyer.hurt_for = (
            Vec2d(*flight.facing),
            flight.since_dash,
            flight.hurt_for,
        )
        flyer.safe_for = flyer.hurt_for
        self._figure, self._trail = figure, []
        self._unanswered = [each for each in self._unanswered if each.number > flight.done]
        for each in self._unanswered:
            self._replay(each, area, [])
        self._lay_wake()

    def _replay(self, flight: Fly, area: Area | None, events: list[Event]) -> None:
        for command in flight.commands():
            self.flyer.glide(command, events, area)
        self._trail.append(self.flyer.position)

    def _lay_wake(self) -> None:
        if (figure := self._figure) and figure.flight and figure.at:
            lay_wake(self.flyer, figure.flight, figure.at, self._trail * (not self.flyer.hurt_for))


def lay_wake(flyer: Flyer, flight: FlightInfo, at: Point, trail: list[Point]) -> None:
    """Gives a flyer the wake that the server sent, with the points between filled in, and then a trail."""
    sent = flight.wake_from(at)[:0:-1]
    shares = np.arange(0, len(sent) - 1 + 0.1, 1 / WAKE_STRIDE)
    filled = (
        [np.interp(shares, range(len(sent)), values) for values in sent.T] if len(sent) else np.empty((2, 0))
    )
    wake = flyer.wake
    wake.points = np.concatenate((np.transpose(filled), np.reshape(trail, (-1, 2))))
    wake.scorch, wake.laid = np.zeros(len(wake.points), np.int64), len(wake.points)
    burning = (WAKE_STRIDE * (len(sent) - 1 - index) for index in flight.burning if 0 <= index < len(sent))
    wake.scorch[list(burning)] = flyer.traits.burn_generations // 2


class Lead:
    """The distance that a walking character has gone since the steps that the server has answered.

    Only the server has the physics, so this is an estimate, which stops at whatever is in the way.
    """

    def __init__(self) -> None:
        self._velocity, self._time = ZERO, 0.0
        self._steps: deque[tuple[float, Vec2d]] = deque()

    def advanced(self, move: Point, place: Point, terrain: Terrain, seconds: float, delay: float) -> Vec2d:
        """Walks on from the place that is shown, and returns the way gone in the last `delay` seconds."""

        def is_open(dx: float, dy: float) -> bool:
            cell = terrain.lattice.cell_at((place[0] + dx, place[1] + dy))
            return not terrain.is_live(cell) and cell not in terrain.blocked

        x, y = walking(self._velocity, move, seconds=seconds)
        ahead_x, ahead_y = (math.copysign(tuning.RADIUS, value) + value * seconds for value in (x, y))
        self._velocity = Vec2d(x * is_open(ahead_x, 0), y * is_open(0, ahead_y))
        self._time += seconds
        self._steps.append((self._time, self._velocity * seconds))
        while self._steps and self._steps[0][0] <= self._time - min(delay, limits.LONGEST_LEAD):
            self._steps.popleft()
        return sum((step for _, step in self._steps), ZERO)
