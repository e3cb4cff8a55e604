import csv
import gzip
import textwrap
import warnings

import pytest

from game import LifewakeError, load
from game.formats.files import parse_pattern
from game.life.color.codes import CODES
from game.life.pattern import Caption
from game.life.rules.parsing import parse_rule
from tests.pictures import cells_in, contents

GLIDER = cells_in(".w.\n..w\nwww")
GLIDERS = {
    "rle": "#N Glider é\n#O Guy\n#C Small.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "plaintext": "!Name: Glider é\n!Author: Guy\n!Small.\n.O\n..O\nOOO\n",
    "life 1.05": "#Life 1.05\n#D Name: Glider é\n#D Author: Guy\n#D Small.\n#N\n#P 1 0\n*\n.*\n#P 0 2\n***\n",
    "life 1.06": "#Life 1.06\n#N Glider é\n#O Guy\n#D Small.\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "macrocell": "[M2] (test)\n#N Glider é\n#O Guy\n#C Small.\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
}
VARIANTS = {
    "clean": str,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no last newline": str.rstrip,
    "hard spaces": lambda text: text.replace(" ", "\u00a0"),
    "stray spaces": lambda text: "\n \n" + text.replace("\n", " \t\n") + "\n\n\x1a",
    "indented": lambda text: textwrap.indent(text, "    "),
    "first indent lost": lambda text: textwrap.indent(text, "\t").lstrip(),
    "title": lambda text: "Look at this one!\n\nCode: Select all\n" + text,
    "fenced": lambda text: f"```\n{text}```\n",
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "latin-1": lambda text: text.encode("latin-1"),
    "gzip": lambda text: gzip.compress(text.encode("utf-16"), mtime=0),
}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("kind", GLIDERS)
def test_every_format_as_people_save_it(opened, notices, kind, variant):
    pattern = opened(VARIANTS[variant](GLIDERS[kind]))
    assert (contents(pattern), pattern.caption, notices) == (
        GLIDER,
        Caption("Glider é", "Guy", ("Small.",)),
        [],
    )


@pytest.mark.parametrize(
    "text",
    [
        "x=3,y=3\nbo$2bo$\n\n3o! Nice, no? 5o",
        "x=1, y=99, rule=23/3\nbo$2bo$3o!",
        "x = 3, y = 3\nbo$2bo$\n#C a remark!\n3o",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3 bo$2bo$ 3o!",
        "!A comment\nbo$2bo$3o2!",
        "A glider\nbo$2bo$3o!",
        ".A$2.x$yzo!",
        "#C [[ RULE B36/S23 ]]\nbo$2bo$3o!\n[[ ZOOM 4 ]]",
        ".o.\n..o\nooo",
        ".*\n!Between rows\n..*\n***",
        "#P 0 0\n.*\n..*\n***",
        "#Life 1.05\n#P\n.*\n..*\n**\n#P 1 2\n**",
        "1 0\n+2, 1  # again below\n0 2\n1 2\n2 2\n2 1",
        "#Life 1.05\n1 0\n2 1\n0 2\n1 2\n2 2",
        "xq4_456",
        "https://example.org/object/xq4_456/b3s23",
    ],
)
def test_other_ways_to_write_a_glider(opened, notices, text):
    pattern = opened(text)
    assert (contents(pattern), len(pattern.cells), str(pattern.rule), notices) == (GLIDER, 5, "B3/S23", [])


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("o3$o!", [[0, 0], [0, 3]]),
        ("x=3, y=1, rule=B3/S23\n3o!", [[0, 0], [1, 0], [2, 0]]),
        ("1\n2bo!", [[12, 0]]),
        ("#P -5 7\nbo!", [[-4, 7]]),
        ("#CXRLE Pos=-1000000000000,3\nx = 1, y = 1\no1999999999999bo!", [[-(10**12), 3], [10**12, 3]]),
        ("x = 0, y = 0\n!", []),
        ("!\n\n.\nO\n\n\n.O\n\n", [[0, 1], [1, 4]]),
        ("-1000000000000 5\n1000000000000 -5\n-1000000000000 5", [[10**12, -5], [-(10**12), 5]]),
        ("xp2_w1x2y0ozzyz1", [[2, 0], [6, 1], [11, 3], [11, 4], [39, 10]]),
        ("[M2]\n1 1 0 0 0\n2 0 0 0 1", [[0, 1]]),
        ("[M2]\n*$\n" + "".join(f"{n + 3} {n} 0 0 0\n" for n in range(1, 99)) + "102 0 0 0 99", [[0, 1]]),
        # On a bounded grid: centered by the header's size, or at the corner if that cannot be right.
        ("x = 4, y = 5, rule = B3/S23:T10,10\no!", [[-2, -2]]),
        ("x = 0, y = 0, rule = B3/S23:P10,7\no!", [[-5, -3]]),
        ("x = 3, y = 30, rule = B3/S23:T10,0\no!", [[-1, -15]]),
        ("#CXRLE Pos=3,3\nx = 4, y = 5, rule = B3/S23:T10,10\no!", [[3, 3]]),
        ("!Rule: B3/S23:T9,9\n..O.O", [[-1, 0], [1, 0]]),
    ],
)
def test_cells_land_where_the_file_says(opened, text, cells):
    assert opened(text).cells.tolist() == cells


