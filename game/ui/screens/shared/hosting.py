"""Sharing the sandbox's board. It goes to a server in this process, and comes back when that stops."""

import threading
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from game.jobs import in_thread
from game.modes.sandbox.session import SPEEDS
from game.store import autosave
from game.store.visits import last_visit
from game.ui.render.camera import Camera
from game.ui.widgets.dialog import Choice, Dialog

if TYPE_CHECKING:
    from game.ui.screens.sandbox.screen import SandboxScreen

# The same port each time keeps the link the same. `lifewake serve` has the one before these.
PORTS = (*range(8643, 8648), 0)
_EXPLANATION = (
    "Friends join with a link or a QR code, in Lifewake or in any browser. "
    "For phones and other computers, share on your local network. "
    "Anyone there who has the link can draw, and the connection is not encrypted."
)


def ask_to_host(home: "SandboxScreen") -> None:
    def host(is_on_lan: bool) -> None:
        home.work("Starting", in_thread(partial(_prepare, is_on_lan)), partial(_start, home))

    choices = [
        Choice("This computer only", partial(host, False)),
        Choice("Local network", partial(host, True)),
        Choice("Cancel", home.close_dialog),
    ]
    home.show_dialog(Dialog("Share this board", choices, home.close_dialog, _EXPLANATION, width=600))


def _prepare(is_on_lan: bool) -> list[str]:
    """The slow part, which leaves nothing running if it is cancelled. Returns the addresses to listen on."""
    from game.net.server.addresses import local_addresses
    from game.net.server.shared_world import warm_up

    for module in ("game.net.server.server", "game.ui.screens.shared.screen"):
        import_module(module)
    warm_up()
    return local_addresses() if is_on_lan else []


def _start(home: "SandboxScreen", addresses: list[str]) -> None:
    from game.net.client.client import Client
    from game.ui.screens.shared.screen import SharedScreen

    hosting = Hosting(home, addresses)
    client = Client(hosting.server.own_link, last_visit(home.window.notices.add).name)
    client.start()
    home.window.show(lambda: SharedScreen(home.window, client, hosting))


class Hosting:
    def __init__(self, home: "SandboxScreen", addresses: list[str]) -> None:
        from game.net.protocol import limits
        from game.net.server.addresses import listen, port_of
        from game.net.server.saves import Saves
        from game.net.server.server import Server

        self.home, self.has_ended = home, False
        sandbox, sockets = home.sandbox, listen(PORTS, addresses)
        sandbox.stop_traveling()
        # After a crash, the sandbox offers this save like one of its own.
        saves = Saves(port_of(sockets), autosave.new_path())
        room = saves.read_room()
        room.is_running, room.speed = sandbox.is_running, min(sandbox.speed, limits.FASTEST)
        self.server = Server(sandbox.snapshot(), room, sockets, saves)
        self.server.start()

    def end(self, camera: Camera, speed: int) -> threading.Thread:
        """The board is back when this returns. The thread is still saying goodbye to the guests."""
        from game.net.protocol.messages import Goodbye

        home, self.has_ended = self.home, True
        home.open(self.server.stop(Goodbye(message="The host has stopped sharing this board.")))
        home.sandbox.set_speed(min(SPEEDS, key=lambda each: abs(each - speed)))
        copy_view(camera, home.view.camera)
        farewell = threading.Thread(target=self._finish, args=(home.files.autosaver.save_soon(),))
        farewell.start()
        return farewell

    def _finish(self, is_saved_at_home: Callable[[], bool]) -> None:
        self.server.wait()
        if is_saved_at_home():
            autosave.put_away(self.server.saves.board_path)


def copy_view(source: Camera, camera: Camera) -> None:
    camera.look_at(source.lattice)
    camera.center = source.center
    camera.jump_to(source.zoom)
