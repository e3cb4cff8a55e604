"""What the server does with a wrong link, and with clients that are old, broken, slow or greedy."""

import asyncio
import json
import socket
import time

import aiohttp
import pytest

from game.net.client.client import ConnectionStatus
from game.net.protocol import limits
from game.net.protocol.messages import Paint, PlaceCharacter, SetRunning
from tests.net.sharing import BLOCK, run_async, seen_by, settle, until
from tests.pictures import cells_in, edit_of

HELLO = {"type": "hello", "protocol": 1}
WRONG = "a" * 20


def get(url, **headers):
    async def ask():
        async with aiohttp.ClientSession() as session, session.get(url, headers=headers) as answer:
            return answer.status, await answer.text(), answer.headers

    return run_async(ask())


def talk(link, *messages, origin=None, enough=lambda heard: False):
    """Sends these, answers nothing, and returns all that is heard until the server hangs up."""

    async def run():
        heard = []
        async with (
            asyncio.timeout(60),
            aiohttp.ClientSession() as session,
            session.ws_connect(f"{link.public}socket", origin=origin) as wire,
        ):
            try:
                for message in messages:
                    send = {bytes: wire.send_bytes, str: wire.send_str}.get(type(message), wire.send_json)
                    await send(message)
            except ConnectionError:
                return heard
            while not enough(heard) and isinstance(data := (await wire.receive()).data, str | bytes):
                heard.append(json.loads(data) if isinstance(data, str) else data)
        return heard

    return run_async(run())


def edit(cells, colors):
    return {"type": "edit", "number": 1, "cells": cells, "colors": colors}


def test_without_the_token_nothing_is_served(sharing):
    sharing.serve(BLOCK)
    base, token = sharing.link.base, sharing.link.token
    paths = ("", "socket", "page/main.js", "page/catalog.json", "page/qr.svg?link=a")
    for start in ("/", f"/{WRONG}/", f"/{token[:-1]}/", "/%C3%A9/"):
        for path in paths:
            status, text, _ = get(base + start + path)
            assert (status, token in text) == (403, False)
    assert "link is wrong" in sharing.refusal(sharing.link._replace(token=WRONG))


def test_with_it_only_the_pages_own_files_are(sharing):
    sharing.serve()
    status, text, headers = get(sharing.link.public.rstrip("/"))
    assert (status, "<canvas" in text, headers["Referrer-Policy"]) == (200, True, "no-referrer")
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert get(f"{sharing.link.public}page/..%2Fshaders%2Fboard.frag")[0] == 404


@pytest.mark.parametrize(
    "data", [b"", b"GET / HT", b"GET / HTTP/1.1\r\nbad header\r\n\r\n", b"\x16\x03\x01\x02\x00"]
)
def test_a_connection_that_never_speaks_http_is_closed_quietly(sharing, monkeypatch, data):
    monkeypatch.setattr(limits, "PATIENCE", 0.2)
    with socket.create_connection(("127.0.0.1", sharing.serve().port), timeout=20) as connection:
        connection.sendall(data)
        assert connection.makefile("rb").read()[9:12] in (b"", b"400")


@pytest.mark.parametrize("origin", ["http://example.org", "http://127.0.0.1:1", "null", "http://["])
def test_a_page_from_elsewhere_is_refused_even_with_the_token(sharing, origin):
    sharing.serve()
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        talk(sharing.link, HELLO, origin=origin)
    assert talk(sharing.link, HELLO, origin=sharing.link.base, enough=bool)[0]["type"] == "welcome"


@pytest.mark.parametrize(("protocol", "whose"), [(0, "Your"), (2, "The host's")])
def test_another_version_is_told_who_needs_an_update(sharing, protocol, whose):
    sharing.serve(BLOCK)
    message = f"This board speaks protocol 1, not {protocol}. {whose} Lifewake needs an update."
    heard = talk(sharing.link, {"protocol": protocol, "name": ["not", "as", "today"]})
    assert heard == [{"type": "goodbye", "message": message, "retry": False}]


def test_a_malformed_message_ends_that_client_alone(sharing):
    sharing.serve(BLOCK)
    other = sharing.join()
    look = {"x": 0, "y": 0, "width": 10, "height": 10, "shift": 0}
    for message in (
        "",
        "[" * 5000,
        b"binary",
        {"type": "dance"},
        HELLO,
        edit([5, 5, 6], [1]),
        edit([5, 5], [242]),
        edit([5.5, 5], [1]),
        edit([10**12 + 1, 0], [1]),
        edit([5, 5] * (limits.MOST_EDITED + 1), [1] * (limits.MOST_EDITED + 1)),
        {"type": "look", "view": look | {"width": 4096, "height": 513}},
        {"type": "look", "view": look | {"width": -1}},
        {"type": "look", "view": look | {"x": 10**12, "shift": 40}},
        {"type": "command", "aim": [float("nan"), 0]},
        {"type": "character", "at": [1e300, 0]},
        {"type": "speed", "speed": 10**6},
    ):
        goodbye = talk(sharing.link, HELLO, message, edit([9, 9], [1]))[-1]
        assert (goodbye["type"], goodbye["retry"]) == ("goodbye", False), message
    for first in ("nonsense", "[" * 5000, edit([9, 9], [1]), HELLO | {"protocol": "1"}):
        assert [each["type"] for each in talk(sharing.link, first)] == ["goodbye"]
    talk(sharing.link, HELLO, edit([9, 9], [1]) | {"padding": " " * limits.LARGEST_MESSAGE})
    settle(other)
    assert (seen_by(other), other.connections) == (cells_in(BLOCK), 1)


