import pytest

from game.life.color.codes import CODES
from game.life.edits import paint
from game.modes.endless.garden import RECIPES
from game.store.scores import endless_scores


def test_a_daily_run_with_an_upgrade_ends_in_the_high_scores(game):
    game.press("Endless")
    game.press("Daily run")
    endless_run = game.scene.run
    game.key("w")
    assert "2 ships" in game.words
    bead, other = RECIPES[endless_run.order.wanted[0]]
    endless_run.world.apply(paint([(-1, -4), (0, -4), (1, -4)], CODES[other]))
    endless_run.player.string.add(endless_run.world, CODES[bead], endless_run.player.character.position)
    game.click((0, -4), button=3)
    game.until(lambda: "Choose an upgrade" in game.words)
    upgrade = endless_run.offer[1]
    game.press(upgrade.card.name)
    assert endless_run.upgrades.taken == {upgrade: 1}

    game.key("w")
    game.wait(100, frame=0.2)
    assert "in your high scores" in game.words.replace(" | ", " ")
    game.press("High scores")
    assert f"Your best today: {endless_run.player.score.points:,}" in game.words
    assert endless_scores().table[0].points == endless_run.player.score.points > 0


@pytest.mark.parametrize("way_out", ["pause menu", "closing"])
def test_a_run_that_is_cut_short_keeps_its_score(game, way_out):
    game.window.navigation.endless(is_daily=False)
    game.key("w")
    game.scene.run.player.score.award(1234, (0, 0))
    if way_out == "closing":
        game.window.navigation.shut_down()
    else:
        game.key("Escape")
        game.press("End the run")
    game.window.navigation.shut_down()
    assert [run.points for run in endless_scores().table] == [1234]


@pytest.mark.parametrize("is_calm", [False, True])
def test_a_heavy_event_stops_the_world_briefly_unless_motion_is_reduced(game, is_calm):
    game.app.change_settings(reduced_motion=is_calm)
    game.window.navigation.endless(False)
    game.hold("w", 0.1)
    run = game.scene.run
    run.player.pulse_charge, before = 3, run.world.ticks
    game.key("e")
    game.wait(0.3)
    stopped_for = 0.3 + 1 / 30 - (run.world.ticks - before) / 120
    assert stopped_for == pytest.approx(0 if is_calm else 0.07, abs=0.02)
