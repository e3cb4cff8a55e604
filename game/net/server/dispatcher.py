"""A shared board with its players around it: who sits down, what each asks for, and the passing of time."""

import time

import numpy as np

from game.errors import LifewakeError
from game.life.color.codes import DEAD
from game.modes.sandbox.history import Snapshot
from game.net.protocol import limits
from game.net.protocol import messages as said
from game.net.protocol.links import Link, new_secret
from game.net.protocol.messages import RIGHT_TO, Goodbye, Right
from game.net.protocol.updates import Member, State
from game.net.server.peer import Peer
from game.net.server.room import REMOVED, Room
from game.net.server.shared_world import SharedWorld
from game.sim.tuning import TICKS_PER_SECOND

_TICKS_PER_ROUND = TICKS_PER_SECOND // limits.UPDATES_PER_SECOND
_PLACES_EVERY = 1.0
_REPLACED = "You have joined this board in another window."
_TOO_SLOW = "The connection is too slow for this board."


class Dispatcher:
    def __init__(self, start: Snapshot, room: Room, address: str, port: int) -> None:
        self.board = SharedWorld(start, room.is_running, room.speed)
        self.room = room
        self.guests: dict[int, Peer] = {}
        self._address, self._port = address, port
        self._state: State | None = None
        self._places: tuple[tuple[int, float, float], ...] = ()
        self._places_due = 0.0
        self._members: tuple[Member, ...] = ()

    @property
    def link(self) -> Link:
        return Link.at(self._address, self._port, self.room.token, self.room.host_key)

    def admit(self, hello: said.Hello) -> Peer:
        """A player who comes back takes over from their old connection, which may not know it is dead."""
        seat = self.room.admit(hello, self.guests)
        if old := self.guests.get(seat.id):
            old.dismiss(Goodbye(message=_REPLACED))
        guest = self.guests[seat.id] = Peer(seat)
        self._state = None
        return guest

    def release(self, guest: Peer) -> None:
        if self.guests.get(guest.seat.id) is guest:
            del self.guests[guest.seat.id]
            self.board.place_character(guest.seat.id, None)
            self._state = None

    def tell_everyone(self, notice: str) -> None:
        for guest in self.guests.values():
            guest.tell(notice)

    # Time

    def run_round(self, deadline: float) -> None:
        """The ticks between two updates. A board too heavy to finish them by the deadline runs slow."""
        players = self.board.world.players
        for key, guest in self.guests.items():
            if key in players:
                players[key].spare_color = guest.seat.color
        for _ in range(_TICKS_PER_ROUND):
            effects = self.board.tick({key: self.guests[key].steering.command() for key in players})
            for guest in self.guests.values():
                guest.effects += effects
            if time.monotonic() > deadline:
                break
        if self.board.complaint:
            self.tell_everyone(self.board.complaint)
        self.board.complaint = self._state = None
        for guest in self.guests.values():
            if guest.is_overdue:
                guest.dismiss(Goodbye(message=_TOO_SLOW, retry=True))

    def state(self) -> State:
        """What there is to tell, worked out once for all the guests."""
        if self._state is None:
            board, guests = self.board, sorted(self.guests.items())
            if time.monotonic() >= self._places_due:
                self._places_due = time.monotonic() + _PLACES_EVERY
                places = ((key, guest.whereabouts(board)) for key, guest in guests)
                self._places = tuple(
                    (key, *said.within_reach((round(x, 0), round(y, 0)))) for key, (x, y) in places
                )
            # While it is the very same object, no guest's update has to compare it.
            if (members := tuple(guest.seat.member() for _, guest in guests)) != self._members:
                self._members = members
            self._state = board.state().model_copy(
                update={
                    "link": self.link.public,
                    "players": self._members,
                    "rights": tuple(self.room.rights),
                    "places": self._places,
                    "figures": tuple(board.figure(key, guest.steering.pointer) for key, guest in guests),
                }
            )
        return self._state

    def saved_room(self) -> Room:
        self.room.is_running, self.room.speed = self.board.is_running, self.board.speed
        return self.room.model_copy(deep=True)

    # Requests

    def obey(self, guest: Peer, request: said.Request) -> None:
        """A request that is well formed but cannot be met gets a notice, and the guest stays."""
        if guest.leaving.done():
            return
        if isinstance(request, said.Seen):
            guest.has_seen()
            return
        try:
            self._obey(guest, request)
        except LifewakeError as error:
            guest.tell(str(error))

    def _obey(self, guest: Peer, request: said.Request) -> None:
        seat = guest.seat
        if isinstance(request, said.SetView):
            guest.view = request.view
        elif isinstance(request, said.Steer):
            # Focus slows the board, and a plan made in it stops the board.
            guest.steering.take(request, may_focus=seat.may(Right.PAUSE))
        elif isinstance(request, said.Paint):
            guest.done, edit, self._state = request.number, request.as_edit(), None
            guest.pay_for(edit)
            _check_reach(np.abs(edit.cells[edit.colors != DEAD]).max(initial=0))
            self.board.world.apply(edit)
        elif isinstance(request, said.Drop):
            if request.at:
                _check_reach(max(map(abs, self.board.world.lattice.coordinates_of(request.at))))
            guest.steering.forget_presses()
            self.board.place_character(seat.id, request.at)
        elif isinstance(request, said.Profile):
            seat.rename(request.name or "")
            seat.color = request.color or seat.color
        elif isinstance(request, said.Control):
            if not seat.may(right := RIGHT_TO[type(request)]):
                raise LifewakeError(right.refusal)
            self._state = None
            self.board.obey(request)
            self._announce(guest, request)
        elif isinstance(request, said.HostsOrder):
            if not seat.is_host:
                raise LifewakeError("Only the host can do that.")
            self._obey_host(request)

    def _announce(self, actor: Peer, order: said.Control) -> None:
        """Those who see the whole board change should know who did it."""
        if isinstance(order, said.ClearBoard | said.SetRule):
            rule = self.board.state().rule
            deed = (
                "cleared the board"
                if order.type == "clear"
                else f"changed the rule to {rule.name or rule.text}"
            )
            for guest in self.guests.values():
                if guest is not actor:
                    guest.tell(f"{actor.seat.name} {deed}.")

    def _obey_host(self, order: said.HostsOrder) -> None:
        if isinstance(order, said.Allow):
            self.room.allow(order)
            for guest in self.guests.values():
                if not guest.seat.may(Right.PAUSE):
                    guest.steering.lose_focus()
        elif isinstance(order, said.Relink):
            self.room.token = new_secret()
        elif seat := next((seat for seat in self.room.seats if seat.id == order.player), None):
            if seat.is_host:
                raise LifewakeError("A host cannot be removed.")
            seat.is_removed = True
            if removed := self.guests.get(seat.id):
                removed.dismiss(Goodbye(message=REMOVED))


def _check_reach(coordinate: float) -> None:
    if coordinate > limits.FARTHEST_BIRTH:
        raise LifewakeError(f"That is too near the board's edge. Keep within ±{limits.FARTHEST_BIRTH:,}.")
