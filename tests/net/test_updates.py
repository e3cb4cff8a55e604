"""The binary update, and the client's copy of the board, with no sockets."""

import json
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.life.color.codes import CODES
from game.life.geometry.cells import Area
from game.life.grid import Grid
from game.modes.sandbox.history import Snapshot
from game.net.client.replica import Replica
from game.net.protocol.messages import SetRule, StepBoard, View
from game.net.protocol.updates import ClientState, Picture, State, UpdateEvents, read_update, write_update
from game.net.server.shared_world import WORLD_RULES, SharedWorld
from game.sim.world import World
from tests.pictures import cells_in, contents, grid_with

SAMPLE = Path(__file__).parent / "samples" / "update-v1.bin"
corners, sides = st.integers(-30, 30), st.integers(0, 70)
views = st.builds(View, x=corners, y=corners, width=sides, height=sides, shift=st.integers(0, 2))


def sight_of(view, layers, density, seed):
    chance = np.random.default_rng(seed)
    shape = layers, view.height, view.width
    picture = Picture(view, chance.integers(1, 256, shape, np.uint8) * (chance.random(shape) < density))
    return ClientState(State(view=view, layers=layers, generation=seed), picture)


sights = st.builds(
    sight_of, views, st.integers(1, 2), st.sampled_from([0, 0.001, 0.05, 1]), st.integers(0, 3)
)


@given(st.lists(sights, min_size=1, max_size=5))
def test_a_client_ends_with_what_the_server_sent_last(series):
    sent, received = None, ClientState()
    for latest in series:
        if data := write_update(sent, latest, UpdateEvents()):
            received, _ = read_update(received, data)
        sent = latest
        assert received.state == latest.state
        assert np.array_equal(received.picture.layers, latest.picture.layers)


@pytest.mark.parametrize("gap", [0, 254, 255, 256, 510, 1000])
def test_the_cells_are_written_as_the_manual_says(gap):
    before = Picture.blank(View(width=2000, height=1))
    after = Picture(before.view, before.layers.copy())
    after.layers[0, 0, [gap, gap + 1]] = 7, 9
    count, packed = after.changes_since(before)
    assert (count, list(zlib.decompress(packed))) == (2, [*[255] * (gap // 255), gap % 255, 0, 7, 9])


def test_an_update_has_only_what_changed():
    before = sight_of(View(width=60, height=60), 1, 0.3, seed=1)
    assert write_update(before, before, UpdateEvents()) is None
    data = write_update(
        before, before._replace(state=before.state.model_copy(update={"speed": 4})), UpdateEvents()
    )
    assert json.loads(data[4:]) == {"speed": 4}


def test_a_pan_sends_only_the_new_strip():
    whole = sight_of(View(width=70, height=60), 1, 1, seed=1).picture
    before, after = (whole.reframed(View(x=x, width=60, height=60), 1) for x in (0, 5))
    assert after.changes_since(before)[0] == 5 * 60


def test_an_update_of_version_1_is_still_read():
    latest, news = read_update(ClientState(), SAMPLE.read_bytes())
    assert contents(latest.picture.edit_at(latest.picture.layers[0] > 0)) == cells_in(".r.\n..b\nyyy")
    assert (latest.state.players[0].name, latest.state.population, news.notices) == ("Ada", 5, ("Hello",))


def test_a_cut_off_update_is_a_value_error():
    data = SAMPLE.read_bytes()
    for length in range(len(data)):
        with pytest.raises(ValueError):  # noqa: PT011
            read_update(ClientState(), data[:length])


@given(
    st.lists(st.tuples(views, st.sampled_from(["Life", "Star Wars", "B2/S34H", "B3/S23:T21,17"])), max_size=6)
)
def test_a_replica_has_just_what_is_in_view(series):
    chance = np.random.default_rng(1)
    soup = {
        (x - 15, y - 15): CODES["red" if x < y else "blue"]
        for x, y in chance.integers(0, 30, (400, 2)).tolist()
    }
    board = SharedWorld(Snapshot(grid_with(soup), walls=frozenset({(1, 1), (2, 1)})), False, 1)
    world = World(Grid(), 0, WORLD_RULES)
    replica = Replica(world)
    for view, rule in series:
        board.handle(SetRule(rule=rule))
        board.handle(StepBoard())
        replica.adopt(board.state())
        replica.show(board.picture(view, board.state().layers))
        truth = board.world.grid
        if view.shift == 0:
            assert contents(world.grid) == contents(truth.within(view.cells))
            assert np.array_equal(world.grid.decay_in(view.cells), truth.decay_in(view.cells))
            assert world.terrain.walls == set(filter(view.cells.holds, board.world.terrain.walls))
        else:
            ours, theirs = (grid.sample(view.blocks, view.shift)[0] for grid in (world.grid, truth))
            differing = {(x + view.x, y + view.y) for y, x in np.argwhere(ours != theirs).tolist()}
            assert all(map(Area(0, 0, 2, 1).holds, differing))  # where the walls are
            assert world.grid.population == np.count_nonzero(ours)
