import signal
import subprocess
import sys

import pytest

from tests.cli.pty_session import PATIENCE, in_terminal

pytestmark = pytest.mark.slow

# Under Seeds it is chaos, which no engine can hurry, so the run cannot end before the key is pressed.
ENDLESS = "gosper-glider-gun", "--rule", "B2/S", "-g", str(10**9)


@pytest.mark.parametrize(
    ("name", "label"), [("a.rle", "Running"), ("a.png", "Running"), ("a.gif", "Filming")]
)
def test_ctrl_c_under_the_progress_bar_leaves_the_old_file(tmp_path, name, label):
    (tmp_path / name).write_text("old")
    with in_terminal("run", *ENDLESS, "-o", tmp_path / name) as session:
        session.wait_for(label)
        session.wait_for("0%")
        session.press_ctrl_c()
        assert session.exit_status() == 130
    assert session.text.endswith("lifewake: interrupted\r\n")
    assert "Traceback" not in session.text
    assert session.text.rindex("\x1b[?25h") > session.text.rindex("\x1b[?25l")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {name: "old"}


def interrupted(*arguments):
    """Sends the signal once the program has written a line to standard error."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, *arguments], **pipes) as process:
        try:
            process.stderr.readline()
            process.send_signal(signal.SIGINT)
            return process.wait(PATIENCE), process.stdout.read(), process.stderr.read()
        finally:
            process.kill()


def test_a_signal_with_no_terminal_gets_one_line():
    result = interrupted("-m", "game", "run", *ENDLESS, "--watch", "--json")
    assert result == (130, "", "lifewake: interrupted\n")


@pytest.mark.parametrize("reaction", ["pass", "raise SystemError"])
def test_it_stops_even_if_a_library_hides_the_interrupt(reaction):
    program = f"""
import time
from game.cli.terminal import notify, stopping_at_ctrl_c
with stopping_at_ctrl_c():
    try:
        notify("ready")
        time.sleep(1000)
    except KeyboardInterrupt:
        {reaction}
    while True:
        time.sleep(0.01)
"""
    assert interrupted("-c", program) == (130, "", "lifewake: interrupted\n")
