"""Servers and clients on loopback, and the ways to wait for them and look at what they have."""

import asyncio
import math
import queue
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from game.life.geometry.cells import Area
from game.modes.sandbox.history import Snapshot
from game.net.client.client import Client, ConnectionStatus
from game.net.protocol.links import Link
from game.net.protocol.messages import Fly, Goodbye, Paint, PlaceCharacter, View
from game.net.server.addresses import LOOPBACK, listen, port_of
from game.net.server.room import Room, Saves
from game.net.server.server import Server
from tests.pictures import cells_in, contents, edit_of, grid_with

AROUND = Area(-40, -40, 80, 80)
BLOCK = "ww\nww"


def until(condition, seconds=60, meanwhile=lambda: None):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        meanwhile()
        time.sleep(0.01)
    return result


def run_async(coroutine):
    """Runs it on a thread of its own, since the shared browser keeps a loop on the tests' thread."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def seen_by(client):
    picture = client.latest.picture
    return contents(picture.edit_at(picture.layers[0] > 0))


def settle(client, cells=None):
    """Makes an edit, and waits until the server has dealt with it and with all that came before it."""
    number = client.latest.state.done + 1
    client.send(Paint.of(edit_of(cells or {}), number))
    until(lambda: client.latest.state.done == number)


def place_seen(client, player):
    return next((each.at for each in client.latest.state.figures if each.id == player), None)


def fly_around(client, middle):
    """Takes off, and flies a little more than a circle of radius 8."""
    client.send(PlaceCharacter(at=(middle[0], middle[1] - 8), flies=True))
    for step in range(30):
        client.send(Fly(number=step + 1, ticks=6, move=(math.cos(step / 4), math.sin(step / 4))))


class Sharing:
    """It keeps what it starts, and ends all of it."""

    def __init__(self):
        self.server = None
        self._endings = []

    def serve(self, start="", addresses=(), **room):
        """The start is a picture or a `Snapshot`, and it is paused unless told."""
        board = Snapshot(grid_with(cells_in(start))) if isinstance(start, str) else start
        return self._start(board, Room(**{"is_running": False} | room), listen([0], addresses))

    def restart(self):
        """Stops the server, and starts another from its saves."""
        self.server.stop(Goodbye(message="The server has stopped.", retry=True))
        self.server.wait()
        board, room, _ = self.server.saves.resume(None)
        self._start(board, room, listen([self.server.port]))

    def _start(self, board, room, sockets):
        saves = Saves(port_of(sockets))
        saves.read_room()  # Only a file that has been read may be written.
        self.server = Server(board, room, sockets, saves)
        self.server.start()
        self._endings += [self.server.wait, self.stop]
        return self.server

    def stop(self):
        """Returns the server's own cells."""
        return contents(self.server.stop(Goodbye(message="The end.")).grid)

    @property
    def link(self):
        return self.server.link._replace(host_key="")

    def start_client(self, link=None, name="", seat="", device=""):
        client = Client(link or self.link, name, seat, device)
        self._endings.append(client.close)
        client.start()
        return client

    def join(self, link=None, name="", view=AROUND, device=""):
        client = self.start_client(link, name, device=device)
        until(lambda: client.status is not ConnectionStatus.JOINING)
        assert client.status is ConnectionStatus.JOINED, client.error
        client.look(View.of(view))
        until(lambda: client.latest.state.view == View.of(view))
        return client

    def host(self):
        return self.join(self.server.link)

    def refusal(self, link=None, seat=""):
        client = self.start_client(link, seat=seat)
        until(lambda: client.status is not ConnectionStatus.JOINING)
        assert client.status is ConnectionStatus.ENDED
        assert not client.latest.state.link
        return client.error

    def relay(self, delay=0):
        relay = Relay(self.server.port, self.link.token, delay)
        self._endings.append(relay.close)
        return relay

    def end(self):
        while self._endings:
            self._endings.pop()()


class Relay:
    """Passes bytes between clients and a server on loopback, unless it is told to hold or to cut them.

    They take `delay` seconds each way.
    """

    def __init__(self, port, token, delay):
        (self._listener,) = listen([0])
        self.link = Link.at(LOOPBACK, port_of([self._listener]), token)
        self.flowing = threading.Event()
        self.flowing.set()
        self._port, self._delay, self._sockets = port, delay, []
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """Ends the present connections, but not one that a client opens in answer to that."""
        present, self._sockets = self._sockets, []
        for each in present:
            _end(each)

    def close(self):
        _end(self._listener)
        self.cut()
        self.flowing.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = self._listener.accept()[0], socket.create_connection((LOOPBACK, self._port))
                for end in ends:
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._sockets += ends
                for source, target in (ends, ends[::-1]):
                    on_the_way = queue.SimpleQueue()
                    for work, end in ((self._take, source), (self._pass_on, target)):
                        threading.Thread(target=work, args=(end, on_the_way), daemon=True).start()

    def _take(self, source, on_the_way):
        with suppress(OSError):
            while data := source.recv(65536):
                on_the_way.put((time.monotonic() + self._delay, data))
        on_the_way.put(None)

    def _pass_on(self, target, on_the_way):
        with suppress(OSError):
            for due, data in iter(on_the_way.get, None):
                time.sleep(max(due - time.monotonic(), 0))
                self.flowing.wait()
                target.sendall(data)
        _end(target)


def _end(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
