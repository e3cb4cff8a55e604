import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageSequence

from game import LifewakeError, load, save
from game.formats import animation
from game.formats.animation import Film, write_gif, write_loop
from game.formats.files import parse_pattern, read_pattern
from game.formats.framing import DotFrame, busiest_cell, live_box, main_body, stride_for
from game.formats.pictures import write_png
from game.jobs import finish
from game.life.color.codes import BACKGROUND, CODES, PALETTE
from game.life.geometry.cells import Area, Box, as_array
from game.life.geometry.lattice import HEXAGONAL
from game.life.grid import Grid
from game.life.pattern import Pattern
from game.life.rules.parsing import parse_rule
from tests.pictures import contents


def grid_of(name):
    return Grid.of(read_pattern(name))


def frames_of(path):
    with Image.open(path) as image:
        return [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]


def cells_in(frame, area):
    """The color in the middle of each cell."""
    scale = frame.shape[1] // area.width
    return frame[scale // 2 :: scale, scale // 2 :: scale]


@pytest.mark.parametrize("color", CODES.values())
def test_each_frame_shows_its_generation_in_the_games_colors(tmp_path, color):
    grid, area = Grid.of(read_pattern("glider").dyed(color).placed((-2, -1))), Area(-3, -2, 7, 6)
    job = write_gif(grid, tmp_path / "a.gif", Film(4), area)
    write_png(grid, tmp_path / "a.png", area)
    finish(job)
    still, frames = frames_of(tmp_path / "a.png")[0], frames_of(tmp_path / "a.gif")
    assert (len(frames), grid.generation) == (5, 0)
    for frame, step in zip([still, *frames], [0, 1, 1, 1, 1, 1], strict=True):
        assert np.array_equal((cells_in(frame, area) == PALETTE[color]).all(axis=2), grid.picture(area) > 0)
        grid.step(step)


def test_a_gif_starts_from_the_moment_it_was_asked_for(tmp_path):
    grid = grid_of("glider")
    finish(write_gif(grid, tmp_path / "a.gif", Film(2)))
    job = write_gif(grid, tmp_path / "b.gif", Film(2))
    grid.step()
    finish(job)
    assert (tmp_path / "a.gif").read_bytes() == (tmp_path / "b.gif").read_bytes()


@pytest.mark.slow
def test_a_long_gif_loops_and_keeps_a_traveler_in_its_frame(tmp_path):
    shares = list(write_gif(grid_of("glider"), tmp_path / "a.gif", Film(1000)))
    assert shares == sorted(shares)
    assert (shares[0] >= 0, shares[-1]) == (True, 1)
    with Image.open(tmp_path / "a.gif") as gif:
        assert (gif.info["loop"], gif.n_frames) == (0, 201)
        assert max(gif.size) <= 800
        for frame in ImageSequence.Iterator(gif):
            left, top, right, bottom = frame.convert("L").point(lambda level: level > 128).getbbox()
            assert 0 < left < right < gif.width
            assert 0 < top < bottom < gif.height


@given(st.integers(0, 10**15))
def test_a_stride_keeps_to_the_frames_and_freezes_no_common_oscillator(generations):
    stride = stride_for(generations, 299)
    assert stride * 299 >= generations
    assert stride % 2
    assert stride % 3


def test_a_busy_gif_gives_up_frames_to_stay_small(tmp_path, monkeypatch):
    monkeypatch.setattr(animation, "GIF_BYTES", 200_000)
    finish(write_gif(grid_of("gosper-glider-gun"), tmp_path / "a.gif", Film(200)))
    assert 100_000 < (tmp_path / "a.gif").stat().st_size < 260_000


def test_a_cancelled_gif_writes_nothing(tmp_path):
    job = write_gif(grid_of("glider"), tmp_path / "a.gif", Film(10))
    while next(job) < 0.9:
        pass
    job.close()
    assert not list(tmp_path.iterdir())


def test_gliders_at_the_boards_two_ends_both_show(tmp_path):
    grid = Grid()
    for x in (-(10**12), 10**12 - 3):
        grid.apply(read_pattern("glider").placed((x, 0)).as_edit())
    write_png(grid, tmp_path / "a.png")
    (picture,) = frames_of(tmp_path / "a.png")
    assert 100 < picture.shape[0] < picture.shape[1] <= 1600
    for half in np.array_split(picture, 2, axis=1):
        assert (half.max(axis=2) > 120).sum() >= 5


def test_a_fuller_dot_is_brighter():
    cells = np.array([(0, 0), *Area(8, 0, 2, 2).cells(), *Area(16, 0, 8, 8).cells()])
    grid = Grid.of(Pattern(cells, np.ones(len(cells), np.uint8)))
    lone, few, full, empty = DotFrame(Area(0, 0, 4, 1), 3).look(grid)[1][0]
    assert 0 == empty < 64 < lone < few < full == 255


def test_an_empty_board_is_plain(tmp_path):
    write_png(Grid(), tmp_path / "a.png")
    finish(write_gif(Grid.of(parse_pattern("o!", print)), tmp_path / "a.gif", Film(9)))
    for name in ("a.png", "a.gif"):
        assert (frames_of(tmp_path / name)[-1] == BACKGROUND).all()


def test_bad_requests_are_refused(tmp_path):
    with pytest.raises(LifewakeError, match="0 by 5"):
        write_png(Grid(), tmp_path / "a.png", Area(0, 0, 0, 5))
    with pytest.raises(LifewakeError, match="from 0 up"):
        finish(write_gif(Grid(), tmp_path / "a.gif", Film(-1)))


@pytest.mark.parametrize("kind", ["PNG", "gif"])
def test_save_follows_the_extension(tmp_path, kind):
    save(load("acorn"), tmp_path / f"a.{kind}")
    with Image.open(tmp_path / f"a.{kind}") as image:
        assert (image.format, image.n_frames) == (kind.upper(), 1)


def hexagons(cells):
    return Grid.of(Pattern(as_array(cells), np.ones(len(cells), np.uint8), rule=parse_rule("B2/S34H")))


@pytest.mark.parametrize("top", [-3, -2])
def test_hexagons_are_pictured_where_the_window_draws_them(tmp_path, top):
    cells = {cell for cell in Area(-3, -2, 6, 5).cells() if (cell[0] + 2 * cell[1]) % 3}
    box = Box(-5, top * HEXAGONAL.row_height, 10, 7 * HEXAGONAL.row_height)
    write_png(hexagons(cells), tmp_path / "a.png", box)
    finish(write_gif(hexagons(cells), tmp_path / "a.gif", Film(0), box))
    for (picture,) in (frames_of(tmp_path / "a.png"), frames_of(tmp_path / "a.gif")):
        lit = np.argwhere((picture == PALETTE[1]).all(axis=2))[:, ::-1] + 0.5
        places = (lit - np.array(picture.shape[1::-1]) / 2) / 32 + box.center
        assert {HEXAGONAL.cell_at(place) for place in places.tolist()} == cells
        assert len(lit) / len(cells) == pytest.approx(0.64 * 32**2, rel=0.1)


@given(
    st.lists(st.tuples(*[st.integers(-(10**9), 10**9) | st.integers(-99, 99)] * 2), min_size=1, max_size=5)
)
@settings(deadline=None, max_examples=40)
def test_the_box_of_some_hexagons_holds_them_closely(cells):
    box, exact = live_box(hexagons(cells)), HEXAGONAL.box_around(as_array(cells))
    assert Box.bounding(box.corners + exact.corners) == pytest.approx(box)
    assert box.width <= exact.width + 0.03 * max(exact[2:])


def test_dying_cells_are_dimmer_and_dimmer():
    cells, decay = as_array(Area(0, 0, 3, 1).cells()), np.arange(3, dtype=np.uint8)
    grid = Grid.of(Pattern(cells, np.ones(3, np.uint8), decay, rule=parse_rule("345/2/4")))
    live, dying, last, dead = DotFrame(Area(0, 0, 4, 1), 0).look(grid)[1][0]
    assert 255 == live > dying > last > dead == 0


def test_a_film_has_the_step_speed_and_size_that_are_chosen(tmp_path):
    finish(write_gif(grid_of("acorn"), tmp_path / "a.gif", Film(300, step=30, speed=5, side=320)))
    with Image.open(tmp_path / "a.gif") as gif:
        assert (gif.n_frames, gif.info["duration"], 160 < max(gif.size) <= 320) == (11, 200, True)


def test_a_followed_spaceship_loops_in_place(tmp_path):
    finish(write_loop(read_pattern("copperhead"), tmp_path / "a.gif", Film(0)))
    with Image.open(tmp_path / "a.gif") as gif:
        assert (gif.n_frames, gif.info["loop"]) == (10, 0)
    with pytest.raises(LifewakeError, match="no spaceship to follow"):
        finish(write_loop(read_pattern("diehard"), tmp_path / "b.gif", Film(0)))


@pytest.mark.parametrize("far", [300, 10**6, 10**11])
def test_the_main_body_leaves_out_what_has_escaped_however_far(far):
    grid, body = grid_of("pulsar"), grid_of("pulsar").bounds
    assert main_body(grid) == body
    for place in ((far, far), (-far, 0)):
        grid.apply(read_pattern("glider").placed(place).as_edit())
    found = main_body(grid)
    assert found.contains(body)
    assert max(found[2:]) < 40
    assert busiest_cell(grid, found) in contents(grid)
    assert main_body(Grid()) is None
