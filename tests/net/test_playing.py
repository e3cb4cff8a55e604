"""Clients and a server, over real sockets."""

import math

import pytest

from game.errors import LifewakeError
from game.life.color.codes import CODES, WHITE
from game.life.geometry.cells import Area
from game.life.grid import Grid
from game.life.limits import MemoryLimit
from game.modes.sandbox.history import Snapshot
from game.net.client.client import ConnectionStatus
from game.net.client.remote_session import RemoteSession
from game.net.protocol import limits, messages
from game.net.protocol.messages import Right, View
from tests.conftest import unavailable
from tests.net.sharing import AROUND, BLOCK, fly_around, seen_by, settle, until
from tests.pictures import cells_in, contents, edit_of, grid_with

R_PENTOMINO = ".rb\nyy.\n.b."
ORDERS = {
    Right.PAUSE: (messages.StepBoard(), lambda state: state.generation == 1),
    Right.SPEED: (messages.SetSpeed(speed=7), lambda state: state.speed == 7),
    Right.CLEAR: (messages.ClearBoard(), lambda state: state.population == 0),
    Right.RULE: (messages.SetRule(rule="HighLife"), lambda state: state.rule.text == "B36/S23"),
}


def figure_of(player, seen_from):
    return next((each for each in seen_from.latest.state.figures if each.id == player.player), None)


def test_each_player_gets_a_color_and_their_cells_blend(sharing):
    sharing.serve()
    first, second = sharing.join(), sharing.join()
    assert (first.me.color, second.me.color) == (CODES["red"], CODES["blue"])
    settle(first, cells_in("rr"))
    settle(second, cells_in("..b"))
    second.send(messages.StepBoard())
    expected = grid_with(cells_in("rrb"))
    expected.step()
    until(lambda: seen_by(first) == seen_by(second) == contents(expected))
    assert seen_by(first)[1, 1] not in (CODES["red"], CODES["blue"])


def test_an_early_and_a_late_client_both_have_the_exact_board(sharing):
    sharing.serve(R_PENTOMINO, speed=300)
    wide = Area(-400, -400, 800, 800)
    early = sharing.join(view=wide)
    early.send(messages.SetRunning(running=True))
    until(lambda: early.latest.state.generation > 100)
    early.send(messages.SetRunning(running=False))
    settle(early)
    late, expected = sharing.join(view=wide), grid_with(cells_in(R_PENTOMINO))
    expected.step(early.latest.state.generation)
    assert seen_by(early) == seen_by(late) == {c: v for c, v in contents(expected).items() if wide.holds(c)}


def test_a_client_is_sent_only_what_it_looks_at(sharing):
    far = cells_in(BLOCK, at=(10**11, -(10**11)))
    sharing.serve(Snapshot(grid_with(cells_in(BLOCK) | far)))
    near, other = sharing.join(), sharing.join(view=Area(10**11 - 5, -(10**11) - 5, 20, 20))
    other.send(messages.SendCommand(aim=(1e11, -1e11)))
    settle(other)
    settle(near)
    assert (seen_by(near), seen_by(other), near.latest.state.figures) == (cells_in(BLOCK), far, ())
    until(lambda: (other.player, 1e11, -1e11) in near.latest.state.places)
    near.look(View(x=-8, y=-8, width=16, height=16, shift=36))
    until(lambda: seen_by(near) == {(0, 0): WHITE, (2**36, -(2**37)): WHITE})


def test_a_character_walks_cuts_and_throws_where_the_others_see_it(sharing):
    sharing.serve(BLOCK)
    player, watcher = sharing.join(), sharing.join()
    player.send(messages.PlaceCharacter(at=(-8, 0.5)))
    player.send(messages.SendCommand(move=(1, 0)))
    until(lambda: (figure := figure_of(player, watcher)) and figure.at and figure.at[0] > -0.5)
    player.send(messages.SendCommand(aim=(1.5, 1.5), cut=True))
    until(lambda: seen_by(watcher) == cells_in("ww\nw."))
    until(lambda: any(effect.kind == "cut" for effect in list(watcher.effects)))
    for aim in ((-4.5, 3.5), (-4.5, -3.5)):  # the bead that the cut gave, and then one of its own color
        player.send(messages.SendCommand(aim=aim, throw=True))
    until(lambda: seen_by(watcher) == cells_in("ww\nw.") | {(-5, 3): WHITE, (-5, -4): player.me.color})
    player.close()
    until(lambda: watcher.latest.state.figures == () and len(watcher.latest.state.players) == 1)


@pytest.mark.parametrize("right", Right)
def test_a_guest_needs_the_hosts_leave(sharing, right):
    sharing.serve(BLOCK, rights=[])
    host, guest, other = sharing.host(), sharing.join(), sharing.join()
    order, is_obeyed = ORDERS[right]
    host.send(messages.Allow(player=guest.player, right=right, allowed=True))
    until(lambda: guest.me.rights == (right,))
    other.send(order)
    settle(other)
    until(lambda: list(other.notices) == [right.refusal])
    assert not is_obeyed(other.latest.state)
    guest.send(order)
    until(lambda: is_obeyed(other.latest.state))


def test_a_right_for_everyone_reaches_newcomers_and_only_the_host_gives_it(sharing):
    sharing.serve(rights=[])
    host, guest = sharing.host(), sharing.join()
    for order in (
        messages.Allow(right=Right.CLEAR, allowed=True),
        messages.Remove(player=host.player),
        messages.Relink(),
    ):
        guest.send(order)
    host.send(messages.Allow(right=Right.RULE, allowed=True))
    settle(guest)
    until(lambda: guest.me.rights == (Right.RULE,) and "Only the host can do that." in guest.notices)
    assert sharing.join(guest.link).me.rights == (Right.RULE,)
    assert "key in this link is wrong" in sharing.refusal(sharing.link._replace(host_key="guess"))


