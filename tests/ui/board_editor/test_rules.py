import gzip

from game.formats.files import parse_pattern
from game.formats.presets import presets
from game.life.rules.rule import LIFE
from tests.pictures import contents


def state_of(grid):
    pattern = grid.pattern()
    extras = [None if plane is None else plane.tolist() for plane in (pattern.decay, pattern.ages)]
    return str(grid.rule), grid.generation, contents(pattern), extras, grid.is_hardy


def type_rule(game, text):
    game.press("Rule text")
    game.key("ctrl+a")
    game.send("type", text)
    game.key("Return")


def test_a_change_of_rule_acts_at_once_and_is_undone_exactly(game, sandbox_with):
    sandbox = sandbox_with("paint-guns")
    game.key("Return")
    game.wait(1)
    game.key("Return")
    game.press("Rule")
    states = [state_of(sandbox.grid)]
    changes = [
        lambda: game.press("Born with 6"),
        lambda: type_rule(game, "star wars"),
        lambda: game.key("space"),
        lambda: game.press("Less states"),
        lambda: game.press("Hardy"),
        lambda: type_rule(game, "345/2/3:P60,20"),
        lambda: game.press("6 hexagons"),
    ]
    for change in changes:
        change()
        states.append(state_of(sandbox.grid))
    rules = [
        "B3/S23",
        "B36/S23",
        "345/2/4",
        "345/2/4",
        "345/2/3",
        "345/2/3",
        "345/2/3:P60,20",
        "345/2/3H:P60,20",
    ]
    assert [state[0] for state in states] == rules
    dropped = len(states[5][2]) - len(states[6][2])
    assert dropped > 0
    assert f"no place for {dropped:,} of the cells" in game.words
    for key, expected in (("ctrl+z", states[-2::-1]), ("ctrl+shift+z", states[1:])):
        for state in expected:
            game.key(key)
            game.finish_work()
            assert state_of(sandbox.grid) == state
            assert state[0] in game.words.split("Blend")[0]


def test_a_bad_rule_says_why_and_changes_nothing(game, sandbox_with):
    sandbox = sandbox_with("acorn")
    before = state_of(sandbox.grid)
    game.key("ctrl+u")
    for text, cause in [
        ("B3/S9", "only 8 neighbors"),
        ("B03/S2", "with B0"),
        ("nonsense", "such as B36/S23"),
    ]:
        type_rule(game, text)
        assert cause in game.words
    game.key("Escape", "Escape")
    assert "Born with" not in game.words
    assert state_of(game.scene.sandbox.grid) == before


def test_presets_bring_their_starters_unless_the_board_is_the_player_s(game, sandbox_with):
    sandbox = sandbox_with("acorn")
    acorn = contents(sandbox.grid)
    game.press("Rule")
    game.press("Seeds")
    assert (str(sandbox.grid.rule), contents(sandbox.grid)) == ("B2/S", acorn)
    game.press("Rule and starter")
    for preset in presets()[6::3]:
        game.press(preset.name)
        assert (sandbox.grid.rule, sandbox.grid.caption.name, sandbox.is_running) == (
            preset.rule,
            preset.name,
            True,
        )


def test_reset_and_clear_keep_the_rule_and_the_switches(game, sandbox_with):
    sandbox = sandbox_with("acorn")
    acorn = contents(sandbox.grid)
    game.key("space", "space", "ctrl+u")
    type_rule(game, "B36/S23:T30,30")
    game.key("shift+t", "space", "ctrl+r")
    assert "Health: on | Hardy: on" in game.words
    assert (contents(sandbox.grid), sandbox.grid.generation) == (acorn, 0)
    game.key("ctrl+n")
    grid = sandbox.grid
    assert (str(grid.rule), grid.is_hardy, grid.population) == ("B36/S23:T30,30", True, 0)
    game.key("Escape")
    game.press("More")
    game.press("Turn health off")
    assert (sandbox.grid.keeps_ages, sandbox.grid.is_hardy) == (False, False)


def test_a_pattern_for_another_rule_says_so_and_offers_it(game, sandbox_with):
    sandbox = sandbox_with("block")
    game.window.set_clipboard_text("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!")
    game.key("ctrl+v")
    game.finish_work()
    assert "made for HighLife, and the board runs Life" in game.words
    assert sandbox.grid.rule == LIFE
    game.press("Use its rule")
    game.press("Glider")
    game.finish_work()
    assert "made for Life, and the board runs HighLife" in game.words
    game.key("Escape", "u")
    game.finish_work()
    assert "still life of 4 cells" in game.words


def test_the_name_the_author_and_the_comments_are_shown(game):
    comments = "#C First remark.\n#C [[ ZOOM 4 ]]\n#C " + "x" * 100_000
    game.window.navigation.sandbox(parse_pattern(f"#N Little row\n#O Somebody\n{comments}\n3o!", print))
    game.wait(0.1)
    assert "Little row |  by Somebody" in game.words
    game.press("About")
    assert "By Somebody | First remark." in game.words
    assert "ZOOM" not in game.words


def test_a_change_made_while_running_is_undone_to_that_very_generation(game, sandbox_with):
    sandbox = sandbox_with("acorn")
    untouched = sandbox.grid.copy()
    game.key("Return")
    game.wait(2)
    game.press("Rule")
    game.press("Lives with 4")
    game.wait(2)
    assert sandbox.is_running
    game.key("ctrl+z")
    game.finish_work()
    untouched.step(sandbox.grid.generation)
    assert 30 <= sandbox.grid.generation < 40
    assert state_of(sandbox.grid) == state_of(untouched)


def test_the_player_s_folder_offers_every_format_and_rule(game, sandbox_with, tmp_path):
    sandbox_with()
    (tmp_path / "a.cells").write_text("!Name: Plain\nOO\nOO")
    (tmp_path / "b.lif").write_text("#Life 1.06\n0 0\n1 0\n2 0")
    (tmp_path / "c.rle").write_text("x = 2, y = 1, rule = B2/S\n2o!")
    (tmp_path / "d.mc").write_text("[M2]\n**$\n4 1 0 0 0")
    (tmp_path / "e.rle.gz").write_bytes(gzip.compress(b"1000001o!"))
    game.app.places.set_library_folder(tmp_path)
    game.press("My folder")
    game.until(lambda: "Plain | 4 cells | b.lif | 3 cells | c.rle | 2 cells, Seeds | d.mc" in game.words)
    for name in ("d.mc", "e.rle.gz"):
        game.press(name)
        game.finish_work()
    assert len(game.scene.editor.toolbox.stamp.cells) == 2
    assert "For more, open the file" in game.words
