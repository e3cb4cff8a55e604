import pytest

from game.store.settings import SavedSettings
from tests.cli.command import lifewake

pytestmark = pytest.mark.slow

# On the board these cells take about 100 MiB.
SCATTERED = "#Life 1.06\n" + "".join(f"{200 * x} {200 * y}\n" for x in range(300) for y in range(300))
# These fit in 64 MiB until they spread. Dying cells keep them from HashLife, where they would fit.
SPREADING = "#Life 1.06\n" + "".join(f"{256 * x} {256 * y}\n" for x in range(180) for y in range(180))


@pytest.mark.parametrize("command", [["run"], ["identify"], ["census"], ["serve", "--port", 0]])
def test_a_command_with_no_window_refuses_a_file_past_the_memory_setting(command):
    SavedSettings().change(board_memory_mib=64)
    result = lifewake(*command, "-", stdin=SCATTERED)
    assert (result.returncode, "limit of 64 MiB" in result.stderr) == (1, True)


@pytest.mark.parametrize("command", ["run", "census"])
def test_a_run_stops_at_the_memory_setting(command):
    SavedSettings().change(board_memory_mib=64)
    result = lifewake(command, "-", "-g", 2, "--rule", "B1/S/3", stdin=SPREADING)
    assert result.returncode == 1
    assert "at generation 0 the board needs more than its limit of 64 MiB" in result.stderr


def test_the_flag_takes_the_place_of_the_setting():
    SavedSettings().change(board_memory_mib=64)
    assert lifewake("run", "-", "--memory", 200, stdin=SCATTERED).returncode == 0
