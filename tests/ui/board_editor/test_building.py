"""Building precisely, by mouse and keyboard."""

import numpy as np
from PIL import Image

from game import census, parse
from game.board import board_of
from game.ui import theme
from tests.pictures import cells_in, contents

GLIDER = ".w.\n..w\nwww"


def go_to(game, text):
    game.key("ctrl+g")
    game.type(text)
    game.key("Return")
    game.finish_work()


def take(game, name):
    game.key("ctrl+f")
    game.type(name)
    game.key("Return")
    game.finish_work()


def test_phase_and_nudges_turn_a_miss_into_a_collision(game, sandbox_with):
    sandbox, outcomes = sandbox_with(GLIDER), []
    game.key("ctrl+a", "ctrl+c", "Escape")
    for keys in (["Right"], ["q", "q", "shift+q", "Left", "Left", "Left", "Left", "Left", "Left", "Down"]):
        game.key("ctrl+v", "greater", "greater")
        game.point_at((14, 6))
        game.key(*keys, "Return", "Escape")
        go_to(game, "+120")
        outcomes.append(census(board_of(sandbox.grid)))
        game.key("ctrl+z", "ctrl+z")
        game.finish_work()
        assert contents(sandbox.grid) == cells_in(GLIDER)
    assert outcomes == [{"glider": 2}, {}]


def test_an_eater_is_fitted_to_a_gun_which_then_stands_still_at_its_period(game, sandbox_with):
    sandbox = sandbox_with("gosper-glider-gun")
    take(game, "eater")
    game.point_at((27, 14))
    game.key("Right", "Return", "Escape", "ctrl+t")
    game.type("30")
    game.key("Return")
    go_to(game, "2^7")
    before = contents(sandbox.grid).keys()
    game.key("space")
    game.finish_work()
    assert (sandbox.grid.generation, contents(sandbox.grid).keys()) == (158, before)


def test_a_selection_or_the_rest_is_advanced_and_the_selection_is_nudged(game, sandbox_with):
    sandbox = sandbox_with("www....www")
    game.key("v")
    game.drag((-1, -1), (3, 1))
    game.key("q")
    assert contents(sandbox.grid) == cells_in(".w\n.w.....www\n.w", at=(0, -1))
    game.key("shift+q", "Right")
    assert (contents(sandbox.grid), sandbox.grid.generation) == (cells_in("w.....w\n" * 3, at=(2, -1)), 0)


def test_a_paste_adds_replaces_or_toggles(game, sandbox_with, clipboard):
    sandbox = sandbox_with("ww.")
    clipboard("obo!")
    game.key("ctrl+v")
    for expected in ("www", "w.w", ".ww"):
        game.click((1, 0))
        assert contents(sandbox.grid) == cells_in(expected)
        game.key("ctrl+z", "shift+m")


def test_a_diagram_is_pasted_shown_and_copied_back_with_its_marks(game, sandbox_with, clipboard):
    sandbox_with()
    clipboard(diagram := "x = 5, y = 3, rule = LifeHistory\n2A2.D$2A2.D$3BCD!")
    game.key("ctrl+v")
    game.click((2, 1))
    game.key("Escape")
    red, _, blue = game.color_seen((4, 0))
    assert red > 1.5 * blue
    game.key("ctrl+a", "ctrl+c")
    assert parse(game.app.clipboard.read()).to_rle().endswith(diagram + "\n")


def test_pasted_gray_cells_kill_a_glider_and_cannot_be_shared_or_made_a_level(game, sandbox_with, clipboard):
    sandbox = sandbox_with()
    clipboard("x = 9, y = 7, rule = LifeHistory\n.A$2.A$3A4$3.6F!")
    game.key("ctrl+v")
    game.click((2, 1))
    game.key("Escape", "ctrl+k")
    assert "A shared board cannot have LifeHistory's gray cells" in game.words
    game.key("ctrl+l")
    game.press("This board")
    assert "A level cannot have LifeHistory's gray cells" in game.words
    game.key("Escape")
    go_to(game, "60")
    assert sandbox.grid.population == 0
    game.key("ctrl+z")
    game.finish_work()
    assert (sandbox.grid.population, sandbox.grid.has_gray) == (5, True)


def test_the_clipboard_opens_as_a_board_whose_name_can_be_edited(game, sandbox_with, clipboard):
    sandbox = sandbox_with("acorn")
    clipboard("#N Row\nx = 3, y = 1, rule = B36/S23\n3o!")
    game.key("ctrl+shift+o")
    game.finish_work()
    game.key("ctrl+i")
    game.press("Edit")
    game.type("Mine")
    game.press("Comment 1")
    game.type("Hi")
    game.press("Done")
    assert board_of(sandbox.grid).to_rle().endswith("#N Mine\n#C Hi\nx = 3, y = 1, rule = B36/S23\n3o!\n")


def test_plain_view_has_no_trails_and_the_envelope_shows_where_cells_have_been(game, sandbox_with):
    sandbox_with("www")

    def left_behind():
        game.key("space", "space")
        return np.abs(game.color_seen((1, -1)) - 255 * np.array(theme.BACKGROUND[:3])).max()

    assert left_behind() > 20
    game.key("shift+p")
    assert left_behind() < 3
    game.key("shift+o")
    assert left_behind() > 20


def test_the_flash_limit_is_lifted_only_after_a_warning(game, sandbox_with):
    sandbox_with()
    for answer, is_limited in (("Cancel", True), ("Lift it", False)):
        game.press("More")
        game.press("Lift the flash limit")
        assert "seizures" in game.words
        game.press(answer)
        assert game.scene.view.limits_flashes == is_limited


def test_a_coming_birth_shows_its_parents_under_the_blend_that_was_picked(game, sandbox_with):
    sandbox_with("rrb")
    game.point_at((1, 1))
    assert "red + red + blue = violet" in game.words
    game.key("ctrl+b")
    game.press("Majority")
    game.key("Escape")
    game.point_at((1, 1))
    assert "red + red + blue = red" in game.words


def test_the_picker_filters_sorts_and_previews_and_a_spaceship_loops(game, sandbox_with, tmp_path):
    sandbox_with()
    for name in ("p1000.rle", "p2.rle", "other.rle"):
        (tmp_path / name).write_text("bo$2bo$3o!")
    game.app.places.add_recent(tmp_path / "other.rle")
    game.key("ctrl+o")
    game.type("p")
    assert "../ | p2.rle | p1000.rle" in game.words
    game.point(game.spot("p2.rle").rect.center)
    game.until(lambda: "5 cells" in game.words)
    game.type("2")
    game.key("Return")
    game.finish_work()
    game.key("ctrl+e")
    for name in ("Animation", "Follow a spaceship, so that it loops in place", "Next", "Save"):
        game.press(name)
    game.finish_work()
    with Image.open(tmp_path / "p2.gif") as film:
        assert film.n_frames % 4 == 0
