"""One connected player, as the server knows them: what they look at, and what they have been sent."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

import numpy as np

from game.errors import LifewakeError
from game.life.edits import Edit
from game.life.geometry.cells import Box, Point
from game.life.tiles.pool import TILE_SHIFT
from game.net.protocol import limits
from game.net.protocol.messages import DismissalError, Goodbye, View
from game.net.protocol.updates import NO_CHANGE, Effect, News, Sight, State, write_update
from game.net.server.command_queue import CommandQueue
from game.net.server.room import Seat
from game.net.server.shared_world import SharedWorld

_MOST_EFFECTS, _MOST_NOTICES = 100, 5  # in one update
_FIGURE_MARGIN = 8  # cells


class Peer:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.steering = CommandQueue()
        self.view = View()
        self.done = 0
        self.effects: deque[Effect] = deque(maxlen=_MOST_EFFECTS)
        self.notices: deque[str] = deque(maxlen=_MOST_NOTICES)
        self.leaving: asyncio.Future[Goodbye | None] = asyncio.get_running_loop().create_future()
        self.rests_until = 0.0  # Each gets an equal share of the server's time, at most.
        self.news_came = asyncio.Event()
        self._edits = limits.TokenBucket(limits.EDIT_RATE, limits.EDIT_BURST)
        self._sent: Sight | None = None
        self._sent_at = 0.0
        self._pictured: object = None
        self._unseen: deque[float] = deque()  # when each update went that is not yet answered

    def dismiss(self, goodbye: Goodbye | None) -> None:
        if not self.leaving.done():
            self.leaving.set_result(goodbye)

    def tell(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    def pay_for(self, edit: Edit) -> None:
        tiles = len(np.unique((edit.cells >> TILE_SHIFT).astype(np.float64).view(np.complex128)))
        cost = len(edit.cells) + limits.TILE_COST * tiles
        if cost > limits.EDIT_BURST:
            raise LifewakeError("That edit is spread too wide for a shared board.")
        if not self._edits.take(cost):
            raise LifewakeError(
                "You are changing cells faster than this board allows, so an edit was left out."
            )

    def has_seen(self) -> None:
        if not self._unseen:
            raise DismissalError("An update was answered that had not been sent.")
        self._unseen.popleft()

    @property
    def is_ready(self) -> bool:
        return len(self._unseen) < limits.MOST_UNSEEN and time.monotonic() >= self.rests_until

    @property
    def is_overdue(self) -> bool:
        return bool(self._unseen) and time.monotonic() - self._unseen[0] > limits.PATIENCE

    def whereabouts(self, board: SharedWorld) -> Point:
        """Their character's place, or else their pointer's, or else the middle of their view."""
        if player := board.world.players.get(self.seat.id):
            return player.character.position
        return self.steering.pointer or board.world.lattice.place_of(self.view.cells.center)

    def update(self, board: SharedWorld, common: State) -> bytes | None:
        """It is told against the last one sent, so a slow client can skip any number of generations."""
        if self._sent and self._pictured == (board.version, self.view):
            picture = self._sent.picture
        else:
            picture = board.picture(self.view, common.layers)
        self._pictured = board.version, self.view
        is_seen = self._test_of_sight(board)
        own = {
            "view": self.view,
            "done": self.done,
            "figures": tuple(
                each
                for each in common.figures
                if (each.at if each.id == self.seat.id else is_seen(each.at or each.pointer))
            ),
            "beads": tuple(bead for bead in common.beads if is_seen(bead[:2])),
            "crates": tuple(crate for crate in common.crates if is_seen(crate[:2])),
        }
        sight = Sight(common.model_copy(update=own), picture)
        effects = tuple(effect for effect in self.effects if is_seen(effect.at))
        data = write_update(self._sent, sight, News(effects=effects, notices=tuple(self.notices)))
        self.effects.clear()
        self.notices.clear()
        if data is None and time.monotonic() - self._sent_at < limits.HEARTBEAT:
            return None
        self._sent, self._sent_at = sight, time.monotonic()
        self._unseen.append(self._sent_at)
        return data or NO_CHANGE

    def _test_of_sight(self, board: SharedWorld) -> Callable[[Point | None], bool]:
        corners = self.view.cells.grown(_FIGURE_MARGIN).corner_cells
        x, y, width, height = Box.bounding(map(board.world.lattice.center_of, corners))
        return lambda place: place is not None and 0 <= place[0] - x <= width and 0 <= place[1] - y <= height
