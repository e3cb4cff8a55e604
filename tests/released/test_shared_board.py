"""Protocol 1 and its routes, spoken to `lifewake serve` by a client that shares no code with the game.

The server resumes a save of format 1 from LIFEWAKE_HOME. Later releases may add messages and keys.
"""

import asyncio
import json
import shutil
import socket
import subprocess
import sys
import zlib
from pathlib import Path

import aiohttp
import pytest

from tests.net.sharing import run_async

pytestmark = pytest.mark.slow

SAVE = Path(__file__).parents[1] / "net" / "samples" / "save-v1"
TOKEN, HOST_KEY, ADAS_SEAT = "abcdefghijkmnpqrstuv", "hhhhjjjjkkkkmmmmnnnn", "aaaabbbbccccddddeeee"
RED, YELLOW, GREEN, BLUE = 1, 81, 121, 161
SIDE = 32
VIEW = {"x": 0, "y": 0, "width": SIDE, "height": SIDE, "shift": 0}


class Client:
    """Keeps the latest value of each key in `state`, and the picture of its view in `picture`."""

    def __init__(self, connection):
        self.connection, self.state, self.picture = connection, {}, {}

    async def send(self, kind, **keys):
        await self.connection.send_json({"type": kind, **keys})

    async def text(self):
        """The next text message, which is a welcome or a goodbye."""
        while (message := await self.connection.receive()).type is aiohttp.WSMsgType.BINARY:
            await self.apply(message.data)
        return json.loads(message.data)

    async def until(self, is_done):
        while not (self.state and is_done(self.state)):
            await self.apply(await self.connection.receive_bytes())

    async def ask(self, kind, is_done, **keys):
        await self.send(kind, **keys)
        await self.until(is_done)

    async def apply(self, update):
        end = 4 + int.from_bytes(update[:4], "little")
        self.state |= (keys := json.loads(update[4:end]))
        if "layers" in keys:
            self.picture = {}
        if changes := keys.get("changes"):
            stream, offset = zlib.decompress(update[end:]), 0
            values = iter(stream[-changes:])
            for gap in stream[:-changes]:
                offset += gap
                if gap < 255:
                    self.picture[offset] = next(values)
                    offset += 1
        await self.send("seen")


