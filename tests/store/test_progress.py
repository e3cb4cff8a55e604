import pytest

from game.store.progress import Progress, Record


@pytest.fixture
def saved(home):
    home.mkdir()
    return home / "progress.json"


def test_a_worse_run_takes_nothing_away():
    Progress().add_win("1-1", ["finish", "par"], 900)
    Progress().add_win("1-1", ["finish", "unhurt"], 100)
    assert Progress().records == {"1-1": Record(medals=("finish", "par", "unhurt"), best_score=900)}


def test_two_copies_of_the_game_keep_each_other_s_wins():
    first, second = Progress(), Progress()
    first.add_win("1-1", ["finish"], 1)
    second.add_win("1-2", ["finish"], 2)
    assert Progress().records.keys() == {"1-1", "1-2"}


@pytest.mark.parametrize(
    "damage", [b"", b'{"format": 1, "lev', b"[]", b'{"format": 1, "levels": 5}', b"\0\1\2"]
)
def test_a_damaged_file_is_kept_and_the_player_is_told(saved, damage):
    saved.write_bytes(damage)
    progress = Progress()
    progress.add_win("1-1", ["finish"], 5)
    assert "progress.damaged-1.json" in progress.notices[0]
    assert saved.with_name("progress.damaged-1.json").read_bytes() == damage
    assert Progress().records.keys() == {"1-1"}


def test_a_newer_file_is_never_written(saved):
    saved.write_text('{"format": 2, "worlds": []}')
    progress = Progress()
    progress.add_win("1-1", ["finish"], 5)
    assert "newer" in progress.notices[0]
    assert saved.read_text() == '{"format": 2, "worlds": []}'
    assert "1-1" in progress.records


def test_a_folder_that_cannot_be_made_does_not_stop_play(home):
    home.write_text("a file is in the way")
    progress = Progress()
    progress.add_win("1-1", ["finish"], 5)
    assert "could not be saved" in progress.notices[0]
    assert "1-1" in progress.records
