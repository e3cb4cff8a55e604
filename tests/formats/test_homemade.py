"""The files that people really have: their own grids and lists, MCell's, zips, and diagrams with marks."""

import csv
import io
import subprocess
import zipfile
from itertools import product
from pathlib import Path

import pytest

from game import LifewakeError, load, parse
from game.formats.files import read_pattern
from game.life.rules.names import RARER_RULES
from game.life.rules.parsing import parse_rule
from tests.formats.test_reading import GLIDER, VARIANTS
from tests.pictures import contents

SAMPLES = Path(__file__).parent / "samples"
CASES = list(csv.DictReader((SAMPLES / "expected.tsv").read_text().splitlines(), delimiter="\t"))
SYMBOLS = [("1", "0"), *product("Xx#*Oo", ".-_b ")]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_each_sample_has_its_cells_and_its_rule(case, notices):
    pattern = read_pattern(str(SAMPLES / case["file"]), notices.append)
    if case["cells"].startswith("ambiguous"):
        assert (list(contents(pattern)), "read as coordinates" in notices.pop()) == ([(1, 1)], True)
    else:
        assert " ".join(f"{x},{y}" for x, y in contents(pattern)) == case["cells"]
    assert (str(pattern.rule), notices) == (case["rule"], [])


@pytest.mark.parametrize("between", ["", " ", ",", ", ", ";", "\t"])
@pytest.mark.parametrize(
    ("above", "after"), [("", ""), ("3 3\n", ""), ("3x3\n", "$"), ("", "$"), ("# A glider\n3\n3\n", "")]
)
def test_a_picture_in_any_two_symbols(opened, notices, between, above, after):
    wrong = []
    for live, dead in SYMBOLS:
        if dead == between == " ":
            continue
        rows = [between.join(live if (x, y) in GLIDER else dead for x in range(3)) + after for y in range(3)]
        if contents(opened(above + "\n".join(rows) + "\n")) != GLIDER:
            wrong.append((live, dead))
    assert (wrong, notices) == ([], [])


GLIDERS = [
    "010\n001\n111\n",
    " #\n  #\n###\n",
    "[[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]]\n",
    ",X,\n,,X\nX,X,X\n",
    "[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]\n",
    "x;y\n1;0\n2;1\n0;2\n1;2\n2;2\n",
    "! Glider\n5k3h@!\n.O\n2.O\n3O\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#CCOLORS 9\n#L .A$..\n#L C$3A\n",
]


@pytest.mark.parametrize("variant", sorted(VARIANTS.keys() - {"first indent lost"}))
def test_they_open_as_people_save_them(opened, notices, variant):
    assert [text for text in GLIDERS if contents(opened(VARIANTS[variant](text))) != GLIDER] == []
    assert notices == []


@pytest.mark.parametrize(
    "text",
    [
        "[[0,1,0],[0,0,1],[1,1,1]]",
        "cells = {1,0, 2,1, 0,2, 1,2, 2,2}",
        "1,0; 2,1; 0,2; 1,2; 2,2",
        "y,x\n0,1\n1,2\n2,0\n2,1\n2,2",
        "5\n1 0\n2 1\n0 2\n1 2\n2 2",
        '"0","1","0"\n"0","0","1"\n"1","1","1"',
        "10 10\n0100000000\n0010000000\n1110000000\n" + "0000000000\n" * 7,
        "x = 3, y = 3\n010$\n001$\n111!",
        "x = 3, y = 3, rule = B3/S23, gen = 0, h = -1\nbo$2bo$3o!",
        "sep=,\n0.0,1.0,0.0\n0.0,0.0,1.0\n1.0,1.0,1.0",
        "0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 1.0e+00",
        "y = 3, x = 3\nbo$2bo$3o!",
        "#C B36/S23\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "#C Maze\n#C 12/3\nbo$2bo$3o!",
    ],
)
def test_more_ways_to_write_a_glider(opened, notices, text):
    pattern = opened(text)
    assert (contents(pattern), str(pattern.rule), notices) == (GLIDER, "B3/S23", [])


