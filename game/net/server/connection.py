"""One client's WebSocket at the server, from hello to goodbye. Nothing here ever waits for another client."""

import asyncio
import time
from contextlib import suppress

from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from game.net.protocol import limits
from game.net.protocol.links import is_same_secret
from game.net.protocol.messages import DismissalError, Goodbye, Welcome, read_hello, read_request
from game.net.server.dispatcher import Dispatcher
from game.net.server.peer import Peer

_FAREWELL_TIME = 1.0


async def converse(request: web.Request, table: Dispatcher) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(max_msg_size=limits.LARGEST_MESSAGE, compress=False, autoping=False)
    await socket.prepare(request)
    goodbye: Goodbye | None = None
    try:
        async with asyncio.timeout(limits.PATIENCE):
            hello = read_hello(await _next_text(socket))
        if not is_same_secret(request.match_info["token"], table.room.token):
            raise DismissalError("The host has changed the link.")
        goodbye = await _attend(socket, table, table.admit(hello))
    except DismissalError as error:
        goodbye = error.goodbye
    except (TimeoutError, ConnectionError):
        pass
    with suppress(TimeoutError, ConnectionError):
        async with asyncio.timeout(_FAREWELL_TIME):
            if goodbye:
                await socket.send_str(goodbye.model_dump_json())
            await socket.close(code=WSCloseCode.OK)
            return socket
    if request.transport:
        request.transport.abort()  # It has stopped reading, and what waits for it must not be kept.
    return socket


async def _attend(socket: web.WebSocketResponse, table: Dispatcher, guest: Peer) -> Goodbye | None:
    def ended(task: asyncio.Task[None]) -> None:
        error = None if task.cancelled() else task.exception()
        guest.dismiss(error.goodbye if isinstance(error, DismissalError) else None)
        if error and not isinstance(error, DismissalError | ConnectionError | TimeoutError):
            raise error  # A bug: the loop logs it, and the other clients play on.

    tasks = [asyncio.create_task(work(socket, table, guest)) for work in (_speak, _listen)]
    for task in tasks:
        task.add_done_callback(ended)
    try:
        return await asyncio.shield(guest.leaving)
    finally:
        for task in tasks:
            task.cancel()
        table.release(guest)
        await asyncio.wait(tasks)


async def _speak(socket: web.WebSocketResponse, table: Dispatcher, guest: Peer) -> None:
    await socket.send_str(Welcome(player=guest.seat.id, seat=guest.seat.key).model_dump_json())
    while True:
        await guest.news_came.wait()
        guest.news_came.clear()
        if guest.is_ready and not guest.leaving.done():
            state, began, cpu_before = table.state(), time.monotonic(), time.thread_time()
            update = guest.update(table.board, state)
            # The first counts other programs' time too, and the second is coarse on Windows.
            cost = min(time.monotonic() - began, time.thread_time() - cpu_before)
            guest.rests_until = began + min(cost * len(table.guests), limits.HEARTBEAT)
            if update:
                async with asyncio.timeout(limits.PATIENCE):
                    await socket.send_bytes(update)


async def _listen(socket: web.WebSocketResponse, table: Dispatcher, guest: Peer) -> None:
    allowance = limits.TokenBucket(limits.MESSAGE_RATE, limits.MESSAGE_BURST)
    while True:
        text = await _next_text(socket, allowance)
        table.obey(guest, read_request(text))


async def _next_text(socket: web.WebSocketResponse, allowance: limits.TokenBucket | None = None) -> str:
    """A client that talks too fast is read more slowly. Even a pause of 0 gives the others their turn."""
    while True:
        message: WSMessage = await socket.receive()
        if message.type is WSMsgType.BINARY:
            raise DismissalError("A client's messages must be text.")
        if message.type not in (WSMsgType.TEXT, WSMsgType.PING, WSMsgType.PONG):
            raise ConnectionResetError
        size = 1 + len(message.data) // limits.BYTES_PER_MESSAGE
        await asyncio.sleep(allowance.borrow(size) if allowance else 0)
        if message.type is WSMsgType.TEXT:
            return str(message.data)
        if message.type is WSMsgType.PING:
            await socket.pong(message.data)
