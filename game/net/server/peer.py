"""The server's state for one connected client: its commands, its view and the updates sent to it."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from game.errors import LifewakeError
from game.life.edits import Edit
from game.life.geometry.cells import Box, Point
from game.net.protocol import limits
from game.net.protocol.messages import DisconnectError, Goodbye, SendCommand, View
from game.net.protocol.updates import NO_CHANGE, ClientState, EffectInfo, State, UpdateEvents, write_update
from game.net.server.room import PlayerRecord
from game.net.server.shared_world import SharedWorld
from game.sim.commands import IDLE, Command
from game.sim.ticks import TICKS_PER_SECOND

_MOST_EFFECTS, _MOST_NOTICES = 100, 5  # in one update
_VIEW_MARGIN = 8  # cells
_MOST_WAITING_PRESSES = 8
_TICKS_BETWEEN_PRESSES = TICKS_PER_SECOND // limits.PRESSES_PER_SECOND


class CommandQueue:
    """A buffer that turns a client's commands, which arrive at any time, into one for each tick."""

    def __init__(self) -> None:
        self._held = IDLE
        self._presses: deque[Command] = deque(maxlen=_MOST_WAITING_PRESSES)
        self._cooldown = 0

    @property
    def pointer(self) -> Point | None:
        return self._held.aim

    def take(self, steer: SendCommand, may_focus: bool) -> None:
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
        """Returns the next tick's command. Presses are spaced out, since each may cost a forecast."""
        self._cooldown -= 1
        if self._presses and self._cooldown <= 0:
            self._cooldown = _TICKS_BETWEEN_PRESSES
            return self._presses.popleft()
        return self._held


class Peer:
    """The server's end of one connection: a player's commands, view and rate limits, and their updates."""

    def __init__(self, record: PlayerRecord) -> None:
        self.record = record
        self.commands = CommandQueue()
        self.view = View()
        self.done = self.flown = 0  # the numbers of its last edit and flight
        self.last_work: tuple[float, Point] | None = None  # when and where it last drew or had a character
        self.effects: deque[EffectInfo] = deque(maxlen=_MOST_EFFECTS)
        self.notices: deque[str] = deque(maxlen=_MOST_NOTICES)
        self.closed: asyncio.Future[Goodbye | None] = asyncio.get_running_loop().create_future()
        self.next_update_at = 0.0  # It keeps a peer to its share of the server's time.
        self.update_due = asyncio.Event()
        self._edits = limits.TokenBucket(limits.EDIT_RATE, limits.EDIT_BURST)
        self._flight = limits.TokenBucket(limits.FLIGHT_RATE, limits.FLIGHT_BURST)
        self._sent: ClientState | None = None
        self._sent_at = 0.0
        self._picture_key: object = None
        self._unacknowledged: deque[float] = deque()  # when each such update was sent

    def disconnect(self, goodbye: Goodbye | None) -> None:
        if not self.closed.done():
            self.closed.set_result(goodbye)

    def notify(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    def charge_for(self, edit: Edit) -> None:
        """Counts an edit against the rate limit, or raises if it is over."""
        blocks = len(np.unique((edit.cells // limits.BLOCK_SIDE).astype(np.float64).view(np.complex128)))
        cost = len(edit.cells) + limits.BLOCK_COST * blocks
        if cost > limits.EDIT_BURST:
            raise LifewakeError("That edit is spread too wide for a shared board.")
        if not self._edits.take(cost):
            raise LifewakeError(
                "You are changing cells faster than this board allows, so an edit was left out."
            )

    def may_fly(self, ticks: int) -> bool:
        """Whether so many more ticks of flight keep to real time."""
        return self._flight.take(ticks)

    def acknowledge(self) -> None:
        if not self._unacknowledged:
            raise DisconnectError("An update was answered that had not been sent.")
        self._unacknowledged.popleft()

    @property
    def is_ready(self) -> bool:
        return (
            len(self._unacknowledged) < limits.MOST_UNACKNOWLEDGED and time.monotonic() >= self.next_update_at
        )

    @property
    def is_overdue(self) -> bool:
        return bool(self._unacknowledged) and time.monotonic() - self._unacknowledged[0] > limits.PATIENCE

    def position(self, board: SharedWorld) -> Point:
        """The player's character's place, or else their pointer's, or else the middle of their view."""
        if player := board.world.players.get(self.record.id):
            return player.character.position
        if flyer := board.flyers.get(self.record.id):
            return flyer.position
        return self.commands.pointer or board.world.lattice.place_of(self.view.cells.center)

    def update(self, board: SharedWorld, common: State) -> bytes | None:
        """Encodes the difference from the last update sent, so a slow client can skip generations."""
        if self._sent and self._picture_key == (board.version, self.view):
            picture = self._sent.picture
        else:
            picture = board.picture(self.view, common.layers)
        self._picture_key = board.version, self.view
        is_seen = self._visibility_test(board)
        own = {
            "view": self.view,
            "done": self.done,
            "figures": tuple(
                each
                for each in common.figures
                if (each.at if each.id == self.record.id else is_seen(each.at or each.pointer))
                or (each.flight and common.round)  # Its wake may reach into the view.
            ),
            "beads": tuple(bead for bead in common.beads if is_seen(bead[:2])),
            "crates": tuple(crate for crate in common.crates if is_seen(crate[:2])),
        }
        if not self.record.is_host:
            own |= {"history": (), "time": 0}
        latest = ClientState(common.model_copy(update=own), picture)
        effects = tuple(effect for effect in self.effects if is_seen(effect.at))
        data = write_update(self._sent, latest, UpdateEvents(effects=effects, notices=tuple(self.notices)))
        self.effects.clear()
        self.notices.clear()
        if data is None and time.monotonic() - self._sent_at < limits.HEARTBEAT:
            return None
        self._sent, self._sent_at = latest, time.monotonic()
        self._unacknowledged.append(self._sent_at)
        return data or NO_CHANGE

    def _visibility_test(self, board: SharedWorld) -> Callable[[Point | None], bool]:
        corners = self.view.cells.grown(_VIEW_MARGIN).corner_cells
        x, y, width, height = Box.bounding(map(board.world.lattice.center_of, corners))
        return lambda place: place is not None and 0 <= place[0] - x <= width and 0 <= place[1] - y <= height
