"""The server's logic with no networking: admits players, carries out their requests, and runs ticks."""

import time

import numpy as np

from game.errors import LifewakeError
from game.life.color.codes import DEAD
from game.modes.sandbox.history import Snapshot
from game.net.protocol import limits, messages
from game.net.protocol.links import Link, new_secret
from game.net.protocol.messages import HOST_ONLY, RIGHT_TO, Goodbye, Right
from game.net.protocol.updates import EffectInfo, Member, Score, State
from game.net.server.history import History
from game.net.server.landmarks import Landmarks
from game.net.server.peer import Peer
from game.net.server.room import REMOVED, PlayerRecord, Room
from game.net.server.round import Round
from game.net.server.shared_world import SharedWorld
from game.sim.ticks import TICKS_PER_SECOND, clock_time

_TICKS_PER_UPDATE = TICKS_PER_SECOND // limits.UPDATES_PER_SECOND
_PLACES_EVERY = 1.0
_REPLACED = "You have joined this board in another window."
_ROUND_BEGINS = "A round begins. Loop the bright, changing cells, but do not touch them."
_LIKE_THE_HOST = "That name could be mistaken for the host's. Please choose another."
_TOO_SLOW = "The connection is too slow for this board."


class Dispatcher:
    """The server's logic: it admits players, runs the board, and carries out or refuses each request."""

    def __init__(self, start: Snapshot, room: Room, address: str, port: int) -> None:
        self.home = SharedWorld(start, room.is_running, room.speed)  # the board that is saved
        self.board = self.home  # the board that is played, which may be a round
        self.history = History(self.home)
        self.room = room
        self.peers: dict[int, Peer] = {}
        self._address, self._port = address, port
        self._state: State | None = None
        self._places: tuple[tuple[int, float, float], ...] = ()
        self._places_due = 0.0
        self._members: tuple[Member, ...] = ()
        self._ranking: tuple[Score, ...] = ()
        self._landmarks = Landmarks()

    @property
    def link(self) -> Link:
        return Link.at(self._address, self._port, self.room.token, self.room.host_key)

    def admit(self, hello: messages.Hello) -> Peer:
        """Adds a peer. A returning player replaces their old connection, which may not have timed out."""
        known = {each.key for each in self.room.seats}
        record = self.room.admit(hello, self.peers)
        if old := self.peers.get(record.id):
            old.disconnect(Goodbye(message=_REPLACED))
        peer = self.peers[record.id] = Peer(record)
        # A new tab offers its browser's last name, which may be that of a tab that is still open.
        is_returning = hello.resume and record.key in known
        is_taken = any(each.record.name == hello.name for each in self.peers.values())
        self._rename(record, "" if is_returning and is_taken and not hello.seat else hello.name)
        self._state = None
        return peer

    def remove(self, peer: Peer) -> None:
        if self.peers.get(peer.record.id) is peer:
            del self.peers[peer.record.id]
            self.board.place_character(peer.record.id, None)
            self._state = None

    # Time

    def run_ticks(self, deadline: float) -> None:
        """Runs the ticks between two updates. A board too heavy to finish by the deadline runs slow."""
        if isinstance(self.board, Round) and self.board.is_over:
            self._end_round()
        self.history.record()
        players = self.board.world.players
        for key, peer in self.peers.items():
            if key in players:
                players[key].spare_color = peer.record.color
        for _ in range(_TICKS_PER_UPDATE):
            self._show(self.board.tick({key: self.peers[key].commands.command() for key in players}))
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
                "figures": tuple(
                    board.player_state(key, peer.commands.pointer, peer.flown) for key, peer in peers
                ),
                "tally": board.tally.scores(key for key, _ in peers),
                "ranking": self._ranking,
                "history": self.history.moments,
                "time": self.history.time,
                **self._landmarks.of(board.world, (peer.last_work for _, peer in peers)),
            }
            self._state = board.state().model_copy(update=about_players)
        return self._state

    def saved_room(self) -> Room:
        self.room.is_running, self.room.speed = self.home.is_running, self.home.speed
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
        if _may_destroy(request):
            self.history.record_before_loss()
        if isinstance(request, messages.SetView):
            peer.view = request.view
        elif isinstance(request, messages.SendCommand):
            # Focus slows the board, and a plan made in it stops the board.
            peer.commands.take(request, may_focus=record.may(Right.PAUSE))
        elif isinstance(request, messages.Paint):
            self._paint(peer, request)
        elif isinstance(request, messages.PlaceCharacter):
            self._place_character(peer, request)
        elif isinstance(request, messages.Fly):
            peer.flown, peer.last_work = request.number, (time.monotonic(), peer.position(self.board))
            if peer.may_fly(request.ticks):
                self._show(self.board.fly(record, request.commands()))
        elif isinstance(request, messages.Profile):
            self._rename(record, request.name or "")
            record.color = request.color or record.color
        elif isinstance(request, messages.Control):
            if not record.may(right := RIGHT_TO[type(request)]):
                raise LifewakeError(right.refusal)
            self.board.check_open()
            self._state = None
            self.board.handle(request)
            self._announce(peer, request)
        elif isinstance(request, messages.HostRequest):
            if not record.is_host:
                raise LifewakeError(HOST_ONLY)
            self._handle_host_request(peer, request)

    def _rename(self, record: PlayerRecord, name: str) -> None:
        for refused in self.room.rename(record, name):
            if peer := self.peers.get(refused.id):
                peer.notify(_LIKE_THE_HOST)

    def _paint(self, peer: Peer, request: messages.Paint) -> None:
        peer.done, edit, self._state = request.number, request.as_edit(), None
        if request.colors:
            self.board.check_open()
            peer.charge_for(edit)
            _check_reach(np.abs(edit.cells[edit.colors != DEAD]).max(initial=0))
            self.board.world.apply(edit)
            if any(request.colors):
                self.history.note_drawing()
            peer.last_work = time.monotonic(), self.board.world.lattice.center_of(edit.cells[0].tolist())

    def _place_character(self, peer: Peer, request: messages.PlaceCharacter) -> None:
        if request.at:
            _check_reach(max(map(abs, self.board.world.lattice.coordinates_of(request.at))))
            peer.last_work = time.monotonic(), request.at
        peer.commands.forget_presses()
        if request.at and request.flies:
            self.board.take_off(peer.record, request.at)
            return
        if request.at:
            self.board.check_open()
        self.board.place_character(peer.record.id, request.at)

    def _show(self, effects: list[EffectInfo]) -> None:
        for peer in self.peers.values():
            peer.effects += effects

    def _announce(self, sender: Peer, request: messages.Control) -> None:
        """Tells the other players who cleared the board or changed its rule."""
        if isinstance(request, messages.ClearBoard | messages.SetRule):
            rule = self.board.state().rule
            name = rule.name or rule.text
            action = "cleared the board" if request.type == "clear" else f"changed the rule to {name}"
            for peer in self.peers.values():
                if peer is not sender:
                    peer.notify(f"{sender.record.name} {action}.")

    def _handle_host_request(self, host: Peer, request: messages.HostRequest) -> None:
        if isinstance(request, messages.Allow):
            self._allow(request)
        elif isinstance(request, messages.Restore):
            self._restore(host, request)
        elif isinstance(request, messages.Relink):
            self.room.token = new_secret()
        elif isinstance(request, messages.Remove):
            for record in self.room.same_person(request.player):
                if record.is_host:
                    raise LifewakeError("A host cannot be removed.")
                record.is_removed = True
                if removed := self.peers.get(record.id):
                    removed.disconnect(Goodbye(message=REMOVED))
        elif request.running and self.board is self.home:
            self._switch_to(Round(len(self.peers)), _ROUND_BEGINS)
        elif not request.running and self.board is not self.home:
            self._end_round()

    def _restore(self, host: Peer, request: messages.Restore) -> None:
        self.board.check_open()
        moment, self._state = self.history.restore(request.moment), None
        age = clock_time(self.history.time - moment.time)
        for peer in self.peers.values():
            peer.notify(f"{host.record.name} took the board back to how it was {age} ago.")

    def _allow(self, request: messages.Allow) -> None:
        right = request.right
        affected = [peer for peer in self.peers.values() if peer.record.may(right) != request.allowed]
        self.room.allow(request)
        for peer in affected:
            if peer.record.may(right) == request.allowed:
                peer.notify(f"The host {'now' if request.allowed else 'no longer'} lets you {right.action}.")
            if not peer.record.may(Right.PAUSE):
                peer.commands.lose_focus()

    def _end_round(self) -> None:
        ranking = self._ranking = self.board.tally.scores()[: limits.MOST_PLAYERS]
        winners = " and ".join(each.name for each in ranking if each.points == ranking[0].points > 0)
        self._switch_to(self.home, f"{winners[:200] or 'Nobody'} won the round.")

    def _switch_to(self, board: SharedWorld, notice: str) -> None:
        for key, peer in self.peers.items():
            self.board.place_character(key, None)
            peer.last_work = None
            peer.effects.clear()
            peer.notify(notice)
        self.board, self._state = board, None


def _may_destroy(request: messages.Request) -> bool:
    if isinstance(request, messages.Paint):
        return DEAD in request.colors
    if isinstance(request, messages.SendCommand):
        return request.cut or request.sweep or request.pulse
    return isinstance(request, messages.Fly | messages.Control)


def _check_reach(coordinate: float) -> None:
    if coordinate > limits.FARTHEST_BIRTH:
        raise LifewakeError(f"That is too near the board's edge. Keep within ±{limits.FARTHEST_BIRTH:,}.")
