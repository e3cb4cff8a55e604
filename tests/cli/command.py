"""The `lifewake` command, in a process of its own.

Starting numba takes most of a short command's time. So this module, run as a script, starts it once and forks
for each command. It imports nothing of the game's before that.
"""

import gc
import os
import runpy
import subprocess
import sys
import tempfile
from functools import cache
from multiprocessing.connection import Connection, Pipe
from pathlib import Path

_SET_FOR_EACH_TEST = {"LIFEWAKE_HOME", "PYTEST_CURRENT_TEST"}


def lifewake(*arguments, stdin=""):
    if not hasattr(os, "fork"):
        return lifewake_from_scratch(*arguments, stdin=stdin)
    server = _server_for(frozenset(each for each in os.environ.items() if each[0] not in _SET_FOR_EACH_TEST))
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("in", "out", "error")]
        streams[0].write_text(stdin)
        server.send((list(map(str, arguments)), dict(os.environ), Path.cwd(), streams))
        status = server.recv()
        return subprocess.CompletedProcess(arguments, status, streams[1].read_text(), streams[2].read_text())


def lifewake_from_scratch(*arguments, stdin=""):
    """Slower, but with a new interpreter and with pipes, as a shell would run it."""
    command = [sys.executable, "-m", "game", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)


@cache
def _server_for(_environment):
    """Each environment has its own, since Python and numba read theirs only as they start."""
    ours, theirs = Pipe()
    command, root = [sys.executable, "-m", __name__, str(theirs.fileno())], Path(__file__).parents[2]
    silence = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    with theirs:
        subprocess.Popen(command, cwd=root, pass_fds=[theirs.fileno()], **silence)
    return ours


def _serve(connection):
    """Returns only in a forked child, with what it is to run. The server ends when the tests hang up."""
    import numba

    numba.njit(lambda: None)()
    gc.freeze()
    with connection:
        while True:
            request = connection.recv()
            if not (child := os.fork()):
                return request
            connection.send(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


if __name__ == "__main__":
    sys.argv[1:], environment, folder, streams = _serve(Connection(int(sys.argv[1])))
    os.environ.update(environment)
    os.chdir(folder)
    for number, path in enumerate(streams):
        os.dup2(os.open(path, os.O_RDWR | os.O_CREAT), number)
    runpy.run_module("game", run_name="__main__")
