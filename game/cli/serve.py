"""`lifewake serve`: hosts a shared board with no window."""

import signal
import sys
import time
from itertools import zip_longest
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from game.cli.terminal import announce_compiling, notify, saved_memory_limit, stopping_at_ctrl_c
from game.errors import LifewakeError

if TYPE_CHECKING:
    from game.net.protocol.messages import Right
    from game.net.server.server import Server

_USUAL_PORT = 8642
_POLL = 0.1
# Many scanners cannot read light on dark, so the colors are set whatever the terminal's are.
_BLACK_ON_WHITE, _RESET = "\x1b[38;5;16;48;5;231m", "\x1b[0m"
_HALVES = " ▀▄█"


def serve(
    pattern: Annotated[
        str | None,
        typer.Argument(help="The board to begin with: a file, a library name, or - for standard input."),
    ] = None,
    port: Annotated[
        int,
        typer.Option(
            min=0, max=65535, metavar="N", help="Each port keeps its own board and link. 0 finds a free one."
        ),
    ] = _USUAL_PORT,
    lan: Annotated[bool, typer.Option("--lan", help="Let in other devices on the local network.")] = False,
    allow: Annotated[
        str | None,
        typer.Option(
            metavar="RIGHTS", help="What guests may do: all, none, or some of pause,speed,clear,rule."
        ),
    ] = None,
    speed: Annotated[int | None, typer.Option(metavar="N", help="Generations a second.")] = None,
    paused: Annotated[bool, typer.Option("--paused", help="Start paused.")] = False,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Start over with a new link, and do not resume.")
    ] = False,
) -> None:
    """Host a shared board with no window, and print its link."""
    with stopping_at_ctrl_c():
        from game.formats.files import read_pattern
        from game.life.marks import refuse_gray
        from game.net.protocol import limits
        from game.net.protocol.messages import Allow, Right
        from game.net.server import addresses
        from game.net.server.room import Saves, last_port
        from game.net.server.server import Server
        from game.net.server.shared_world import warm_up

        if speed is not None and not 1 <= speed <= limits.FASTEST:
            raise LifewakeError(
                f"--speed takes from 1 to {limits.FASTEST:,} generations a second, not {speed}"
            )
        rights = None if allow is None else _rights(allow)
        announce_compiling()
        limit = saved_memory_limit()
        start = None if pattern is None else read_pattern(pattern, notify, memory_limit=limit)
        refuse_gray(start.marks if start else None, "A shared board")
        ports = [port] if port else [last_port() or 0, 0]
        sockets = addresses.listen(ports, addresses.local_addresses() if lan else ())
        warm_up()
        saves = Saves(addresses.port_of(sockets))
        board, room, is_resumed = saves.resume(start, fresh, limit)
        room.speed = speed or room.speed
        room.is_running = not paused and (room.is_running or not is_resumed)
        for right in Right if rights is not None else ():
            room.allow(Allow(right=right, allowed=right in (rights or ())))
        # The link is on disk before anyone has it.
        saves.write_board(board)
        saves.write_room(room)
        if is_resumed:
            notify(f"resuming the saved board at generation {board.grid.generation:,}; --fresh starts over")
    _serve_until_stopped(Server(board, room, sockets, saves), lan)


def _rights(text: str) -> "set[Right]":
    from game.net.protocol.messages import Right

    words = set(text.lower().replace(",", " ").split()) - {"none"}
    if unknown := words - {"all", *Right}:
        raise LifewakeError(f"--allow takes all, none, or some of {','.join(Right)}; not {min(unknown)!r}")
    return {right for right in Right if words & {"all", right}}


def _serve_until_stopped(server: "Server", is_on_lan: bool) -> None:
    from game.net.protocol.messages import Goodbye

    signals: list[int] = []
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        # One that is ignored, as under nohup, stays so.
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), lambda number, _frame: signals.append(number))
    server.start()
    try:
        shown = None
        while server.is_serving and not signals:
            _show_notices(server)
            if shown != server.link:
                shown = server.link
                _show_link(server, is_on_lan)
            time.sleep(_POLL)
    finally:
        server.stop(Goodbye(message="The server has stopped.", retry=True))
        server.wait()
    if _show_notices(server) or not signals:
        sys.exit(1)
    notify(f"stopped; the board is saved in {server.saves.folder}")


def _show_notices(server: "Server") -> bool:
    had_any = bool(server.saves.notices)
    while server.saves.notices:
        notify(server.saves.notices.pop(0))
    return had_any


def _show_link(server: "Server", is_on_lan: bool) -> None:
    from game.net.protocol.links import Link

    link = server.link
    if sys.stderr.isatty():
        print_qr(link.public, sys.stderr)
    print(link.public, flush=True)
    for address in server.addresses[1:]:
        notify(f"also at {Link.at(address, server.port, link.token).public}")
    if is_on_lan:
        notify("anyone on this network who has the link can join; it is not encrypted")
    else:
        notify("only this computer can join; --lan lets in phones and others on the local network")
    notify(f"to be the host, keep this one to yourself: {link}")
    notify("Ctrl+C saves the board and stops")


def print_qr(link: str, stream: TextIO) -> None:
    from game.net.protocol.links import QUIET_ZONE, qr_code

    code = qr_code(link)
    try:
        _HALVES.encode(stream.encoding or "ascii")
    except UnicodeEncodeError:
        code.terminal(stream, border=QUIET_ZONE)
        return
    rows = list(code.matrix_iter(border=QUIET_ZONE))
    for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=(0,) * len(rows)):
        line = "".join(_HALVES[top + 2 * bottom] for top, bottom in zip(upper, lower, strict=True))
        print(f"{_BLACK_ON_WHITE}{line}{_RESET}", file=stream)
