"""Full-screen drawing in a terminal, which is restored however the program ends."""

import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import TextIO

if sys.platform != "win32":
    import termios

_ENTER = "\x1b[?1049h\x1b[?25l"  # the alternate screen, with no cursor
_LEAVE = "\x1b[0m\x1b[?25h\x1b[?1049l"
_USUAL_SIZE = (80, 24)
_LOCAL_MODES = 3  # an index into a terminal's attributes


def find_screen() -> TextIO | None:
    """Returns a terminal to draw on: standard output, or standard error if that is piped."""
    if os.environ.get("TERM") == "dumb":
        return None
    return next((stream for stream in (sys.stdout, sys.stderr) if stream.isatty()), None)


class TerminalScreen:
    """A terminal's alternate screen, redrawn one changed line at a time."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._shown: dict[int, str] = {}
        self._size = _USUAL_SIZE
        self._undo = ExitStack()

    def measure(self) -> tuple[int, int]:
        """Returns the present numbers of columns and rows."""
        columns, rows = os.get_terminal_size(self._stream.fileno())
        size = (columns, rows) if columns and rows else _USUAL_SIZE
        if size != self._size:
            self._size, self._shown = size, {}
        return size

    def show(self, lines: Sequence[str]) -> None:
        """Takes lines that fill the screen, and sends those that have changed."""
        changed = {row: line for row, line in enumerate(lines, 1) if self._shown.get(row) != line}
        self._shown |= changed
        self._send("".join(f"\x1b[{row};1H{line}" for row, line in changed.items()))

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        with ExitStack() as stack:
            handlers = {"SIGTERM": _exit, "SIGHUP": _exit, "SIGQUIT": _exit, "SIGTSTP": self._suspend}
            for name, handler in handlers.items():
                if number := getattr(signal, name, None):
                    stack.callback(signal.signal, number, signal.signal(number, handler))
            with self._undo:
                self._enter()
                yield

    def _enter(self) -> None:
        self._shown = {}
        if sys.platform != "win32":  # Typed keys would be echoed over the picture.
            modes = termios.tcgetattr(self._stream)
            self._undo.callback(self._restore_modes, modes[_LOCAL_MODES])
            modes[_LOCAL_MODES] &= ~termios.ECHO
            termios.tcsetattr(self._stream, termios.TCSANOW, modes)
        self._undo.callback(self._leave)
        self._send(_ENTER)

    def _leave(self) -> None:
        with suppress(OSError):  # The terminal may have been closed.
            self._send(_LEAVE)

    def _restore_modes(self, local_modes: int) -> None:
        with suppress(termios.error):
            modes = termios.tcgetattr(self._stream)
            modes[_LOCAL_MODES] = local_modes
            termios.tcsetattr(self._stream, termios.TCSAFLUSH, modes)

    def _suspend(self, number: int, _frame: object) -> None:
        self._undo.close()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)  # This returns when the shell resumes the program.
        signal.signal(number, self._suspend)
        self._enter()

    def _send(self, text: str) -> None:
        # Unbuffered, because a signal handler may write in the middle of a frame.
        if sys.platform == "win32":
            print(text, end="", file=self._stream, flush=True)
            return
        unsent = text.encode(self._stream.encoding, "replace")
        while unsent:
            unsent = unsent[os.write(self._stream.fileno(), unsent) :]


def _exit(number: int, _frame: object) -> None:
    sys.exit(128 + number)
