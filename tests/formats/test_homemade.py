"""The files that people really have: their own grids and lists, MCell's, zips, and diagrams with marks."""

import csv
import gzip
import io
import json
import subprocess
import tracemalloc
import zipfile
from contextlib import suppress
from itertools import product
from pathlib import Path

import pytest

from game import LifewakeError, load, parse
from game.formats.files import read_pattern
from game.life.rules.names import RARER_RULES
from game.life.rules.parsing import parse_rule
from tests.formats.test_reading import GLIDER, VARIANTS
from tests.pictures import cells_in, contents

SAMPLES = Path(__file__).parent / "samples"
CASES = list(csv.DictReader((SAMPLES / "expected.tsv").read_text().splitlines(), delimiter="\t"))
SYMBOLS = [*product("1Xx#*Oo", "0.-_b "), *product("0+@%A█●", ".· "), "■□", "TF", "+-", "🟩⬜"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_each_sample_has_its_cells_and_its_rule(case, notices):
    if case["cells"].startswith("refused: "):
        with pytest.raises(LifewakeError, match=case["cells"].removeprefix("refused: ")):
            read_pattern(str(SAMPLES / case["file"]))
        return
    pattern = read_pattern(str(SAMPLES / case["file"]), notices.append)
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
        with suppress(LifewakeError):
            if contents(opened(above + "\n".join(rows) + "\n")) == GLIDER:
                continue
        wrong.append((live, dead))
    assert (wrong, notices) == ([], [])


GLIDERS = [
    "010\n001\n111\n",
    " #\n  #\n###\n",
    "[[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]]\n",
    ",X,\n,,X\nX,X,X\n",
    "[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]\n",
    '{"cells": [\n [1, 0], [2, 1],\n [0, 2], [1, 2], [2, 2]]}\n',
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
        "A report,,\n,,\n0E+00,1,0\n0,0,1\n1E+00,1,1",
        "10 10\n0100000000\n0010000000\n1110000000\n" + "0000000000\n" * 7,
        "x = 3, y = 3\n010$\n001$\n111!",
        "x = 3, y = 3, rule = B3/S23, gen = 0, h = -1\nbo$2bo$3o!",
        "sep=,\n0.0,1.0,0.0\n0.0,0.0,1.0\n1.0,1.0,1.0",
        "0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 1.0e+00",
        "y = 3, x = 3\nbo$2bo$3o!",
        "#C B36/S23\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "#C Maze\n#C 12/3\nbo$2bo$3o!",
        # Pictures
        "Glider\nwidth = 3\nheight = 3\n.X.\n..X\nXXX",
        "#\n# A glider\n.#.\n..#\n###",
        "#########\n# Glider\n#########\n.X.\n..X\nXXX",
        "// A glider\n0 1 0\n// the middle\n0 0 1\n1 1 1",
        "False,True,False\nFalse,False,True\nTrue,True,True",
        "0,1,0,\n0,0,1,\n1,1,1,",
        "0,1,0\n0,,1\n1,1,1\n,,",
        "01\n001\n111",
        "[ X ]\n[  X]\n[XXX]",
        "'.X.',\n'..X',\n'XXX',",
        "Glider (1970)\n010\n001\n111",
        "#\n# A glider\n#\n.#.\n..#\n###",
        "3 3\n[0,1,0]\n[0,0,1]\n[1,1,1]",
        # Tables of coordinates
        "Y coordinate,X coordinate\n0,1\n1,2\n2,0\n2,1\n2,2",
        "(row, col)\n(0,1)\n(1,2)\n(2,0)\n(2,1)\n(2,2)",
        '"x","y"\n"1","0"\n"2","1"\n"0","2"\n"1","2"\n"2","2"',
        "Column\tRow\n1\t0\n2\t1\n0\t2\n1\t2\n2\t2",
        "r;c\n0;1\n1;2\n2;0\n2;1\n2;2",
        "pos_y,pos_x\n0,1\n1,2\n2,0\n2,1\n2,2",
        "# row col\n0 1\n1 2\n2 0\n2 1\n2 2",
        "Live cells as (row, column):\n(0, 1)\n(1, 2)\n(2, 0)\n(2, 1)\n(2, 2)",
        "# By R. C. Smith, on 10 rows x 10 columns\n1 0\n2 1\n0 2\n1 2\n2 2",
        "A report,\n,\nx,y\n1E+00,0E+00\n2E+00,1E+00\n0,2\n1,2\n2,2",
        "My glider\n1 0\n2 1\n0 2\n1 2\n2 2",
        "x,y\n1.0,0.0\n2.0,1.0\n0.0,2.0\n1.0,2.0\n2.0,2.0",
        "12 12\nx y\n1 0\n2 1\n0 2\n1 2\n2 2",
        "12\n12\n1 0\n2 1\n0 2\n1 2\n2 2",
        "12x12\n1,0\n2,1\n0,2\n1,2\n2,2",
        "2 2\n1 2\n0 2\n2 1\n1 0",
        # JSON
        '{"size": [3, 3], "alive": [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]}',
        '{"pattern": {"rows": [".O.", "..O", "OOO"]}, "tags": ["small", "old"]}',
        json.dumps([{"row": y, "col": x} for x, y in GLIDER], indent=2),
        json.dumps([[x, y] for x, y in GLIDER], indent=2),
        json.dumps([[(x, y) in GLIDER for x in range(3)] for y in range(3)]),
        # Programs
        "/* Glider */\nconst int seed[3][3] =\n{\n {0,1,0},\n {0,0,1},\n {1,1,1}\n};",
        "import numpy as np\n\nglider = np.array([[0, 1, 0],  # top\n [0, 0, 1],\n [1, 1, 1]], dtype=int)",
        "array([[0, 1, 0],\n       [0, 0, 1],\n       [1, 1, 1]])",
        "[[False  True False]\n [False False  True]\n [ True  True  True]]",
        "int seed[9] = {\n  0, 1, 0,\n  0, 0, 1,\n  1, 1, 1,\n};",
        "GLIDER = [\n    ' # ',\n    '  #',\n    '###',\n]",
        "[['.', '#', '.'], ['.', '.', '#'], ['#', '#', '#']]",
        "{(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}",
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
        ("1,0,0\n,,\n0,0,1\n0,1,0", [(0, 0), (2, 2), (1, 3)], "read as a row of dead cells"),
        ("[0, 1]\n[1, 1]", [(0, 1), (1, 1)], "read as coordinates"),
    ],
)
def test_a_file_that_could_be_read_in_two_ways_says_which(opened, notices, text, cells, notice):
    assert (list(contents(opened(text))), [notice in each for each in notices]) == (cells, [True])


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("OXO\nOOX\nXXX", "either 'O' or 'X' may be the live"),
        ("#oo\n##o\nooo", "either '#' or 'o' may be the live"),
        ("oOo\nooO\nOOO", "either 'O' or 'o' may be the live"),
        ("3,3\n1,0\n2,1\n0,2\n1,2\n2,2", "line 1: .*the board's size or a cell"),
        ("# Boat\n3 3\n1 1\n2 1\n1 2\n3 2\n2 3", "line 2: .*the board's size or a cell"),
        ("10\n010\n001\n111", "the board's size or a row"),
        ("2019,120\n2020,340\n2021,560", "cells, or a table of other numbers"),
        ("Sales by year\n2019 120\n2020 340\n2021 560", "cells, or a table of other numbers"),
        ("sizes = [16, 32, 64, 128, 256, 512]", "cells, or a table of other numbers"),
        ("[0, 1, 0, 0, 0, 1, 1, 1, 1]", "one row or several"),
        ('{"width": 3, "cells": [0, 1, 0, 0, 0, 1, 1, 1, 1]}', "one row or several"),
        ('{"grid": [[1, 1, 1]], "cells": [[1], [1], [1]]}', "either 'grid' or 'cells'"),
    ],
)
def test_a_file_with_two_likely_readings_is_refused_with_both(opened, text, readings):
    with pytest.raises(LifewakeError, match=readings):
        opened(text)


