"""A board reached from another computer, which is a network namespace, and through the manual's TLS proxy."""

import os
import re
import shlex
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from game.net.protocol.links import parse_link
from game.net.server.addresses import LOOPBACK, listen, port_of
from tests.conftest import unavailable
from tests.net.sharing import BLOCK, until
from tests.net.tabs import PHONE
from tests.pictures import cells_in

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
GUEST = """
import sys
from game.net.protocol.links import parse_link
from tests.net.sharing import Sharing, seen_by, settle
sharing = Sharing()
try:
    client = sharing.join(parse_link(sys.argv[1]))
    settle(client, {(9, 9): 1})
    print(len(seen_by(client)))
finally:
    sharing.end()
"""


@pytest.fixture
def start():
    with ExitStack() as started:

        def start_one(*command, **options):
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            process = started.enter_context(subprocess.Popen(command, **pipes, **options))
            started.callback(process.kill)
            return process

        yield start_one


def cells_seen_by_a_guest(link, *prefix, **options):
    """The game's own client joins, in a process of its own, and adds a cell."""
    command = [*prefix, sys.executable, "-c", GUEST, link]
    return int(subprocess.check_output(command, cwd=ROOT, timeout=200, **options))


def test_lan_is_reached_from_another_computer(tool, start):
    def new_computer(*unshare):
        """Returns its namespace's process, and the words that run a command in it."""
        holder = start(*unshare, "--net", "sh", "-c", "echo && exec cat")
        if not holder.stdout.readline():
            unavailable("the right to make a network namespace")
        return holder.pid, [
            tool("nsenter"),
            f"--target={holder.pid}",
            "--user",
            "--net",
            "--preserve-credentials",
        ]

    def ip(computer, *commands):
        subprocess.run(
            [*computer, tool("ip"), "-batch", "-"], input="\n".join(commands), text=True, check=True
        )

    _, host = new_computer(tool("unshare"), "--map-root-user")
    other, guest = new_computer(*host, tool("unshare"))
    ip(host, f"link add name eth0 type veth peer name eth0 netns {other}")
    for computer, address in ((host, "192.168.77.1"), (guest, "192.168.77.2")):
        ip(computer, f"address add {address}/24 dev eth0", "link set eth0 up", "link set lo up")

    server = start(*host, sys.executable, "-m", "game", "serve", "glider", "--paused", "--lan")
    link = server.stdout.readline().strip()
    assert parse_link(link).machine == "192.168.77.1:8642"
    assert cells_seen_by_a_guest(link, *guest) == 6


def test_the_manuals_tls_proxy_carries_the_page_and_the_game(tool, start, sharing, open_tab, tmp_path):
    server = sharing.serve(BLOCK)
    request = (
        "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=test -addext"
    )
    make = [tool("openssl"), *request.split(), f"subjectAltName=IP:{LOOPBACK}"]
    subprocess.run(make, cwd=tmp_path, check=True, capture_output=True)
    with listen([0])[0] as probe:
        port = port_of([probe])
    (documented,) = re.findall(
        r"^socat (.*)", (ROOT / "docs/shared-board.md").read_text("utf-8"), re.MULTILINE
    )
    arguments = documented.replace(":8443", f":{port},bind={LOOPBACK}").replace(":8642", f":{server.port}")
    start(tool("socat"), *shlex.split(arguments), cwd=tmp_path, stderr=subprocess.DEVNULL)

    def is_listening():
        with socket.socket() as caller:
            return caller.connect_ex((LOOPBACK, port)) == 0

    until(is_listening)
    link = f"https://{LOOPBACK}:{port}/{server.link.token}/"
    tab = open_tab(link, PHONE | {"ignore_https_errors": True})
    trusting = os.environ | {"SSL_CERT_FILE": str(tmp_path / "fullchain.pem")}
    assert cells_seen_by_a_guest(link, env=trusting) == 5
    until(lambda: tab.cells() == cells_in(BLOCK) | cells_in("r", at=(9, 9)))
    expect(tab.page).to_have_url(link)
    assert "certificate" in sharing.refusal(parse_link(link))
