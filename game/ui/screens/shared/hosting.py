"""Sharing the sandbox's board. It goes to a server in this process, and comes back when that stops.

The server's modules are slow to import, so that waits until someone hosts.
"""

import threading
from collections.abc import Callable
from typing import NamedTuple

from game.life.grid import DEFAULT_ENGINE
from game.modes.sandbox.history import OpenBoard
from game.modes.sandbox.local_session import LocalSession
from game.modes.sandbox.session import SPEEDS
from game.store import autosave
from game.ui.render.camera import Camera
from game.ui.widgets.widgets import Action

# The same port each time keeps the link the same. `lifewake serve` has the one before these.
PORTS = (*range(8643, 8648), 0)


class HomeBoard(NamedTuple):
    """The sandbox that a hosted board comes from, and goes back to."""

    session: LocalSession
    camera: Camera
    open: OpenBoard
    save_soon: Callable[[], Callable[[], bool]]  # starts an autosave; its result waits for it
    show: Action


class Hosting:
    """A server that is running with the sandbox's board."""

    def __init__(self, home: HomeBoard, addresses: list[str]) -> None:
        from game.net.protocol import limits
        from game.net.server.addresses import listen, port_of
        from game.net.server.room import Saves
        from game.net.server.server import Server

        self.home, self.has_ended = home, False
        session, sockets = home.session, listen(PORTS, addresses)
        session.stop_traveling()
        # After a crash, the sandbox offers this save like one of its own.
        saves = Saves(port_of(sockets), autosave.new_path())
        room = saves.read_room()
        room.is_running, room.speed = session.is_running, min(session.speed, limits.FASTEST)
        board = session.snapshot()
        board.grid.use_engine(DEFAULT_ENGINE)  # Guests bring colors of their own.
        self.server = Server(board, room, sockets, saves)
        self.server.start()

    def lend_view(self, camera: Camera) -> None:
        """Points a camera where the sandbox's was pointing."""
        _copy_view(self.home.camera, camera)

    def end(self, camera: Camera, speed: int) -> threading.Thread:
        """Gives the board back to the sandbox. Returns a thread that is still disconnecting the guests."""
        from game.net.protocol.messages import Goodbye

        home, self.has_ended = self.home, True
        home.open(self.server.stop(Goodbye(message="The host has stopped sharing this board.")))
        home.session.set_speed(min(SPEEDS, key=lambda each: abs(each - speed)))
        _copy_view(camera, home.camera)
        closing = threading.Thread(target=self._finish, args=(home.save_soon(),))
        closing.start()
        return closing

    def _finish(self, is_saved_at_home: Callable[[], bool]) -> None:
        self.server.wait()
        if is_saved_at_home():
            autosave.dismiss(self.server.saves.board_path)


def _copy_view(source: Camera, camera: Camera) -> None:
    camera.look_at(source.lattice)
    camera.center = source.center
    camera.jump_to(source.zoom)