def test_a_guest_who_may_not_pause_cannot_hold_the_board_with_focus(sharing):
    sharing.serve(BLOCK, rights=[], is_running=True, speed=100)
    guest = sharing.join()
    guest.send(messages.PlaceCharacter(at=(-2, 0)))
    guest.send(messages.SendCommand(aim=(0.5, 0.5), focus=True, cut=True))
    # In focus it would be a mark, which waits and stops the beat.
    until(lambda: any(effect.kind == "cut" for effect in list(guest.effects)))
    generation = guest.latest.state.generation
    until(lambda: guest.latest.state.generation > generation + 10)


def test_a_removed_player_is_told_and_stays_out(sharing):
    sharing.serve()
    host, removed, friend, old_link = sharing.host(), sharing.join(), sharing.join(), sharing.link
    host.send(messages.Remove(player=removed.player))
    until(lambda: removed.status is ConnectionStatus.ENDED)
    assert "removed you" in removed.error
    assert "removed you" in sharing.refusal(seat=removed.seat)
    host.send(messages.Relink())
    until(lambda: friend.link != old_link)
    assert "host has changed it" in sharing.refusal(old_link)
    until(lambda: len(sharing.join(friend.link).latest.state.players) >= 3)


def test_a_rule_that_cannot_run_is_refused_by_name(sharing):
    sharing.serve(BLOCK)
    host = sharing.host()
    host.send(messages.SetRule(rule="B0/S8"))
    until(lambda: host.notices)
    assert "'B0/S8' is not supported" in host.notices[0]
    assert (host.latest.state.rule.text, host.status) == ("B3/S23", ConnectionStatus.JOINED)


def test_a_device_comes_back_as_its_absent_player_with_their_score(sharing):
    sharing.serve(BLOCK)
    first, second = (sharing.join(name=name, device="one") for name in ("Ada", "Bo"))
    fly_around(first, (1, 1))
    (score,) = until(lambda: [each for each in second.latest.state.tally if each.points])
    me = first.me
    first.close()
    until(lambda: len(second.latest.state.players) == 1)
    others = sharing.join(device="another"), sharing.join(), sharing.join(sharing.server.link, device="one")
    assert me.id not in [each.player for each in others]
    again = sharing.join(name="Bo", device="one")  # A browser offers the last name that it was given.
    assert (again.me, again.latest.state.tally) == (me, (score,))


def test_after_a_dropped_connection_a_player_is_back_with_the_exact_board(sharing):
    sharing.serve(BLOCK)
    relay = sharing.relay()
    dropped, other = sharing.join(relay.link, "Ada"), sharing.join()
    mirror, before = RemoteSession(dropped), dropped.me

    def run():
        mirror.look(AROUND, 0)
        mirror.exchange(0.03)

    mirror.drop_character((-5, -5))
    until(lambda: mirror.player and contents(mirror.grid), meanwhile=run)
    relay.flowing.clear()
    mirror.apply(edit_of(cells_in("g", at=(9, 9))))
    run()
    assert mirror.grid.color_at((9, 9)) == CODES["green"]  # at once, though the server has not heard
    settle(other, {(0, 0): 0, (5, 5): WHITE})
    relay.cut()
    relay.flowing.set()
    until(lambda: dropped.connections == 2 and contents(mirror.grid) == seen_by(other), meanwhile=run)
    settle(other)
    until(lambda: (figure := figure_of(dropped, other)) and figure.at, meanwhile=run)
    assert math.dist(figure_of(dropped, other).at, (-5, -5)) < 1
    assert (dropped.me, len(other.latest.state.players)) == (before, 2)


def test_a_refused_stroke_is_taken_back(sharing):
    sharing.serve()
    mirror = RemoteSession(sharing.join())
    mirror.look(AROUND, 0)
    too_wide = {(5 + 1000 * x, 0): WHITE for x in range(limits.EDIT_BURST // limits.BLOCK_COST)}
    for cells in (cells_in("r"), too_wide):
        until(lambda: mirror.is_settled, meanwhile=lambda: mirror.exchange(0.03))
        mirror.apply(edit_of(cells))
    until(lambda: mirror.is_settled and mirror.client.notices, meanwhile=lambda: mirror.exchange(0.03))
    assert "spread too wide" in mirror.client.notices[0]
    assert contents(mirror.grid) == cells_in("r") == sharing.stop()


def test_with_another_address_it_listens_there_too_and_links_to_it(sharing):
    try:
        server = sharing.serve(BLOCK, addresses=["127.0.0.2"])  # It stands in for the local network's.
    except LifewakeError:
        unavailable("a second loopback address")
    assert server.link.public.startswith("http://127.0.0.2:")
    assert seen_by(sharing.join()) == seen_by(sharing.join(server.own_link)) == cells_in(BLOCK)


def test_a_cleared_board_keeps_its_memory_limit(sharing):
    sharing.serve(Snapshot(Grid(memory_limit=MemoryLimit(100_000))))
    host = sharing.host()
    host.send(messages.ClearBoard())
    settle(host, {(1000 * x, 0): WHITE for x in range(500)})
    until(lambda: host.notices)
    assert ("memory" in host.notices[0], host.latest.state.population) == (True, 0)
