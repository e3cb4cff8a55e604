from pathlib import Path

import pytest

from game.store.settings import DEFAULTS, SavedSettings

SAMPLE = Path(__file__).parent / "samples" / "settings-v1.json"


def saved_as(home, text):
    home.mkdir()
    (home / "settings.json").write_text(text)
    return SavedSettings()


def test_two_copies_of_the_game_keep_each_others_changes():
    first, second = SavedSettings(), SavedSettings()
    first.change(volume=30)
    second.change(no_damage=True)
    assert second.now.volume == 100
    assert SavedSettings().now == DEFAULTS.model_copy(update={"volume": 30, "no_damage": True})


@pytest.mark.parametrize(
    "text",
    ['{"format": 1, "vol', '{"format": 1, "game_speed": 0}', '{"format": 1, "bindings": {"a": 1}}', "[]"],
)
def test_a_damaged_file_is_kept_and_the_defaults_apply(home, text):
    settings = saved_as(home, text)
    assert settings.now == DEFAULTS
    settings.change(volume=10)
    assert (home / "settings.damaged-1.json").read_text() == text
    assert "settings.damaged-1.json" in settings.notices[0]
    assert SavedSettings().now.volume == 10


def test_a_newer_file_is_left_alone_and_changes_still_hold_for_this_run(home):
    text = '{"format": 2, "volume": "loud"}'
    settings = saved_as(home, text)
    settings.change(volume=10)
    assert settings.now.volume == 10
    assert "newer" in settings.notices[0]
    assert (home / "settings.json").read_text() == text


def test_the_memory_limit_that_boards_hold_follows_the_setting(home):
    settings = saved_as(home, SAMPLE.read_text())
    limit = settings.memory_limit
    assert limit.bytes == 512 * 2**20
    settings.change(board_memory_mib=64)
    assert limit.bytes == 64 * 2**20