@pytest.mark.parametrize(
    "text",
    [
        "#r 23/36\no!",
        "#Rule = B36/S23\no!",
        "#R High Life\no!",
        "[code]#r23/36\no![/code]",
        "Try this one: x = 1, y = 1, rule = B36/S23\no!",
        "x = 1, y = 1\nrule = HighLife\no!",
        "#Life 1.05\n#R 23/36\n*",
        "#Life 1.06\n#R b36s23\n0 0",
        "! rule: S23/B36\nO",
        "[M2]\n#R B36/S23\n*$",
        "xs1_1/b36s23",
    ],
)
def test_each_format_s_rule_is_read(opened, text):
    assert opened(text).rule == parse_rule("B36/S23")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_into_a_file_is_decoded(opened, encoding):
    text = "bo$" * 100_000 + "!\nFound by René for 5 €"
    assert opened(text.encode(encoding)).caption.comments == ("Found by René for 5 €",)


@pytest.mark.parametrize(
    "content",
    [
        b"bo$2bo$3o!\r\n" + b"\x1a" * 100,
        b"bo$2bo$3o!" + b"\0" * 100,
        "#C ライフゲーム、グライダー\nbo$2bo$3o!".encode("shift-jis"),
        "bo$2bo$3o!".encode("utf-16-le"),
        (".*" + "." * 600 + "\n..*\n***").encode("utf-16"),
        "1 0\r\n2 1\r\n0 2\r\n1 2\r\n2 2\r\n".encode("utf-16-be"),
    ],
)
def test_text_that_looks_little_like_prose_is_still_text(opened, content):
    assert contents(opened(content)) == GLIDER


def test_only_a_text_that_names_no_rule_takes_the_usual_one():
    seeds = parse_rule("Seeds")
    texts = ("2o!", "x = 2, y = 1, rule = Life\n2o!", "#Life 1.05\n#N\n**")
    assert [parse_pattern(text, pytest.fail, usual_rule=seeds).rule == seeds for text in texts] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("rule", "runs", "picture", "blend"),
    [
        ("Immigration", "A.2B", "r.bb", "majority"),
        ("QuadLife", "ABCD", "rygb", "quadlife"),
        ("LifeHistory", "ABCDEF", "w.w.w.", "wheel"),
        ("LifeSuper", "WXpA", "w.w", "wheel"),
    ],
)
def test_states_become_colors_or_life(opened, notices, rule, runs, picture, blend):
    pattern = opened(f"x = 6, y = 1, rule = {rule}\n{runs}!")
    assert (contents(pattern), str(pattern.rule), pattern.blend) == (cells_in(picture), "B3/S23", blend)
    assert not notices


def test_states_become_stages_of_dying(opened):
    assert opened("rule = 2/3/256\noB2Xp\nA.xAyO!").decay.tolist() == [0, 1, 23, 23, 24, 216, 254]
    assert opened("[M2]\n#R /2/3\n1 1 0 2 0").decay.tolist() == [0, 1]


def test_a_given_rule_overrides_the_file_s_but_not_the_meaning_of_its_states(opened, notices):
    assert opened("rule = WireWorld\nABC!", rule="345/2/4").decay.tolist() == [0, 1, 2]
    assert contents(opened("rule = QuadLife\nAD!", rule="Seeds")) == cells_in("rb")
    assert contents(opened("rule = 345/2/4\nABCA!", rule="Life")) == cells_in("w..w")
    assert "2 of its 4 cells are left out" in notices.pop()


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("x = 3, y = 9\nbo$2bo$3o", "cut short"),
        ("bo$2bo$3o!\nx = 1, y = 1\no!", "only the first"),
        ("#C lifewake:1 colors 4r\nbo$2bo$3o!", "do not fit"),
        ("#C lifewake:1 colors 4r(240)\nbo$2bo$3o!", "do not fit"),
        ("#C lifewake:1 ages 99999999999999999999999(3)\nbo$2bo$3o!", "do not fit"),
        ("#C lifewake:2 colors 5r\nbo$2bo$3o!", "newer"),
        ("#P 0 0\nrule = B3/S23:P6,6\nbo$2bo$4o$o!", "2 of its 7 cells are left out, being outside the grid"),
        ("#Life 1.05\n#P 0 0\n.*\n\n..*\n***", "blank line"),
        ("[M2]\n*$\n$$$$$$$.*$\n..*$***$\n4 0 2 0 3", "never used"),
    ],
)
def test_doubtful_files_open_with_a_notice(opened, notices, text, notice):
    assert contents(opened(text)) == GLIDER
    assert [notice in each for each in notices] == [True]


def test_colors_follow_the_reading_order_in_any_format(opened):
    pattern = opened("[M2]\n#C lifewake:1 colors rb\n$*$\n*$\n4 1 2 0 0")
    assert contents(pattern) == {(0, -7): CODES["red"], (-8, -6): CODES["blue"]}


def test_an_apgcode_is_a_pattern_and_a_notice_is_a_warning(tmp_path):
    assert load("xq4_153").population == 5
    assert load("xp2_" + "7" * 300).population == 900
    (tmp_path / "a").write_text("x = 1, y = 5\no")
    with pytest.warns(UserWarning, match="cut short"):
        load(tmp_path / "a")


@pytest.mark.slow
def test_real_files_are_read_right_or_refused_by_name(corpus):
    rows = list(csv.DictReader((corpus / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    wrong = []
    for row in rows:
        if row["family"] == "unsupported":
            with pytest.raises(LifewakeError) as refusal:
                load(corpus / row["file"])
            assert f"the rule {row['rule']!r}" in str(refusal.value)
            continue
        with warnings.catch_warnings(action="ignore"):
            board = load(corpus / row["file"])
        at_load = board.population
        board.step(60)
        if (at_load, board.population) != (int(row["population_0"]), int(row["population_60"])):
            wrong.append((row, at_load, board.population))
    assert wrong == []
    assert len(rows) > 300
