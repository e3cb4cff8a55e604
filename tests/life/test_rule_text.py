import subprocess

import pytest

from game import Board, LifewakeError
from game.life.rules.names import NAMED_RULES
from game.life.rules.parsing import common_name, parse_rule


@pytest.mark.parametrize(
    ("usual", "spellings"),
    [
        (
            "B36/S23",
            ["b36s23", "S23/B36", "23/36", "HighLife", "high life", "B63_S32", " B36 / S23 ", "23/36/2"],
        ),
        ("B3/S23", ["Conway's Life", "LifeHistory", "LifeSuper", "Immigration", "B3/S23:T0,0", "B3/23"]),
        ("B3678/S34678", ["Day & Night", "day and night", "DayAndNight"]),
        ("B2/S", ["Seeds", "/2", "b2s", "B2"]),
        ("B2/S34H", ["34/2h", "b2s34H"]),
        ("B2/S013V", ["013/2V"]),
        ("B2-a/S12", ["B2cekin/S12", "12/2-a", "Just Friends"]),
        ("B23/S", ["B2aceikn3/S", "B2-3/S"]),
        ("345/2/4", ["B2/S345/C4", "B2/S345/4", "g4b2s345", "Star Wars"]),
        ("B3/S23:T30,30", ["b3s23:t30", "Life:T30,30"]),
        ("/2/3H:P0,20", ["B2/S/C3H:P0,20"]),
    ],
)
def test_spellings_of_one_rule(usual, spellings):
    assert {Board(rule=text).rule for text in (usual, *spellings)} == {usual}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B017/S01", "B0"),
        ("R5,C2,S33-51,B31-45", "Larger than Life"),
        ("B3/S23:K100,100*", "torus"),
        ("B3/S23:T30+5,20", "torus"),
        ("B3/S23:T3000000000000,5", "at most"),
        ("B39/S23", "only 8 neighbors"),
        ("B25/S1V", "only 4 neighbors"),
        ("B2a/S34H", "letters"),
        ("B1a/S", "no shape 1a"),
        ("23/3/257", "256 states"),
        ("23/3/1", "from 2"),
        ("Langtons-Ant", "such as"),
        ("", "such as"),
    ],
)
def test_other_rules_are_refused_by_name(text, cause):
    with pytest.raises(LifewakeError, match=cause) as refusal:
        Board(rule=text)
    assert repr(text) in str(refusal.value)


def test_every_name_leads_back_to_itself():
    assert [common_name(parse_rule(name)) for name in NAMED_RULES] == list(NAMED_RULES)


def test_a_colored_life_brings_its_blend():
    assert [Board(rule=rule).blend for rule in ("Immigration", "QuadLife", "Life")] == [
        *("majority", "quadlife", "wheel")
    ]
    assert Board(rule="QuadLife", blend="smooth").blend == "smooth"


@pytest.mark.parametrize("text", ["B4-qjrtwz/S2nic", "b3-ky4jy5rc/s2-ni3-aeky6nkea", "s34/b2h", "32/3:p9,7"])
def test_the_usual_spelling_is_gollys(tool, tmp_path, text):
    (tmp_path / "in.rle").write_text(f"x = 1, y = 1, rule = {text}\no!\n")
    subprocess.run([tool("bgolly"), "-m", "0", "-o", "out.rle", "in.rle"], cwd=tmp_path, check=True)
    assert f"rule = {parse_rule(text)}\n" in (tmp_path / "out.rle").read_text()
