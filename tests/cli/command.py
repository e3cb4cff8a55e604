import subprocess
import sys


def lifewake(*arguments, stdin=""):
    command = [sys.executable, "-m", "game", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
