"""Planning and the notebook, in the window."""

import numpy as np
import pytest

from game.life.edits import erase
from game.sim.walking.forecast import forecast
from tests.ui.screens.test_levels import open_level

TOAD = (24, 8)  # in 2-2, where cutting it kills the toad in even generations


def generation(game):
    return game.scene.run.world.grid.generation


def plan_near_the_toad(game):
    attempt = open_level(game, "2-2")
    attempt.player.character.jump_to((21.5, 9.5))
    return attempt


def test_a_tap_stops_the_board_until_the_next_and_a_hold_only_while_it_lasts(game):
    open_level(game, "3-2")
    assert "NO PLAN" in game.words
    game.key("Shift_L")
    game.wait(8, frame=0.1)
    assert (generation(game), "meets in 40" in game.words, "NO PLAN" in game.words) == (0, True, False)
    game.key("Shift_L")
    game.hold("Shift_L", 0.5)
    assert generation(game) == 0
    game.wait(1.1)
    assert generation(game) == 3


def test_the_wheel_and_the_slider_look_ahead_and_a_click_there_skips_to_it(game):
    attempt = plan_near_the_toad(game)
    game.key("Shift_L")
    game.point(game.spot("Look ahead").rect.center)
    game.send("click", 1)
    assert abs(game.scene.rig.ahead - 100) <= 1
    game.scene.rig.look(0)
    game.point_at(TOAD)
    game.send("click", "--repeat", 6, 5)
    words = game.words_with_forecast()
    assert ("GEN 0 +6" in words, "cut: dies" in words, generation(game)) == (True, True, 0)
    game.send("click", 1)
    game.wait(0.5)
    assert (generation(game), attempt.player.cutter.marks) == (6, [TOAD])
    game.send("click", 5, "click", 1)  # With a mark made, a click only comes back to the present.
    assert (generation(game), game.scene.rig.ahead, attempt.player.cutter.marks) == (6, 0, [TOAD])


def test_a_cut_out_of_reach_skips_nothing(game):
    open_level(game, "2-2")
    game.key("Shift_L")
    game.point_at(TOAD)
    game.send("click", "--repeat", 6, 5, "click", 1)
    game.wait(0.5)
    assert (generation(game), "too far" in game.words) == (0, True)


def test_keys_alone_look_ahead_and_back_and_then_rewind(game):
    open_level(game, "3-2")
    game.key("w")
    game.wait(1)
    game.key("Shift_L", "Tab", "Tab", "z")
    assert "GEN 3 +1" in game.words
    game.hold("Tab", 2.5)
    assert game.scene.rig.ahead > 40
    game.hold("z", 3.5)
    game.key("z")
    assert (generation(game), game.scene.rig.ahead) == (3, 0)
    game.wait(1)
    game.key("z")
    assert generation(game) == 0


@pytest.mark.parametrize("toggles", [False, True])
def test_a_gamepad_plans_and_cuts_in_the_future(game, toggles):
    from tests.ui.pad import Pad

    game.app.change_settings(toggles=toggles)
    attempt, pad = plan_near_the_toad(game), Pad(game)
    pad.tap("lefttrigger", *["leftshoulder"] * 3 * (1 + toggles), "x")
    assert "LB | look ahead | X | look back" in game.words
    pad.tap("righttrigger")
    game.wait(0.5)
    assert (generation(game), len(attempt.player.cutter.marks)) == (2 + 3 * toggles, 1)
    pad.tap("lefttrigger")
    assert attempt.score.moves == 1


def test_a_pause_does_not_carry_out_the_plan(game):
    attempt = plan_near_the_toad(game)
    game.send("keydown", "Shift_L")
    game.click(TOAD)
    game.send("key", "Escape", "keyup", "Shift_L")
    game.key("Escape")
    game.wait(0.5)
    assert (attempt.player.cutter.marks, attempt.score.moves) == ([TOAD], 0)


def test_the_first_levels_show_the_whole_rule_and_no_forecast(game):
    open_level(game, "1-1").player.character.jump_to((26.5, 5.5))
    game.draw()
    assert {"4", "crowded"} <= set(game.window.painter.words)
    open_level(game, "1-2").player.character.jump_to((6.5, 7.5))
    game.key("Shift_L")
    game.point_at((10, 6))
    assert "4 neighbors: stays empty" in game.words
    game.click((9, 6))
    game.point_at((10, 6))
    assert ("3 neighbors: born" in game.words, "cut: " in game.words) == (True, False)


def test_only_a_forecast_says_dies(game):
    open_level(game, "3-2").player.character.jump_to((39.5, 12.5))
    game.key("Shift_L")
    game.point_at((43, 11))  # Cutting this cell leaves a block.
    words = game.words_with_forecast()
    assert ("1 neighbor: lonely" in words, "dies" in words) == (True, False)


def test_a_forecast_knows_what_the_fire_will_consume(game):
    grid = open_level(game, "2-4").world.grid
    tub = {(35, 8), (34, 9), (36, 9), (35, 10)}
    assert forecast(grid, erase([(39, 12)])).consumed == tub
    assert not forecast(grid, erase([(38, 12)])).consumed


def test_of_two_meetings_in_one_place_the_sooner_is_named(game):
    open_level(game, "3-5")
    game.key("Shift_L")
    game.wait(1)
    assert [words for words in game.window.painter.words if "meets" in words] == ["meets in 17"]


def test_an_empty_notebook_opens_over_any_screen(game):
    from game.ui.screens.level.notebook import open_notebook

    game.window.navigation.level_map()
    open_notebook(game.scene)
    game.wait(0.1)
    assert "Notebook | Cut or throw at a pattern" in game.words
    game.press("Close")
    assert game.scene.dialog is None


@pytest.mark.parametrize("is_calm", [False, True])
def test_a_new_move_goes_into_the_notebook_which_plays_it(game, monkeypatch, is_calm):
    game.app.change_settings(reduced_motion=is_calm)
    open_level(game, "1-1")
    game.walk_to((6, 8))
    game.click((9, 7))
    game.until(lambda: "NEW IN YOUR NOTEBOOK | Tub: one cut kills it" in game.words)
    game.key("Escape")
    game.press("Notebook")
    assert "Notebook | 1 move | Tub | one cut kills it" in game.words
    first = game.screenshot()[250:450, 560:720]
    monkeypatch.setattr(type(game.window), "time", game.window.time + 1.8)
    assert np.array_equal(first, game.screenshot()[250:450, 560:720]) == is_calm
    game.key("Escape")
    assert "Paused" in game.words
