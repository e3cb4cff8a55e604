"""The commands, in processes of their own."""

import signal
import subprocess
import sys

import pytest

from game.net.client.client import ConnectionStatus
from game.net.protocol.links import parse_link
from game.net.protocol.messages import Profile, Right
from game.store import autosave
from tests.cli.command import lifewake
from tests.net.sharing import BLOCK, seen_by, settle, until
from tests.pictures import cells_in, contents

pytestmark = pytest.mark.slow


@pytest.fixture
def serve():
    servers = []

    def start(*words):
        command = [sys.executable, "-m", "game", "serve", *map(str, words)]
        servers.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        return servers[-1], parse_link(servers[-1].stdout.readline())

    yield start
    for server in servers:
        server.kill()
        server.communicate()


def test_a_killed_server_comes_back_with_its_board_link_and_players(serve, sharing, home):
    server, link = serve("glider", "--port", 0, "--paused", "--allow", "rule")
    assert link.machine.startswith("127.0.0.1:")
    port, client = link.machine.partition(":")[2], sharing.join(link)
    folder = home / "shared" / port
    client.send(Profile(name="Ada", color=100))
    settle(client, cells_in(BLOCK, at=(10, 10)))
    before, me = seen_by(client), client.me
    assert (len(before), me.rights, folder.stat().st_mode & 0o077) == (9, (Right.RULE,), 0)
    until(lambda: contents(autosave.read(folder / "board.npz").grid) == before)
    until(lambda: "Ada" in (folder / "room.json").read_text())
    server.kill()
    until(lambda: client.status is ConnectionStatus.REJOINING)

    server, same_link = serve("glider", "--port", port)
    until(lambda: client.connections == 2 and seen_by(client) == before)
    assert (same_link, client.me, client.latest.state.running) == (link, me, False)

    settle(client, cells_in("g", at=(-9, -9)))
    server.send_signal(signal.SIGTERM)
    output, notices = server.communicate(timeout=60)
    assert (server.returncode, output, "resuming" in notices, "#host=" in notices) == (0, "", True, True)
    assert contents(autosave.read(folder / "board.npz").grid) == seen_by(client)


def test_join_opens_the_window_on_the_board(sharing, display):
    sharing.serve(BLOCK)
    host = sharing.host()
    command = [sys.executable, "-m", "game", "join", sharing.link.public, "--name", "Ada", "--no-sound"]
    with subprocess.Popen(command) as game:
        try:
            until(lambda: game.poll() is not None or len(host.latest.state.players) == 2, seconds=300)
            assert host.latest.state.players[1].name == "Ada"
        finally:
            game.kill()


def test_a_taken_port_is_named(sharing):
    port = sharing.serve().port
    result = lifewake("serve", "--port", port)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith(f"lifewake: cannot listen on port {port}: ")


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["serve", "--allow", "pause,dance"], "not 'dance'"), (["join", "acorn"], "not the whole link")],
)
def test_bad_input_gets_one_line(words, cause):
    result = lifewake(*words)
    assert (result.returncode, cause in result.stderr, result.stderr.count("\n")) == (1, True, 1)


def test_the_help_needs_neither_the_web_server_nor_the_engine():
    code = "import sys, game.cli.app, game.cli.commands; "
    code += "print({'aiohttp', 'numba', 'arcade'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
