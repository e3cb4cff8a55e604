"""What a Windows console does differently. The window's differences are in `game/ui/platforms`."""

import _thread
import ctypes
import signal
import sys
import time
from typing import Any

_STANDARD_OUTPUT, _STANDARD_ERROR = -11, -12
_ESCAPE_CODES = 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING
_CLOSE, _LOG_OFF, _SHUT_DOWN = 2, 5, 6
_GRACE = 20  # seconds, which is more than Windows waits


def _on_console_event(event: int) -> bool:
    """Runs on a thread of the system's, which ends the process as soon as this returns."""
    if event in (_CLOSE, _LOG_OFF, _SHUT_DOWN) and callable(signal.getsignal(signal.SIGTERM)):
        _thread.interrupt_main(signal.SIGTERM)
        time.sleep(_GRACE)
    return False


_console_handler = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(_on_console_event)


def prepare_console() -> None:
    """Makes a Windows console understand escape codes, and send SIGTERM when it is closed."""
    if sys.platform == "win32":
        _prepare_windows_console(ctypes.WinDLL("kernel32"))


def _prepare_windows_console(kernel32: Any) -> None:
    kernel32.SetConsoleCtrlHandler(_console_handler, True)
    kernel32.GetStdHandle.restype = ctypes.c_void_p
    for stream in (_STANDARD_OUTPUT, _STANDARD_ERROR):
        handle, mode = ctypes.c_void_p(kernel32.GetStdHandle(stream)), ctypes.c_ulong()
        if kernel32.GetConsoleMode(handle, ctypes.byref(mode)):
            kernel32.SetConsoleMode(handle, mode.value | _ESCAPE_CODES)
