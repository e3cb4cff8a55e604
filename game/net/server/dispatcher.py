"""The server's logic with no networking: admits players, carries out their requests, and runs ticks."""

import time

import numpy as np

from game.errors import LifewakeError
from game.life.color.codes import DEAD
from game.modes.sandbox.history import Snapshot
from game.net.protocol import limits, messages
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
    """Connects a shared world, its room and its peers."""

    def __init__(self, start: Snapshot, room: Room, address: str, port: int) -> None:
        self.board = SharedWorld(start, room.is_running, room.speed)
        self.room = room
        self.peers: dict[int, Peer] = {}
        self._address, self._port = address, port
        self._state: State | None = None
        self._places: tuple[tuple[int, float, float], ...] = ()
        self._places_due = 0.0
        self._members: tuple[Member, ...] = ()

    @property
    def link(self) -> Link:
        return Link.at(self._address, self._port, self.room.token, self.room.host_key)

    def admit(self, hello: messages.Hello) -> Peer:
        """Adds a peer. A returning player replaces their old connection, which may not have timed out."""
        record = self.room.admit(hello, self.peers)
        if old := self.peers.get(record.id):
            old.disconnect(Goodbye(message=_REPLACED))
        peer = self.peers[record.id] = Peer(record)
        self._state = None
        return peer

    def remove(self, peer: Peer) -> None:
        if self.peers.get(peer.record.id) is peer:
            del self.peers[peer.record.id]
            self.board.place_character(peer.record.id, None)
            self._state = None

    # Time

    def run_round(self, deadline: float) -> None:
        """Runs the ticks between two updates. A board too heavy to finish by the deadline runs slow."""
        players = self.board.world.players
        for key, peer in self.peers.items():
            if key in players:
                players[key].spare_color = peer.record.color
        for _ in range(_TICKS_PER_ROUND):
            effects = self.board.tick({key: self.peers[key].commands.command() for key in players})
            for peer in self.peers.values():
                peer.effects += effects
            if time.monotonic() > deadline:
                break
        for peer in self.peers.values():
            if self.board.pause_reason:
                peer.notify(self.board.pause_reason)
            if peer.is_overdue:
                peer.disconnect(Goodbye(message=_TOO_SLOW, retry=True))
        self.board.pause_reason = self._state = None

    def state(self) -> State:
        """Returns the state that all peers share, cached until it changes."""
        if self._state is None:
            board, peers = self.board, sorted(self.peers.items())
            if time.monotonic() >= self._places_due:
                self._places_due = time.monotonic() + _PLACES_EVERY
                places = ((key, peer.position(board)) for key, peer in peers)
                self._places = tuple(
                    (key, *messages.within_reach((round(x, 0), round(y, 0)))) for key, (x, y) in places
                )
            # Keeping the same object lets each peer's update skip comparing it.
            if (members := tuple(peer.record.member() for _, peer in peers)) != self._members:
                self._members = members
            about_players = {
                "link": self.link.public,
                "players": self._members,
                "rights": tuple(self.room.rights),
                "places": self._places,
                "figures": tuple(board.player_state(key, peer.commands.pointer) for key, peer in peers),
            }
            self._state = board.state().model_copy(update=about_players)
        return self._state

    def saved_room(self) -> Room:
        self.room.is_running, self.room.speed = self.board.is_running, self.board.speed
        return self.room.model_copy(deep=True)

    # Requests

    def handle(self, peer: Peer, request: messages.Request) -> None:
        """Carries out a request. If it cannot be met, the peer gets a notice and stays connected."""
        if peer.closed.done():
            return
        if isinstance(request, messages.Seen):
            peer.acknowledge()
            return
        try:
            self._handle(peer, request)
        except LifewakeError as error:
            peer.notify(str(error))

    def _handle(self, peer: Peer, request: messages.Request) -> None:
        record = peer.record
        if isinstance(request, messages.SetView):
            peer.view = request.view
        elif isinstance(request, messages.SendCommand):
            # Focus slows the board, and a plan made in it stops the board.
            peer.commands.take(request, may_focus=record.may(Right.PAUSE))
        elif isinstance(request, messages.Paint):
            peer.done, edit, self._state = request.number, request.as_edit(), None
            peer.charge_for(edit)
            _check_reach(np.abs(edit.cells[edit.colors != DEAD]).max(initial=0))
            self.board.world.apply(edit)
        elif isinstance(request, messages.PlaceCharacter):
            if request.at:
                _check_reach(max(map(abs, self.board.world.lattice.coordinates_of(request.at))))
            peer.commands.forget_presses()
            self.board.place_character(record.id, request.at)
        elif isinstance(request, messages.Profile):
            record.rename(request.name or "")
            record.color = request.color or record.color
        elif isinstance(request, messages.Control):
            if not record.may(right := RIGHT_TO[type(request)]):
                raise LifewakeError(right.refusal)
            self._state = None
            self.board.handle(request)
            self._announce(peer, request)
        elif isinstance(request, messages.HostRequest):
            if not record.is_host:
                raise LifewakeError("Only the host can do that.")
            self._handle_host_request(request)

    def _announce(self, sender: Peer, request: messages.Control) -> None:
        """Tells the other players who cleared the board or changed its rule."""
        if isinstance(request, messages.ClearBoard | messages.SetRule):
            rule = self.board.state().rule
            name = rule.name or rule.text
            action = "cleared the board" if request.type == "clear" else f"changed the rule to {name}"
            for peer in self.peers.values():
                if peer is not sender:
                    peer.notify(f"{sender.record.name} {action}.")

    def _handle_host_request(self, request: messages.HostRequest) -> None:
        if isinstance(request, messages.Allow):
            self.room.allow(request)
            for peer in self.peers.values():
                if not peer.record.may(Right.PAUSE):
                    peer.commands.lose_focus()
        elif isinstance(request, messages.Relink):
            self.room.token = new_secret()
        elif record := next((record for record in self.room.seats if record.id == request.player), None):
            if record.is_host:
                raise LifewakeError("A host cannot be removed.")
            record.is_removed = True
            if removed := self.peers.get(record.id):
                removed.disconnect(Goodbye(message=REMOVED))


def _check_reach(coordinate: float) -> None:
    if coordinate > limits.FARTHEST_BIRTH:
        raise LifewakeError(f"That is too near the board's edge. Keep within ±{limits.FARTHEST_BIRTH:,}.")
