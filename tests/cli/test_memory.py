from game.store.settings import SavedSettings
from tests.cli.command import lifewake


def test_a_command_with_no_window_keeps_to_the_memory_setting():
    scattered = "#Life 1.06\n" + "".join(f"{200 * x} {200 * y}\n" for x in range(300) for y in range(300))
    SavedSettings().change(board_memory_mib=64)
    result = lifewake("run", "-", "-g", 1, stdin=scattered)
    assert result.returncode == 1
    assert "64 MiB" in result.stderr
