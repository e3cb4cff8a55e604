"""The desktop's connection to a shared board."""

import asyncio
import hashlib
import os
import platform
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from http import HTTPStatus

import aiohttp

from game.errors import LifewakeError
from game.net.protocol import limits
from game.net.protocol.links import WRONG_LINK, Link, parse_link
from game.net.protocol.messages import (
    ANSWER,
    PROTOCOL,
    Goodbye,
    Hello,
    Profile,
    Request,
    Seen,
    SetView,
    View,
    Welcome,
)
from game.net.protocol.updates import ClientState, EffectInfo, Member, read_update
from game.resources import data_folder

_CONNECTING_TIME = 6.0
_FIRST_WAIT, _LONGEST_WAIT = 0.2, 3.0
_LARGEST_UPDATE = 16 * 2**20
_MOST_KEPT = 200  # effects or notices that nobody has taken
_SEEN = Seen().model_dump_json()


def this_device() -> str:
    """Tells a server that two visits are by one player, and nothing else about them."""
    return hashlib.sha256(os.fsencode(f"{platform.node()} {data_folder()}")).hexdigest()[:20]


class ConnectionStatus(Enum):
    """The state of a client's connection. It rejoins after one that had worked is lost."""

    JOINING = auto()
    JOINED = auto()
    REJOINING = auto()
    ENDED = auto()


class Client:
    """A connection that runs on its own thread and reconnects by itself. No method but `run` waits.

    `latest`, which the server sent last, is replaced whole and never changed, so any thread may read it.
    """

    def __init__(self, link: Link, name: str = "", seat: str = "", device: str = "") -> None:
        self.link, self.seat, self._device = link, seat, device
        self.status = ConnectionStatus.JOINING
        self.error = ""  # why it ended, or why it is rejoining
        self.player = 0
        self.connections = 0  # the connections made so far
        self.latest = ClientState()
        self.effects: deque[EffectInfo] = deque(maxlen=_MOST_KEPT)
        self.notices: deque[str] = deque(maxlen=_MOST_KEPT)
        self.on_update: Callable[[bytes], object] = lambda _data: None
        self._name, self._view = name[:1000].encode(errors="replace").decode(), View()
        self._outbox: asyncio.Queue[str] = asyncio.Queue()
        self._task: asyncio.Task[None] | None = None
        self._is_closed = False

    @property
    def me(self) -> Member | None:
        return next((each for each in self.latest.state.players if each.id == self.player), None)

    @property
    def is_host(self) -> bool:
        return bool(self.link.host_key)

    def start(self) -> None:
        threading.Thread(target=lambda: asyncio.run(self.run()), name="client", daemon=True).start()

    def close(self, error: str = "") -> None:
        self._is_closed, self.error = True, error
        if task := self._task:
            self._soon(task.cancel)

    def send(self, request: Request) -> None:
        """Sends a request. With no connection it is dropped, since the board will have moved on."""
        if self.status is ConnectionStatus.JOINED:
            self._post(request)

    def rename(self, name: str) -> None:
        """Changes the player's name, now or else when the connection is back."""
        self._name = name[:1000].encode(errors="replace").decode()
        self.send(Profile(name=self._name))

    def look(self, view: View) -> None:
        self._view = view
        self._post(SetView(view=view))

    def _post(self, request: Request) -> None:
        self._soon(lambda: self._outbox.put_nowait(request.model_dump_json()))

    def _soon(self, action: Callable[[], object]) -> None:
        if task := self._task:
            with suppress(RuntimeError):  # The loop has ended.
                task.get_loop().call_soon_threadsafe(action)

    async def run(self) -> None:
        self._task, wait = asyncio.current_task(), _FIRST_WAIT
        try:
            async with aiohttp.ClientSession() as session:
                while not self._is_closed:
                    goodbye = await self._try_connection(session)
                    self.error = goodbye.message
                    if not (goodbye.retry and self.connections):
                        break
                    has_worked = self.status is ConnectionStatus.JOINED
                    wait = _FIRST_WAIT if has_worked else min(2 * wait, _LONGEST_WAIT)
                    self.status = ConnectionStatus.REJOINING
                    await asyncio.sleep(wait)
        except asyncio.CancelledError:
            pass
        finally:
            self.status = ConnectionStatus.ENDED

    async def _try_connection(self, session: aiohttp.ClientSession) -> Goodbye:
        machine = self.link.machine
        try:
            async with asyncio.timeout(_CONNECTING_TIME):
                socket = await session.ws_connect(f"{self.link.public}socket", max_msg_size=_LARGEST_UPDATE)
            try:
                return await self._exchange_messages(socket)
            finally:
                with suppress(TimeoutError):
                    await asyncio.wait_for(socket.close(), _FIRST_WAIT)
        except aiohttp.WSServerHandshakeError as error:
            if error.status == HTTPStatus.FORBIDDEN:
                return Goodbye(message=WRONG_LINK)
            return Goodbye(message=f"{machine} has no board open (HTTP {error.status}).", retry=True)
        except aiohttp.ClientSSLError:
            return Goodbye(message=f"No secure connection could be made to {machine}. Check its certificate.")
        except (aiohttp.ClientError, OSError):
            advice = "Check that the host is sharing, and that you are on the same network."
            return Goodbye(message=f"Nothing answers at {machine}. {advice}", retry=True)
        except (ValueError, LifewakeError):
            message = f"What answers at {machine} is not a board that this Lifewake understands."
            return Goodbye(message=message)

    async def _exchange_messages(self, socket: aiohttp.ClientWebSocketResponse) -> Goodbye:
        name = self._name or (self.me.name if self.me else "")
        hello = Hello(name=name, seat=self.seat, host=self.link.host_key, device=self._device, resume=True)
        await socket.send_str(hello.model_dump_json())
        self._outbox = asyncio.Queue()
        self._outbox.put_nowait(SetView(view=self._view).model_dump_json())
        sender, latest = asyncio.create_task(self._send_outbox(socket)), ClientState()
        try:
            while True:
                message = await socket.receive(limits.PATIENCE)
                if message.type is aiohttp.WSMsgType.BINARY:
                    latest = self._receive_update(latest, message.data)
                elif message.type is not aiohttp.WSMsgType.TEXT:
                    return Goodbye(message="The connection was lost.", retry=True)
                elif isinstance(answer := ANSWER.validate_json(message.data), Goodbye):
                    return answer
                else:
                    self._accept_welcome(answer)
        finally:
            sender.cancel()

    async def _send_outbox(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        with suppress(ConnectionError):  # `_exchange_messages` finds that out too.
            while True:
                await socket.send_str(await self._outbox.get())

    def _accept_welcome(self, welcome: Welcome) -> None:
        if welcome.protocol != PROTOCOL:
            raise ValueError("another protocol")
        self.player, self.seat = welcome.player, welcome.seat

    def _receive_update(self, before: ClientState, data: bytes) -> ClientState:
        latest, news = read_update(before, data)
        if latest.state.link != before.state.link:
            self.link = self.link._replace(token=parse_link(latest.state.link).token)
        self.latest = latest
        self.effects += news.effects
        self.notices += news.notices
        if self.status is not ConnectionStatus.JOINED:
            self.status, self.connections = ConnectionStatus.JOINED, self.connections + 1
        self._outbox.put_nowait(_SEEN)
        self.on_update(data)
        return latest
