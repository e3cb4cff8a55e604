import numpy as np
import pytest

from game.life.color.codes import CODES
from game.life.geometry.cells import cell_at, center_of
from game.life.pattern import Pattern
from game.ui import theme
from tests.pictures import cells_in, contents


def looks_like(pixel, color, tolerance=30):
    return np.abs(pixel - 255 * np.array(color[:3])).max() < tolerance


def test_it_opens_running_and_colorful_with_a_hint(game):
    game.press("Sandbox")
    game.wait(1)
    grid = game.scene.sandbox.grid
    assert grid.generation >= 14
    assert len(grid.color_counts()) >= 5
    assert "Enter | pause" in game.words
    assert f"Population | {grid.population:,}" in game.words


def test_a_named_pattern_opens_paused_and_in_view(game, sandbox_with):
    sandbox = sandbox_with("gosper-glider-gun")
    game.wait(1)
    assert sandbox.grid.generation == 0
    assert all(looks_like(game.color_seen(cell), theme.TEXT) for cell in [(0, 4), (35, 2), (24, 0), (12, 8)])


def test_red_and_blue_give_birth_to_violet(game, sandbox_with):
    sandbox = sandbox_with()
    game.key("1")
    game.click((-1, -1))
    game.click((0, -1))
    game.press("Blue")
    game.click((1, -1))
    game.key("space")
    game.wait(0.5)
    assert contents(sandbox.grid) == cells_in("v\nr\nv", at=(0, -2))
    assert looks_like(game.color_seen((0, -2)), theme.VIOLET)
    assert looks_like(game.color_seen((0, -1)), theme.RED)
    assert looks_like(game.color_seen((4, 4)), theme.BACKGROUND)


def test_a_stroke_there_and_back_leaves_21_cells_and_the_right_button_erases(game, sandbox_with):
    sandbox = sandbox_with()
    for button, far_end, population in [(1, 20, 21), (3, 4, 16)]:
        game.point_at((0, 0))
        game.send("mousedown", button)
        game.point_at((far_end, 0))
        game.point_at((0, 0))
        game.send("mouseup", button)
        assert sandbox.grid.population == population


@pytest.mark.parametrize("size", [(1280, 720), (1024, 600), (2560, 1440), (900, 900)])
def test_a_click_changes_the_cell_under_the_pointer_after_zoom_pan_and_resize(game, sandbox_with, size):
    sandbox = sandbox_with()
    game.resize(*size)
    game.point((500, 300))
    game.send("click", "--repeat", 2, "--delay", 1, 5)
    game.send("mousedown", 2, "mousemove_relative", "--", -57, 33, "mouseup", 2)
    game.hold("Right", 0.05)
    game.wait(1)
    game.click((-1, -1))
    game.wait(0.3)
    assert contents(sandbox.grid) == {(-1, -1): CODES["red"]}
    assert looks_like(game.color_seen((-1, -1)), theme.RED)


def test_ten_notches_in_and_out_keep_the_cell_under_the_pointer(game, sandbox_with):
    sandbox_with("acorn")
    camera = game.scene.view.camera
    game.point_at((-9, 7))
    for button, is_closer in [(4, True), (5, False)]:
        before = camera.zoom
        game.send("click", "--repeat", 10, "--delay", 1, button)
        game.wait(1)
        assert (camera.zoom > before) == is_closer
        assert cell_at(camera.to_board(game.window.widgets.pointer)) == (-9, 7)


@pytest.mark.parametrize("frame", [1 / 144, 1 / 60, 1 / 7])
def test_the_pace_does_not_depend_on_the_frame_rate(game, sandbox_with, frame):
    sandbox = sandbox_with("glider")
    game.press("Faster")
    game.press("Play")
    before = sandbox.grid.generation
    game.wait(4, frame)
    assert "30 gen/s" in game.words
    assert sandbox.grid.generation - before == pytest.approx(120, abs=1)


def test_drawing_while_running_then_reset_then_clear(game, sandbox_with):
    sandbox = sandbox_with("glider")
    start = contents(sandbox.grid)
    game.key("minus", "minus", "minus", "minus", "minus", "Return")
    game.until(lambda: sandbox.grid.generation == 1)
    game.click((-8, 0))
    assert sandbox.is_running
    assert sandbox.grid.color_at((-8, 0))

    game.send("mousedown", 1)
    game.key("ctrl+r")
    game.point_at((-8, 5))
    game.send("mouseup", 1)
    assert (contents(sandbox.grid), sandbox.grid.generation, sandbox.is_running) == (start, 0, False)

    game.key("Return")
    game.wait(1.2)
    game.press("Clear")
    assert (sandbox.grid.population, sandbox.grid.generation, sandbox.is_running) == (0, 0, False)
    assert looks_like(game.color_seen((1, 2)), theme.BACKGROUND, tolerance=3)


def test_a_stamp_is_turned_and_placed_in_the_chosen_color(game, sandbox_with):
    sandbox = sandbox_with()
    game.key("4")
    game.press("Glider")
    game.key("period")
    game.click((1, 1))
    assert contents(sandbox.grid) == cells_in("g..\ng.g\ngg.")


def test_far_out_a_lone_glider_still_shows_and_fit_finds_it(game):
    glider = np.array([[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]])
    cells = np.concatenate([glider - 10**12 + 5, glider + 10**11])
    game.window.navigation.sandbox(Pattern(cells, np.full(10, CODES["yellow"], np.uint8)))
    game.wait(0.5)
    x, y = game.pixel(game.scene.view.camera.to_screen(center_of((10**11, 10**11))))
    assert game.screenshot()[y - 3 : y + 4, x - 3 : x + 4, 0].max() > 120


