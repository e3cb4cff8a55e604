"""The way from the sandbox to a board that it hosts. The network's modules are imported behind a dialog."""

from functools import partial
from importlib import import_module

from game.jobs import in_thread
from game.store.visits import last_visit
from game.ui.app.services import Services
from game.ui.board_editor.dialogs import Dialogs
from game.ui.screens.shared.hosting import HomeBoard, Hosting
from game.ui.widgets.dialog import Choice

_EXPLANATION = (
    "Friends join with a link or a QR code, in Lifewake or in any browser. "
    "For phones and other computers, share on your local network. "
    "Anyone there who has the link can draw, and the connection is not encrypted."
)


def ask_to_host(app: Services, dialogs: Dialogs, home: HomeBoard) -> None:
    def host(is_on_lan: bool) -> None:
        dialogs.work("Starting", in_thread(partial(_prepare, is_on_lan)), partial(_start, app, home))

    choices = Choice("This computer only", partial(host, False)), Choice("Local network", partial(host, True))
    dialogs.ask("Share this board", _EXPLANATION, *choices, width=600)


def _prepare(is_on_lan: bool) -> list[str]:
    """Does the slow part, which leaves nothing running if it is cancelled. Returns where to listen."""
    from game.net.server.addresses import local_addresses
    from game.net.server.shared_world import warm_up

    for module in ("game.net.server.server", "game.ui.screens.shared.screen"):
        import_module(module)
    warm_up()
    return local_addresses() if is_on_lan else []


def _start(app: Services, home: HomeBoard, addresses: list[str]) -> None:
    from game.net.client.client import Client, this_device
    from game.ui.screens.shared.screen import SharedScreen

    hosting = Hosting(home, addresses)
    client = Client(hosting.server.own_link, last_visit(app.notices.add).name, device=this_device())
    client.start()
    app.navigation.show(lambda: SharedScreen(app, client, hosting))