def test_the_farthest_requests_that_are_allowed_harm_nothing(sharing):
    sharing.serve(BLOCK, is_running=True)
    other, edge = sharing.join(), limits.FARTHEST_BIRTH
    heard = talk(
        sharing.link,
        HELLO | {"a later key": 1},
        {"type": "look", "view": {"x": -1024, "y": -512, "width": 2048, "height": 1024, "shift": 40}},
        {"type": "character", "at": [edge, -edge]},
        {"type": "command", "move": [1, -1], "aim": [-4 * edge, 0], "dash": True, "cut": True, "pulse": True},
        edit([edge, -edge], [1]),
        enough=lambda heard: len(heard) > limits.MOST_UNACKNOWLEDGED,
    )
    assert all(isinstance(each, bytes) for each in heard[1:])
    generation = other.latest.state.generation
    until(lambda: other.latest.state.generation > generation)


def test_a_guest_cannot_pause_the_board_by_drawing_at_its_edge(sharing):
    sharing.serve(rights=[], is_running=True, speed=100)
    guest = sharing.join()
    guest.send(PlaceCharacter(at=(10**12, 0)))
    settle(guest, cells_in("r\nr\nr", at=(10**12, 0)))
    until(lambda: guest.notices)
    state = guest.latest.state
    assert ("too near the board's edge" in guest.notices[0], state.figures, state.population) == (True, (), 0)
    until(lambda: guest.latest.state.generation > state.generation)


@pytest.mark.slow
def test_a_silent_client_is_sent_little_and_dropped_while_the_rest_play_on(sharing, monkeypatch):
    sharing.serve("rrr", is_running=True, speed=30)
    other, generations = sharing.join(), []
    monkeypatch.setattr(limits, "PATIENCE", 1.5)
    assert talk(sharing.link) == []  # It never says hello.
    heard = talk(sharing.link, HELLO, enough=lambda _: generations.append(other.latest.state.generation))
    assert [type(each) for each in heard] == [dict, bytes, bytes, dict]
    assert (heard[-1]["retry"], "too slow" in heard[-1]["message"]) == (True, True)
    assert generations[-1] > generations[0]
    until(lambda: len(other.latest.state.players) == 1)


@pytest.mark.slow
def test_a_client_whose_network_stalls_is_dropped_and_comes_back(sharing, monkeypatch):
    sharing.serve("rrr", is_running=True)
    relay = sharing.relay()
    stalled, other = sharing.join(relay.link), sharing.join()
    monkeypatch.setattr(limits, "PATIENCE", 1.5)
    relay.flowing.clear()
    until(lambda: len(other.latest.state.players) == 1)
    monkeypatch.undo()
    relay.flowing.set()
    until(lambda: other.send(SetRunning(running=False)) or not other.latest.state.running)
    until(lambda: stalled.connections > 1 and seen_by(stalled) == seen_by(other))


def test_a_flood_is_read_no_faster_than_the_limit(sharing):
    sharing.serve()
    began = time.monotonic()
    talk(
        sharing.link,
        HELLO,
        *[{"type": "command"}] * (limits.MESSAGE_BURST + limits.MESSAGE_RATE // 2),
        "the end",
    )
    assert time.monotonic() - began >= 0.5


def test_cells_scattered_over_many_blocks_are_refused(sharing):
    sharing.serve()
    client = sharing.join()
    settle(client, {(1000 * x, 0): 1 for x in range(limits.EDIT_BURST // limits.BLOCK_COST)})
    until(lambda: client.notices)
    assert ("spread too wide" in client.notices[0], client.latest.state.population) == (True, 0)


def test_edits_past_the_rate_limit_are_left_out(sharing):
    sharing.serve()
    client, count = sharing.join(), limits.EDIT_BURST // (1 + limits.BLOCK_COST)
    for number in range(1, 11):  # Each takes the whole burst, which is three seconds' worth.
        client.send(Paint.of(edit_of({(1000 * x, 2 * number): 1 for x in range(count)}), number))
    until(lambda: client.latest.state.done == 10 and client.notices)
    assert "faster than this board allows" in client.notices[0]
    assert client.latest.state.population in range(count, 10 * count, count)


@pytest.mark.slow
def test_a_full_board_says_so_but_has_room_for_its_host(sharing):
    sharing.serve()
    first, *_ = (sharing.join() for _ in range(limits.MOST_PLAYERS))
    assert sharing.refusal() == "This board is full: it has 40 players."
    assert sharing.host().me.host
    again = sharing.start_client(seat=first.seat)
    until(lambda: (first.status, again.status) == (ConnectionStatus.ENDED, ConnectionStatus.JOINED))
    assert (again.player, "another window" in first.error) == (first.player, True)
