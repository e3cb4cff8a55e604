"""`lifewake` in a real pseudo-terminal."""

import os
import select
import subprocess
import sys
from contextlib import contextmanager

import pytest

termios = pytest.importorskip("termios")

PATIENCE = 120  # seconds; only a hung test waits this long


class Session:
    def __init__(self, process, terminal):
        self.process, self.terminal = process, terminal
        self.received = b""

    @property
    def text(self):
        return self.received.decode(errors="replace")

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self.terminal)[3] & termios.ECHO)

    def resize(self, columns, rows):
        termios.tcsetwinsize(self.terminal, (rows, columns))

    def press_ctrl_c(self):
        os.write(self.terminal, b"\x03")

    def wait_for(self, text):
        start = len(self.received)
        while text.encode() not in self.received[start:]:
            assert self._read(), f"it ended without showing {text!r}: {self.text[-500:]}"

    def exit_status(self):
        while self._read():
            pass
        return self.process.wait(PATIENCE)

    def _read(self):
        assert select.select([self.terminal], [], [], PATIENCE)[0], "it hangs"
        try:
            more = os.read(self.terminal, 65536)
        except OSError:  # Linux's way to say that the other end has closed.
            more = b""
        self.received += more
        return more


@contextmanager
def in_terminal(*arguments, stdout=None, **variables):
    import fcntl

    ours, theirs = os.openpty()
    termios.tcsetwinsize(ours, (20, 70))
    inherited = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    with subprocess.Popen(
        [sys.executable, "-m", "game", *map(str, arguments)],
        stdin=theirs,
        stdout=stdout or theirs,
        stderr=theirs,
        env=inherited | {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"} | variables,
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
    ) as process:
        os.close(theirs)
        try:
            yield Session(process, ours)
        finally:
            process.kill()
            os.close(ours)
