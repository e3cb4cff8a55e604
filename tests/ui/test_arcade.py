"""Arcade in the real window, by mouse alone, keys alone and a gamepad."""

import math
from dataclasses import replace

import numpy as np
import pytest
from game.modes.arcade.throws import ThrownItem

from game.modes.arcade.bots.planner import Planner
from game.modes.arcade.proof import run_before_guardian
from game.modes.arcade.run import ArcadeRun
from game.modes.arcade.tuning import LAND_WIDTH, LINGER_TIME
from game.modes.arcade.upgrades import UPGRADES
from game.sim.commands import LOCAL_PLAYER
from game.store.arcade_keeper import ArcadeKeeper
from tests.ui.flashes import LIMIT, flashing_share


def first_run(game):
    game.key("Return")
    game.wait(0.3)
    assert "Fly all the way around it" in game.words
    return game.scene.run


def loop_by_mouse(game, run):
    (x, y), camera = game.scene.session.tutorial.subject_at, game.scene.rig.view.camera
    game.point((640, 420))
    for step in range(120):
        angle = math.pi + 0.5 + step / 12
        game.point(camera.to_screen((x + 17 * math.cos(angle), y + 17 * math.sin(angle))))
        if run.progress.loops:
            return


def offer_upgrades(game, run):
    run.offer = [UPGRADES["ECHO"].card, UPGRADES["HUSH"].card, UPGRADES["SLIPKNOT"].card]
    game.wait(1)
    assert "The violet ring is full" in game.words


def test_the_mouse_alone_loops_dashes_throws_chooses_pauses_and_resumes(game):
    game.press("Arcade")
    game.wait(0.3)
    run = game.scene.run
    loop_by_mouse(game, run)
    assert "new: pulsar" in game.words
    game.send("click", 1)
    assert run.flyer.is_dashing
    game.send("click", 3)
    assert [item.name for item in run.hands[LOCAL_PLAYER].items] == ["pulsar"]
    offer_upgrades(game, run)
    game.press("Hush")
    assert run.progress.upgrades == [UPGRADES["HUSH"].card]

    game.press("Pause")
    game.press("Save and leave")
    game.wait(0.3)
    assert f"Land 1, {run.progress.score:,} points" in game.words
    game.press("Continue")
    assert game.scene.run.progress == run.progress
    assert "Fire hurts" in game.words  # The lessons go on where they were left.


def test_the_runs_of_two_copies_are_both_offered_and_a_new_run_keeps_both_scores(game):
    for keeper, points in [(ArcadeKeeper(), 700), (ArcadeKeeper(), 900)]:
        (session := keeper.begin(seed=1)).run.progress.score = points
        keeper.keep(session)
    game.press("Arcade")
    game.press("Continue")
    game.press("Run 2")
    assert game.scene.run.progress.score == 700
    game.key("Escape")
    game.press("Save and leave")
    game.press("New run")
    assert [each.points for each in ArcadeKeeper().records.table] == [900, 700]


def test_keys_alone_play_to_a_result_that_is_kept_copied_and_retried(game):
    run = first_run(game)
    for key, seconds in (("Up", 0.3), ("d", 0.68), ("Down", 0.65), ("a", 0.72), ("w", 0.5)):
        game.hold(key, seconds)
    assert run.progress.finds >= {"pulsar"}
    game.key("space", "q")
    assert run.flyer.is_dashing
    assert len(run.hands[LOCAL_PLAYER].items) == 1
    offer_upgrades(game, run)
    game.key("space")  # A dash that comes late chooses nothing.
    game.key("Right", "Right", "Right", "Return")
    assert run.progress.upgrades == [UPGRADES["SLIPKNOT"].card]

    run.is_peaceful, run.progress.light = False, 1
    game.key("d")
    game.until(lambda: game.scene.dialog)
    assert "Your light ran out" in game.words
    game.key("Right", "Return")
    assert f"{run.progress.score:,} points · land 1 of 5" in game.app.clipboard.read()
    game.key("r")
    assert game.scene.run.progress.score == 0
    assert [each.points for each in ArcadeKeeper().records.table] == [run.progress.score]


