"""Keeps random input inside one folder, and away from every socket but those that it opened itself."""

import os
from pathlib import Path

from game import LifewakeError


def fence_files(monkeypatch, folder):
    """The picker is the only place where a player names a path."""
    from game.ui.board_editor.file_picker import Picker

    show, accept = Picker._show, Picker._accept

    def is_inside(path):
        return Path(os.path.realpath(path)).is_relative_to(folder.resolve())

    def accept_inside(picker):
        if is_inside(picker._folder / os.path.expanduser(picker.field.text.strip())):  # noqa: PTH111
            accept(picker)

    monkeypatch.chdir(folder)
    monkeypatch.setattr(
        Picker, "_show", lambda picker, path: show(picker, path if is_inside(path) else folder)
    )
    monkeypatch.setattr(Picker, "_accept", accept_inside)


def fence_network(monkeypatch):
    """The machine seems to be on no network, and a link leads nowhere unless it is to a server of ours."""
    from game.net.client.client import Client
    from game.net.protocol.messages import Goodbye
    from game.net.server import addresses
    from game.ui.screens.shared import hosting

    listen_at, try_visit, ours = addresses._listen_at, Client._try_connection, {}

    def no_network():
        raise LifewakeError("This computer is on no local network.")

    def listen_on_loopback(_port, others):
        assert not others
        sockets = listen_at(0, ())
        ours[f"http://{addresses.LOOPBACK}:{addresses.port_of(sockets)}"] = sockets[0]
        return sockets

    async def visit_only_ours(client, session):
        if client.link.base in ours and ours[client.link.base].fileno() >= 0:
            return await try_visit(client, session)
        return Goodbye(message="Nothing answers.")

    monkeypatch.setattr(addresses, "local_addresses", no_network)
    monkeypatch.setattr(addresses, "_listen_at", listen_on_loopback)
    monkeypatch.setattr(hosting, "PORTS", (0,))
    monkeypatch.setattr(Client, "_try_connection", visit_only_ours)