@pytest.fixture
def talk(home):
    """Starts the server, and runs a coroutine that is given an HTTP session and a way to say hello."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    shutil.copytree(SAVE, home / "shared" / str(port))

    async def converse(conversation):
        async with asyncio.timeout(60), aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:

            async def hello(protocol=1, **keys):
                client = Client(await http.ws_connect(f"/{TOKEN}/socket"))
                await client.send("hello", protocol=protocol, **keys)
                return client, await client.text()

            await conversation(http, hello)

    command = [sys.executable, "-m", "game", "serve", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout.readline() == f"http://127.0.0.1:{port}/{TOKEN}/\n"
            yield lambda conversation: run_async(converse(conversation))
        finally:
            server.kill()


def test_the_routes_the_greetings_and_the_hosts_messages(talk):
    async def conversation(http, hello):
        page = await http.get(f"/{TOKEN}/")
        assert (page.status, page.content_type) == (200, "text/html")
        assert (await http.get("/")).status == 403
        _, goodbye = await hello(protocol=0)
        assert (goodbye["type"], goodbye["retry"], type(goodbye["message"])) == ("goodbye", False, str)

        ada, welcome = await hello(seat=ADAS_SEAT, a_key_of_a_later_release=1)
        assert {"type": "welcome", "protocol": 1, "player": 1, "seat": ADAS_SEAT}.items() <= welcome.items()
        host, _ = await hello(name="Hal", host=HOST_KEY)
        await ada.until(lambda state: len(state["players"]) == 2)
        saved = {"id": 1, "name": "Ada", "color": RED, "host": False, "rights": ["pause", "speed"]}
        players = {player["name"]: player for player in ada.state["players"]}
        assert saved.items() <= players["Ada"].items()
        assert players["Hal"]["host"] is True

        await ada.ask("clear", lambda state: state.get("notices"))
        await host.ask("allow", lambda state: "rule" in state["rights"], right="rule", allowed=True)
        await host.send("allow", right="clear", allowed=True, player=1)
        await ada.until(lambda state: any(p["id"] == 1 and "clear" in p["rights"] for p in state["players"]))
        await ada.ask("clear", lambda state: (state["population"], state["bounds"]) == (0, None))
        assert "clear" not in ada.state["rights"]

        await host.send("remove", player=1)
        assert (await ada.text())["type"] == "goodbye"
        await host.ask("relink", lambda state: TOKEN not in state["link"])
        assert (await http.get(f"/{TOKEN}/")).status == 403

    talk(conversation)


def test_a_round_has_a_layer_of_ash_and_gives_the_board_back(talk):
    async def conversation(_http, hello):
        (client, _), (host, _) = await hello(), await hello(host=HOST_KEY)
        await client.ask("look", lambda _state: client.picture, view=VIEW)
        before = dict(client.picture)
        await host.send("round", running=True)
        await host.send("character", at=[0, 0], flies=True)
        await client.until(lambda state: any("flight" in each for each in state.get("figures", ())))
        assert (client.state["layers"], client.state["population"] > 100) == (2, True)
        await client.ask("edit", lambda state: state.get("done") == 1, number=1, cells=[9, 9], colors=[RED])
        await host.send("round", running=False)
        await client.until(lambda state: state["population"] == 5)
        assert {index: color for index, color in client.picture.items() if color} == before
        await client.ask("edit", lambda state: state["population"] == 6, number=2, cells=[9, 9], colors=[RED])

    talk(conversation)


def test_a_host_goes_back_and_a_device_resumes_its_player(talk):
    async def conversation(_http, hello):
        (host, _), (guest, welcome) = await hello(host=HOST_KEY), await hello(device="a phone")
        await host.ask("clear", lambda state: state["population"] == 0)
        moment = host.state["history"][0]
        assert (moment["population"], moment["undoes"], moment["time"] <= host.state["time"]) == (
            5,
            False,
            True,
        )
        await host.ask("restore", lambda state: state["population"] == 5, moment=moment["id"])

        await guest.connection.close()
        await host.until(lambda state: len(state["players"]) == 1)
        (_, new), (_, resumed) = await hello(device="a phone"), await hello(device="a phone", resume=True)
        assert new["player"] != welcome["player"]
        assert resumed == welcome

    talk(conversation)


def test_a_players_messages_and_the_updates(talk):
    async def conversation(_http, hello):
        client, welcome = await hello(host=HOST_KEY)
        await client.ask("look", lambda _state: client.picture, view=VIEW)
        board = {"population": 5, "bounds": [0, 0, 3, 3], "running": False, "speed": 30, "blend": "wheel"}
        assert (board | {"layers": 1}).items() <= client.state.items()
        assert VIEW.items() <= client.state["view"].items()
        assert {"text": "B3/S23", "hexagonal": False, "states": 2}.items() <= client.state["rule"].items()
        assert client.picture == {1: RED, SIDE + 2: BLUE} | {2 * SIDE + x: YELLOW for x in range(3)}

        def has_profile(state):
            return [(player["name"], player["color"]) for player in state["players"]] == [("Bo", GREEN)]

        await client.ask("profile", has_profile, name="Bo", color=GREEN)
        await client.ask("speed", lambda state: state["speed"] == 5, speed=5)
        generation = client.state["generation"]
        await client.ask("step", lambda state: state["generation"] == generation + 1)
        block = {"cells": [20, 20, 21, 20, 20, 21, 21, 21], "colors": [GREEN] * 4}
        await client.ask("edit", lambda state: state.get("done") == 7, number=7, **block)
        await client.until(lambda _state: client.picture.get(20 * SIDE + 21) == GREEN)

        def has_figure(*keys):
            return lambda state: any(all(map(each.get, keys)) for each in state.get("figures", ()))

        def has_effect(kind):
            return lambda state: any(each["kind"] == kind and each["at"] for each in state.get("effects", ()))

        await client.ask("character", has_figure("id", "at", "velocity"), at=[18.5, 20.5])
        await client.ask("run", lambda state: state["running"], running=True)
        await client.ask("command", has_effect("cut"), aim=[20.5, 20.5], cut=True)
        await client.until(has_figure("pointer", "beads"))
        await client.ask("command", has_effect("dash"), move=[0, 1], dash=True)
        await client.until(
            lambda state: [place[0] for place in state.get("places", ())] == [welcome["player"]]
        )
        await client.ask("character", lambda state: not has_figure("at")(state), at=None)
        await client.ask("run", lambda state: not state["running"], running=False)

        await client.ask("rule", lambda state: state["layers"] == 2, rule="345/2/4:T80,80")
        assert (client.state["rule"]["states"], client.state["rule"]["area"]) == (4, [-40, -40, 80, 80])
        await client.send("edit", number=8, cells=[30, 30], colors=[RED], decay=[2])
        await client.until(lambda _state: client.picture.get(SIDE * SIDE + 30 * SIDE + 30) == 2)

        # A key that the server did not know would be ignored, so being refused shows that it is read.
        for key in ("sweep", "focus", "throw", "pulse"):
            other, _ = await hello()
            await other.send("command", **{key: []})
            assert key in (await other.text())["message"]

    talk(conversation)
