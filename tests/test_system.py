"""Faults of Windows that need no window, brought about here by stand-ins for the system's calls."""

import signal
import threading
from pathlib import Path
from types import SimpleNamespace

from game import disk, system
from game.life import threads


def test_a_save_waits_for_a_scanner_to_let_go(tmp_path, monkeypatch):
    replace, refusals = Path.replace, [PermissionError(13, "Access is denied")] * 2

    def held(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", held)
    disk.replace_file(tmp_path / "board.rle", b"o!")
    assert (tmp_path / "board.rle").read_bytes() == b"o!"


def test_a_coarse_clock_turns_threads_off_only_on_a_busy_machine(monkeypatch):
    def share_of_frames_with_threads(share_of_cores):
        now, monitor, frames = 0.0, threads._CoreMonitor(), 0
        clock = SimpleNamespace(monotonic=lambda: now, process_time=lambda: 0.0)
        monkeypatch.setattr(threads, "time", clock)
        for _ in range(6000):
            if now >= monitor._busy_until:
                ticks = int((now + 0.003 * share_of_cores) * 64) - int(now * 64)
                monitor.observe(2 * 0.003, 2 * ticks / 64)
                frames += 1
            now += 1 / 60
        return frames / 6000

    assert share_of_frames_with_threads(1) > 0.95
    assert share_of_frames_with_threads(0.5) < 0.85


def test_a_console_takes_escape_codes_and_closing_it_is_a_sigterm(monkeypatch):
    modes, handlers, heard = [], [], threading.Event()
    kernel32 = SimpleNamespace(
        SetConsoleCtrlHandler=lambda handler, _add: handlers.append(handler),
        GetStdHandle=lambda stream: -stream,
        GetConsoleMode=lambda handle, _mode: handle.value == 11,  # Standard error is piped.
        SetConsoleMode=lambda _handle, mode: modes.append(mode),
    )
    system._prepare_windows_console(kernel32)
    assert modes == [4]
    monkeypatch.setattr(system, "_GRACE", 0.05)
    before = signal.signal(signal.SIGTERM, lambda *_: heard.set())
    try:
        handlers[0](0)  # Ctrl+C is left to Python.
        assert not heard.is_set()
        (thread := threading.Thread(target=handlers[0], args=(2,))).start()
        thread.join()
        assert heard.is_set()
    finally:
        signal.signal(signal.SIGTERM, before)
