#!/usr/bin/env python3
"""Sets up what Lifewake needs, in .venv beside this file, and starts it.

    python3 run.py                 opens the game
    python3 run.py sandbox acorn   passes its arguments to `lifewake`
    python3 run.py test            runs the tests; further arguments go to pytest
    python3 run.py test quick      runs all but the slow ones

It uses only the standard library, and only syntax that an old Python 3 can read.
"""

import ctypes.util
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
VENV_PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
SUPPORTED = ("3.13", "3.12", "3.11")
SIDE_BY_SIDE = ["-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]  # unless there are arguments
WINDOWLESS = ("run", "identify", "census", "verify", "serve")

INSTALL_COMMANDS = {
    "apt-get": "install -y --no-install-recommends",
    "dnf": "install -y",
    "pacman": "-S --needed",
}
# What provides each need, for the package managers above in their order.
PACKAGES = {
    "venv": ("python{}.{}-venv".format(*sys.version_info), "python3-pip", "python-pip"),
    "GL": ("libgl1 libgl1-mesa-dri libglx-mesa0 libxi6", "mesa-libGL mesa-dri-drivers", "libglvnd mesa"),
    "fontconfig": ("libfontconfig1", "fontconfig", "fontconfig"),
    "Xvfb": ("xvfb xauth libgl1-mesa-dri libglx-mesa0", "xorg-x11-server-Xvfb", "xorg-server-xvfb"),
    "xdotool": ("xdotool", "xdotool", "xdotool"),
    "xclip": ("xclip", "xclip", "xclip"),
    "git": ("git", "git", "git"),
    "bgolly": ("golly", "golly", ""),
    "chromium": ("chromium", "chromium", "chromium"),
}
# Without these, some tests are skipped and the rest still run.
OPTIONAL = {"bgolly", "chromium", "git", "xclip"}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def call(command: "list[str]", quiet: bool = False) -> bool:
    """Whether a command succeeds. Its output stays off standard output, which belongs to `lifewake`."""
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output) == 0
    except OSError:
        return False


def hand_over(command: "list[str]") -> None:
    if os.name != "nt":
        os.execvp(command[0], command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(130)


def ensure_supported_python() -> None:
    running = "{}.{}".format(*sys.version_info)
    if running in SUPPORTED:
        return
    for version in SUPPORTED:
        python = ["py", f"-{version}"] if os.name == "nt" else [f"python{version}"]
        if call([*python, "--version"], quiet=True):
            hand_over([*python, str(ROOT / "run.py"), *sys.argv[1:]])
    sys.exit(
        f"Lifewake needs Python {SUPPORTED[-1]} to {SUPPORTED[0]}, and this is {running}.\n"
        f"Install Python {SUPPORTED[0]} from python.org or with your package manager, and run this again.\n"
        "It can stay beside the Python that you have."
    )


def missing_needs(testing: bool, opens_window: bool) -> "list[str]":
    libraries = ["GL", "fontconfig"] if opens_window else []
    programs = ["Xvfb", "xdotool", "git", "bgolly", "xclip", "chromium"] if testing else []
    lacks_venv = not VENV_PYTHON.exists() and importlib.util.find_spec("ensurepip") is None
    return [
        *(["venv"] if lacks_venv else []),
        *(name for name in libraries if not ctypes.util.find_library(name)),
        *(name for name in programs if not shutil.which(name)),
    ]


def ensure_system_packages(needs: "list[str]") -> None:
    if not needs:
        return
    manager = next(filter(shutil.which, INSTALL_COMMANDS), None)
    remedy = "Install them with your package manager."
    if manager:
        column = list(INSTALL_COMMANDS).index(manager)
        packages = dict.fromkeys(name for need in needs for name in PACKAGES[need][column].split())
        install = [manager, *INSTALL_COMMANDS[manager].split(), *packages]
        if manager == "apt-get" and os.geteuid() == 0:
            say("Installing system packages: " + " ".join(packages))
            os.environ["DEBIAN_FRONTEND"] = "noninteractive"
            call(["apt-get", "update", "-qq"])
            if call([*install, "-qq"]):
                return
        if packages:
            remedy = "Install them with:\n\n    sudo " + " ".join(install) + "\n"
    say(f"These are missing from this system: {', '.join(needs)}. {remedy}")
    if not OPTIONAL.issuperset(needs):
        sys.exit(1)


def ensure_environment(testing: bool) -> None:
    """Installs again only when the requirements have changed or the folder has moved."""
    requirements = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    wanted = hashlib.sha256(requirements + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / "lifewake-installed"
    installed = stamp.read_text() if stamp.exists() and VENV_PYTHON.exists() else ""
    if installed == wanted + "[dev]" or (installed == wanted and not testing):
        return

    say("Setting up Lifewake in .venv. This takes about a minute, once.")
    pip = [str(VENV_PYTHON), "-m", "pip", "--disable-pip-version-check"]
    if not call([*pip, "--version"], quiet=True) and not call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit(f"Could not make a virtual environment in {VENV}; the cause is above.")
    extras = "[dev]" if testing else ""
    if not call([*pip, "install", "--quiet", "-c", str(ROOT / "constraints.txt"), "-e", f"{ROOT}{extras}"]):
        sys.exit("Could not install the Python packages; the cause is above. Is the network up?")
    stamp.write_text(wanted + extras)


def pytest_arguments(arguments: "list[str]") -> "list[str]":
    if arguments[:1] == ["quick"]:
        return ["-m", "not slow", *(arguments[1:] or SIDE_BY_SIDE)]
    return arguments or SIDE_BY_SIDE


def main() -> None:
    arguments = sys.argv[1:]
    testing = arguments[:1] == ["test"]
    opens_window = "--help" not in arguments and not (arguments and arguments[0] in WINDOWLESS)
    ensure_supported_python()
    if sys.platform == "linux":
        ensure_system_packages(missing_needs(testing, opens_window))
    ensure_environment(testing)
    if testing:
        os.chdir(ROOT)
        hand_over([str(VENV_PYTHON), "-m", "pytest", *pytest_arguments(arguments[1:])])
    # With -P, a folder named `game` where the player stands is not mistaken for ours.
    hand_over([str(VENV_PYTHON), "-P", "-m", "game", *arguments])


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