@pytest.mark.parametrize(
    ("text", "cells", "notice"),
    [
        ("X X\nX   X", [(0, 0), (2, 0), (0, 1), (4, 1)], "each space is read as a dead cell"),
        ("010\n\n001\n\n100", [(1, 0), (2, 1), (0, 2)], "double spacing"),
        ("1,0,0\n\n0,0,1\n0,1,0", [(0, 0), (2, 2), (1, 3)], "read as a row of dead cells"),
        ("[0, 1]\n[1, 1]", [(0, 1), (1, 1)], "read as coordinates"),
    ],
)
def test_a_file_that_could_be_read_in_two_ways_says_which(opened, notices, text, cells, notice):
    assert (list(contents(opened(text))), [notice in each for each in notices]) == (cells, [True])


@pytest.mark.parametrize(
    ("text", "line"),
    [
        *((f"{value},1,0\n0,0,1\n1,1,1\n", 1) for value in ("Infinity", "#DIV/0!", "about 0")),
        ("0,1,0\n0,0,NaN\n1,1,1\n", 2),
        ("(1, 0)\n(2, 1, 7)\n(0, 2)\n", 2),
    ],
)
def test_a_bad_value_in_a_table_is_refused_by_its_row(opened, text, line):
    with pytest.raises(LifewakeError, match=f"line {line}: expected a row of cells"):
        opened(text)


def test_the_rarer_names_of_rules_are_understood():
    assert all(parse_rule(name) == parse_rule(spelling) for name, spelling in RARER_RULES.items())
    assert str(parse_rule("maze with mice")) == "B37/S12345"


@pytest.mark.slow
def test_gollys_mcell_files_run_as_they_do_in_golly(tool, tmp_path):
    files = sorted(Path(tool("bgolly")).parents[1].glob("share/golly/Patterns/Generations/*.mcl"))
    for path in files:
        command = [tool("bgolly"), "-a", "Generations", "-m", "10", "-o", tmp_path / "later.mc", path]
        subprocess.run(command, check=True, capture_output=True, timeout=60)
        (board := load(path)).step(10)
        assert board.cells().tolist() == load(tmp_path / "later.mc").cells().tolist(), path.name
    assert len(files) > 10


def test_mcells_vote_counts_the_cell_itself(opened):
    assert opened("#MCell 3\n#GAME Vote for Life\n#RULE 56789\n#L 3A").rule == parse_rule("Vote")


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def test_a_zip_gives_its_first_pattern_or_the_one_that_is_named(tmp_path, notices):
    members = {"README.txt": "Hello", "all/p10.rle": "o!", "all/p2.rle": "2o!", "__MACOSX/._p1.rle": "\0"}
    (path := tmp_path / "some.zip").write_bytes(zipped(members))
    assert len(read_pattern(str(path), notices.append).cells) == 2
    assert "holds 2 patterns, and all/p2.rle is read; for the next, add /all/p10.rle" in notices.pop()
    assert (load(path / "all/p10.rle").population, list(tmp_path.iterdir())) == (1, [path])


@pytest.mark.parametrize(
    ("members", "method", "cause"),
    [
        ({"a.png": "", "b.html": ""}, zipfile.ZIP_STORED, "holds no pattern files"),
        ({"a.rle": "o!"}, zipfile.ZIP_BZIP2, "unusual way"),
        ({"a.rle": "b" * 2**21}, zipfile.ZIP_DEFLATED, "limit of 1 MiB of text"),
    ],
)
def test_a_zip_is_refused_by_its_cause(opened, monkeypatch, members, method, cause):
    monkeypatch.setattr("game.life.limits.MAX_TEXT_BYTES", 2**20)
    with pytest.raises(LifewakeError, match=cause):
        opened(zipped(members, method))


@pytest.mark.parametrize(
    ("rule", "runs", "later"),
    [
        ("LifeHistory", ".D$ACE$.B2.2D!", "C$CD$A2.2D!"),
        ("B36/S23History:T20,20", ".D$ACE$.B2.2D!", "C$CD$A2.2D!"),
        ("B2-a/S12Super", "G3.H$4.N!", "H3.H$4.N!"),
    ],
)
def test_marks_are_kept_and_follow_their_cells(rule, runs, later):
    board = parse(f"#CXRLE Pos=0,0\nrule = {rule}\n{runs}")
    assert board.to_rle().endswith(f"rule = {rule}\n{runs}\n")
    board.step()
    assert board.to_rle().endswith(f"rule = {rule}\n{later}\n")