@pytest.mark.parametrize(
    "text",
    [
        "Dear reader,\nsee you soon.\n\n***",
        "Dear reader,\nsee you soon.\nxx",
        "age height\n1 2\n2 3\n3 3",
        "box",
        "no",
        "Notes\n=====",
        "2027-01-02 12:00:01 INFO started\n2027-01-02 12:00:02 INFO 3 users",
        "[12:00:01] started\n[12:00:02] stopped",
        "age,height\n1,2\n2,3\n3,3",
        "i,j\n1,0\n2,1",
        "x,y,z\n1,0,0\n2,1,0",
        "x,y\n0.5,1.5\n1,2",
        "paid,member,active\n1,0,1\n0,1,1",
        "1,2,3\n4,5,6\n7,8,9",
        "3\n1\n4\n1\n5",
        "0 0 0\n0 0 0\n0 0 0",
        "7\n8\n9\n1",
        "x,y\n",
        "[]",
        '["# only a comment"]',
        '{"name": "app", "files": ["*"], "version": [1, 2]}',
        "[[[0, 1, 0], [1, 1, 1]], [[0, 1, 0], [1, 1, 1]]]",
        "[[0, 1, 0],\n [0, 0, 1],",
        "a = [1, 2]\nb = [2, 2]",
        "def add(a, b):\n    return a + b\n\nprint(add(1, 2))",
        "print(1, 2)",
        "#include <stdio.h>\nint main() {\n  return 0;\n}",
        pytest.param("The server has started\n" * 500_001, id="long log"),
        pytest.param("[" * 100_000, id="deep"),
    ],
)
def test_a_text_that_is_not_a_pattern_is_refused(opened, text):
    with pytest.raises(LifewakeError, match=r"not a pattern|no pattern"):
        opened(text)


