import json
import math

import pytest

from game.modes.campaign.level_file import parse_level
from game.modes.campaign.stages import WORLD_NAMES, Stage, find_stage, stages
from game.sim.ticks import TICKS_PER_SECOND
from game.store.progress import Progress
from tests.modes.campaign.test_outlook import GLIDER_AT_A_GARDEN
from tests.ui.driver import FRAME
from tests.ui.flashes import LIMIT, flashing_share


def open_level(game, level_id):
    game.window.navigation.level(find_stage(level_id))
    game.wait(0.3)
    return game.scene.run


def test_from_the_title_to_a_win_by_keys_and_mouse(game, home):
    game.key("Down", "Return")
    assert "Finish an earlier level" in game.words
    game.key("Return")
    attempt = game.scene.run
    assert "WASD | Fly toward" in game.words
    game.wait(2)
    assert attempt.world.grid.generation == 0

    said = set()
    for place, cell in (((6, 8), (9, 7)), ((16, 8), (19, 7)), ((30, 10), (33, 11))):
        game.walk_to(place)
        for _ in range(2):
            game.wait(1)
            said.update(game.window.painter.words)
        game.click(cell)
    assert said >= {"lives on", "lonely", "born"}
    game.until(lambda: "Level complete" in game.words)
    assert "3 cuts, par 3" in game.words
    assert {"finish", "par"} <= set(
        json.loads((home / "progress.json").read_text())["levels"]["1-1"]["medals"]
    )
    assert Progress().records["1-1"].best_score == attempt.player.score.points > 0

    game.key("Return")
    assert game.scene.stage.id == "1-A"


def test_focus_shows_the_forecast_and_two_marks_kill_a_block(game):
    attempt = open_level(game, "1-4")
    game.walk_to((5, 15))
    game.send("keydown", "Shift_L")
    game.point_at((8, 13))
    assert "3 neighbors: lives on | cut: heals" in game.words_with_forecast()
    game.send("click", 1)
    game.point_at((8, 14))
    assert "dies  ·  +40" in game.words_with_forecast()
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
    attempt = open_level(game, "3-2")
    game.key("s")
    game.until(lambda: "Not this time" in game.words, seconds=30)
    assert "Something got into the garden." in game.words
    assert game.window.painter.screen.holds(game.scene.rig.view.camera.to_screen(attempt.outcome.place))
    game.key("r")
    assert game.scene.run is not attempt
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
    game.key("Escape", "Right", "Right", "Right", "Right", "Return")
    assert "Garden" in game.words


def test_the_hud_never_hides_the_character(game):
    attempt = open_level(game, "1-1")
    for key in "wasd":
        game.hold(key, 3)
        x, y = game.scene.rig.view.camera.to_screen(attempt.player.character.position)
        assert 0 < x < 1280
        assert 100 < y < 650


def test_rewind_takes_back_a_loss(game):
    open_level(game, "3-2")
    game.key("s")
    game.until(lambda: "Not this time" in game.words, seconds=30)
    lost_at = game.scene.run.world.grid.generation
    game.key("z")
    assert (game.scene.run.outcome, game.scene.run.world.grid.generation) == (None, lost_at - 12)
    assert "Wound back" in game.words


def test_after_two_losses_it_offers_the_solution_which_earns_nothing(game):
    open_level(game, "3-2")
    for is_offered in (False, True):
        game.key("r", "s")
        game.wait(15, frame=0.2)
        assert ("Show me" in game.words) == is_offered
    game.press("Show me")
    game.wait(14, frame=0.2)
    assert "That is one way" in game.words
    assert game.scene.run.medals
    assert Progress().records == {}


def test_the_last_win_leads_to_the_ending_and_every_world_s_map_draws(game):
    open_level(game, stages()[-1].id)
    game.win_level()
    game.press("Go on")
    game.wait(1)
    assert f"of {3 * len(stages())} medals" in game.words
    game.press("Levels")
    for world, name in WORLD_NAMES.items():
        game.press(name)
        assert all(stage.title in game.words for stage in stages() if stage.world == world)


def test_a_waiting_player_is_told_how_to_hurry(game):
    level = find_stage("1-5").level.model_copy(update={"prompts": ()})
    game.window.navigation.level(Stage(level))
    attempt = game.scene.run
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


def test_a_key_held_as_the_result_appears_does_not_move_the_highlight(game):
    open_level(game, "1-1")
    game.send("keydown", "d")
    game.win_level()
    game.wait(0.5)
    game.send("keyup", "d")
    game.key("Return")
    assert game.scene.stage.id == "1-A"


def test_a_hint_comes_on_request_and_does_not_start_the_board(game):
    attempt = open_level(game, "2-2")
    assert "two solid bars" not in game.words
    game.key("h")
    assert "two solid bars" in game.words
    game.key("h")
    assert (game.scene.session.hints.point, attempt.world.ticks) == ((24, 8), 0)


def test_from_world_3_focus_names_no_verdict_without_the_assist_but_says_what_is_too_far(game):
    open_level(game, "3-1")
    game.point_at((19, 16))
    game.send("keydown", "Shift_L")
    assert "too far: move closer" in game.words
    game.player.character.jump_to((17.5, 14.5))
    game.wait(0.1)
    assert not any(word in game.words_with_forecast() for word in ("too far", "dies"))
    game.app.change_settings(verdicts=True)
    game.wait(0.1)
    assert "dies" in game.words_with_forecast()


