"""Flying, the tally and rounds, as the server and the game's own client have them."""

import math

import numpy as np
import pytest

from game.life.geometry.cells import Area
from game.life.geometry.masks import cells_of
from game.modes.sandbox.history import Snapshot
from game.net.client.remote_session import RemoteSession
from game.net.protocol import limits, messages
from game.net.server.dispatcher import Dispatcher
from game.net.server.room import Room
from game.net.server.round import COUNTDOWN, LENGTH
from game.sim.commands import Command
from game.sim.flying.fire import FIRE
from game.sim.vectors import at_most, between
from game.store import autosave
from tests.net.sharing import AROUND, BLOCK, fly_around, place_seen, run_async, seen_by, settle, until
from tests.pictures import cells_in, contents, grid_with

OUTSIDE = cells_in(BLOCK, at=(30, 0))


def test_a_loop_takes_what_is_inside_and_everyone_sees_the_wake_and_the_tally(sharing):
    on_the_way = cells_in(BLOCK, at=(-1, 10))
    sharing.serve(Snapshot(grid_with(cells_in(BLOCK) | OUTSIDE | on_the_way)))
    ada, watcher = sharing.join(name="Ada"), sharing.join()
    ada.send(messages.PlaceCharacter(at=(-4, 11), flies=True))
    ada.send(messages.Fly(number=1, ticks=30, move=(1, 0)))
    figure = until(
        lambda: next((e for e in watcher.latest.state.figures if e.flight and e.flight.done), None)
    )
    wake = figure.flight.wake_from(figure.at)
    assert (wake[0, 0] > 1, wake[-1, 0] < -1, set(wake[:, 1])) == (True, True, {11})
    assert on_the_way.items() <= seen_by(watcher).items()  # Flying over harms nothing.

    fly_around(ada, (1, -3))
    until(lambda: seen_by(watcher) == OUTSIDE | on_the_way)
    (score,) = until(lambda: [each for each in watcher.latest.state.tally if each.cells])
    (loop,) = until(lambda: [each for each in watcher.effects if each.kind == "loop"])
    assert (score.name, score.cells, score.finds) == ("Ada", 4, "block")
    assert (loop.player, loop.points) == (ada.player, score.points)
    assert score.points > 0


def admit(dispatcher, **keys):
    async def in_a_loop():
        return dispatcher.admit(messages.Hello(protocol=1, **keys))

    return run_async(in_a_loop())


def test_flight_cannot_outrun_real_time():
    dispatcher = Dispatcher(Snapshot(grid_with({})), Room(), "127.0.0.1", 1)
    peer = admit(dispatcher)
    dispatcher.handle(peer, messages.PlaceCharacter(at=(0, 0), flies=True))
    for number in range(1000):
        dispatcher.handle(peer, messages.Fly(number=number, ticks=limits.MOST_FLOWN, move=(1, 0)))
    assert 50 < peer.position(dispatcher.board)[0] < 1000  # of the 11,000 that were asked for


@pytest.fixture
def far_player(sharing):
    """A session whose messages take 100 ms each way, its link, and a way to run its frames."""
    sharing.serve()
    relay = sharing.relay(delay=0.1)
    session = RemoteSession(sharing.join(relay.link))

    def frame():
        session.look(AROUND, 0)
        session.exchange(1 / 60)

    until(lambda: session.is_settled, meanwhile=frame)
    return session, relay, frame


def test_a_flyer_answers_at_once_over_a_slow_link_and_is_never_pulled_back(sharing, far_player):
    (session, _, frame), watcher, places = far_player, sharing.join(), []
    session.take_off((-30, 0))
    for tick in range(90):
        session.fly(Command((math.cos(tick / 40), math.sin(tick / 40)), dash=tick == 50), 1)
        places.append(session.flight.flyer.position)
        until(lambda: tick % 15 or place_seen(watcher, session.client.player))  # noqa: B023
        frame()
        assert session.flight.flyer.position == pytest.approx(places[-1], abs=0.05)
    assert places[0].x > -30
    until(
        lambda: any(e.flight and e.flight.done == 90 for e in session.latest.state.figures), meanwhile=frame
    )
    assert session.flight.flyer.position == pytest.approx(places[-1], abs=0.05)
    until(lambda: math.dist(place_seen(watcher, session.client.player), places[-1]) < 0.05)


