"""Opens the server's sockets. The machine's addresses come from its interfaces, with nothing sent."""

import errno
import os
import re
import socket
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from game.errors import LifewakeError

LOOPBACK = "127.0.0.1"
# The likeliest to be a home or office network comes first. The last is what mesh VPNs use.
_PRIVATE = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "100.64.0.0/10")]
# A phone cannot reach a container's or a virtual machine's network, and seldom a tunnel.
_VIRTUAL = re.compile(
    "^(br-|bridge|cni|docker|lxc|lxd|podman|tap|tun|utun|veth|wg)"
    "|virtual|virbr|vmnet|vboxnet|vpn|tailscale|zerotier"
)


def local_addresses(adapters: Iterable[ifaddr.Adapter] | None = None) -> list[str]:
    """This machine's private IPv4 addresses, with the one that friends can most likely reach first."""
    ranked = [
        (bool(_VIRTUAL.search(adapter.nice_name.lower())), rank, each.ip)
        for adapter in (ifaddr.get_adapters() if adapters is None else adapters)
        for each in adapter.ips
        for rank, network in enumerate(_PRIVATE)
        if isinstance(each.ip, str) and IPv4Address(each.ip) in network
    ]
    if not ranked:
        raise LifewakeError("This computer is on no local network. Connect it to one, such as your Wi-Fi.")
    return list(dict.fromkeys(address for *_, address in sorted(ranked, key=lambda each: each[:2])))


def listen(ports: Sequence[int], addresses: Sequence[str] = ()) -> list[socket.socket]:
    """Opens sockets on loopback and these addresses, at the first port that is free. 0 is any port."""
    for port in ports:
        try:
            return _listen_at(port, addresses)
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno else str(error)
    raise LifewakeError(f"cannot listen on port {ports[-1]}: {cause}")


def _listen_at(port: int, addresses: Sequence[str]) -> list[socket.socket]:
    with ExitStack() as opened:
        sockets = [opened.enter_context(socket.create_server((LOOPBACK, port)))]
        for address in addresses:
            try:
                sockets.append(opened.enter_context(socket.create_server((address, port_of(sockets)))))
            except OSError as error:
                # An interface that is down may still be listed.
                if error.errno != errno.EADDRNOTAVAIL or (len(sockets) == 1 and address == addresses[-1]):
                    raise
        opened.pop_all()
        return sockets


def port_of(sockets: Sequence[socket.socket]) -> int:
    return int(sockets[0].getsockname()[1])
