"""Links, and the choice of addresses. The interfaces here are made up, and nothing connects to them."""

import io
import re

import ifaddr
import pytest

from game.cli.serve import print_qr
from game.errors import LifewakeError
from game.net.protocol.links import Link, new_secret, parse_link, qr_code
from game.net.server.addresses import listen, local_addresses, port_of

TOKEN = "abcdefghijkmnpqrstuv"
LINK = f"http://192.168.1.20:8642/{TOKEN}/"


def adapters(**addresses):
    return [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]


@pytest.mark.parametrize("text", [LINK, LINK[:-1], f" <{LINK}>\n", f"{LINK}.", LINK[7:], f"{LINK}?from=chat"])
def test_a_link_is_read_as_people_paste_it(text):
    assert str(parse_link(text)) == LINK


def test_a_link_may_have_a_proxys_path_and_the_hosts_key():
    link = parse_link(f"https://example.org/life/{TOKEN}/#host=key")
    assert link == Link("https://example.org/life", TOKEN, "key")
    assert "key" not in link.public


@pytest.mark.parametrize(
    "text",
    [
        "",
        "acorn",
        LINK[:-9],
        LINK[:25],
        f"ftp://a/{TOKEN}",
        f"http://a:99999/{TOKEN}",
        f"http://[/{TOKEN}",
        f"a b/{TOKEN}",
    ],
)
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(LifewakeError, match="One looks like http://"):
        parse_link(text)


def test_each_token_is_new():
    assert len({parse_link(f"a/{new_secret()}").token for _ in range(100)}) == 100


def test_the_home_network_comes_before_containers_and_tunnels():
    found = local_addresses(
        adapters(
            lo="127.0.0.1",
            docker0="172.17.0.1",
            vboxnet0="192.168.56.1",
            eth0="10.0.0.7",
            wlan0="192.168.1.20",
        )
    )
    assert found == ["192.168.1.20", "10.0.0.7", "192.168.56.1", "172.17.0.1"]


def test_public_link_local_and_ipv6_addresses_are_never_listened_on():
    with pytest.raises(LifewakeError, match="on no local network"):
        local_addresses(
            adapters(lo="127.0.0.1", eth0="203.0.113.9", eth1="169.254.3.4", eth2=("fe80::1", 0, 2))
        )


def test_a_taken_port_gives_way_to_the_next_or_is_named():
    with listen([0])[0] as taken:
        port = port_of([taken])
        with listen([port, 0])[0] as other:
            assert other.getsockname()[0] == "127.0.0.1"
            assert port_of([other]) != port
        with pytest.raises(LifewakeError, match=f"cannot listen on port {port}: .*in use"):
            listen([port])


def test_the_terminals_qr_code_has_every_module():
    stream = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
    print_qr(LINK, stream)
    stream.seek(0)
    lines = re.sub(r"\x1b\[[\d;]*m", "", stream.read()).splitlines()
    rows = [[int(mark in dark) for mark in line] for line in lines for dark in ("▀█", "▄█")]
    assert rows[:-1] == [list(row) for row in qr_code(LINK).matrix_iter(border=4)]