def test_a_dead_end_offers_a_rewind_and_a_sure_win_is_run_out(game):
    with_a_block = GLIDER_AT_A_GARDEN.map.replace("@...", "@.bb").replace("...r........", "...r.....bb.")
    game.window.navigation.level(Stage(GLIDER_AT_A_GARDEN.changed(map=with_a_block)))
    game.wait(0.3)
    game.click((9, 2))
    game.until(lambda: "No way on" in game.words, seconds=2)
    game.press("Rewind")
    game.click((3, 2))
    game.until(lambda: "That does it" in game.words, seconds=1)
    game.until(lambda: "Level complete" in game.words, seconds=5)
    assert game.scene.run.world.grid.generation >= 200


def test_the_camera_keeps_a_straying_character_well_in_view(game):
    open_level(game, "1-1")
    game.hold("a", 2.5)
    x, _ = game.scene.rig.view.camera.to_screen(game.player.character.position)
    assert x > 1280 / 4


def test_the_mouse_flies_a_loop_in_the_last_world_which_is_open_at_once(game):
    game.window.navigation.level_map()
    game.wait(0.1)
    game.press("Inferno")
    game.press("6-1")
    attempt = game.scene.run
    game.point((600, 400))
    game.send("click", 1)
    game.wait(0.7)
    assert attempt.world.ticks == 0  # The camera is still closing in.
    for step in range(70):
        angle = math.pi + max(step - 16, 0) / 7
        game.point(game.scene.rig.camera.to_screen((256 + 13 * math.cos(angle), 26 + 13 * math.sin(angle))))
    assert "32 of 240" in game.words
    game.key("z")
    assert "0 of 240" in game.words


@pytest.mark.parametrize(("level_id", "seconds"), [("6-1", 12), ("6-6", 19), ("5-B", 2.6)])
def test_the_fiercest_set_pieces_do_not_flash(game, level_id, seconds):
    open_level(game, level_id)
    game.scene.show_solution()
    game.wait(seconds, frame=0.2)

    def frames():
        for _ in range(60):
            game.window.on_update(FRAME)
            yield game.screenshot()[1::3, 1::3]

    assert flashing_share(frames(), 30) <= LIMIT


def test_a_flyer_rests_under_a_resting_pointer(game):
    open_level(game, "6-5")
    game.key("w")
    game.wait(2.6)
    for x in (700, 600, 643):
        game.point((x, 362))
    start = game.scene.run.position
    game.wait(5)
    assert 0 < math.dist(start, game.scene.run.position) < 10


@pytest.mark.parametrize("text_size", [100, 150])
def test_no_panel_hides_a_live_cell_at_the_start_of_any_level(game, text_size):
    game.app.change_settings(text_size=text_size)
    painter = game.window.painter
    for stage in stages():
        game.window.navigation.level(stage)
        game.draw()
        camera, bottom_row = game.camera, painter.screen._replace(y=painter.screen.bottom - 60, height=60)
        xs, ys = (game.scene.run.world.grid.pattern().cells * camera.zoom + camera.to_screen((0, 0))).T
        assert len(painter.panel_rects) >= 3
        for panel in (*painter.panel_rects, bottom_row):
            is_across = (xs < panel.right) & (xs + camera.zoom > panel.x)
            assert not (is_across & (ys < panel.bottom) & (ys + camera.zoom > panel.y)).any(), stage.id


def test_a_notice_keeps_clear_of_the_banner(game):
    open_level(game, "3-2")
    game.app.notices.add("Your progress could not be saved.")
    game.draw()
    rects = dict(zip(game.window.painter.words, game.window.painter.word_rects, strict=True))
    assert rects["Your progress could not be saved."].y > rects["The board starts when you move."].bottom + 16


def test_a_hint_says_to_rewind_once_its_chance_has_gone(game):
    hints = GLIDER_AT_A_GARDEN.hints[:1]
    game.window.navigation.level(Stage(GLIDER_AT_A_GARDEN.changed(hints=hints)))
    game.key("w")
    game.wait(3)
    game.key("h")
    assert "Z | If a chance slipped by, rewind to before generation 8." in game.words
    game.key("z", "h")
    assert "Cut it." in game.words


def test_no_goal_of_the_campaign_is_cut_short(game):
    for stage in stages():
        game.window.navigation.level(stage)
        game.draw()
        assert all(goal.wording in game.window.painter.words for goal in stage.level.goals), game.words


def test_the_map_marks_a_best_from_before_a_level_was_reworked(game):
    game.app.progress.add_win("1-1", ["finish"], 1800)
    game.app.progress.add_win("6-2", ["finish"], 7700)
    open_level(game, "1-1")
    game.win_level()
    assert "a new best" in game.words
    game.press("Levels")
    assert f"best {Progress().records['1-1'].best_score:,}" in game.words
    assert "earlier rules 1,800" in game.words
    game.press("Inferno")
    assert "best 7,700" in game.words