def test_the_character_cuts_one_cell_on_a_click_and_clears_when_held(game, sandbox_with):
    sandbox = sandbox_with("\n".join(["r" * 12] * 6))
    game.point_at((-2, 2))
    game.key("c")
    game.wait(1)
    game.click((1, 1))
    assert (sandbox.grid.population, sandbox.grid.color_at((1, 1))) == (71, 0)

    game.point_at((11, 3))
    game.send("mousedown", 1)
    game.hold("d", 2)
    game.send("mouseup", 1)
    assert sandbox.grid.population < 45
    game.key("c")
    assert sandbox.player is None


def test_plus_does_not_stick_when_shift_comes_up_first(game, sandbox_with):
    sandbox = sandbox_with("glider")
    for speed in (30, 60):
        game.key("plus")
        game.wait(2)
        assert sandbox.speed == speed


def test_keys_do_not_stick_when_the_window_loses_focus(game, sandbox_with):
    sandbox_with("glider")
    game.send("keydown", "d")
    game.send("windowfocus", game.window._get_root())
    center = game.scene.view.camera.center
    game.wait(0.5)
    assert game.scene.view.camera.center == center


def test_every_button_works_with_a_tip_and_the_board_survives_the_menu(game, sandbox_with):
    sandbox = sandbox_with("acorn")
    for name in ["Fit", "Erase", "Pan", "Character", "Draw", "Step", "Slower", "More"]:
        game.point(game.spot(name).rect.center)
        assert f"{game.spot(name).tip} | {game.spot(name).key}" in game.words
        game.press(name)
    game.press("Help")
    assert "play or pause" in game.words
    game.key("Escape", "Escape")
    game.press("Sandbox")
    assert game.scene.sandbox is sandbox
    assert (sandbox.grid.blend, sandbox.grid.generation, sandbox.speed) == ("wheel", 1, 10)


def test_a_huge_board_holds_full_speed_back_and_says_so(game):
    cells = np.argwhere(np.random.default_rng(0).random((1500, 1500)) < 0.45)
    game.window.navigation.sandbox(Pattern(cells, np.full(len(cells), CODES["blue"], np.uint8)))
    game.wait(0.1)
    game.hold("plus", 1.5)
    game.key("Return")
    game.wait(0.5)
    grid = game.scene.sandbox.grid
    assert 0 < grid.generation < 100_000
    assert "gen/s now" in game.words


def test_walls_crates_throws_armor_health_and_the_pulse(game, sandbox_with):
    sandbox = sandbox_with("rr\nrr")
    game.press("Wall")
    game.click((-8, 0))
    game.press("Crate")
    game.click((4, 5))
    game.key("1", "g", "t", "5", "space")
    game.point_at((1, 5))
    game.key("c")
    assert "Health: on | Hardy: off | Armor: red" in game.words
    game.click((1, 1))
    assert sandbox.grid.population == 4

    game.send("click", 3)
    game.wait(0.3)
    game.send("click", 1)
    assert (sandbox.grid.population, sandbox.player.string.lead) == (3, CODES["blue"])
    game.key("e")
    game.wait(1)
    assert sandbox.world.crates[0].area == (10, 5, 2, 2)

    game.key("ctrl+r")
    assert (sandbox.world.crates[0].area, sandbox.world.terrain.walls) == ((4, 5, 2, 2), {(-8, 0)})
    game.key("c")
    game.click((-8, 0), button=3)
    game.click((5, 6), button=3)
    assert sandbox.world.terrain.blocked == set()


def test_a_gun_at_full_speed_pauses_on_the_next_frame(game, sandbox_with):
    sandbox = sandbox_with("gosper-glider-gun")
    game.hold("plus", 1.5)
    game.key("Return")
    game.wait(1)
    game.key("Return")
    generation = sandbox.grid.generation
    game.wait(0.5)
    assert sandbox.grid.generation == generation > 30
    assert sandbox.history.size <= sandbox.history.budget == 256 * 2**20


def test_scrubbing_back_and_changing_one_cell_starts_a_new_future(game, sandbox_with):
    sandbox = sandbox_with("glider")
    for _ in range(8):
        game.key("space")
    game.point(game.spot("Timeline").rect.center)
    game.send("click", 1)
    game.finish_work()
    assert (sandbox.grid.generation, sandbox.grid.bounds[:2], sandbox.history.end.generation) == (
        4,
        (1, 1),
        8,
    )
    game.click((3, 3), button=3)
    game.key("space")
    assert sandbox.history.end.generation == 5
    game.key("ctrl+z", "ctrl+z", "ctrl+z")
    game.finish_work()
    assert (sandbox.grid.generation, sandbox.grid.bounds[:2]) == (8, (2, 2))


def test_focus_gets_its_forecast_on_a_board_that_changes_in_every_frame(game, sandbox_with):
    sandbox = sandbox_with("rr\nrr")
    game.key("c")
    sandbox.player.character.jump_to((4.5, 0.5))
    game.point_at((1, 0))
    game.send("keydown", "Shift_L")
    for _ in range(15):
        sandbox.grid.step()
        game.draw()
    assert "heals" in game.words


def test_the_character_loops_cells_once_that_is_switched_on(game, sandbox_with):
    sandbox = sandbox_with("rr\nrr")
    game.point_at((-3, -3))
    game.key("c", "shift+l")
    assert "Loop: on" in game.words
    assert "move and loop" in game.words
    for key, seconds in (("d", 0.55), ("s", 0.55), ("a", 0.55), ("w", 0.7)):
        game.hold(key, seconds)
    assert (sandbox.grid.population, sandbox.player.score.points) == (0, 40)