def test_a_walker_answers_before_the_server_has_heard(far_player):
    session, relay, frame = far_player
    session.drop_character((0, 0))
    until(lambda: session.player, meanwhile=frame)
    frame()
    until(lambda: session.is_settled, meanwhile=frame)  # The delay is measured.
    frame()
    relay.flowing.clear()
    for _ in range(6):
        session.tick(Command((1, 0)))
        frame()
    assert session.player.character.position.x > 0.2
    assert place_seen(session.client, session.client.player) == (0, 0)


def test_only_a_host_starts_a_round_in_which_the_board_is_safe(sharing):
    server = sharing.serve(BLOCK, rights=list(messages.Right))
    host, guest = sharing.host(), sharing.join()
    guest.send(messages.SetRound(running=True))
    until(lambda: "Only the host can do that." in guest.notices)
    host.send(messages.SetRound(running=True))
    until(lambda: guest.latest.state.round and guest.latest.state.population > 100)
    guest.notices.clear()
    for request in (
        messages.ClearBoard(),
        messages.SetRule(rule="Seeds"),
        messages.PlaceCharacter(at=(0, 0)),
    ):
        guest.send(request)
    settle(guest, cells_in("g", at=(9, 9)))
    until(lambda: any("A round is on" in each for each in guest.notices))
    assert guest.latest.state.population > 100
    assert (guest.latest.state.rule.text[:6], place_seen(guest, guest.player)) == ("B3/S23", None)

    assert sharing.stop() == cells_in(BLOCK)
    server.wait()
    assert contents(autosave.read(server.saves.board_path).grid) == cells_in(BLOCK)


def circling(flyer, target):
    """The way to steer around a place, at a distance that clears a small fire."""
    x, y = between(target, flyer.position)
    angle = math.atan2(y, x) + 0.5
    return at_most(
        between(flyer.position, (target[0] + 19 * math.cos(angle), target[1] + 19 * math.sin(angle))), 1
    )


@pytest.mark.slow
def test_a_round_lasts_three_minutes_keeps_its_fires_and_ends_on_a_ranking(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _bits: 7)
    dispatcher = Dispatcher(Snapshot(grid_with(cells_in(BLOCK))), Room(is_running=False), "127.0.0.1", 1)
    idler = admit(dispatcher, name="Idler", host=dispatcher.room.host_key)
    looper = admit(dispatcher, name="Looper")
    dispatcher.handle(idler, messages.SetRound(running=True))
    for peer in (idler, looper):
        dispatcher.handle(peer, messages.PlaceCharacter(at=(0, 0), flies=True))
    board, updates, fires = dispatcher.board, 0, []
    flyer, field = board.flyers[looper.record.id], Area(*dispatcher.state().rule.area)
    while dispatcher.board is board:
        if updates % (5 * limits.UPDATES_PER_SECOND) == 0:
            fire = board._arena.fire
            fires.append(cells_of(fire.kinds_in(fire.area) == FIRE, fire.area))
            target = min(fires[-1].tolist(), key=lambda cell: math.dist(cell, flyer.position))
        board.fly(looper.record, [Command(circling(flyer, target))] * 4)
        assert field.grown(1).holds_each(np.array([flyer.position]).astype(int)).all()
        dispatcher.run_ticks(math.inf)
        updates += 1
    state = dispatcher.state()
    assert updates / limits.UPDATES_PER_SECOND == pytest.approx(COUNTDOWN + LENGTH, abs=0.1) == 183
    assert min(map(len, fires)) > 100
    assert [(each.name, each.points > 1000) for each in state.ranking] == [("Looper", True), ("Idler", False)]
    assert (state.round, state.running, contents(dispatcher.board.world.grid)) == (
        None,
        False,
        cells_in(BLOCK),
    )
    assert "Looper won the round." in idler.notices
