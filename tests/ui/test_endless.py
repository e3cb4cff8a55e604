from game.life.colors import CODES
from game.store.scores import Scores


def test_a_daily_run_with_an_upgrade_ends_in_the_high_scores(game):
    game.press("Endless")
    game.press("Daily run")
    siege = game.scene.siege
    game.key("w")
    assert "2 ships" in game.words
    for color in siege.order.wanted:
        siege.player.give_bead(CODES[color], siege.player.character.position)
    game.until(lambda: "Choose an upgrade" in game.words)
    upgrade = siege.offer[1]
    game.press(upgrade.name)
    assert siege.taken == {upgrade: 1}

    game.key("w")
    game.wait(100, frame=0.2)
    assert "in your high scores" in game.words.replace(" | ", " ")
    game.press("High scores")
    assert f"Your best: {siege.player.score.points:,}" in game.words
    assert Scores().table[0].points == siege.player.score.points > 0
