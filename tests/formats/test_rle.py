import csv
import gzip
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import Board, LifewakeError, load, save
from game.formats import rle_runs
from game.formats.files import parse_pattern, read_pattern
from game.formats.rle import write_rle
from game.life import limits
from game.life.blends import BLENDS
from game.life.colors import CODES, WHITE
from game.life.pattern import Caption
from tests.pictures import contents, grid_with

SAMPLES = Path(__file__).parent / "samples"
GLIDER = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]
CLEAN = "#N Glider é\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n"


@pytest.fixture
def opened(tmp_path):
    def open_file(content):
        path = tmp_path / "pattern.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load(path)

    return open_file


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("latin-1"),
        gzip.compress(CLEAN.encode(), mtime=0),
        "Look at this one!\n\n    x=3,y=3\n    bo$2bo$\n\n    3o! Nice, no? 5o",
        "x=1, y=99, rule=23/3\nbo$2bo$3o!",
        "x = 3, y = 3\nbo$2bo$\n#C a remark\n3o",
        "bo$2bo$3o!\nx = 1, y = 1\no!",
        ".A$2.x$yzo!",
    ],
)
def test_a_glider_as_people_save_it(opened, content):
    assert opened(content).cells().tolist() == GLIDER


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("o3$o!", [[0, 0], [0, 3]]),
        ("x=3, y=1, rule=B3/S23\n3o!", [[0, 0], [1, 0], [2, 0]]),
        ("1\n2bo!", [[12, 0]]),
        ("#P -5 7\nbo!", [[-4, 7]]),
        ("#CXRLE Pos=-1000000000000,3\nx = 1, y = 1\no1999999999999bo!", [[-(10**12), 3], [10**12, 3]]),
        ("x = 0, y = 0\n!", []),
    ],
)
def test_cells_land_where_the_file_says(opened, text, cells):
    assert opened(text).cells().tolist() == cells


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("x = 3, y = 3\nbo$\n2b?$3o!", r"line 3: unexpected '\?'"),
        ("#C\nx = 3, y = 3, rule = B36/S23\n3o!", "line 2: the rule 'B36/S23'"),
        ("x = 3, y = 3, rule = B3/S23:T9,9\n3o!", "B3/S23:T9,9"),
        ("#r 23/36\n3o!", "line 1: the rule '23/36'"),
        ("x = 3, y = 3\nAB!", "line 2: 'B' is not a state"),
        ("x = 3, y = 3\nbo$2", "line 2: .*cut short"),
        ("x = three\n3o!", "line 1: the header"),
        ("#CXRLE Pos=1.5,2\no!", "line 1: .*Pos"),
        ("\n999999999999o!", "line 2: .*live cells"),
        ("9999999999999bo!", "past the limit"),
        ("9" * 50 + "bo!", "count is past the limit"),
        ("!Name: Glider\n.O.\n..O\nOOO", "plaintext"),
        (".o.\n..o\nooo\n", "plaintext"),
        ("#Life 1.06\n0 1\n", "Life 1.05 or 1.06"),
        ("[M2] (golly)\n.*$\n", "macrocell"),
        ("  \n", "no pattern"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-9], "gzip"),
    ],
)
def test_bad_files_name_the_file_and_the_cause(opened, content, cause):
    with pytest.raises(LifewakeError, match=f"pattern.txt: .*{cause}"):
        opened(content)


def test_a_gzip_bomb_is_refused(opened, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TEXT_BYTES", 2**20)
    with pytest.raises(LifewakeError, match="limit of 1 MiB"):
        opened(gzip.compress(b"b" * 2**23))


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("x = 3, y = 9\nbo$2bo$3o", "cut short"),
        ("#C lifewake:1 colors 4r\nbo$2bo$3o!", "do not fit"),
        ("#C lifewake:2 colors 5r\nbo$2bo$3o!", "newer"),
    ],
)
def test_doubtful_files_open_with_a_notice(opened, text, notice):
    with pytest.warns(UserWarning, match=notice):
        board = opened(text)
    assert board.cells().tolist() == GLIDER
    assert board.color_at(1, 0) == "white"


coordinates = st.integers(-9, 9) | st.integers(-(10**12), 10**12)
boards = st.dictionaries(st.tuples(coordinates, coordinates), st.integers(1, WHITE), max_size=120)


@given(boards, st.sampled_from(list(BLENDS)), st.integers(0, 10**15), st.sampled_from([3, 2**18]))
def test_round_trip(cells, blend, generation, block_size):
    grid = grid_with(cells, blend)
    grid.generation, grid.caption = generation, Caption("x = 5!", "Ünïcode [b]", ("3o!", "", "  indented"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rle_runs, "_BLOCK", block_size)
        pattern = parse_pattern(write_rle(grid.pattern()), pytest.fail)
    assert contents(pattern) == cells
    assert (pattern.blend, pattern.generation, pattern.caption) == (blend, generation, grid.caption)


def test_version_1_of_the_color_lines():
    pattern = read_pattern(str(SAMPLES / "colors-v1.rle"), pytest.fail)
    red, blue = CODES["red"], CODES["blue"]
    assert contents(pattern) == {(0, -70): red, (1, -69): red, (-1, -68): 18, (0, -68): blue, (1, -68): WHITE}
    assert (pattern.generation, pattern.blend, pattern.caption.name) == (12, "smooth", "Painted glider")


def test_golly_continues_what_we_save(tmp_path, tool):
    board = load("acorn")
    board.set(1, 0, "red")
    board.step(300)
    save(board, tmp_path / "acorn.rle")
    command = [tool("bgolly"), "-m", "1000", tmp_path / "acorn.rle"]
    board.step(700)
    assert subprocess.check_output(command, text=True).split()[-2:] == ["1,000:", f"{board.population:,}"]


def test_a_failed_save_leaves_nothing_behind(tmp_path):
    (tmp_path / "taken.rle").mkdir()
    for name, cause in [
        ("a.mc", "end the name with .rle"),
        ("no/a.rle", "no folder"),
        ("taken.rle", "cannot write"),
    ]:
        with pytest.raises(LifewakeError, match=cause):
            save(Board(), tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == ["taken.rle"]


def test_real_files_are_read_right_or_refused_by_name(corpus):
    read = 0
    for row in csv.DictReader((corpus / "expected.tsv").read_text().splitlines(), delimiter="\t"):
        if not row["file"].endswith((".rle", ".rle.gz")):
            continue
        if row["family"] != "life":
            with pytest.raises(LifewakeError) as refusal:
                load(corpus / row["file"])
            assert row["rule"] in str(refusal.value)
            continue
        board = load(corpus / row["file"])
        at_load = board.population
        board.step(60)
        assert (at_load, board.population) == (int(row["population_0"]), int(row["population_60"])), row[
            "file"
        ]
        read += 1
    assert read > 100
