"""Serves one client's WebSocket from hello to goodbye. It never waits for another client."""

import asyncio
import time
from contextlib import suppress

from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from game.net.protocol import limits
from game.net.protocol.links import is_same_secret
from game.net.protocol.messages import DisconnectError, Goodbye, Welcome, read_hello, read_request
from game.net.server.dispatcher import Dispatcher
from game.net.server.peer import Peer

_GOODBYE_TIME = 1.0


async def serve_socket(request: web.Request, dispatcher: Dispatcher) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(max_msg_size=limits.LARGEST_MESSAGE, compress=False, autoping=False)
    await socket.prepare(request)
    goodbye: Goodbye | None = None
    try:
        async with asyncio.timeout(limits.PATIENCE):
            hello = read_hello(await _next_text(socket))
        if not is_same_secret(request.match_info["token"], dispatcher.room.token):
            raise DisconnectError("The host has changed the link.")
        goodbye = await _run_peer(socket, dispatcher, dispatcher.admit(hello))
    except DisconnectError as error:
        goodbye = error.goodbye
    except (TimeoutError, ConnectionError):
        pass
    with suppress(TimeoutError, ConnectionError):
        async with asyncio.timeout(_GOODBYE_TIME):
            if goodbye:
                await socket.send_str(goodbye.model_dump_json())
            await socket.close(code=WSCloseCode.OK)
            return socket
    if request.transport:
        request.transport.abort()  # It has stopped reading, so drop what is buffered for it.
    return socket


async def _run_peer(socket: web.WebSocketResponse, dispatcher: Dispatcher, peer: Peer) -> Goodbye | None:
    def ended(task: asyncio.Task[None]) -> None:
        error = None if task.cancelled() else task.exception()
        peer.disconnect(error.goodbye if isinstance(error, DisconnectError) else None)
        if error and not isinstance(error, DisconnectError | ConnectionError | TimeoutError):
            raise error  # A bug: the loop logs it, and the other clients play on.

    tasks = [asyncio.create_task(work(socket, dispatcher, peer)) for work in (_send_updates, _read_requests)]
    for task in tasks:
        task.add_done_callback(ended)
    try:
        return await asyncio.shield(peer.closed)
    finally:
        for task in tasks:
            task.cancel()
        dispatcher.remove(peer)
        await asyncio.wait(tasks)


async def _send_updates(socket: web.WebSocketResponse, dispatcher: Dispatcher, peer: Peer) -> None:
    await socket.send_str(Welcome(player=peer.record.id, seat=peer.record.key).model_dump_json())
    while True:
        await peer.update_due.wait()
        peer.update_due.clear()
        if peer.is_ready and not peer.closed.done():
            state, began, cpu_before = dispatcher.state(), time.monotonic(), time.thread_time()
            update = peer.update(dispatcher.board, state)
            # The first counts other programs' time too, and the second is coarse on Windows.
            cost = min(time.monotonic() - began, time.thread_time() - cpu_before)
            peer.next_update_at = began + min(cost * len(dispatcher.peers), limits.HEARTBEAT)
            if update:
                async with asyncio.timeout(limits.PATIENCE):
                    await socket.send_bytes(update)


async def _read_requests(socket: web.WebSocketResponse, dispatcher: Dispatcher, peer: Peer) -> None:
    rate_limit = limits.TokenBucket(limits.MESSAGE_RATE, limits.MESSAGE_BURST)
    while True:
        text = await _next_text(socket, rate_limit)
        dispatcher.handle(peer, read_request(text))


async def _next_text(socket: web.WebSocketResponse, rate_limit: limits.TokenBucket | None = None) -> str:
    """Waits for a text message, longer if the client sends too fast. It always yields to other tasks."""
    while True:
        message: WSMessage = await socket.receive()
        if message.type is WSMsgType.BINARY:
            raise DisconnectError("A client's messages must be text.")
        if message.type not in (WSMsgType.TEXT, WSMsgType.PING, WSMsgType.PONG):
            raise ConnectionResetError
        size = 1 + len(message.data) // limits.BYTES_PER_MESSAGE
        await asyncio.sleep(rate_limit.borrow(size) if rate_limit else 0)
        if message.type is WSMsgType.TEXT:
            return str(message.data)
        if message.type is WSMsgType.PING:
            await socket.pong(message.data)