def test_a_gamepad_loops_dashes_aims_and_chooses(game):
    from tests.ui.pad import Pad

    pad = Pad(game)
    pad.tap("a")
    game.wait(0.3)
    run = game.scene.run
    for step in range(36):
        pad.set("leftx", math.sin(step / 5.2))
        pad.set("lefty", -math.cos(step / 5.2))
    assert run.progress.finds >= {"pulsar"}
    pad.set("leftx", 0)
    pad.set("lefty", 0)
    pad.set("righty", 1)
    pad.tap("rightshoulder", "a")
    assert run.flyer.is_dashing
    (thrown,) = run.world.all(ThrownItem)
    assert thrown.body.velocity.y > 50
    pad.set("righty", 0)
    offer_upgrades(game, run)
    pad.tap("dpright", "a")
    assert run.progress.upgrades == [UPGRADES["ECHO"].card]


def test_a_find_opens_from_the_field_guide_in_the_sandbox(game):
    ArcadeKeeper().records.add_finds(["pulsar"])
    game.window.navigation.arcade_lobby()
    game.wait(0.1)
    game.press("Field guide")
    game.press("pulsar")
    assert game.scene.sandbox.grid.population == 48


def test_assists_slow_it_and_shield_the_hull_and_mark_the_run(game):
    game.app.change_settings(game_speed=50, no_damage=True)
    run = first_run(game)
    game.scene.session.tutorial = None
    game.hold("w", 0.03)
    game.wait(2.5)
    began = run.progress.seconds
    game.hold("d", 2)
    assert run.progress.seconds - began == pytest.approx(1, abs=0.15)
    assert (run.flyer.hits, run.flyer.hull) == (1, 3)
    assert game.scene.session.summary().endswith("with assists")


def test_it_says_when_the_light_begins_to_drain_faster(game):
    game.window.navigation.arcade(1, False)
    game.scene.run.progress.seconds = LINGER_TIME - 0.5
    game.hold("w", 0.2)
    assert "draining" not in game.words
    game.wait(1)
    assert "until you beat The Battery" in game.words


def test_the_last_guardian_brings_an_ending_and_the_choice_to_fly_on(game):
    from tools.piloted import PilotedScreen

    run = run_before_guardian(1, 4)
    run.guardian.wounds = {0, 1, 2}
    game.window.navigation.show(lambda: PilotedScreen(game.app, run))
    while not run.outcome:
        run.progress.light = 100
        game.window.on_update(0.1)
    generation = run.world.grid.generation
    game.wait(2)
    assert "The board is yours" in game.words
    assert run.world.grid.generation > generation
    game.until(lambda: game.scene.dialog)
    assert "You won" in game.words
    game.press("Fly on")
    assert (run.outcome, ArcadeKeeper().saved_runs[0].progress.guardians) == (None, 5)


def test_glyphs_mark_the_cells(game):
    game.window.navigation.arcade(1, False)
    game.wait(0.5)
    plain = game.screenshot()[120:600]
    game.app.change_settings(color_glyphs=True)
    assert (abs(game.screenshot()[120:600] - plain).max(axis=2) > 40).sum() > 1000


@pytest.mark.parametrize("is_fight", [False, True], ids=["the last land", "the last guardian"])
def test_it_does_not_flash_even_as_the_view_scrolls(game, is_fight):
    from game.ui.screens.arcade.view import ArcadeView

    run = run_before_guardian(1, 4) if is_fight else ArcadeRun("1", start=(4.4 * LAND_WIDTH, 0))
    bot, painter = Planner(run), game.window.painter
    view = ArcadeView(painter, run)

    def frames(count, is_drawn):
        for _ in range(count):
            for _ in range(4):
                view.react(run.tick({LOCAL_PLAYER: replace(bot.command(), shielded=True)}))
            view.update(1 / 30)
            if is_drawn:
                view.draw()
                painter.flush()
                pixels = np.frombuffer(game.window.ctx.screen.read(components=4), np.uint8)
                yield pixels.reshape(720, 1280, 4)[1::3, 1::3]

    list(frames(240, is_drawn=False))
    assert flashing_share(frames(150, is_drawn=True), 30) <= LIMIT
    assert (bool(run.guardian.targets), run.outcome) == (is_fight, None)