@pytest.mark.parametrize(
    "text",
    [
        "0,255,0\n0,0,255\n255,255,255",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "0,1,2\n0,1,0\n0,0,1\n1,1,1",
        "V1,V2,V3\n0,1,0\n0,0,1\n1,1,1",
        "col1;col2;col3\n0;1;0\n0;0;1\n1;1;1",
        "| X |\n|  X|\n|XXX|",
        "10 10\n010\n001\n111",
        "A,B,C\nno,yes,no\nno,no,yes\nyes,yes,yes",
        ",y,x\n0,0,1\n1,1,2\n2,2,0\n3,2,1\n4,2,2",
        "x,y,alive\n0,0,False\n1,0,True\n2,1,True\n0,2,True\n1,2,True\n2,2,True",
        "12 12\n5\n1 0\n2 1\n0 2\n1 2\n2 2",
        "1,0 2,1 0,2 1,2 2,2",
        '{"grid": " #\\n  #\\n###"}',
        "\n".join(json.dumps({"y": y, "x": x}) for x, y in GLIDER),
        '{"x": [1, 2, 0, 1, 2], "y": [0, 1, 2, 2, 2]}',
        "{'cells': [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]}",
        "int[][] seed = new int[][] {{0, 1, 0}, {0, 0, 1}, {1, 1, 1}};",
        "let seed = vec![(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];",
        "const seed = [{x: 1, y: 0}, {x: 2, y: 1}, {x: 0, y: 2}, {x: 1, y: 2}, {x: 2, y: 2}];",
        "1,2,1\n1,1,2\n2,2,2",
        ".x.\n..X\nXXX",
        '{"before": [[1, 1, 1]], "after": [[1], [1], [1]]}',
    ],
)
def test_a_layout_that_is_not_read_is_refused_and_never_misread(opened, text):
    with pytest.raises(LifewakeError, match=r"line \d: .*not a pattern"):
        opened(text)


@pytest.mark.parametrize(
    ("text", "picture"),
    [
        ("10\n11\n11", "w.\nww\nww"),
        ("10 2\n1011011010\n0000100110", "w.ww.ww.w\n....w..ww"),
        ("4 4\n 11\n1  1\n1  1\n 11", ".ww\nw..w\nw..w\n.ww"),
        ("1 1\n1 1", "ww\nww"),
        ("\t #\n\t##", ".w\nww"),
        ("3\n11\n" + "1..\n" * 11, "w\n" * 11),
        ("11 \n" + "1  \n" * 11, "ww\n" + "w\n" * 11),
        ("11\n1.\n..", "ww\nw."),
        ("A title\n..1\n...", "..w"),
        ("1 1\n1 1\n0 0", "ww\nww"),
        ("11 11\n11 11", "ww.ww\nww.ww"),
        (" 0\n0 0\n 0", ".w.\nw.w\n.w."),
    ],
)
def test_rows_that_could_pass_for_a_size_or_coordinates_or_spacing(opened, notices, text, picture):
    assert (contents(opened(text)), notices) == (cells_in(picture), [])


def test_a_rule_is_never_passed_over(opened):
    assert str(opened("010\n111\n!Rule: B36/S23").rule) == "B36/S23"
    assert str(opened('{"name": "Bar", "rule": "B36/S23", "cells": [[5, -1], [6, -1]]}').rule) == "B36/S23"
    with pytest.raises(LifewakeError, match=r"the rule '\[3, 6\]'"):
        opened('{"birth": [3, 6], "survive": [2, 3], "cells": [[0, 5]]}')


def test_a_table_may_have_more_rows_than_a_file_may_have_comments(opened):
    rows = "".join(f"{n % 1000},{n // 1000}\n" for n in range(540_000))
    assert len(opened("x,y\n" + rows).cells) == 540_000


@pytest.mark.parametrize(
    ("heading", "row", "count"),
    [("", "1," * 999 + "1\n", 1000), ("x,y\n", "3,4\n", 400_000)],
    ids=["picture", "list"],
)
def test_a_table_past_the_limit_is_refused_before_it_is_split(opened, monkeypatch, heading, row, count):
    monkeypatch.setattr("game.life.limits.MAX_LIVE_CELLS", 300_000)
    content = gzip.compress((heading + row * count).encode())
    opened("0,1,0\n1,1,1")  # Loading the libraries is not counted.
    tracemalloc.start()
    try:
        with pytest.raises(LifewakeError, match="limit of 300,000 live cells"):
            opened(content)
        assert tracemalloc.get_traced_memory()[1] < 4 * len(row) * count
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("text", "line"),
    [
        *((f"{value},1,0\n0,0,1\n1,1,1\n", 1) for value in ("Infinity", "#DIV/0!", "about 0")),
        ("x,y\n1,0\n#DIV/0!,15\n0,2\n", 3),
        ("x,y,remark\n1,0,checked\n2,1,\n0,2,\n", 2),
        pytest.param("# Far down\nx;y\n" + "3;4\n" * 9000 + "3;?\n", 9003, id="far down"),
        ("#DIV/0!,1,1\n1,1,0\n0,1,0\n", 1),
        ("0,1,0\n0,0,NaN\n1,1,1\n", 2),
        ("(1, 0)\n(2, 1, 7)\n(0, 2)\n", 2),
    ],
)
def test_a_bad_value_in_a_table_is_refused_by_its_row(opened, text, line):
    with pytest.raises(LifewakeError, match=f"line {line}: "):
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
