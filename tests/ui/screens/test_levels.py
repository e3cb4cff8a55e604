import json

import pytest

from game.modes.campaign.level_file import parse_level
from game.modes.campaign.stages import WORLD_NAMES, Stage, find_stage, stages
from game.sim.tuning import TICKS_PER_SECOND
from game.store.progress import Progress
from tests.ui.driver import FRAME


def open_level(game, level_id):
    game.window.navigation.level(find_stage(level_id))
    game.wait(0.3)
    return game.scene.attempt


def test_from_the_title_to_a_win_by_keys_and_mouse(game, home):
    game.key("Down", "Return")
    assert "Finish an earlier level" in game.words
    game.key("Return")
    attempt = game.scene.attempt
    assert "WASD | Fly toward" in game.words
    game.wait(2)
    assert attempt.world.grid.generation == 0

    detours = {(20, 19): [(19, 8)], (47, 14): [(36, 19), (47, 19)], (44, 4): [(48, 5)]}
    for step in attempt.level.solution:
        for place in [*detours.get(step.go, []), step.go]:
            game.walk_to(place)
        game.click(step.cut[0])
    game.until(lambda: "Level complete" in game.words)
    assert "9 cuts, par 9" in game.words
    assert {"finish", "par"} <= set(
        json.loads((home / "progress.json").read_text())["levels"]["1-1"]["medals"]
    )
    assert Progress().records["1-1"].best_score == attempt.player.score.points > 0

    game.key("Return")
    assert game.scene.stage.id == "1-2"


def test_focus_shows_the_forecast_and_two_marks_kill_a_block(game):
    attempt = open_level(game, "1-4")
    game.walk_to((5, 15))
    game.send("keydown", "Shift_L")
    game.point_at((8, 13))
    assert "heals" in game.window.painter.words
    game.send("click", 1)
    game.point_at((8, 14))
    assert "dies  ·  +40" in game.words
    game.send("click", 1)
    game.wait(3)
    assert attempt.world.grid.color_at((8, 13))
    game.send("keyup", "Shift_L")
    game.wait(1)
    assert not any(attempt.world.grid.color_at((x, y)) for x in (8, 9) for y in (13, 14))
    assert "2 cuts" in game.words


@pytest.mark.parametrize("is_calm", [False, True])
def test_a_collapse_holds_the_world_still_unless_motion_is_reduced(game, is_calm):
    game.app.change_settings(reduced_motion=is_calm)
    attempt = open_level(game, "1-4")
    game.walk_to((5, 15))
    game.send("keydown", "Shift_L", "key", "f", "key", "Up")
    game.send("key", "f")
    before = attempt.world.ticks
    game.send("keyup", "Shift_L")
    game.wait(1 - FRAME)
    assert attempt.player.score.points > 0
    assert (attempt.world.ticks - before >= TICKS_PER_SECOND - 1) == is_calm


def test_a_door_lets_through_a_player_who_holds_two_keys(game):
    attempt = open_level(game, "1-3")
    game.walk_to((11, 12))
    game.send("keydown", "d")
    game.wait(0.4)
    game.send("keydown", "w", "keydown", "Shift_L")
    game.click((13, 10))
    game.send("keyup", "Shift_L")
    game.wait(0.6)
    assert attempt.player.character.position[0] > 15
    assert attempt.player.character.hull == 3


def test_a_loss_says_why_and_one_key_retries(game):
    attempt = open_level(game, "1-2")
    game.key("s")
    game.until(lambda: "Not this time" in game.words, seconds=30)
    assert "A protected cell died." in game.words
    assert game.window.painter.screen.holds(game.scene.view.camera.to_screen(attempt.outcome.place))
    game.key("r")
    assert game.scene.attempt is not attempt
    assert "GEN 0" in game.words


def test_pause_stops_the_board_and_leads_to_the_map(game):
    attempt = open_level(game, "1-1")
    game.hold("s", 0.4)
    game.key("Escape")
    ticks = attempt.world.ticks
    game.wait(1)
    assert attempt.world.ticks == ticks
    game.press("Resume")
    assert attempt.world.ticks > ticks
    game.key("Escape", "Right", "Right", "Right", "Return")
    assert "Garden" in game.words


def test_the_hud_never_hides_the_character(game):
    attempt = open_level(game, "1-1")
    for key in "wasd":
        game.hold(key, 3)
        x, y = game.scene.view.camera.to_screen(attempt.player.character.position)
        assert 0 < x < 1280
        assert 100 < y < 650


def test_rewind_takes_back_a_loss(game):
    open_level(game, "1-2")
    game.key("s")
    game.until(lambda: "Not this time" in game.words, seconds=30)
    lost_at = game.scene.world.grid.generation
    game.key("z")
    assert (game.scene.outcome, game.scene.world.grid.generation) == (None, lost_at - 16)
    assert "Wound back" in game.words


def test_after_two_losses_it_offers_the_solution_which_earns_nothing(game):
    open_level(game, "1-2")
    for is_offered in (False, True):
        game.key("r", "s")
        game.wait(20, frame=0.2)
        assert ("Show me" in game.words) == is_offered
    game.press("Show me")
    game.wait(25, frame=0.2)
    assert "That is one way" in game.words
    assert game.scene.attempt.medals
    assert Progress().records == {}


def test_the_last_win_leads_to_the_ending_and_every_world_s_map_draws(game):
    open_level(game, stages()[-1].id)
    game.win_level()
    game.press("Go on")
    game.wait(1)
    assert "of 90 medals" in game.words
    game.press("Levels")
    for world, name in WORLD_NAMES.items():
        game.press(name)
        assert all(stage.title in game.words for stage in stages() if stage.world == world)


def test_a_waiting_player_is_told_how_to_hurry(game):
    level = find_stage("1-5").level.model_copy(update={"prompts": ()})
    game.window.navigation.level(Stage(level))
    attempt = game.scene.attempt
    game.key("w")
    game.wait(5)
    assert "Tab | Waiting?" in game.words
    before = attempt.world.grid.generation
    game.hold("Tab", 2)
    assert attempt.world.grid.generation - before >= 4 * 2 * attempt.level.pace


def test_a_prompt_finds_room_when_the_status_fills_the_bottom_row(game):
    rows = "@" + "." * 9 + "\n" + "." * 10 + "\n" + "....rr....\n" * 2 + "..........\n" * 60
    level = parse_level(f'''
format = 1
name = "Crowded"
lesson = "Tall, with a full hand."
pace = 1.0
par = 1
verbs = ["move", "cut", "focus", "pulse"]
cuts = 20
pulses = 9
map = """
{rows}"""
goals = [{{kind = "clear"}}]
prompts = [{{text = "Look before you cut", control = "focus", until = "next"}}]
''')
    game.app.change_settings(text_size=150)
    game.window.navigation.level(Stage(level))
    game.hold("d", 0.2)
    assert "Look before you cut" in game.window.painter.words
