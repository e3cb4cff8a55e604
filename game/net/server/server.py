"""The server's thread, with its clock and its periodic saves."""

import asyncio
import logging
import socket
import threading
import time
from concurrent.futures import Future
from contextlib import suppress

from aiohttp import web
from aiohttp.http import HttpProcessingError

from game.modes.sandbox.history import Snapshot
from game.net.protocol import limits
from game.net.protocol.links import Link
from game.net.protocol.messages import Goodbye
from game.net.server.addresses import LOOPBACK, port_of
from game.net.server.dispatcher import Dispatcher
from game.net.server.http import application
from game.net.server.room import Room, Saves
from game.store import error_log
from game.store.saved_file import save_waiting

_SAVE_EVERY = 5.0  # seconds
_SAVING_SHARE = 0.1  # of the time; a huge board is saved less often
_ROOM_SAVE_EVERY = 0.5
_UPDATE_TIME = 1 / limits.UPDATES_PER_SECOND
_LONGEST_CATCH_UP = 1.0  # After a longer stall the board carries on from where it was.
_LONGEST_STEPPING = 0.1  # between updates
_SHUTDOWN_TIME = 2.0

# A client's malformed HTTP or dropped connection is not worth logging.
_LOG = logging.getLogger(__name__)
_CLIENT_ERRORS = HttpProcessingError, ConnectionError
_LOG.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], _CLIENT_ERRORS)))


class Server:
    """A shared board's web server and clock, on a thread of its own. No other thread touches its world."""

    def __init__(self, start: Snapshot, room: Room, sockets: list[socket.socket], saves: Saves) -> None:
        """`sockets` come from `addresses.listen`."""
        self.saves, self._sockets = saves, sockets
        self.port = port_of(sockets)
        self.addresses = [str(each.getsockname()[0]) for each in sockets[1:] or sockets]
        self._dispatcher = Dispatcher(start, room, self.addresses[0], self.port)
        self._goodbye: Goodbye | None = None
        self._last_board: Future[Snapshot] = Future()
        self._thread = threading.Thread(target=self._run, name="server")
        self._saved_room: Room | None = None
        self._saved_version: object = None
        self._board_due = 0.0

    @property
    def link(self) -> Link:
        """The link for other devices. As `str` it also has the host's key."""
        return self._dispatcher.link

    @property
    def own_link(self) -> Link:
        return Link.at(LOOPBACK, self.port, self.link.token, self.link.host_key)

    @property
    def is_serving(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> None:
        self._thread.start()

    def stop(self, goodbye: Goodbye) -> Snapshot:
        """Stops serving, and returns the board once the port is free. `wait` waits for the last save."""
        self._goodbye = goodbye
        return self._last_board.result()

    def wait(self) -> None:
        self._thread.join()

    def _run(self) -> None:
        try:
            asyncio.run(self._serve())
        except Exception as error:  # On the way here the board was saved.
            self.saves.notices.append(error_log.describe(error, error_log.write(error)))
        finally:
            if not self._last_board.done():
                self._last_board.set_result(self._dispatcher.home.snapshot())

    async def _serve(self) -> None:
        dispatcher = self._dispatcher
        runner = web.AppRunner(
            application(dispatcher),
            logger=_LOG,
            access_log=None,
            keepalive_timeout=limits.PATIENCE,
            shutdown_timeout=_SHUTDOWN_TIME,
        )
        await runner.setup()
        sites = [web.SockSite(runner, each) for each in self._sockets]
        for site in sites:
            await site.start()
        has_stopped = asyncio.Event()
        saver = asyncio.create_task(self._keep_saving(has_stopped))
        try:
            await self._run_clock()
        finally:
            for peer in dispatcher.peers.values():
                peer.disconnect(self._goodbye)
            for site in sites:
                await site.stop()
            self._last_board.set_result(dispatcher.home.snapshot())
            has_stopped.set()
            await saver
            await runner.cleanup()

    async def _run_clock(self) -> None:
        """Runs ticks in real time. A busy server skips updates before it skips ticks."""
        dispatcher, due = self._dispatcher, time.monotonic()
        while self._goodbye is None:
            began = time.monotonic()
            due, deadline = max(due, began - _LONGEST_CATCH_UP), began + _LONGEST_STEPPING
            while due <= began and time.monotonic() < deadline:
                dispatcher.run_ticks(deadline)
                due += _UPDATE_TIME
            for peer in dispatcher.peers.values():
                peer.update_due.set()
            await asyncio.sleep(0)  # The updates are sent now.
            # A server that cannot keep up still leaves a fifth of the time for messages.
            await asyncio.sleep(max(due - time.monotonic(), (time.monotonic() - began) / 4))

    async def _keep_saving(self, has_stopped: asyncio.Event) -> None:
        while not has_stopped.is_set():
            await self._save()
            with suppress(MemoryError):  # It is tried again, and the saves must go on.
                await self._dispatcher.history.pack()
            with suppress(TimeoutError):
                await asyncio.wait_for(has_stopped.wait(), _ROOM_SAVE_EVERY)
        self._board_due = 0
        await self._save()

    async def _save(self) -> None:
        board = self._dispatcher.home
        if (room := self._dispatcher.saved_room()) != self._saved_room:
            await asyncio.to_thread(self.saves.write_room, room)
            self._saved_room = room
        await asyncio.to_thread(save_waiting)
        began, version = time.monotonic(), board.version
        if began >= self._board_due and version != self._saved_version:
            is_saved = await asyncio.to_thread(self.saves.write_board, board.snapshot())
            self._saved_version = version if is_saved else None
            self._board_due = began + max(_SAVE_EVERY, (time.monotonic() - began) / _SAVING_SHARE)
