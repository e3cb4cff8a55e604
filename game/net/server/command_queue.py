"""A peer's commands, which come when they come, as one command for each tick."""

from collections import deque
from dataclasses import replace

from game.life.geometry.cells import Point
from game.net.protocol import limits
from game.net.protocol.messages import Steer
from game.sim.commands import IDLE, Command
from game.sim.tuning import TICKS_PER_SECOND

_MOST_WAITING = 8
_TICKS_BETWEEN_PRESSES = TICKS_PER_SECOND // limits.PRESSES_PER_SECOND


class CommandQueue:
    def __init__(self) -> None:
        self._held = IDLE
        self._presses: deque[Command] = deque(maxlen=_MOST_WAITING)
        self._cooldown = 0

    @property
    def pointer(self) -> Point | None:
        return self._held.aim

    def take(self, steer: Steer, may_focus: bool) -> None:
        held = self._held = Command(
            move=steer.move, aim=steer.aim, sweep=steer.sweep, focus=steer.focus and may_focus
        )
        pressed = replace(held, dash=steer.dash, cut=steer.cut, throw=steer.throw, pulse=steer.pulse)
        if pressed != held:
            self._presses.append(pressed)

    def lose_focus(self) -> None:
        self._held = replace(self._held, focus=False)

    def forget_presses(self) -> None:
        self._presses.clear()

    def command(self) -> Command:
        """Presses are spaced out, since the server works out what each cut leads to."""
        self._cooldown -= 1
        if self._presses and self._cooldown <= 0:
            self._cooldown = _TICKS_BETWEEN_PRESSES
            return self._presses.popleft()
        return self._held
