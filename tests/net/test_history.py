"""Going back to an earlier board."""

import numpy as np
import pytest

from game.errors import LifewakeError
from game.life.edits import paint
from game.life.geometry.cells import Area
from game.modes.sandbox.history import Snapshot
from game.net.protocol import limits, messages
from game.net.server.history import History
from game.net.server.shared_world import SharedWorld
from tests.net.sharing import fly_around, place_seen, run_async, seen_by, settle, until
from tests.pictures import cells_in, contents, grid_with

WORK = cells_in("rb\nyg")


def latest_with(host, population):
    return until(lambda: [each for each in host.latest.state.history if each.population == population])[-1].id


def test_the_host_brings_back_what_a_loop_took_and_can_undo_that(sharing):
    sharing.serve()
    host, guest = sharing.host(), sharing.join()
    settle(host, WORK)
    fly_around(guest, (1, 1))
    until(lambda: seen_by(host) == {})
    settle(guest, cells_in("b", at=(20, 20)))
    restore = messages.Restore(moment=latest_with(host, 4))
    guest.send(restore)
    until(lambda: "Only the host can do that." in guest.notices)
    assert (guest.latest.state.population, guest.latest.state.history) == (1, ())

    host.send(restore)
    until(lambda: seen_by(guest) == WORK)
    for each in (host, guest):
        until(lambda: any("Host took the board back" in notice for notice in list(each.notices)))  # noqa: B023
    (undo,) = (each for each in host.latest.state.history if each.undoes)
    host.send(messages.Restore(moment=undo.id))
    until(lambda: seen_by(guest) == cells_in("b", at=(20, 20)))


def test_the_whole_board_comes_back_and_the_characters_stay(sharing):
    grid = grid_with(WORK)
    grid.step(7)
    sharing.serve(Snapshot(grid, frozenset({(5, 5)}), (Area(9, 9, 2, 2),)))
    host = sharing.host()
    before, cells = host.latest.state, seen_by(host)
    for request in (
        messages.ClearBoard(),
        messages.SetRule(rule="B2/S34H"),
        messages.SetRunning(running=True),
        messages.PlaceCharacter(at=(-9, 0)),
        messages.Restore(moment=latest_with(host, 4)),
    ):
        host.send(request)
    settle(host)
    after = host.latest.state
    assert (after.generation, after.rule, after.crates, after.running) == (
        7,
        before.rule,
        before.crates,
        False,
    )
    assert (seen_by(host), place_seen(host, host.player)) == (cells, (-9, 0))

    host.send(messages.Restore(moment=999))
    until(lambda: any("no longer kept" in notice for notice in list(host.notices)))
    host.send(messages.SetRound(running=True))
    host.send(messages.Restore(moment=1))
    until(lambda: any("A round is on" in notice for notice in list(host.notices)))


class Past:
    """A history on a clock that the test turns."""

    def __init__(self):
        self.now, self.board = 0, SharedWorld(Snapshot(grid_with(WORK)), is_running=False, speed=1)
        self.history = History(self.board, lambda: self.now)
        self.history.record()

    def spend(self, seconds, change):
        async def run():
            for _ in range(seconds):
                self.now += 1
                change()
                self.history.record()
                await self.history.pack()

        run_async(run())

    @property
    def ages(self):
        return [self.now - each.time for each in self.history.moments]


@pytest.mark.parametrize("budget", [limits.HISTORY_BYTES, 200_000], ids=["small", "large"])
def test_no_activity_shortens_the_history_or_takes_it_past_its_memory(monkeypatch, budget):
    monkeypatch.setattr(limits, "HISTORY_BYTES", budget)
    monkeypatch.setattr(limits, "HISTORY_SECONDS", 120)
    past, chance, sizes = Past(), np.random.default_rng(1), []

    def scribble():
        for _ in range(3):
            past.board.world.apply(paint(chance.integers(-200, 200, (50, 2)), chance.integers(1, 241)))
            past.history.note_drawing()
            past.history.record_before_loss()
        sizes.append(past.history.size)

    past.spend(115, scribble)
    past.history.restore(past.history.moments[0].id)
    assert contents(past.board.world.grid) == WORK
    past.spend(200, scribble)
    ages = past.ages
    assert 120 <= ages[0] < 200
    assert (max(sizes) < 1.5 * budget, len(ages) < 30) == (True, True)
    assert max(-np.diff(ages)) <= (limits.HISTORY_EVERY if budget > 200_000 else 60)
    with pytest.raises(LifewakeError, match="no longer kept"):
        past.history.restore(1)


def test_a_board_that_rested_for_long_can_be_had_for_the_whole_span_after_it_is_wiped():
    past = Past()
    past.spend(2 * limits.HISTORY_SECONDS, lambda: None)
    past.board.handle(messages.ClearBoard())
    past.spend(limits.HISTORY_SECONDS, lambda: None)
    past.history.restore(past.history.moments[0].id)
    assert contents(past.board.world.grid) == WORK


def test_going_back_again_and_again_keeps_only_the_last_few_undos():
    past = Past()
    past.spend(30, lambda: past.history.restore(1))
    assert sum(each.undoes for each in past.history.moments) == limits.MOST_UNDOS
