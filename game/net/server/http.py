"""The server's HTTP routes. Each is under the link's token, and any other request is refused."""

import asyncio
import io
import json
from functools import cache
from urllib.parse import urlsplit

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from game.formats.files import read_pattern
from game.formats.library import files_in_order
from game.life.color.codes import CODES
from game.life.color.palette import PALETTE
from game.life.rules.names import NAMED_RULES
from game.modes.sandbox.session import SPEEDS
from game.net.protocol import limits
from game.net.protocol.links import QUIET_ZONE, WRONG_LINK, is_same_secret, qr_code
from game.net.server.connection import serve_socket
from game.net.server.dispatcher import Dispatcher
from game.resources import ASSETS
from game.sim import tuning

_MOST_SOCKETS = 2 * limits.MOST_PLAYERS
_LONGEST_LINK = 500
# Named here, since on Windows `mimetypes` may call a script plain text.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Server": "Lifewake",
}


def application(dispatcher: Dispatcher) -> web.Application:
    files = {path.name: path for path in (ASSETS / "web").iterdir() if path.suffix in _TYPES}
    sockets = asyncio.Semaphore(_MOST_SOCKETS)

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not is_same_secret(request.match_info.get("token", ""), dispatcher.room.token):
            raise web.HTTPForbidden(text=WRONG_LINK)
        if not _is_own_origin(request):
            raise web.HTTPForbidden(text="A page from another site may not use this board.")
        return await handler(request)

    async def socket(request: web.Request) -> web.StreamResponse:
        if sockets.locked():
            raise web.HTTPServiceUnavailable(text="This board has too many connections.")
        async with sockets:
            return await serve_socket(request, dispatcher)

    async def file(request: web.Request) -> web.Response:
        if (path := files.get(request.match_info.get("name", "index.html"))) is None:
            raise web.HTTPNotFound
        return web.Response(body=path.read_bytes(), content_type=_TYPES[path.suffix], charset="utf-8")

    app = web.Application(middlewares=[guard])
    app.on_response_prepare.append(_add_headers)
    app.router.add_get("/{token}", _add_slash)
    app.router.add_get("/{token}/", file)
    app.router.add_get("/{token}/socket", socket)
    # These serve the page alone, and may change with it.
    app.router.add_get("/{token}/page/catalog.json", _catalog)
    app.router.add_get("/{token}/page/qr.svg", _qr)
    app.router.add_get("/{token}/page/{name}", file)
    return app


def _is_own_origin(request: web.Request) -> bool:
    """Whether a request comes from this server's page, or from no page, as the desktop client's do."""
    origin = request.headers.get(hdrs.ORIGIN)
    try:
        return origin is None or urlsplit(origin).netloc.lower() == request.host.lower() != ""
    except ValueError:
        return False


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


async def _add_slash(request: web.Request) -> web.Response:
    raise web.HTTPFound(f"{request.match_info['token']}/")


async def _qr(request: web.Request) -> web.Response:
    """Draws the QR code of a link that the page gives, since behind a proxy the server does not know it."""
    link, picture = request.query.get("link", ""), io.BytesIO()
    if not (0 < len(link) <= _LONGEST_LINK and link.isascii()):
        raise web.HTTPBadRequest
    code = await asyncio.to_thread(qr_code, link)
    code.save(picture, kind="svg", border=QUIET_ZONE, dark="#0b1020", light="#fff", omitsize=True)
    return web.Response(body=picture.getvalue(), content_type=_TYPES[".svg"])


async def _catalog(_request: web.Request) -> web.Response:
    return web.json_response(text=await asyncio.to_thread(_catalog_text))


@cache
def _catalog_text() -> str:
    """Returns the game's palette, speeds, rules and library as JSON, so that the page repeats none."""
    patterns = [
        {
            "name": pattern.caption.name,
            "fact": pattern.caption.comments[0],
            "rule": str(pattern.rule).partition(":")[0],
            "cells": pattern.cells.tolist(),
            "colors": pattern.colors.tolist(),
            "decay": None if pattern.decay is None else pattern.decay.tolist(),
        }
        for pattern in (read_pattern(str(path)).placed((0, 0)) for path in files_in_order())
    ]
    catalog = {
        "palette": PALETTE,
        "colors": CODES,
        "speeds": [speed for speed in SPEEDS if speed <= limits.FASTEST],
        "rules": NAMED_RULES,
        "character": {"radius": tuning.RADIUS, "reach": tuning.REACH, "pulse": tuning.PULSE_RADIUS},
        "patterns": patterns,
    }
    return json.dumps(catalog, separators=(",", ":"))
